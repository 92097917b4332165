import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { projectionOf } from '../../src/city/geo.ts';
import { contains } from '../../src/city/grid.ts';
import { Lie } from '../../src/city/lie.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { cornersOfRoads } from '../../src/metropolis/layout/corners.ts';
import { keysOf } from '../../src/naming/areas.ts';
import { shareNear } from '../shaping/road-measures.ts';
import { caseFile, imported } from './osm-import.ts';
import { livedInTown, MapWriter, town } from './osm-maps.ts';

const ASPHALT = ['road', 'crosswalk', 'roundabout', 'track', 'track-crosswalk'];
/** Points from pairs of numbers. */
const line = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));
const networksOf = ({ groups, moduleAt }, modules = ASPHALT) => groups((x, z) => modules.includes(moduleAt(x, z)));

/** The share of the roads' nodes that has asphalt within 8 m, and the corners, of which a roundabout has none. */
function fitOf(xml) {
  const { city, moduleAt } = imported(xml);
  const text = String(xml).replaceAll("'", '"');
  const roads = text
    .match(/<way[\s\S]*?<\/way>/g)
    .filter((way) => /k="highway" v="(residential|(prim|second|terti)ary|trunk|unclassified)"/.test(way));
  const ids = new Set(roads.flatMap((way) => Array.from(way.matchAll(/ref="(\d+)"/g), ([, id]) => id)));
  const [{ toCity }, lie] = [projectionOf(city.geo), new Lie(city)];
  const nodes = Array.from(text.matchAll(/<node id="(\d+)".*? lat="(.*?)" lon="(.*?)"/g))
    .filter(([, id]) => ids.has(id))
    .map(([, , latitude, longitude]) => toCity({ latitude: Number(latitude), longitude: Number(longitude) }))
    .filter((place) => contains(city.grid, lie.cellAt(place).x, lie.cellAt(place).z));
  expect(nodes.length).toBeGreaterThan(5);
  const isRoad = (x, z) => ASPHALT.includes(moduleAt(x, z));
  const { corners } = cornersOfRoads(city.grid, (x, z) => isRoad(x, z) && moduleAt(x, z) !== 'roundabout');
  return { near: shareNear(city, isRoad, nodes, 8), corners };
}

test('slanted streets are no staircases', () => {
  const file = caseFile('slanted-streets-and-church');
  const { near, corners } = fitOf(file);
  expect(near).toBe(1);
  expect(corners).toBeLessThanOrEqual(2);
  const place = imported(file);
  expect(networksOf(place)).toHaveLength(1);
  expect(readCityFile(writeCityFile(place.city))).toEqual(place.city);
});

// The last number is the corners that the streets have when they are drawn on square land.
test.for([
  ['bristol-side-street', 82],
  ['berlin-neukoelln', 84],
  ['seattle-roosevelt', 16],
])('the streets of %s run as they do', ([name, onSquareLand], { skip }) => {
  const file = new URL(`../../../shared/data/osm/${name}.osm`, import.meta.url);
  skip(!existsSync(file), 'The map extracts are not part of the project, and ../shared/data/osm is absent.');
  const { near, corners } = fitOf(readFileSync(file));
  expect(near).toBeGreaterThan(0.95);
  expect(corners).toBeLessThanOrEqual(onSquareLand / 3);
});

test('no road is invented between two that do not meet', () => {
  const place = imported(caseFile('two-unconnected-roads'));
  expect(networksOf(place).map((cells) => new Set(cells.map(([, z]) => z)).size)).toEqual([1, 1]);
});

test('a motorway or a tram on a viaduct is left out', () => {
  const map = town(1);
  map.way(line(0, 30, 80, 30), { highway: 'motorway', bridge: 'viaduct' });
  map.way(line(0, 50, 80, 50), { railway: 'light_rail', bridge: 'viaduct' });
  const { city, report } = imported(map);
  expect(city.grid).toEqual(imported(town(1)).city.grid);
  expect(report).toMatch(/overhead: 1 road, 1 tram track/);
});

test('a large town with winding streets takes no corner but its own', () => {
  const { near, corners } = fitOf(livedInTown(13, { turn: 27 }));
  expect([near, corners]).toEqual([1, 4]);
});

