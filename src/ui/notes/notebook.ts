import type { Bounds } from '../../city/grid.ts';
import { addTo } from '../../city/lists.ts';
import type { ShownNote } from '../../components/note.ts';
import type { Changes, ChunkSummary, NoteMap } from '../../notes/api.ts';
import { type NoteChunk, noteChunkName, noteChunkOf, servingChunk } from '../../notes/chunks.ts';
import type { Note, OwnNote } from '../../notes/note.ts';
import { ServerRefusal } from '../server.ts';
import { FROM_EACH_END, Nearby } from './nearby.ts';
import type { Errand } from './outbox.ts';
import type { NoteServer } from './server.ts';

/** Chunks are watched this far around the player, and kept one further, so that pacing over an edge reads nothing. */
export const RADIUS = 1;

/** The players' notes of one chunk. `known` has all of them if it `isWhole`, and otherwise some. */
export interface Part {
  readonly name: string;
  readonly summary: ChunkSummary;
  readonly known: readonly Note[];
  readonly isWhole: boolean;
}

/** What is known of one published city's notes. */
export class Notebook {
  readOnly = false;
  /** The player's own notes, wherever they are. */
  own = new Map<string, OwnNote>();
  /** Whether `own` can be believed: the server has yet to answer, did not, or did. */
  ownState: 'unread' | 'failed' | 'read' = 'unread';
  /** Where the notes of the whole city were, when the server was last asked. */
  map: NoteMap | undefined;
  /** A note reached by a link or from a list, which a flood may have kept out of what was read. */
  private visited: Note | undefined;
  private readonly nearby: Nearby;
  /** Taken back or reported just now: a page that was already on its way must not bring them back. */
  private readonly gone = new Set<string>();
  private ownIsStale = true;
  private isReadingOwn = false;
  /** Counts changes to `own`, so that an answer which one of them overtook is not believed. */
  private writes = 0;

  constructor(
    readonly server: NoteServer,
    private readonly changed: () => void,
  ) {
    this.nearby = new Nearby(server, changed);
  }

  /** Every note to show, by id, with what waits in the outbox counted as done. */
  shown(errands: readonly Errand[]): Map<string, ShownNote> {
    const shown = new Map<string, ShownNote>();
    for (const note of [...this.nearby.notes(), ...(this.visited ? [this.visited] : []), ...this.own.values()]) {
      if (!this.gone.has(note.id)) shown.set(note.id, note);
    }
    for (const { act, city, note } of errands) {
      if (city !== this.server.city) continue;
      if (act === 'leave') shown.set(note.id, { ...note, status: 'pending' });
      else shown.delete(note.id);
    }
    return shown;
  }

  /** Asks what has changed around a chunk, and starts to read it. */
  async poll(around: NoteChunk): Promise<Changes> {
    const changes = await this.server.changes(around, RADIUS);
    this.readOnly = changes.readOnly;
    this.nearby.keepAround(around, RADIUS + 1);
    const news = this.nearby.follow(changes.chunks);
    const isInNews = ({ anchor }: Note) => news.includes(noteChunkName(noteChunkOf(anchor.x, anchor.z)));
    if (this.visited && isInNews(this.visited)) this.checkVisited(this.visited);
    if (this.ownIsStale || [...this.own.values()].some(isInNews)) this.readOwn();
    return changes;
  }

  /** Resolves to whether the server answered. */
  async readMap(): Promise<boolean> {
    const map = await this.server.map().catch(() => undefined);
    this.map = map ?? this.map;
    return map !== undefined;
  }

  /** Every chunk that has notes. Those around the player are as fresh as the last poll, and the rest as the map. */
  parts(bounds: Bounds): Part[] {
    const known = new Map<string, Note[]>();
    const own = [...this.own.values()].filter(({ status }) => status === 'visible');
    const newest = this.map?.newest.filter(({ id }) => !this.own.has(id)) ?? [];
    for (const note of [...newest, ...own]) {
      const name = noteChunkName(servingChunk(bounds, note.anchor.x, note.anchor.z));
      addTo(known, name, note);
    }
    const parts = new Map<string, Part>();
    for (const [name, summary] of Object.entries(this.map?.chunks ?? {})) {
      const some = known.get(name) ?? [];
      parts.set(name, { name, summary, known: some, isWhole: some.length >= summary.notes });
    }
    for (const [name, held] of this.nearby.whole()) {
      const all = new Map(
        [...held, ...own.filter((note) => known.get(name)?.includes(note))].map((note) => [note.id, note]),
      );
      const here = [...all.values()].filter(({ id }) => !this.gone.has(id));
      const [last] = here.sort((a, b) => b.createdAt - a.createdAt);
      // Of a flood, only the two ends are held.
      const notes = Math.max(here.length, held.length >= 2 * FROM_EACH_END ? (parts.get(name)?.summary.notes ?? 0) : 0);
      const summary = last && { notes, newestAt: last.createdAt, x: last.anchor.x, z: last.anchor.z };
      if (summary) parts.set(name, { name, summary, known: here, isWhole: true });
      else parts.delete(name);
    }
    return [...parts.values()];
  }

  /** If it fails, the next poll tries again. */
  async readOwn(): Promise<void> {
    this.ownIsStale = true;
    if (this.isReadingOwn) return;
    const { writes } = this;
    this.ownIsStale = false;
    this.isReadingOwn = true;
    const own = await this.server.own().catch(() => undefined);
    this.isReadingOwn = false;
    if (!own) this.ownIsStale = true;
    else if (writes !== this.writes) return this.readOwn();
    else this.own = new Map(own.map((note) => [note.id, note]));
    this.ownState = own ? 'read' : 'failed';
    this.changed();
  }

  /** Takes in the server's answer to an errand, without waiting for a poll to show it. */
  settle({ note }: Errand, stored: OwnNote | undefined): void {
    if (stored) this.own.set(note.id, stored);
    else this.gone.add(note.id);
    this.doubtOwn();
  }

  /** The player's notes have changed, here or in another tab. */
  doubtOwn(): void {
    this.writes++;
    this.ownIsStale = true;
  }

  /** The player has other secrets now, and so other notes. */
  rereadOwn(): void {
    this.ownState = 'unread';
    this.doubtOwn();
    this.readOwn();
  }

  visit({ id, text, anchor, createdAt }: Note): void {
    this.visited = { id, text, anchor, createdAt };
    this.changed();
  }

  private checkVisited(note: Note): void {
    this.server.note(note.id).catch((error) => {
      if (!(error instanceof ServerRefusal) || this.visited !== note) return;
      this.visited = undefined;
      this.changed();
    });
  }
}
