import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cityNameOfFile, cityNameProblem } from '../../src/notes/city-name.ts';
import { at, fileOf, inspect, newStorage, onEachEngine, processOn } from './harness.ts';
import { restarter } from './restarts.ts';

const PLACE = readFileSync(new URL('../released/server/place.osm', import.meta.url), 'utf8');

test.each([
  ['town.city (1).json', 'town'],
  ['town.city(12).json', 'town'],
  ['town (2).city.json', 'town'],
  ['town.city-2.json', 'town'],
  ['town.city.json.txt', 'town'],
  ['Old Town-2.plan.txt', 'Old-Town-2'],
  ['map.osm.txt', 'map'],
  ['map (1)', 'map'],
  ['🏰.plan.txt', 'city-1f3f0'],
  ['🌆.plan.txt', 'city-1f306'],
  ['town ❤️.osm', 'town-2764'],
  ['(1).json', 'city'],
])('%s is served as %s', (file, name) => {
  expect([cityNameOfFile(file), cityNameProblem(name)]).toEqual([name, undefined]);
});

onEachEngine((_, engine) => {
  test('a file that would move most notes is not served until the host says what it is', async () => {
    const restart = restarter(await newStorage(engine));
    const [here, elsewhere] = ['.....\n.....\n=====\n.....\n.....\n', ',,,,,\n,,,,,\n=====\n,,,,,\n,,,,,\n'];
    const first = await restart('town.plan.txt', here);
    expect(first.output.stderr.includes(`Started a new database in ${first.data}.`)).toBe(engine === 'SQLite');
    await first.visitor().leave('on the road that both have', at(2, 2));
    const touchedUp = here.replace('.', ',');
    const second = await restart('town.plan (1).txt', touchedUp);
    expect([second.serving, second.output.stderr]).toEqual([['town', 2, 1], 'Published town, revision 2.\n']);

    await expect(restart('town.plan.txt', elsewhere)).rejects.toThrow(/1 of the 1 note in town.*--name.*--replace/);
    expect((await restart('town.plan.txt', elsewhere, '--name', 'moor')).serving).toEqual(['moor', 1, 0]);
    expect((await restart('town.plan.txt', elsewhere, '--keep')).serving).toEqual(['town', 2, 1]);
    expect((await restart('town.plan.txt', elsewhere, '--replace')).serving).toEqual(['town', 3, 1]);
  });
});

test('a map that has not changed keeps its revision however it imports now, and another place is told from it', async () => {
  const storage = await newStorage('SQLite');
  const restart = restarter(storage);
  await (await restart('map.osm', PLACE)).visitor().leave('on open land', at(0, 0));
  const elsewhere = PLACE.replace(/lon="(20\.\d+)"/g, (_, lon) => `lon="${(20 + (lon - 20) * 0.6).toFixed(7)}"`);
  await expect(restart('map.osm', elsewhere)).rejects.toThrow(/--name/);

  const earlierImport = { file: fileOf(undefined, { credit: 'an earlier importer' }), hash: 'other' };
  await (await inspect(storage)).write.updateTable('revisions').set(earlierImport).execute();
  const kept = await restart('map.osm', PLACE);
  expect([kept.serving, (await kept.anyone.get('')).credit]).toEqual([['map', 1, 1], 'an earlier importer']);
  expect((await restart('map.osm', PLACE, '--replace')).serving).toEqual(['map', 2, 1]);
});

test('a file called main has a name that an address can reach', async () => {
  const restart = restarter(await newStorage('SQLite'));
  const { serving, operator } = await restart('main.city.json', fileOf(undefined, { credit: 'called main' }));
  await operator.send('POST', 'publish');
  const { anyone } = await restart('town.city.json', fileOf());
  expect((await anyone.get(`/api/cities/${serving[0]}`)).credit).toBe('called main');
  await expect(restart('town.city.json', fileOf(), '--name', 'main')).rejects.toThrow(/stands for the city at \//);
});

// Only Linux answers on a second loopback address.
test.runIf(process.platform === 'linux')(
  'HOST stands for --host, and an empty one opens nothing to the network',
  async () => {
    const storage = await newStorage('SQLite');
    const hostOf = async (HOST, ...args) => new URL((await processOn(storage, { env: { HOST }, args })).url).hostname;
    expect(await Promise.all([hostOf('127.0.0.2'), hostOf('127.0.0.2', '--host', '127.0.0.1'), hostOf('')])).toEqual([
      '127.0.0.2',
      '127.0.0.1',
      '127.0.0.1',
    ]);
  },
);
