import type { NoteChunk } from '../../notes/chunks.ts';
import type { Engine, Queries } from './schema.ts';

export type CityChunk = NoteChunk & { city: string };

export interface Database {
  engine: Engine;
  /** What a message calls it. Never its URL, which may hold a password. */
  name: string;
  /** Quick reads by an index. */
  read: Queries;
  /** Reads that may take seconds, and must not hold up the others. */
  scan: Queries;
  write: Queries;
  /** The hottest read, so each engine has its own. `chunkRevisionReader` makes one call at a time. */
  chunkRevisions(chunks: CityChunk[]): Promise<(number | null)[]>;
}

export async function closeDatabase({ read, scan, write }: Database): Promise<void> {
  for (const queries of new Set([read, scan, write])) await queries.destroy();
}
