import type { ApiError, Changes, ChunkPage, Page } from '../../notes/api.ts';
import { type NoteChunk, noteChunkName } from '../../notes/chunks.ts';
import type { Note, OwnNote } from '../../notes/note.ts';

/** A request that takes longer counts as dropped, and is made again. */
const PATIENCE_MS = 15_000;

/** The server has heard a request and said no. Any other failure is worth another try. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly retryAfterSeconds: number,
  ) {
    super(message);
  }
}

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
    return this.ask(`changes?around=${noteChunkName(around)}&radius=${radius}`);
  }

  chunk(chunk: string, paging: Paging = {}): Promise<ChunkPage> {
    return this.ask(`notes?${new URLSearchParams({ chunk, ...pagingOf(paging) })}`);
  }

  own(paging: Paging): Promise<Page<OwnNote>> {
    return this.ask(`my-notes?${new URLSearchParams(pagingOf(paging))}`, 'GET');
  }

  note(id: string): Promise<Note | OwnNote> {
    return this.ask(`notes/${encodeURIComponent(id)}`, 'GET');
  }

  leave({ id, text, anchor }: Note): Promise<OwnNote> {
    return this.ask(`notes/${id}`, 'PUT', JSON.stringify({ text, anchor }));
  }

  takeBack(id: string): Promise<undefined> {
    return this.ask(`notes/${id}`, 'DELETE');
  }

  report(id: string): Promise<undefined> {
    return this.ask(`notes/${id}/reports`, 'POST');
  }

  /** A request that names its method is the visitor's own. The others are the same for everyone. */
  private async ask<T>(path: string, method?: string, body?: string): Promise<T> {
    const response = await fetch(`api/cities/${encodeURIComponent(this.city)}/${path}`, {
      method,
      body,
      headers: method ? { Authorization: `Bearer ${this.secret()}`, 'Content-Type': 'application/json' } : {},
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { ok, status, headers } = response;
    // A page from a proxy or a hotel's portal is not JSON, and so throws: it is neither a yes nor a no.
    const answer = status === 204 ? undefined : await response.json();
    if (ok) return answer;
    const { error } = answer as ApiError;
    if (status >= 500 || typeof error !== 'string') throw new Error(`The server is away (status ${status}).`);
    throw new Refused(error, status, Number(headers.get('Retry-After')));
  }
}
