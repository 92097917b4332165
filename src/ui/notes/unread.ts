import type { ShownNote } from '../../components/note.ts';
import type { ChunkSummary } from '../../notes/api.ts';
import { cityNotesOf } from '../../notes/play/city-notes.ts';
import type { Aim } from '../../notes/play/guide.ts';
import type { Game, NotePlace } from '../game.ts';
import { StoredMap } from '../stored-map.ts';
import type { Part } from './notebook.ts';
import type { NoteSync } from './sync.ts';

/** A chunk with no more notes than this shows each in its own place. */
const FEW = 8;

function placesOf(notes: readonly ShownNote[], kind: NotePlace['kind'], isUnread: (note: ShownNote) => boolean) {
  const places = new Map<string, NotePlace>();
  for (const note of notes) {
    const { x, z } = note.anchor;
    const { notes = 0, unread = false } = places.get(`${x},${z}`) ?? {};
    places.set(`${x},${z}`, { x: x + 0.5, z: z + 0.5, kind, notes: notes + 1, unread: unread || isUnread(note) });
  }
  return [...places.values()];
}

/** What this browser has read, and so which notes of the whole city it has not. */
export class Unread {
  private readonly marks = new StoredMap<true>('notes.read');
  /** By city and chunk: what the chunk held when nothing in it was unread. It answers for chunks that are far away. */
  private readonly finished = new StoredMap<Pick<ChunkSummary, 'notes' | 'newestAt'>>('notes.finished');
  /** By city: players' notes up to this time all count as read. */
  private readonly until = new StoredMap<number>('notes.read-until');

  constructor(
    private readonly game: Game,
    private readonly sync: NoteSync,
  ) {}

  has({ id, status, ofCity, createdAt }: ShownNote): boolean {
    if (status || this.marks.items.has(id)) return false;
    return (
      ofCity !== undefined || (createdAt > this.readUntil && !this.sync.book?.own.has(id) && !this.sync.isWithdrawn(id))
    );
  }

  markRead(note: ShownNote): void {
    if (!this.has(note)) return;
    this.marks.put(note.id, true);
    // It may have been the last unread one of its chunk, which `parts` then remembers.
    if (!note.ofCity) this.parts();
  }

  markAllRead(): void {
    for (const note of this.ofCity) this.markRead(note);
    const newest = Math.max(this.readUntil, ...this.parts().map(({ summary }) => summary.newestAt));
    if (this.sync.book) this.until.put(this.sync.book.server.city, newest);
  }

  /** Every unread note that is known, and a cell in each chunk that has others. */
  aims(): Aim[] {
    const players = this.parts().flatMap((part): Aim[] => {
      const unread = part.known.filter((note) => this.has(note));
      return unread.length === 0 && this.hidesUnread(part) ? [{ anchor: part.summary }] : unread;
    });
    return [...this.ofCity.filter((note) => this.has(note)), ...players];
  }

  places(): NotePlace[] {
    const isUnread = (note: ShownNote) => this.has(note);
    const players = this.parts().flatMap((part): NotePlace[] => {
      const { summary, known, isWhole } = part;
      if (isWhole && known.length <= FEW) return placesOf(known, 'players', isUnread);
      const unread = known.some(isUnread) || this.hidesUnread(part);
      return [{ x: summary.x + 0.5, z: summary.z + 0.5, kind: 'players', notes: summary.notes, unread }];
    });
    return [...players, ...placesOf(this.ofCity, 'city', isUnread)];
  }

  private get ofCity(): readonly ShownNote[] {
    return cityNotesOf(this.game.world.city.notes).all;
  }

  private get readUntil(): number {
    return this.until.items.get(this.sync.book?.server.city ?? '') ?? 0;
  }

  private keyOf({ name }: Part): string {
    return `${this.sync.book?.server.city} ${name}`;
  }

  /** Whether a chunk has unread notes among those that have not been fetched. */
  private hidesUnread(part: Part): boolean {
    const { summary, isWhole } = part;
    if (isWhole || summary.newestAt <= this.readUntil) return false;
    const before = this.finished.items.get(this.keyOf(part));
    const since = before ? part.known.filter(({ createdAt }) => createdAt > before.newestAt) : [];
    const explained = Math.max(before?.newestAt ?? 0, ...since.map(({ createdAt }) => createdAt));
    return !before || summary.notes > before.notes + since.length || summary.newestAt > explained;
  }

  /** The chunks that have notes. Each in which nothing is unread is remembered as `finished`. */
  private parts(): Part[] {
    const parts = this.sync.book?.parts(this.game.world.city.grid) ?? [];
    for (const part of parts) {
      const { notes, newestAt } = part.summary;
      const before = this.finished.items.get(this.keyOf(part));
      const isNews = before?.notes !== notes || before.newestAt !== newestAt;
      if (isNews && part.isWhole && !part.known.some((note) => this.has(note)))
        this.finished.put(this.keyOf(part), { notes, newestAt });
    }
    return parts;
  }
}
