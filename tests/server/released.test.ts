import { copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, test } from 'vitest';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { at, commandOn, expectTrueNoteMap, fileOf, inspect, newStorage, onEachEngine } from './harness.ts';
import { restarter } from './restarts.ts';

const AUTHOR = '00000000-0000-4000-9000-000000000001';
const sample = (name) => join(import.meta.dirname, '../released/server', name);
const textOf = (name) => readFileSync(sample(name), 'utf8');
const RECORDS = textOf('backup.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const recordsOf = (kind) => RECORDS.filter((record) => record.kind === kind);
const fileIn = (city) => recordsOf('revision').find((record) => record.city === city).file;
const today = (city) => (city === 'main' ? 'main-city' : city);

async function releasedDatabase(engine) {
  const storage = await newStorage(engine);
  if (storage.database) {
    const client = new pg.Client(storage.database);
    await client.connect();
    await client.query(textOf('postgres.sql')).finally(() => client.end());
  } else {
    mkdirSync(storage.data);
    copyFileSync(sample('citykit.sqlite'), join(storage.data, 'citykit.sqlite'));
  }
  return storage;
}

async function releasedBackup(engine) {
  const storage = await newStorage(engine);
  const { stdout } = await commandOn(storage, 'notes', 'import', sample('backup.jsonl'));
  expect(stdout).toBe('Added 8 city revisions, 16 notes and 4 reports.\n');
  return storage;
}

onEachEngine((_, engine) => {
  test.each([
    ['database', releasedDatabase],
    ['backup', releasedBackup],
  ])('a %s of version 1 opens whole, with only what was published on purpose in sight', async (_, open) => {
    const storage = await open(engine);
    const { serving, operator, anyone, visitor } = await restarter(storage)();
    expect(serving).toEqual(['metropolis', 1, 2]);
    expect((await anyone.get('/api/cities')).cities.map(({ name }) => name)).toEqual(['harbour', 'metropolis']);

    for (const { city, revision, file } of recordsOf('revision')) {
      const { text } = await operator.send('GET', `/api/cities/${today(city)}/revisions/${revision}`);
      const { width, height, origin, cellSize, start } = JSON.parse(file);
      const opened = readCityFile(text);
      expect([text, opened.grid.land]).toEqual([file, undefined]);
      expect(opened).toMatchObject({ cellSize, start, grid: { width, height, ...origin } });
    }
    const living = recordsOf('note').filter(({ status }) => status !== 'deleted');
    expect((await operator.get('/api/moderation/notes')).notes.reverse()).toEqual(
      living.map(({ kind, approved, visitor, city, ...note }) => ({ ...note, city: today(city) })),
    );
    expect((await operator.get(`/api/moderation/notes?text=${encodeURI('éCOLES, ΩΜΈΓΑ')}`)).notes).toHaveLength(1);
    expect(await operator.get('/api/moderation/switches')).toEqual(RECORDS[0].switches);

    const author = visitor({ secret: AUTHOR, city: 'harbour' });
    expect([(await author.texts()).length, (await author.get('my-notes')).notes.length]).toEqual([3, 8]);
    await expectTrueNoteMap(
      author,
      living.filter((note) => note.city === 'harbour' && note.status === 'visible').length,
    );
    const takenBack = recordsOf('note').find(({ status }) => status === 'deleted');
    expect((await author.leave('Taken back.', at(3, 2), takenBack.id)).status).toBe(410);
    expect((await author.leave('New.')).status).toBe(201);

    const again = await commandOn(storage, 'notes', 'import', sample('backup.jsonl'));
    expect(again.stdout).toBe('Added 0 city revisions, 0 notes and 0 reports.\n');
    const upgraded = (await commandOn(storage, 'notes', 'export')).stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const kept = [...recordsOf('note'), ...recordsOf('report')].map(({ city, ...rest }) =>
      expect.objectContaining(rest),
    );
    expect(upgraded).toEqual(expect.arrayContaining(kept));
  });
});

test('each file that version 1 served still opens its own city, with its notes', async () => {
  const restart = restarter(await releasedDatabase('SQLite'));
  expect((await restart('place.osm', textOf('place.osm'))).serving).toEqual(['place', 1, 3]);
  expect((await restart('main.city.json', fileIn('main'))).serving).toEqual(['main-city', 1, 1]);
  const { serving, anyone } = await restart('town.city (1).json', fileIn('town-city-1'));
  expect([serving, (await anyone.send('GET', '/api/cities/town-city-1')).status]).toEqual([['town', 2, 1], 200]);
});

test('an unchanged file of version 1 makes no new revision, however often it is served', async () => {
  const restart = restarter(await releasedDatabase('SQLite'));
  for (const ending of ['', '', '\n']) {
    const { serving, anyone } = await restart('main.city.json', fileIn('main') + ending);
    expect([serving, (await anyone.send('GET', '')).text]).toEqual([['main-city', 1, 1], fileIn('main')]);
  }
});

test('a city with notes stays as it is when the default city or the map import has changed', async () => {
  const storage = await releasedDatabase('SQLite');
  const { write } = await inspect(storage);
  const store = (city, file) =>
    write.updateTable('revisions').set({ file, hash: 'other' }).where('city', '=', city).execute();
  const turned = readCityFile(fileIn('place'));
  turned.grid.cells.reverse();
  await store('place', writeCityFile(turned));
  await store('metropolis', fileOf(undefined, { credit: 'the default of before' }));

  const restart = restarter(storage);
  const kept = await restart();
  expect([kept.serving, (await kept.anyone.get('')).credit]).toEqual([['metropolis', 1, 2], 'the default of before']);
  expect((await (await restart(undefined, '', '--replace')).anyone.get('')).credit).not.toBe('the default of before');

  // As if the city that ships now had another name than the default before it.
  await write.updateTable('settings').set({ value: 'harbour' }).where('name', '=', 'defaultCity').execute();
  expect((await restart()).serving).toEqual(['harbour', 3, 7]);

  const withoutHouses = textOf('place.osm').replaceAll('k="building"', 'k="note"');
  await expect(restart('place.osm', withoutHouses)).rejects.toThrow(/3 of the 3 notes/);
  const copied = await restart('place.osm', textOf('place.osm'));
  expect([copied.serving, copied.output.stderr]).toEqual([['place', 1, 3], expect.stringMatching(/--replace/)]);
});