test('a roundabout is one square footprint, on which its roads meet', () => {
  const map = new MapWriter({ turn: 20 });
  const at = (i, radius) => [Math.cos, Math.sin].map((of) => Math.round(radius * of(((i % 16) * Math.PI) / 8)) + 0);
  for (const first of [0, 8])
    map.way(
      Array.from({ length: 9 }, (_, i) => at(first + i, 15)),
      { highway: 'primary', junction: 'roundabout' },
    );
  for (const i of [0, 4, 8, 13]) map.way([at(i, 15), at(i, 90)], { highway: 'residential' });
  map.way([at(0, 90), [90, 40], [90, 80]], { highway: 'residential' });
  map.node([90, 40], { highway: 'mini_roundabout' });
  const place = imported(map);
  expect(
    networksOf(place, ['roundabout'])
      .map(({ length }) => length)
      .sort(),
  ).toEqual([1, 49]);
  expect(place.moduleAt(...place.cellOf([0, 0]))).toBe('roundabout');
  expect(networksOf(place)).toHaveLength(1);
  expect(place.report).toMatch(/Took: 7 roads, 2 roundabouts/);
  expect(place.report).not.toMatch(/mini roundabout/);
});

test('a dual carriageway is one avenue, and two one-way streets stay two', () => {
  const across = (secondName) => {
    const map = new MapWriter();
    const tags = { highway: 'primary', oneway: 'yes', lanes: '2', name: 'Long Mile' };
    map.way(line(0, 12, 100, 12, 300, 12), tags);
    map.way(line(300, -12, 170, -12, 0, -12), { ...tags, name: secondName });
    map.way(line(100, 12, 100, 80), { highway: 'residential' });
    map.way(line(170, -12, 170, -80), { highway: 'residential' });
    const place = imported(map);
    const [x] = place.cellOf([240, 0]);
    return [networksOf(place).length, place.all('road').filter(([column]) => column === x).length];
  };
  expect(across('Long Mile')).toEqual([1, 3]);
  expect(across('Other Mile')[0]).toBe(2);
});

test('a double tram line is one track in its street, with its stops', () => {
  const map = town(3);
  for (const aside of [-1.5, 1.5]) {
    map.way(line(10, 80 + aside, 40, 80 + aside, 160 - aside, 80 + aside, 160 - aside, 230), { railway: 'tram' });
    map.node([40, 80 + aside], { railway: 'tram_stop', name: 'Rathaus' });
  }
  const place = imported(map);
  const [track, ...others] = networksOf(place, ['track']);
  expect([track.length, others]).toEqual([expect.closeTo(61, -0.5), []]);
  expect(place.all(...ASPHALT)).toHaveLength(imported(town(3)).all('road').length);
  expect(place.all('tram-stop')).toHaveLength(1);
  expect(place.city.names).toContainEqual({
    name: 'Rathaus',
    kind: 'place',
    cells: [[...place.all('tram-stop')[0], 1, 1]],
  });
});

test('streets and lanes keep their names, in any script; steps are steps, and a park has paths', () => {
  const map = town(1);
  map.way(line(0, 40, 30, 40), { highway: 'residential', name: 'شارع النيل' });
  map.way(line(30, 40, 80, 40), { highway: 'residential', name: 'شارع النيل' });
  map.way(line(80, 40, 100, 40), { highway: 'steps', name: '男坂' });
  map.box(-60, 0, 50, 80, { leisure: 'park' });
  map.way(line(-55, 10, -15, 30), { highway: 'footway' });
  map.bounds([-60, 0], [100, 80]);
  const { city, entryAt, cellOf, groups, moduleAt } = imported(map);
  const streets = city.names.filter(({ kind }) => kind === 'street');
  expect(streets.map(({ name, cells }) => [name, keysOf(cells).length])).toEqual([
    ['شارع النيل', 17],
    ['男坂', 3],
  ]);
  expect(entryAt(...cellOf([95, 40])).shifts).toMatchObject({ steps: true });
  expect(groups((x, z) => moduleAt(x, z) === 'path')).toHaveLength(1);
  expect(cornersOfRoads(city.grid, (x, z) => moduleAt(x, z) === 'path').corners).toBeLessThanOrEqual(2);
});
