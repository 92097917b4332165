import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { rotationOf } from '../../src/city/grid.ts';
import { Refusal } from '../../src/city/refusal.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { figuresOf } from '../metropolis/layout-figures.ts';
import { imported, realExtract } from './osm-import.ts';
import { HOUSES_PER_BLOCK, MapWriter, town } from './osm-maps.ts';

describe('a town', () => {
  test.each([0, 27, -40, 115])('at %i° is turned until its streets are straight', (turn) => {
    const { city, all, houses } = imported(town(2, { turn }));
    const roads = all('road');
    // Three streets each way, 33 cells long, that cross nine times.
    expect(roads.length).toBe(6 * 33 - 9);
    expect(houses.size).toBe(4 * HOUSES_PER_BLOCK);
    expect(figuresOf(city)).toMatchObject({ roadNetworks: 1, touchingRoad: 0 });
  });

  test.each([
    { lat: -34, lon: -58 },
    { lat: 70, lon: 25 },
    { lat: -17, lon: 179.9995 },
  ])('at %j keeps its size in metres', (place) => {
    const { grid, cellSize } = imported(town(2, place)).city;
    for (const side of [grid.width, grid.height]) expect(side * cellSize).toBe(185);
  });

  test('is cropped to its buildings, whatever runs or lies far past them', () => {
    const map = town(2);
    map.way(
      [
        [160, 80],
        [9000, 80],
      ],
      { highway: 'primary' },
    );
    map.box(-5000, 0, 10, 10, { building: 'yes' });
    const { city, report } = imported(map);
    expect(Math.max(city.grid.width, city.grid.height)).toBeLessThan(40);
    expect(report).toMatch(/outside the area: 1 building/);
  });

  test('is cropped to its bounds where it has them', () => {
    const map = town(4);
    map.bounds([-1, -1], [81, 161]);
    const { width, height } = imported(map).city.grid;
    expect([width, height]).toEqual([expect.closeTo(26, -0.6), expect.closeTo(42, -0.6)]);
  });

  test('carries its credit through the city file', () => {
    const { city } = imported(town(1));
    expect(city.credit).toMatch(/© OpenStreetMap contributors/);
    expect(readCityFile(writeCityFile(city))).toEqual(city);
  });

  test('has a crosswalk where the map has a crossing, and nowhere else', () => {
    const map = town(1);
    map.way(
      [
        [0, 40],
        [40, 40],
        [60, 40],
        [80, 40],
      ],
      { highway: 'residential' },
    );
    map.node([40, 40], { highway: 'crossing' });
    map.node([60, 40], { highway: 'crossing', crossing: 'no' });
    const { all, valueAt, moduleAt } = imported(map);
    expect(all('crosswalk')).toHaveLength(1);
    const [[x, z]] = all('crosswalk');
    expect([moduleAt(x, z - 1), moduleAt(x, z + 1), moduleAt(x + 1, z)]).toEqual(['sidewalk', 'sidewalk', 'road']);
    expect(rotationOf(valueAt(x, z))).toBe(1);
  });

  test('leaves out tunnels, and lays no road in their place', () => {
    const map = town(1);
    map.way(
      [
        [0, 40],
        [30, 40],
      ],
      { highway: 'primary', tunnel: 'yes' },
    );
    expect(imported(map).city).toEqual(imported(town(1)).city);
    map.way(
      [
        [30, 40],
        [50, 40],
      ],
      { highway: 'residential' },
    );
    const { city, report } = imported(map);
    expect(figuresOf(city).roadNetworks).toBe(2);
    expect(report).toMatch(/underground: 1 road/);
  });

  test('bridges a river, and has its park', () => {
    const map = town(1);
    map.way(
      [
        [-500, 30],
        [500, 30],
      ],
      { waterway: 'canal' },
    );
    map.box(22, 42, 40, 10, { leisure: 'park' });
    const { city, all, touches, is, where, valueAt } = imported(map);
    expect(figuresOf(city).roadNetworks).toBe(1);
    expect(all('bridge')).toHaveLength(2 * 2 * 2);
    expect(touches(all('water'), is('road'))).toBe(false);
    expect(where((x, z) => city.palette[valueAt(x, z) & 255].name === 'Park')).toHaveLength(8 * 2);
  });

  test.each([
    [1, ['grass', 'water']],
    [-1, ['water', 'grass']],
  ])('has the sea on the right of its coastline (%i)', (eastward, northAndSouth) => {
    const map = town(1);
    map.way(
      [
        [-900 * eastward, 40],
        [900 * eastward, 40],
      ],
      { natural: 'coastline' },
    );
    const { moduleAt, cellOf } = imported(map);
    expect([32, 48].map((z) => moduleAt(...cellOf([40, z])))).toEqual(northAndSouth);
  });
});

