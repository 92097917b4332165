import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Lie } from '../../src/city/lie.ts';
import { Refusal } from '../../src/city/refusal.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { defaultGrowth, PRESETS, SEED } from '../../src/metropolis/growth/settings.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { layOut } from '../../src/metropolis/layout/lay-out.ts';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { allNames } from '../../src/naming/name-city.ts';
import { registry } from '../support/built.ts';
import { plan } from '../support/plan.ts';
import { broken, figuresOf, following, mapOf } from './layout-figures.ts';
import { unreached } from './layout-walking.ts';

const seeds = fc.noBias(fc.integer({ min: 0, max: SEED.max }));
const sides = (min, max) => fc.noBias(fc.integer({ min, max }));
const runs = (numRuns) => ({ seed: 2027, numRuns, endOnFailure: true });
const grown = (seed, width, height = width) => growCity({ seed: String(seed), size: `${width}x${height}` });
const usual = new Map([11, 12, 13].map((seed) => [seed, grown(seed, 128)]));

function expectEveryFigure(seed, width, height) {
  const poster = grow(defaultGrowth(seed, width / height));
  const city = layOut(poster, width, height, false);
  expect([city.grid.width, city.grid.height]).toEqual([width, height]);
  expect(broken({ ...figuresOf(city), following: following(city, poster) }, Math.min(width, height))).toEqual([]);
}

afterEach(() => vi.restoreAllMocks());

describe('the promised figures', () => {
  test('hold at the smallest size that promises them', () => {
    fc.assert(
      fc.property(seeds, (seed) => expectEveryFigure(seed, 64, 64)),
      runs(2),
    );
  });

  test('hold for any seed and shape', () => {
    fc.assert(fc.property(seeds, sides(64, 200), sides(64, 200), expectEveryFigure), runs(4));
  });

  test.each([
    [300, 300],
    [700, 64],
  ])('hold at %i × %i', (width, height) => expectEveryFigure(7, width, height));

  test('are measured in a way that finds faults', () => {
    const figures = figuresOf(plan`
      .........
      .=====#..
      ...=...=.
      .1.=.222.
      ...=.232.
      .....222.`);
    expect(figures).toMatchObject({ roadNetworks: 2, touchingRoad: 3, withoutFrontage: 1, deadEnds: 3 / 4 });
  });
});

test('a city too small for the proportions is still whole', () => {
  const property = fc.property(seeds, sides(32, 63), sides(32, 100), (seed, width, height) => {
    const whole = { roadNetworks: 1, walkingNetworks: 1, touchingRoad: 0, withoutFrontage: 0, deadEnds: 0 };
    expect(figuresOf(grown(seed, width, height))).toMatchObject(whole);
  });
  fc.assert(property, runs(5));
});

describe.each([...usual.keys()])('the city of seed %i', (seed) => {
  const city = usual.get(seed);
  const { moduleAt, valueAt, where, groups, touches, is } = mapOf(city);
  const all = (id) => groups((x, z) => moduleAt(x, z) === id, true);
  const lie = new Lie(city);

  test('has one of each thing that happens once, and some of the rest', () => {
    for (const id of ['market', 'arcade', 'lighthouse', 'pier', 'crane', 'glasshouse', 'bandstand'])
      expect(all(id), id).toHaveLength(1);
    for (const id of ['church', 'clock-tower', 'statue', 'viewpoint', 'pond', 'path', 'passage', 'alley', 'mooring'])
      expect(all(id), id).not.toEqual([]);
    expect(all('tower').length).toBeGreaterThan(5);
    expect(all('ferry-landing')).toHaveLength(2);
  });

  test('has no two squares or spires alike', () => {
    const names = ['plaza', 'church', 'clock-tower']
      .flatMap(all)
      .map(([cell]) => city.palette[valueAt(...cell) & 255].name);
    const repeated = names.filter((name, i) => names.indexOf(name) < i);
    expect(repeated).toEqual([]);
    expect(all('plaza').length).toBeGreaterThan(5);
  });

  test('lies in the sea, with a river that winds to it', () => {
    expect(where((x, z) => (Math.min(x, z) === 0 || Math.max(x, z) === 127) && moduleAt(x, z) !== 'void')).toEqual([]);
    const river = where((x, z) => moduleAt(x, z) === 'water');
    expect(touches(river, (x, z) => moduleAt(x, z) === 'void')).toBe(true);
    const spread = (axis) =>
      Math.max(...river.map((cell) => cell[axis])) - Math.min(...river.map((cell) => cell[axis]));
    expect(Math.min(spread(0), spread(1))).toBeGreaterThan(12);
    expect(Math.max(spread(0), spread(1))).toBeGreaterThan(40);
  });

  test('has a viewpoint 20 m up, and stairs', () => {
    expect(Math.max(...all('viewpoint').map(([cell]) => lie.cornerHeight(...cell)))).toBeGreaterThan(20);
    const isSteep = (x, z) => Math.abs(lie.cornerHeight(x, z) - lie.cornerHeight(x + 1, z + 1)) > 1.5;
    expect(where((x, z) => is('sidewalk')(x, z) && isSteep(x, z)).length).toBeGreaterThan(20);
  });

  test('has one closed loop of track, with stops', () => {
    const isTrack = (x, z) => ['track', 'track-crosswalk'].includes(moduleAt(x, z));
    const [loop, ...others] = groups(isTrack);
    expect(others).toEqual([]);
    const neighbours = ([x, z]) => isTrack(x - 1, z) + isTrack(x + 1, z) + isTrack(x, z - 1) + isTrack(x, z + 1);
    expect(new Set(loop.map(neighbours))).toEqual(new Set([2]));
    expect(all('tram-stop').length).toBeGreaterThan(2);
    expect(all('tram-stop').filter((stop) => !touches(stop, isTrack))).toEqual([]);
  });

  test('starts facing a landmark', () => {
    const { x, z, heading } = city.start;
    const [east, south] = [Math.sin((heading * Math.PI) / 180), -Math.cos((heading * Math.PI) / 180)];
    const ahead = Array.from({ length: 200 }, (_, i) => lie.cellAt({ x: x + 2 * i * east, z: z + 2 * i * south }));
    const isTall = (cell) => ['church', 'clock-tower', 'lighthouse', 'tower'].includes(moduleAt(cell.x, cell.z));
    expect(ahead.some(isTall)).toBe(true);
    expect(ahead.slice(0, 10).filter((cell) => is('building')(cell.x, cell.z))).toEqual([]);
  });
});

