import { setTimeout } from 'node:timers/promises';
import { DatabaseSync } from '@photostructure/sqlite';
import { CompiledQuery, type Driver, Kysely, SqliteDialect, type SqliteStatement, sql } from 'kysely';
import { CHUNK_REVISION } from './chunk-revisions.ts';
import type { Database } from './connections.ts';
import type { Queries } from './schema.ts';
import { BUSY_TIMEOUT_MS, SqliteThread } from './sqlite-thread.ts';

const RETRY_MS = 20;

/** Changes whenever another connection commits, in this process or any other. */
const DATA_VERSION = CompiledQuery.raw('pragma data_version');
const CHUNK_REVISIONS = `select ${CHUNK_REVISION} as revision
  from (select key, value ->> 'city' as city, value ->> 'x' as x, value ->> 'z' as z from json_each(?)) as asked
  order by key`;

/** Reads on this thread. They are a few fixed statements, so each is prepared once. */
function directDialect(path: string): SqliteDialect {
  return new SqliteDialect({
    async database() {
      const database = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
      const statements = new Map<string, SqliteStatement>();
      function prepare(source: string): SqliteStatement {
        const statement = database.prepare(source);
        return {
          reader: true,
          all: (parameters) => statement.all(...parameters),
          run: (parameters) => statement.run(...parameters),
          iterate: (parameters) => statement.iterate(...parameters),
        };
      }
      return {
        close: () => database.close(),
        get inTransaction() {
          return database.isTransaction;
        },
        prepare(source) {
          const statement = statements.get(source) ?? prepare(source);
          statements.set(source, statement);
          return statement;
        },
      };
    },
  });
}

function through(dialect: SqliteDialect, driver: Driver): Queries {
  return new Kysely({ dialect: Object.assign(Object.create(dialect), { createDriver: () => driver }) });
}

export function connectToSqlite(path: string): Database {
  const dialect = directDialect(path);
  const read: Queries = new Kysely({ dialect });
  return {
    engine: 'sqlite',
    name: path,
    read,
    scan: through(dialect, new SqliteThread(path, 'begin')),
    write: through(dialect, new SqliteThread(path, 'begin immediate')),
    async chunkRevisions(chunks) {
      const [{ data_version: version }] = (await read.executeQuery<{ data_version: number }>(DATA_VERSION)).rows;
      if (chunks.length === 0) return { version, revisions: [] };
      const query = CompiledQuery.raw(CHUNK_REVISIONS, [JSON.stringify(chunks)]);
      const { rows } = await read.executeQuery<{ revision: number | null }>(query);
      return { version, revisions: rows.map(({ revision }) => revision) };
    },
  };
}

/** A write-ahead log lets reads go on during a write, and a full sync puts each commit on the disk. */
export async function configureSqlite(write: Queries): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; ; await setTimeout(RETRY_MS)) {
    try {
      await sql`pragma journal_mode = wal`.execute(write);
      break;
    } catch (error) {
      // This one statement does not wait its turn when two processes make the file at once.
      if ((error as { code?: string }).code !== 'SQLITE_BUSY' || Date.now() > deadline) throw error;
    }
  }
  await sql`pragma synchronous = full`.execute(write);
  await sql`pragma secure_delete = on`.execute(write);
  await wipeFreePages(write);
}

/** The first release left erased text in pages that were no longer in use. `user_version` says that they are wiped. */
async function wipeFreePages(write: Queries): Promise<void> {
  const { rows } = await sql`select 1 from pragma_user_version where user_version = 0`.execute(write);
  if (rows.length === 0) return;
  try {
    await sql`vacuum`.execute(write);
    await sql`pragma user_version = 1`.execute(write);
  } catch {
    // It needs room for a copy of the database. The server can do without, and the next start tries again.
  }
}
