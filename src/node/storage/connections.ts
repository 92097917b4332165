import type { Engine, Queries } from './schema.ts';

export interface Database {
  engine: Engine;
  /** What a message calls it. Never its URL, which may hold a password. */
  name: string;
  /** Quick reads by an index. */
  read: Queries;
  /** Reads that may take seconds, and must not hold up the others. */
  scan: Queries;
  write: Queries;
}

export async function closeDatabase({ read, scan, write }: Database): Promise<void> {
  for (const queries of new Set([read, scan, write])) await queries.destroy();
}
