import { Kysely, PostgresDialect } from 'kysely';
import pg from 'pg';
import { CHUNK_REVISION } from './chunk-revisions.ts';
import type { Database } from './connections.ts';
import type { Queries } from './schema.ts';

const CONNECT_TIMEOUT_MS = 5000;
/** A server that hangs inside a transaction gives up its locks after this long. */
const STALLED_TRANSACTION_MS = 60_000;
/** A quick read that takes this long has met a database that no longer answers. */
const READ_TIMEOUT_MS = 10_000;
const CONNECTIONS = { read: 6, scan: 2, write: 6 };

function pooled(connectionString: string, max: number, timeoutMs?: number): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    max,
    types,
    keepAlive: true,
    query_timeout: timeoutMs,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: STALLED_TRANSACTION_MS,
  });
  // A lost connection fails its own query and is replaced. Unheard, these events would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

const through = (pool: pg.Pool): Queries => new Kysely({ dialect: new PostgresDialect({ pool }) });

/** Each array is behind a `select`: a planner that can see a short one plans afresh every time, at twice the cost. */
const CHUNK_REVISIONS = `select array(
  select ${CHUNK_REVISION}
  from unnest((select $1::text[]), (select $2::integer[]), (select $3::integer[]))
    with ordinality as asked (city, x, z, place)
  order by place)::float8[] as revisions`;

/** Three pools, so that writers who wait for a lock never use up the readers' connections. */
export function connectToPostgres(url: string): Database {
  const { host, pathname } = new URL(url);
  const readers = pooled(url, CONNECTIONS.read, READ_TIMEOUT_MS);
  return {
    engine: 'postgres',
    name: `The database at ${host}${pathname}`,
    read: through(readers),
    scan: through(pooled(url, CONNECTIONS.scan)),
    write: through(pooled(url, CONNECTIONS.write)),
    async chunkRevisions(chunks) {
      const values = [chunks.map(({ city }) => city), chunks.map(({ x }) => x), chunks.map(({ z }) => z)];
      return (await readers.query({ name: 'chunk revisions', text: CHUNK_REVISIONS, values })).rows[0].revisions;
    },
  };
}
