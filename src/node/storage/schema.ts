import { type Generated, type Kysely, sql } from 'kysely';
import type { HoldReason, Revision } from '../../notes/api.ts';
import type { NoteStatus } from '../../notes/note.ts';

export interface Tables {
  migrations: { version: number };
  settings: { name: string; value: string };
  /** The current revision and its bounds. */
  cities: { name: string; revision: number; x: number; z: number; width: number; height: number };
  revisions: {
    city: string;
    revision: number;
    width: number;
    height: number;
    source: Revision['source'];
    published_at: number;
    hash: string;
    file: string;
  };
  chunks: { city: string; chunk_x: number; chunk_z: number; revision: number };
  notes: {
    sequence: Generated<number>;
    id: string;
    city: string;
    /** The chunk that hands the note out, which changes when the city's bounds do. */
    chunk_x: number;
    chunk_z: number;
    x: number;
    z: number;
    spot: string;
    u: number;
    v: number;
    text: string;
    created_at: number;
    /** A deleted note keeps its id, so that a late retry cannot bring it back. */
    status: NoteStatus | 'deleted';
    held_for: HoldReason | null;
    reports: number;
    /** 1 once the operator has restored it. */
    approved: number;
    /** Hashes of the visitor's secret and, for a while, of their address. */
    visitor: string;
    network: string | null;
  };
  reports: { note: string; visitor: string; network: string | null; created_at: number };
  limits: { counter: string; used: number; resets_at: number };
}

export type Queries = Kysely<Tables>;
export type Engine = 'sqlite' | 'postgres';

/** Each is a list of statements. Add to the end, and never change one that has been released. */
const MIGRATIONS = [
  (engine: Engine) => [
    'create table settings (name text primary key, value text not null)',
    `create table cities (
      name text primary key, revision integer not null,
      x integer not null, z integer not null, width integer not null, height integer not null)`,
    `create table revisions (
      city text not null, revision integer not null, width integer not null, height integer not null,
      source text not null, published_at bigint not null, hash text not null, file text not null,
      primary key (city, revision))`,
    `create table chunks (
      city text not null, chunk_x integer not null, chunk_z integer not null, revision bigint not null,
      primary key (city, chunk_x, chunk_z))`,
    `create table notes (
      sequence ${engine === 'sqlite' ? 'integer' : 'bigserial'} primary key, id text not null unique,
      city text not null, chunk_x integer not null, chunk_z integer not null,
      x integer not null, z integer not null, spot text not null,
      u double precision not null, v double precision not null,
      text text not null, created_at bigint not null, status text not null, held_for text,
      reports integer not null, approved integer not null, visitor text not null, network text)`,
    // With the cell in it, this index alone answers what a resize or a repaint would move.
    'create index notes_by_chunk on notes (city, chunk_x, chunk_z, status, sequence, x, z)',
    'create index notes_by_visitor on notes (visitor, city, sequence)',
    'create index notes_with_network on notes (created_at) where network is not null',
    `create table reports (
      note text not null, visitor text not null, network text, created_at bigint not null,
      primary key (note, visitor))`,
    'create table limits (counter text primary key, used integer not null, resets_at bigint not null)',
  ],
];

/** Any number will do, so long as every CityKit uses the same. */
const MIGRATION_LOCK = 0x63697479;

/** One transaction under one lock, so that servers which start together take turns. */
export function migrate(queries: Queries, engine: Engine): Promise<void> {
  return queries.transaction().execute(async (transaction) => {
    if (engine === 'postgres') await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(transaction);
    await sql`create table if not exists migrations (version integer primary key)`.execute(transaction);
    const applied = (await transaction.selectFrom('migrations').select('version').execute()).length;
    if (applied > MIGRATIONS.length) throw new Error('This database was made by a newer CityKit.');
    for (let version = applied + 1; version <= MIGRATIONS.length; version++) {
      for (const statement of MIGRATIONS[version - 1](engine)) await sql.raw(statement).execute(transaction);
      await transaction.insertInto('migrations').values({ version }).execute();
    }
  });
}
