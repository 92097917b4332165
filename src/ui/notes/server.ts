import type { Changes, ChunkPage, Page } from '../../notes/api.ts';
import { type NoteChunk, noteChunkName } from '../../notes/chunks.ts';
import type { Note, OwnNote } from '../../notes/note.ts';
import { type Asking, ask, cityPath } from '../server.ts';

/** A request that takes longer counts as dropped, and is made again. */
const PATIENCE_MS = 15_000;

export interface Paging {
  cursor?: string | null;
  order?: 'newest' | 'oldest';
}

const pagingOf = ({ cursor, order }: Paging) => ({ ...(cursor && { cursor }), ...(order === 'oldest' && { order }) });

/** One published city's notes, as docs/api.md describes them. */
export class NoteServer {
  constructor(
    readonly city: string,
    private readonly secret: () => string,
  ) {}

  changes(around: NoteChunk, radius: number): Promise<Changes> {
    return this.askForJson(`changes?around=${noteChunkName(around)}&radius=${radius}`);
  }

  chunk(chunk: string, paging: Paging = {}): Promise<ChunkPage> {
    return this.askForJson(`notes?${new URLSearchParams({ chunk, ...pagingOf(paging) })}`);
  }

  own(paging: Paging): Promise<Page<OwnNote>> {
    return this.askForJson(`my-notes?${new URLSearchParams(pagingOf(paging))}`, { bearer: this.secret() });
  }

  note(id: string): Promise<Note | OwnNote> {
    return this.askForJson(`notes/${encodeURIComponent(id)}`, { bearer: this.secret() });
  }

  leave({ id, text, anchor }: Note): Promise<OwnNote> {
    return this.askForJson(`notes/${id}`, {
      method: 'PUT',
      body: JSON.stringify({ text, anchor }),
      bearer: this.secret(),
    });
  }

  async takeBack({ id }: Note): Promise<undefined> {
    await this.ask(`notes/${id}`, { method: 'DELETE', bearer: this.secret() });
  }

  async report({ id }: Note): Promise<undefined> {
    await this.ask(`notes/${id}/reports`, { method: 'POST', bearer: this.secret() });
  }

  private async askForJson<T>(path: string, asking?: Asking): Promise<T> {
    return (await this.ask(path, asking)).json();
  }

  private ask(path: string, asking?: Asking): Promise<Response> {
    return ask(`${cityPath(this.city)}/${path}`, { ...asking, patienceMs: PATIENCE_MS });
  }
}
