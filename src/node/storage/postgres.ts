import { createHash } from 'node:crypto';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import { messageOf } from '../../city/refusal.ts';
import { CHUNK_REVISION } from './chunk-revisions.ts';
import type { Database } from './connections.ts';
import { readPostgresUrl } from './postgres-url.ts';
import type { Queries } from './schema.ts';

const CONNECT_TIMEOUT_MS = 5000;
/** A server that hangs inside a transaction gives up its locks after this long. */
const STALLED_TRANSACTION_MS = 60_000;
/** A quick read that takes this long has met a database that no longer answers. */
const READ_TIMEOUT_MS = 10_000;
/** How PostgreSQL and PgBouncer refuse a connection that has TLS when it must not, or the reverse. */
const TURNED_AWAY = ['28000', '08P01'];
/** A prepared statement is missing, or is there already: a pooler is handing one session to several clients. */
const SESSION_SHARED = ['26000', '42P05'];
const CONNECTIONS = { chunks: 1, read: 5, scan: 2, write: 6 };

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
    enableChannelBinding: true,
  });
  // A lost connection fails its own query and is replaced. Unheard, these events would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
}

/** Sets the limit within each transaction: a pooler refuses it at connection, and shares sessions with others. */
class Driver extends PostgresDriver {
  override async beginTransaction(connection: DatabaseConnection, { isolationLevel, accessMode }: TransactionSettings) {
    const begin = ['begin', isolationLevel && `isolation level ${isolationLevel}`, accessMode].join(' ');
    const limit = `set local idle_in_transaction_session_timeout = ${STALLED_TRANSACTION_MS}`;
    await connection.executeQuery(CompiledQuery.raw(`${begin}; ${limit}`));
  }
}

const lacksTls = (error: unknown) => /does not support SSL/.test(messageOf(error));
const codeOf = (error: unknown) => (error as { code?: string }).code ?? '';

/** The connections of one kind, with TLS or without. Where the URL leaves that open, they go by what the server takes. */
class Pool {
  #pools: pg.Pool[];

  constructor(connectionStrings: string[], max: number, timeoutMs?: number) {
    this.#pools = connectionStrings.map((each) => pooled(each, max, timeoutMs));
  }

  async connect(): Promise<pg.PoolClient> {
    const [first, second] = this.#pools;
    try {
      return await first.connect();
    } catch (refusal) {
      if (!second || !(lacksTls(refusal) || TURNED_AWAY.includes(codeOf(refusal)))) throw refusal;
      const client = await second.connect().catch((error) => Promise.reject(lacksTls(error) ? refusal : error));
      this.#pools = [second, first];
      return client;
    }
  }

  async query(query: pg.QueryConfig): Promise<pg.QueryResult> {
    const client = await this.connect();
    try {
      const result = await client.query(query);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async end(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.end()));
  }
}

function through(pool: Pool): Queries {
  const dialect = Object.assign(new PostgresDialect({ pool }), { createDriver: () => new Driver({ pool }) });
  return new Kysely({ dialect });
}

/**
 * Two statements with the same snapshot see the same rows, if one process runs both. After a crash or a failover,
 * PostgreSQL may give the same numbers to other transactions.
 */
const VERSION =
  "select concat_ws(' ', txid_current_snapshot(), pg_backend_pid(), pg_postmaster_start_time()) as version";

/** Each array is behind a `select`: a planner that can see a short one plans afresh every time, at twice the cost. */
const CHUNK_REVISIONS = `${VERSION}, array(
  select ${CHUNK_REVISION}
  from unnest((select $1::text[]), (select $2::integer[]), (select $3::integer[]))
    with ordinality as asked (city, x, z, place)
  order by place)::float8[] as revisions`;

/** Named after its text, as a pooler's session may hold the statement of another version of CityKit. */
const statementOf = (text: string) => ({ name: createHash('sha1').update(text).digest('hex'), text });
const STATEMENTS = { version: statementOf(VERSION), revisions: statementOf(CHUNK_REVISIONS) };

/** Separate pools, so that writers who wait for a lock never use up the readers' connections. */
export function connectToPostgres(url: string): Database {
  const { name, connectionStrings } = readPostgresUrl(url);
  const chunkReader = new Pool(connectionStrings, CONNECTIONS.chunks, READ_TIMEOUT_MS);
  let isPrepared = true;
  async function ask({ name, text }: pg.QueryConfig, values?: unknown[]): Promise<pg.QueryResult> {
    if (!isPrepared) return chunkReader.query({ text, values });
    return chunkReader.query({ name, text, values }).catch((error) => {
      if (!SESSION_SHARED.includes(codeOf(error))) throw error;
      isPrepared = false;
      return ask({ text }, values);
    });
  }
  return {
    engine: 'postgres',
    name,
    read: through(new Pool(connectionStrings, CONNECTIONS.read, READ_TIMEOUT_MS)),
    scan: through(new Pool(connectionStrings, CONNECTIONS.scan)),
    write: through(new Pool(connectionStrings, CONNECTIONS.write)),
    close: () => chunkReader.end(),
    async chunkRevisions(chunks) {
      if (chunks.length === 0) return { ...(await ask(STATEMENTS.version)).rows[0], revisions: [] };
      const values = [chunks.map(({ city }) => city), chunks.map(({ x }) => x), chunks.map(({ z }) => z)];
      return (await ask(STATEMENTS.revisions, values)).rows[0];
    },
  };
}
