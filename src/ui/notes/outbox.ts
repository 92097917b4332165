import type { Note, OwnNote } from '../../notes/note.ts';
import { Pocket } from './pocket.ts';
import { type NoteServer, Refused } from './server.ts';

const TOO_MANY = 429;

/** Something to tell the server. Each can be told twice to no further effect, so it is sent until there is an answer. */
export interface Errand {
  readonly act: 'leave' | 'take back' | 'report';
  readonly city: string;
  readonly note: Note;
}

export interface OutboxEvents {
  changed(): void;
  changedElsewhere(): void;
  /** `stored` is the server's copy of a note that was left. */
  done(errand: Errand, stored: OwnNote | undefined): void;
  refused(errand: Errand, reason: string): void;
}

/** What waits in the browser for the server. A note has one errand at most, so taking it back cancels leaving it. */
export class Outbox {
  private readonly pocket: Pocket<Errand>;
  private sending: Promise<void> = Promise.resolve();
  private isBusy = false;
  /** By act: limits on reports must not hold up notes. */
  private readonly notBefore = new Map<Errand['act'], number>();
  /** The note whose author is waiting for the answer, and would rather hear of a limit than wait it out. */
  watched: string | undefined;

  constructor(
    private readonly serverOf: (city: string) => NoteServer,
    private readonly events: OutboxEvents,
  ) {
    this.pocket = new Pocket('outbox', events.changedElsewhere);
  }

  get errands(): Errand[] {
    return [...this.pocket.items.values()].sort((a, b) => a.note.createdAt - b.note.createdAt);
  }

  /** Returns whether the errand will outlast the tab. */
  add(errand: Errand): boolean {
    const kept = this.pocket.put(errand.note.id, errand);
    this.events.changed();
    return kept;
  }

  /** Tries all that waits, once any earlier try is over. */
  send(): Promise<void> {
    this.sending = this.sending.then(async () => {
      this.isBusy = true;
      for (const errand of this.errands) if (!(await this.run(errand))) break;
      this.isBusy = false;
    });
    return this.sending;
  }

  retry(): void {
    if (!this.isBusy) this.send();
  }

  /** Returns whether the server is there. */
  private async run(errand: Errand): Promise<boolean> {
    const { act, city, note } = errand;
    const isCurrent = () => this.pocket.items.get(note.id)?.act === act;
    const isEarly = Date.now() < (this.notBefore.get(act) ?? 0) && note.id !== this.watched;
    if (!isCurrent() || isEarly) return true;
    const server = this.serverOf(city);
    try {
      const stored = await (act === 'leave'
        ? server.leave(note)
        : server[act === 'report' ? act : 'takeBack'](note.id));
      if (!isCurrent()) return true;
      this.pocket.drop(note.id);
      this.events.done(errand, stored);
    } catch (error) {
      if (!(error instanceof Refused)) return false;
      if (error.status === TOO_MANY && note.id !== this.watched) {
        this.notBefore.set(act, Date.now() + error.retryAfterSeconds * 1000);
      } else if (isCurrent()) {
        this.events.refused(errand, error.message);
        this.pocket.drop(note.id);
      }
    }
    this.events.changed();
    return true;
  }
}