test('a walker reaches every walkable cell from the start', () => {
  expect(unreached(grown(21, 36))).toEqual([]);
});

test('a flat city has no land, and keeps the promises that need none', () => {
  const city = growCity({ seed: '5', size: '96', flat: true });
  expect(city.grid.land).toBeUndefined();
  expect(broken(figuresOf(city)).map(([name]) => name)).toEqual(['offAxes', 'summit']);
});

describe("a poster's name", () => {
  const recipe = defaultRecipe(9);
  const name = `prints/${recipeName(recipe)} (1).png`;
  const city = growCity({ poster: name });
  const poster = grow(recipe.growth);

  test("gives that poster's main roads, and not another's", () => {
    expect(city.grid.width / city.grid.height).toBeCloseTo(recipe.growth.width / recipe.growth.height, 1);
    const other = following(city, grow(defaultRecipe(10).growth));
    expect(following(city, poster)).toBeGreaterThan(Math.max(0.8, other + 0.1));
  });

  test("gives that poster's districts, each in the style of its ink", () => {
    const { where, valueAt } = mapOf(city);
    const lie = new Lie(city);
    const scale = poster.growth.width / city.grid.width / city.cellSize;
    const styles = ['Slate Quarter', 'Brickfields', 'Steel Wharf', 'Olive Gardens', 'Ochre Market', 'Plum Hill'];
    const inkOf = (x, z) => styles.findIndex((style) => city.palette[valueAt(x, z) & 255].name.includes(style));
    const houses = where((x, z) => inkOf(x, z) >= 0);
    const atHome = houses.filter(([x, z]) => {
      const [east, , south] = lie.toMetres(x + 0.5, z + 0.5);
      return inkOf(x, z) === poster.districts[poster.districtAt(east * scale, south * scale)]?.ink;
    });
    expect(houses.length).toBeGreaterThan(city.grid.cells.length / 5);
    expect(atHome.length / houses.length).toBeGreaterThan(0.85);
  });

  test.each(Object.keys(PRESETS))('grown by the %s rules meets the figures too', (preset) => {
    const growth = { ...recipe.growth, ...PRESETS[preset] };
    const city = growCity({ poster: recipeName({ ...recipe, growth }), size: '96x140' });
    const roads = growth.roadLevels > 0 && { following: following(city, grow(growth)) };
    expect(broken({ ...figuresOf(city), ...roads }, 96)).toEqual([]);
  });
});

test('growing uses none of the functions that differ between engines', () => {
  const expected = writeCityFile(usual.get(11));
  for (const name of ['sin', 'cos', 'tan', 'atan', 'atan2', 'exp', 'log', 'pow', 'hypot', 'cbrt', 'random']) {
    vi.spyOn(Math, name).mockImplementation(() => {
      throw new Error(`Math.${name} was called.`);
    });
  }
  const again = grown(11, 128);
  vi.restoreAllMocks();
  expect(writeCityFile(again)).toBe(expected);
  expect(writeCityFile(usual.get(12))).not.toBe(expected);
});

test('a grown city reads back, and with its land and names takes at most 1.5 bytes a cell gzipped', () => {
  const city = usual.get(13);
  const named = { ...city, names: allNames(city, registry) };
  const file = writeCityFile(named);
  expect(readCityFile(file)).toEqual(named);
  expect(gzipSync(file).length).toBeLessThanOrEqual(1.5 * 128 * 128);
});

test.each([
  [{ seed: 'abc' }, /seed "abc" is not a whole number/],
  [{ seed: '' }, /seed ""/],
  [{ seed: '-1' }, /seed "-1"/],
  [{ seed: '4294967296' }, /from 0 to 4294967295/],
  [{ size: '31x64' }, /size "31x64".*32 to 1024/],
  [{ size: '64x1025' }, /32 to 1024/],
  [{ size: 'large' }, /like 128x128/],
  [{ poster: 'holiday.png' }, /not a poster's name/],
])('%j is refused', (request, message) => {
  expect(() => growCity(request)).toThrow(message);
  expect(() => growCity(request)).toThrow(Refusal);
});