describe('a building', () => {
  test('keeps its courtyard, even when its outline comes in pieces', () => {
    const map = new MapWriter();
    const halves = [
      [40, 0],
      [0, 40],
    ].map((corner) => map.way([[0, 0], corner, [40, 40]]));
    map.multipolygon(halves, [map.box(10, 10, 20, 20)], { building: 'yes' });
    const { all, houses, groups, is } = imported(map);
    expect([houses.size, all('building').length]).toEqual([1, 64 - 16]);
    expect(groups(is('grass')).map((lawn) => lawn.length)).toContain(16);
  });

  test('narrower than a cell still stands in its terrace', () => {
    const map = new MapWriter();
    for (let i = 0; i < 12; i++) map.box(4 * i, 0, 4, 12, { building: 'house' });
    expect(imported(map).houses.size).toBe(12);
  });
});

describe('an untidy file', () => {
  const source = String(town(1));
  const { city } = imported(source);
  const withIds = (idFor) => source.replace(/(?<=node id="|ref=")\d+/g, (id) => idFor(Number(id)));
  const inline = source
    .replace(/<nd ref="(\d+)"/g, (_, id) => `<nd ${new RegExp(`<node id="${id}" ([^>]*)`).exec(source)[1]}`)
    .replace(/<node.*/g, '');

  test.each([
    ['a byte-order mark and CRLF', `\uFEFF${source.replaceAll('\n', '\r\n')}`],
    ['an empty first line', `\n${source}`],
    ['unknown tags and elements', source.replaceAll('</way>', '<tag k="__proto__" v="&amp;"/><hint/></way>')],
    ['its ways first', source.replace(/(<node[\s\S]*<\/node>\n)([\s\S]*<\/way>\n)/, '$2$1')],
    ['ids past 32 bits', withIds((id) => 2 ** 33 + id)],
    ["an editor's ids, which count down", withIds((id) => -id)],
    ['ids in no order', withIds((id) => (id * 37) % 101)],
    ['ids that are no numbers', withIds((id) => `n${id}`)],
    ['its nodes again at the end', source.replace('</osm>', `${source.match(/<node.*/g).join('')}</osm>`)],
    ['each place inline, and no nodes', inline],
    ['missing nodes', source.replaceAll('</way>', '<nd ref="999"/></way>')],
    [
      'a deleted way',
      source.replace(
        '</osm>',
        '<way id="99" action="delete"><nd ref="1"/><nd ref="4"/><tag k="highway" v="primary"/></way></osm>',
      ),
    ],
  ])('with %s gives the same city', (_, untidy) => {
    expect(untidy).not.toBe(source);
    expect(imported(untidy).city).toEqual(city);
  });

  const wide = new MapWriter();
  wide.way(
    [
      [0, 0],
      [20_000, 0],
    ],
    { highway: 'primary' },
  );

  test.each([
    ['nothing', '', /empty/],
    ['a PBF', Buffer.from('\0\0\0\x0d\x0a\x09OSMHeader\x18'), /PBF file.*osmium/],
    ['an archive', gzipSync(source), /compressed archive/],
    ['a web page', '<!DOCTYPE html><html><title>504 Gateway Timeout</title>', /HTML page \("504 Gateway Timeout"\)/],
    ["a server's complaint", 'You requested too many nodes', /plain text.*too many nodes/],
    ['JSON', '{"elements": []}', /JSON/],
    ['unmarked UTF-16', Buffer.from(source, 'utf16le'), /UTF-16 text with no byte-order mark/],
    ['a GPS track', '<gpx></gpx>', /"gpx" XML/],
    ['half a download', source.slice(0, source.length / 2), /cut short/],
    ['a query that timed out', source.replace('</osm>', '<remark>runtime error: timed out</remark></osm>'), /gave up/],
    ['damaged XML', source.replace('</node>', '</way>'), /^Line 3: the XML is damaged/],
    ['a bare ampersand', '<osm>\n<way id="1"><tag k="name" v="A & B"/></way>\n</osm>\n', /^From line 2.*&amp;/],
    ['a node off the Earth', '<osm>\n<node id="1" lat="91" lon="0"/></osm>', /^Line 2: latitude "91"/],
    ['entities', '<!DOCTYPE osm [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><osm>&b;</osm>', /declares XML entities/],
    ['endless nesting', `<osm>${'<a>'.repeat(1000)}`, /nest more than 16/],
    ['ways alone', source.replace(/<node.*/g, ''), /none of their nodes/],
    ['no features', '<osm/>', /no roads, buildings/],
    ['a whole county', wide, /spans 20\.0 × 0\.0 km/],
  ])('that is %s is refused, saying so', (_, bad, message) => {
    expect(() => imported(bad)).toThrow(message);
    expect(() => imported(bad)).toThrow(Refusal);
  });
});

test.for([
  ['bristol-side-street', 89],
  ['berlin-neukoelln', 124],
  ['seattle-roosevelt', 226],
])('the real extract %s keeps its buildings, and keeps them off its roads', ([name, outlines], { skip }) => {
  const { city, houses, all } = imported(realExtract(name, skip));
  expect(houses.size).toBeGreaterThanOrEqual(0.97 * outlines);
  expect(all('crosswalk').length).toBeGreaterThan(5);
  expect(figuresOf(city)).toMatchObject({ touchingRoad: 0 });
  expect(city.grid.cells.length * city.cellSize ** 2).toBeLessThan(400_000);
});
