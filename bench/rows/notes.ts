import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import pg from 'pg';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { refileNotes } from '../../src/node/storage/chunks.ts';
import { closeDatabase } from '../../src/node/storage/connections.ts';
import { DATABASE_FILE } from '../../src/node/storage/data-folder.ts';
import { connectToPostgres } from '../../src/node/storage/postgres.ts';
import { connectToSqlite } from '../../src/node/storage/sqlite.ts';
import { startServer } from '../../tests/support/server.ts';
import { grown } from '../cities.ts';
import { readLoad } from '../http-load.ts';
import { medianTime, ms, percentile, type Row, time, times } from '../measure.ts';
import { releasedServer } from '../peers/released.ts';

const SIDE = 1024;
const NOTES = 1_000_000;
/** Chunk (0, 0) is crowded, each chunk of the next row holds 20, and the other notes are spread over the rest. */
const CROWD = 100_000;
const QUIET_CHUNKS = 64;
const QUIET_NOTES = 20;
const ROUNDS = 5;
const ROUND_MS = 1000;
const WRITERS = 4;

const perSecond = (rate: number) => `${Math.round(rate).toLocaleString('en')} a second`;

/** Connects without migrating, so that the released server keeps its own tables. */
async function fill(data: string, url: string | undefined, listChunks) {
  const database = url ? connectToPostgres(url) : connectToSqlite(join(data, DATABASE_FILE));
  const quiet = CROWD + QUIET_CHUNKS * QUIET_NOTES;
  // Shuffled by a multiplier that shares no factor with the count, so that a chunk's notes lie all over the table.
  const statement = `
    with recursive counting (i) as (select 0 union all select i + 1 from counting where i + 1 < ${NOTES}),
    shuffled as (select i, cast(i as bigint) * 7919 % ${NOTES} as n from counting),
    placed as (select i, n,
      case when n < ${CROWD} then 0 else n % 64 end as cx,
      case when n < ${CROWD} then 0 when n < ${quiet} then 1 else 2 + n / 64 % 62 end as cz from shuffled)
    insert into notes (id, city, chunk_x, chunk_z, x, z, spot, u, v, text, created_at, status, reports, approved, visitor)
    select '00000000-0000-4000-8000-' || (100000000000 + i), 'town', cx, cz, cx * 16 + n % 13, cz * 16 + n % 11,
      'wall:north:0:1', n % 97 / 97.0, n % 89 / 89.0, 'Note ' || n || ': the lamp above the baker came on as I walked by.',
      1700000000000 + i, 'visible', 0, 0, 'visitor ' || (i / 5) from placed`;
  await sql.raw(statement).execute(database.write);
  await listChunks(database.write);
  if (database.engine === 'postgres') await sql`vacuum analyze`.execute(database.write);
  await closeDatabase(database);
}

const flagsFor = (url?: string) => ['--limit-scale', '100000', ...(url ? ['--database', url] : [])];

/** It cannot read today's city file, and gets a plan of the same size. Reading notes never touches the city. */
async function startReleased(url?: string) {
  const folder = mkdtempSync(join(tmpdir(), 'citykit-'));
  const city = join(folder, 'town.plan.txt');
  writeFileSync(city, `${'.'.repeat(SIDE)}\n`.repeat(SIDE));
  return startServer({ city, args: flagsFor(url), cli: releasedServer() }).finally(() =>
    rmSync(folder, { recursive: true }),
  );
}

