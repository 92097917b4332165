import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { onFile } from '../files.ts';
import { closeDatabase, type Database } from './connections.ts';
import { DATABASE_FILE, prepareDataFolder } from './data-folder.ts';
import { migrate } from './migrations.ts';
import type { Queries } from './schema.ts';

export interface StorageOptions {
  /** The data folder. */
  data: string;
  /** A PostgreSQL URL. Without it, SQLite in the data folder. */
  database?: string;
}

/** Whether opening would find a database, and not make one. PostgreSQL's must exist anyway. */
export const hasDatabase = ({ data, database }: StorageOptions): boolean =>
  Boolean(database) || existsSync(join(data, DATABASE_FILE));

function migrated(database: Database, configure?: (write: Queries) => Promise<void>): Promise<Database> {
  return onFile(database.name, async () => {
    try {
      await configure?.(database.write);
      await migrate(database.write, database.engine);
      return database;
    } catch (error) {
      await closeDatabase(database);
      // A host name with several addresses fails once for each.
      throw error instanceof AggregateError ? error.errors[0] : error;
    }
  });
}

/** Loads the one engine that it needs. */
export async function openDatabase({ data, database: url }: StorageOptions): Promise<Database> {
  if (url) return migrated((await import('./postgres.ts')).connectToPostgres(url));
  await prepareDataFolder(data);
  const { configureSqlite, connectToSqlite } = await import('./sqlite.ts');
  return migrated(connectToSqlite(join(data, DATABASE_FILE)), configureSqlite);
}
