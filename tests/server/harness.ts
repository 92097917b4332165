import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import pg from 'pg';
import { describe, expect, onTestFinished } from 'vitest';
import { createCity } from '../../src/city/city.ts';
import { createGrid } from '../../src/city/grid.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { closeDatabase } from '../../src/node/storage/connections.ts';
import { openDatabase } from '../../src/node/storage/open.ts';
import { scratchFolder } from '../support/command.ts';
import { startServer, TOKEN } from '../support/server.ts';
import { runInProcess, startInProcess } from './in-process.ts';

export const POSTGRES = process.env.CITYKIT_TEST_POSTGRES;
export const WITHOUT_POSTGRES = POSTGRES ? '' : ' (skipped: source .ci/postgres first)';

export function cityWith(bounds, properties = {}) {
  return { ...createCity(1, 1), grid: createGrid({ x: 0, z: 0, ...bounds }), ...properties };
}
export const TOWN = { width: 48, height: 48 };
export const fileOf = (bounds = TOWN, properties = {}) => writeCityFile(cityWith(bounds, properties));
export const at = (x, z) => ({ x, z, spot: 'ground', u: 0.5, v: 0.5 });

async function administer(statement) {
  const client = new pg.Client(POSTGRES);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty data folder, and on PostgreSQL an empty database. Both go when the test ends. */
export async function newStorage(engine) {
  const data = join(scratchFolder(), 'data');
  if (engine === 'SQLite') return { data, flags: ['--data', data] };
  const name = `citykit_${randomUUID().replaceAll('-', '')}`;
  await administer(`create database ${name}`);
  onTestFinished(() => administer(`drop database ${name} with (force)`));
  const database = Object.assign(new URL(POSTGRES), { pathname: name }).href;
  return { data, database, flags: ['--data', data, '--database', database] };
}

/** Runs `citykit notes` or `citykit cities` on a database. */
export const commandOn = (storage, ...args) => runInProcess([...args, ...storage.flags]);

/** Looks straight into a server's database. */
export async function inspect(storage) {
  const database = await openDatabase(storage);
  onTestFinished(() => closeDatabase(database));
  return database;
}

/** The API as one caller. `from` is the address that a proxy in front would report. */
export function clientOf(server, { secret = randomUUID(), from, city = 'main' } = {}) {
  async function send(method, path, body, headers = {}) {
    const response = await fetch(
      new URL(path.startsWith('/') ? path : `/api/cities/${city}${path && '/'}${path}`, server.url),
      {
        method,
        headers: {
          ...(secret && { Authorization: `Bearer ${secret}` }),
          ...(from && { 'X-Forwarded-For': from }),
          ...headers,
        },
        body: typeof body === 'string' || body instanceof Uint8Array ? body : JSON.stringify(body),
      },
    );
    const text = await response.text();
    return { status: response.status, headers: response.headers, text, body: text ? JSON.parse(text) : undefined };
  }
  const get = async (path) => (await send('GET', path)).body;
  const leave = (text, anchor = at(3, 2), id = randomUUID()) => send('PUT', `notes/${id}`, { text, anchor });

  async function everyPage(path) {
    const notes = [];
    for (let cursor = ''; cursor !== null; ) {
      const page = await get(`${path}${cursor && `&cursor=${cursor}`}`);
      notes.push(...page.notes);
      cursor = page.next;
    }
    return notes;
  }
  const texts = async (chunk = '0,0') => (await everyPage(`notes?chunk=${chunk}`)).map(({ text }) => text);
  return { secret, send, get, leave, everyPage, texts };
}

/** Compares the note map with what reading every chunk finds. */
export async function expectTrueNoteMap(client, count) {
  const { x = 0, z = 0, width, height } = await client.get('');
  const { chunks, newest } = await client.get('note-map');
  const [found, all] = [{}, []];
  for (let chunkX = x >> 4; chunkX <= (x + width - 1) >> 4; chunkX++) {
    for (let chunkZ = z >> 4; chunkZ <= (z + height - 1) >> 4; chunkZ++) {
      const name = `${chunkX},${chunkZ}`;
      const notes = await client.everyPage(`notes?chunk=${name}`);
      if (notes.length === 0) continue;
      all.push(...notes);
      const newestAt = Math.max(...notes.map(({ createdAt }) => createdAt));
      const cells = notes
        .filter(({ createdAt }) => createdAt === newestAt)
        .map(({ anchor }) => ({ x: Math.min(anchor.x, x + width - 1), z: Math.min(anchor.z, z + height - 1) }));
      found[name] = expect.toBeOneOf(cells.map((cell) => ({ notes: notes.length, newestAt, ...cell })));
    }
  }
  const timesOf = (notes) => notes.map(({ createdAt }) => createdAt);
  expect([all.length, chunks]).toEqual([count, found]);
  expect(all).toEqual(expect.arrayContaining(newest));
  expect(timesOf(newest)).toEqual(timesOf(all.sort((a, b) => b.createdAt - a.createdAt).slice(0, 100)));
}

/** A server that stops when the test ends, with "town" as its city. */
export const serverOn = (storage, options) => startOn(startInProcess, storage, options);

/** The same as the built command, for tests of what only a process has: signals, limits and an environment. */
export const processOn = (storage, options) => startOn(startServer, storage, options);

async function startOn(start, storage, { args = [], ...options } = {}) {
  const database = storage.database ? ['--database', storage.database] : [];
  const server = await start({
    city: cityWith(TOWN),
    data: storage.data,
    args: [...database, ...args],
    ...options,
  });
  onTestFinished(() => server.stop('SIGKILL'));
  const visitor = (identity) => clientOf(server, identity);
  return { ...server, storage, visitor, operator: visitor({ secret: TOKEN }), anyone: visitor({ secret: null }) };
}

/** Runs one suite on SQLite, and on PostgreSQL when there is one. */
export function onEachEngine(suite) {
  for (const engine of ['SQLite', 'PostgreSQL']) {
    const serve = async (...args) => serverOn(await newStorage(engine), { args });
    const title = engine === 'SQLite' ? 'on SQLite' : `on PostgreSQL${WITHOUT_POSTGRES}`;
    describe.skipIf(engine !== 'SQLite' && !POSTGRES)(title, () => suite(serve, engine));
  }
}

export const UNLIMITED = ['--limit-scale', '100000'];
export const BEHIND_A_PROXY = ['--trust-proxy', '1'];
export const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