async function* measure(
  engine: string,
  barePort: number,
  [database, releasedDatabase]: string[] = [],
): AsyncGenerator<Row> {
  const city = grown(SIDE);
  const released = await startReleased(releasedDatabase);
  const server = await startServer({ city, args: flagsFor(database) });
  async function send(method: string, path: string, secret: string, body?: string) {
    const headers = { Authorization: `Bearer ${secret}` };
    const response = await fetch(`${server.url}api/cities/main${path}`, { method, headers, body });
    const text = await response.text();
    if (!response.ok) throw new Error(text);
    return text && JSON.parse(text);
  }

  try {
    await fill(server.data, database, (write) => refileNotes(write, 'town', city.grid));
    await fill(released.data, releasedDatabase, (write) =>
      sql`insert into chunks select distinct city, chunk_x, chunk_z, 1 from notes`.execute(write),
    );
    for (const { url } of [server, released]) {
      const { notes } = await (await fetch(`${url}api/cities/main/notes?chunk=7,1`)).json();
      if (notes.length !== QUIET_NOTES) throw new Error(`A quiet chunk holds ${notes.length} notes.`);
    }
    const body = JSON.stringify(await send('GET', '/notes?chunk=7,1', ''));
    await fetch(`http://127.0.0.1:${barePort}/keep`, { method: 'PUT', body });
    const [floorPath, floorName] = database ? ['/round-trip', 'an empty query'] : ['/same-answer', 'the same answer'];
    let turn = 0;
    const quietChunk = () => `/api/cities/main/notes?chunk=${turn++ % QUIET_CHUNKS},1`;

    const least = database ? 56 : 87;
    for (const connections of [16, 64]) {
      const rates = { bare: [], floor: [], before: [], ours: [] };
      for (let round = 0; round < ROUNDS; round++) {
        rates.bare.push((await readLoad(barePort, ROUND_MS, () => '/', connections)).perSecond);
        rates.floor.push((await readLoad(barePort, ROUND_MS, () => floorPath, connections)).perSecond);
        rates.before.push((await readLoad(released.port, ROUND_MS, quietChunk, connections)).perSecond);
        rates.ours.push((await readLoad(server.port, ROUND_MS, quietChunk, connections)).perSecond);
      }
      const [bare, floor, before, ours] = Object.values(rates).map((samples) => percentile(samples, 0.5));
      const share = (rate: number) => `${Math.round((rate / bare) * 100)}%`;
      yield {
        measure: `${engine}: reading a chunk that holds 20 of 1,000,000 notes, on ${connections} connections`,
        ours: `${perSecond(ours)}, ${share(ours)}`,
        peer: `A bare Hono handler: ${perSecond(bare)}; with ${floorName}, ${share(floor)}`,
        ...(connections === 16 && { target: `≥ ${least}%`, met: ours >= (bare * least) / 100 }),
      };
      yield {
        measure: `${engine}: the same beside version 0.1.0`,
        ours: times(ours / before),
        peer: `Version 0.1.0: ${perSecond(before)}, ${share(before)}`,
        ...(connections === 16 && { target: '≥ 1×', met: ours >= before }),
      };
    }

    // Each note is left in a chunk that is being read, and taken back, so the chunk stays at 20 and is never cached for long.
    let [writing, writes] = [true, 0];
    const writers = Array.from({ length: WRITERS }, async () => {
      for (const secret = randomUUID(); writing; writes += 2) {
        const anchor = { x: (writes % QUIET_CHUNKS) * 16, z: 16, spot: 'ground', u: 0.5, v: 0.5 };
        const path = `/notes/${randomUUID()}`;
        await send('PUT', path, secret, JSON.stringify({ text: 'Passing through.', anchor }));
        await send('DELETE', path, secret);
      }
    });
    const { p99 } = await readLoad(server.port, ROUNDS * ROUND_MS, quietChunk);
    writing = false;
    await Promise.all(writers);
    const writeRate = perSecond((writes / (ROUNDS * ROUND_MS)) * 1000);
    yield {
      measure: `${engine}: the same while others write, p99`,
      ours: `${ms(p99)}, with writes at ${writeRate}`,
      target: '≤ 25 ms',
      met: p99 <= 25,
    };

    // A cursor that no one has asked for before defeats the cache.
    for (const [what, path] of [
      ['a chunk of 20, never cached', () => `${quietChunk()}&cursor=${10 * NOTES + turn}`],
      [
        'any page of 100 from a chunk of 100,000, never cached',
        () => `/api/cities/main/notes?chunk=0,0&cursor=${(turn++ * 7919) % NOTES}`,
      ],
      ['polling nine chunks', () => `/api/cities/main/changes?around=${turn++ % QUIET_CHUNKS},1`],
    ] as const) {
      const load = await readLoad(server.port, 2 * ROUND_MS, path);
      yield { measure: `${engine}: ${what}`, ours: `${perSecond(load.perSecond)}, p99 ${ms(load.p99)}` };
    }

    const inCrowd = JSON.stringify({ text: 'One more.', anchor: { x: 0, z: 0, spot: 'ground', u: 0.5, v: 0.5 } });
    const waits = { map: [], erasing: [] };
    for (let round = 0; round < ROUNDS; round++) {
      const [path, secret] = [`/notes/${randomUUID()}`, randomUUID()];
      await send('PUT', path, secret, inCrowd);
      waits.map.push(await time(() => send('GET', '/note-map', '')));
      waits.erasing.push(await time(() => send('DELETE', path, secret)));
    }
    yield {
      measure: `${engine}: the map of all 1,000,000 notes, just after one more was left`,
      ours: ms(percentile(waits.map, 0.5)),
    };
    yield {
      measure: `${engine}: taking a note back from the chunk of 100,000, which counts it again`,
      ours: ms(percentile(waits.erasing, 0.5)),
    };

    const file = writeCityFile(city);
    const publishing = await medianTime(3, () =>
      send('PUT', '', server.token, file.replace('"credit": ""', `"credit": "${turn++}"`)),
    );
    yield {
      measure: `${engine}: publishing a 1024² city (${(file.length / 1e6).toFixed(1)} MB)`,
      ours: ms(publishing),
    };
    const smaller = writeCityFile(grown(SIDE - 64));
    const preview = await time(() => send('POST', '/preview', server.token, smaller));
    const shrinking = await time(() => send('PUT', '', server.token, smaller));
    yield {
      measure: `${engine}: shrinking it to 960² under 1,000,000 notes`,
      ours: `${ms(preview)} to preview, ${ms(shrinking)} to publish`,
    };
  } finally {
    await Promise.all([server.stop(), released.stop()]);
  }
}

/** On PostgreSQL too, after `source .ci/postgres`. */
async function* measureOnPostgres(url: string, barePort: number): AsyncGenerator<Row> {
  const admin = new pg.Client(url);
  const names = ['today', 'released'].map((version) => `citykit_bench_${version}_${process.pid}`);
  await admin.connect();
  for (const name of names) await admin.query(`create database ${name}`);
  try {
    const urls = names.map((name) => Object.assign(new URL(url), { pathname: name }).href);
    yield* measure('PostgreSQL', barePort, urls);
  } finally {
    for (const name of names) await admin.query(`drop database ${name} with (force)`);
    await admin.end();
  }
}

export default async function* notes(): AsyncGenerator<Row> {
  const bare = spawn(process.execPath, [...process.execArgv, 'bench/peers/bare-server.ts'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const barePort = Number(await once(bare.stdout, 'data'));
    yield* measure('SQLite', barePort);
    if (process.env.CITYKIT_TEST_POSTGRES) yield* measureOnPostgres(process.env.CITYKIT_TEST_POSTGRES, barePort);
  } finally {
    bare.kill();
  }
}
