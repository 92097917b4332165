import type { NoteChunk } from '../../notes/chunks.ts';
import type { Engine, Queries } from './schema.ts';

export type CityChunk = NoteChunk & { city: string };

export interface ChunkRevisions {
  /** Differs from an earlier one if any process has written since. The revisions are no older than it. */
  version: string | number;
  revisions: (number | null)[];
}

export interface Database {
  engine: Engine;
  /** What a message calls it. Never its URL, which may hold a password. */
  name: string;
  /** Quick reads by an index. */
  read: Queries;
  /** Reads that may take seconds, and must not hold up the others. */
  scan: Queries;
  write: Queries;
  /** The hottest read, so each engine has it prepared: see `chunkRevisionReader`. */
  chunkRevisions(chunks: CityChunk[]): Promise<ChunkRevisions>;
  /** Ends any connection beside those three. */
  close?(): Promise<void>;
}

export async function closeDatabase({ read, scan, write, close }: Database): Promise<void> {
  for (const queries of [read, scan, write]) await queries.destroy();
  await close?.();
}
