import type { Bounds } from '../../city/grid.ts';
import { quote } from '../../city/refusal.ts';
import type { Published, Revision } from '../../notes/api.ts';
import { chunkRange, refileNotes } from './chunks.ts';
import type { Database } from './connections.ts';
import { Denial } from './denial.ts';
import { hashOf } from './hash.ts';
import type { Engine, Queries, Tables } from './schema.ts';

const REVISION = [
  'revisions.revision',
  'revisions.width',
  'revisions.height',
  'source',
  'published_at as publishedAt',
] as const;

export const noSuchCity = (name: string) => new Denial(404, `No city is published as ${quote(name)}.`);

/** On PostgreSQL a lock holds the city still until the transaction ends. SQLite has one writer at a time anyway. */
export async function findCity(
  queries: Queries,
  name: string,
  lock?: { engine: Engine; mode: 'forShare' | 'forUpdate' },
) {
  const query = queries.selectFrom('cities').selectAll().where('name', '=', name);
  const city = await (lock?.engine === 'postgres' ? query[lock.mode]() : query).executeTakeFirst();
  if (!city) throw noSuchCity(name);
  return city;
}

export function listCities(queries: Queries): Promise<(Published & Revision)[]> {
  return queries
    .selectFrom('cities')
    .innerJoin('revisions', (join) =>
      join.onRef('city', '=', 'name').onRef('revisions.revision', '=', 'cities.revision'),
    )
    .select(['name', ...REVISION])
    .orderBy('published_at', 'desc')
    .execute();
}

export function listRevisions(queries: Queries, name: string): Promise<Revision[]> {
  return queries
    .selectFrom('revisions')
    .select(REVISION)
    .where('city', '=', name)
    .orderBy('revision', 'desc')
    .execute();
}

function revisionOf(queries: Queries, name: string, revision: number) {
  return queries.selectFrom('revisions').where('city', '=', name).where('revision', '=', revision);
}

export async function readRevision(queries: Queries, name: string, revision: number): Promise<string> {
  const row = await revisionOf(queries, name, revision).select('file').executeTakeFirst();
  if (!row) throw new Denial(404, `${quote(name)} has no revision ${revision}.`);
  return row.file;
}

export interface Publication {
  name: string;
  /** A city file that has been checked, and its bounds. */
  file: string;
  bounds: Bounds;
  source: Revision['source'];
  publishedAt?: number;
  /** The revision that the publisher has seen, or 0 for none. Any other is not overwritten. */
  over?: number;
  /** Leaves the city alone when a designer published its current revision. */
  yieldToDesigner?: boolean;
}

export interface Outcome extends Published {
  result: 'published' | 'unchanged' | 'yielded';
}

function unseenRevision({ name, revision }: Tables['cities'], over: number): Denial {
  if (revision === 0) return new Denial(412, `No city is published as ${quote(name)} yet.`, { revision });
  const message =
    over === 0
      ? `A city is already published as ${quote(name)}.`
      : `${quote(name)} is now at revision ${revision}, and this draft was made from revision ${over}.`;
  return new Denial(412, message, { revision });
}

export async function publishWithin(transaction: Queries, engine: Engine, publication: Publication): Promise<Outcome> {
  const { name, file, source, over, publishedAt = Date.now() } = publication;
  const { x, z, width, height } = publication.bounds;
  const hash = hashOf(file);

  // Revision 0 never leaves this transaction. It gives two first publishers one row to queue on.
  await transaction
    .insertInto('cities')
    .values({ name, revision: 0, x, z, width, height })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const city = await findCity(transaction, name, { engine, mode: 'forUpdate' });
  const current = await revisionOf(transaction, name, city.revision).select(['hash', 'source']).executeTakeFirst();
  if (current?.hash === hash) return { name, revision: city.revision, result: 'unchanged' };
  if (over !== undefined && over !== city.revision) throw unseenRevision(city, over);
  if (publication.yieldToDesigner && current?.source === 'designer') {
    return { name, revision: city.revision, result: 'yielded' };
  }

  const revision = city.revision + 1;
  await transaction
    .insertInto('revisions')
    .values({ city: name, revision, width, height, source, published_at: publishedAt, hash, file })
    .execute();
  await transaction.updateTable('cities').set({ revision, x, z, width, height }).where('name', '=', name).execute();
  if (JSON.stringify(chunkRange(city)) !== JSON.stringify(chunkRange(publication.bounds))) {
    await refileNotes(transaction, name, publication.bounds);
  }
  return { name, revision, result: 'published' };
}

export function publish({ write, engine }: Database, publication: Publication): Promise<Outcome> {
  return write.transaction().execute((transaction) => publishWithin(transaction, engine, publication));
}
