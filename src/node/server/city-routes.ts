import { type Context, Hono, type MiddlewareHandler } from 'hono';
import type { City } from '../../city/city.ts';
import { cellAt, moduleIndexOf, rotationOf, variantOf } from '../../city/grid.ts';
import { MAX_CITY_BYTES, readCityFile } from '../../formats/city-file.ts';
import { checkCity } from '../../kit/registry.ts';
import { CITY_NAME_HEADER, CITY_REVISION_HEADER, type Preview } from '../../notes/api.ts';
import { findCity, listRevisions, publish, readRevision } from '../storage/cities.ts';
import { matching } from '../storage/fields.ts';
import { countByCell } from '../storage/notes.ts';
import { requireOperator } from './callers.ts';
import { JSON_TYPE, Payload, PayloadCache } from './payload.ts';
import { cityOf, numberIn, textBody } from './requests.ts';
import { json } from './responses.ts';
import type { Service } from './service.ts';

const CACHE_BYTES = 64 << 20;
const MAX_REVISION = 2 ** 31 - 1;

/** A city's ETag starts with its revision. A proxy that compresses may have marked it weak. */
const REVISION_TAG = /^(?:W\/)?"(\d{1,9})(-[\w-]+)?"$/;
const revisionTag = matching(REVISION_TAG, 'a revision in quotes, like "3", or the city\'s ETag');

/** The revision that the publisher has seen: 0 for none, and nothing when they do not say. */
function seenRevision({ req }: Context): number | undefined {
  if (req.header('If-None-Match') === '*') return 0;
  const tag = req.header('If-Match');
  return tag === undefined ? undefined : Number(REVISION_TAG.exec(revisionTag(tag, 'If-Match'))?.[1]);
}

/** What a cell builds. A palette index would not do: two files may number the same module differently. */
function contentsOf({ grid, palette }: City, x: number, z: number): string {
  const cell = cellAt(grid, x, z);
  return `${palette[moduleIndexOf(cell)].module} ${rotationOf(cell)} ${variantOf(cell)}`;
}

const total = (cells: { notes: number }[]) => cells.reduce((sum, { notes }) => sum + notes, 0);

export function cityRoutes(service: Service): Hono {
  const { database } = service;
  const { read, scan } = database;
  const cache = new PayloadCache(CACHE_BYTES);
  const current = (c: Context) => findCity(read, cityOf(c, service));
  const revisionIn = (c: Context) => numberIn(c.req.param('revision'), 'A revision', MAX_REVISION) as number;

  const operator: MiddlewareHandler = (c, next) => {
    requireOperator(c, service);
    return next();
  };

  async function sendFile(c: Context, name: string, revision: number, headers = {}) {
    const payload = await cache.get(`${name} ${JSON.stringify(headers)}`, revision, async () => {
      const identity = { [CITY_NAME_HEADER]: encodeURIComponent(name), [CITY_REVISION_HEADER]: String(revision) };
      return new Payload(
        await readRevision(read, name, revision),
        JSON_TYPE,
        { ...identity, ...headers },
        `${revision}-`,
      );
    });
    return payload.answer(c);
  }

  async function publishFile(c: Context, file: string) {
    const city = readCityFile(file);
    checkCity(city, service.registry);
    const publication = { name: cityOf(c, service), file, bounds: city.grid, over: seenRevision(c) };
    const { name, revision, result } = await publish(database, { ...publication, source: 'designer' });
    return json({ name, revision }, result === 'published' && revision === 1 ? 201 : 200);
  }

  return new Hono()
    .get('/', async (c) => {
      const { name, revision } = await current(c);
      return sendFile(c, name, revision);
    })
    .put('/', operator, async (c) => publishFile(c, await textBody(c, MAX_CITY_BYTES)))
    .post('/preview', operator, async (c) => {
      const after = readCityFile(await textBody(c, MAX_CITY_BYTES));
      const { name, revision } = await current(c);
      const before = readCityFile(await readRevision(scan, name, revision));
      const cells = await countByCell(scan, name);
      const changed = cells.filter(({ x, z }) => contentsOf(before, x, z) !== contentsOf(after, x, z));
      return json({ name, revision, notes: total(cells), moving: total(changed) } satisfies Preview);
    })
    .get('/note-count', operator, async (c) => json({ notes: total(await countByCell(scan, (await current(c)).name)) }))
    .get('/revisions', operator, async (c) => json({ revisions: await listRevisions(read, (await current(c)).name) }))
    .get('/revisions/:revision', operator, (c) =>
      sendFile(c, cityOf(c, service), revisionIn(c), { 'Cache-Control': 'no-store' }),
    )
    .post('/revisions/:revision/restore', operator, async (c) =>
      publishFile(c, await readRevision(scan, cityOf(c, service), revisionIn(c))),
    );
}
