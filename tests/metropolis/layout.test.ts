import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Refusal } from '../../src/city/refusal.ts';
import { STEP_X, STEP_Z } from '../../src/city/sides.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { defaultGrowth, PRESETS, SEED } from '../../src/metropolis/growth/settings.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { plan } from '../support/plan.ts';
import { broken, figuresOf, following, mapOf } from './layout-figures.ts';

const seeds = fc.noBias(fc.integer({ min: 0, max: SEED.max }));
const sides = (min, max) => fc.noBias(fc.integer({ min, max }));
const runs = (numRuns) => ({ seed: 2027, numRuns, endOnFailure: true });
const grown = (seed, width, height = width) => growCity({ seed: String(seed), size: `${width}x${height}` });

function expectEveryFigure(seed, width, height) {
  const city = grown(seed, width, height);
  const poster = grow(defaultGrowth(seed, width / height));
  expect([city.grid.width, city.grid.height]).toEqual([width, height]);
  expect(broken({ ...figuresOf(city), following: following(city, poster) })).toEqual([]);
}

afterEach(() => vi.restoreAllMocks());

describe('the promised figures', () => {
  test('hold at the smallest size that promises them', () => {
    fc.assert(
      fc.property(seeds, (seed) => expectEveryFigure(seed, 64, 64)),
      runs(12),
    );
  });

  test('hold for any seed and shape', () => {
    fc.assert(fc.property(seeds, sides(64, 220), sides(64, 220), expectEveryFigure), runs(10));
  });

  test.each([
    [384, 384],
    [1024, 64],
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

test('a city has a quay all round, a bridged canal, squares, and a start that faces a clock tower', () => {
  const property = fc.property(seeds, (seed) => {
    const city = grown(seed, 128);
    const { moduleAt, where, is } = mapOf(city);
    const edge = where((x, z) => Math.min(x, z) === 0 || Math.max(x, z) === 127);
    expect(edge.filter(([x, z]) => !is('sidewalk')(x, z))).toEqual([]);
    for (const module of ['water', 'bridge', 'plaza'])
      expect(where((x, z) => moduleAt(x, z) === module)).not.toEqual([]);

    const side = city.start.heading / 90;
    const [x, z] = [Math.floor(city.start.x / city.cellSize), Math.floor(city.start.z / city.cellSize)];
    const [east, south] = [STEP_X[side], STEP_Z[side]];
    expect([0, 1, 2, 3].filter((i) => !is('sidewalk')(x + i * east, z + i * south))).toEqual([]);
    const viewEnds = [-1, 0, 1].map((aside) => {
      let at = [x + aside * south, z + aside * east];
      while (is('sidewalk', 'road', 'crosswalk', 'water')(...at)) at = [at[0] + east, at[1] + south];
      return moduleAt(...at);
    });
    expect(viewEnds).toContain('clock-tower');
  });
  fc.assert(property, runs(6));
});

describe("a poster's name", () => {
  const recipe = defaultRecipe(9);
  const name = `prints/${recipeName(recipe)} (1).png`;

  test("gives that poster's main roads, and not another's", () => {
    const city = growCity({ poster: name });
    expect(city.grid.width / city.grid.height).toBeCloseTo(recipe.growth.width / recipe.growth.height, 1);
    const other = following(city, grow(defaultRecipe(10).growth));
    expect(following(city, grow(recipe.growth))).toBeGreaterThan(Math.max(0.6, other + 0.1));
  });

  test("gives that poster's districts, each an entry that differs from its neighbours'", () => {
    const city = growCity({ poster: name });
    const poster = grow(recipe.growth);
    const { where, moduleAt, valueAt } = mapOf(city);
    const entries = city.palette.slice(-poster.districts.length);
    const scale = poster.growth.width / city.grid.width;
    const houses = where((x, z) => moduleAt(x, z) === 'building');
    const atHome = houses.filter(
      ([x, z]) => city.palette[valueAt(x, z) & 255] === entries[poster.districtAt(x * scale, z * scale)],
    );
    expect(atHome.length / houses.length).toBeGreaterThan(0.85);
    expect(new Set(entries.map((entry) => entry.name)).size).toBe(entries.length);
    poster.districts.forEach(({ neighbours }, district) => {
      expect(entries[district].module).toBe('building');
      for (const other of neighbours)
        expect(entries[other].shifts.wallColor).not.toEqual(entries[district].shifts.wallColor);
    });
  });

  test.each(Object.keys(PRESETS))('grown by the %s rules meets the figures too', (preset) => {
    const growth = { ...recipe.growth, ...PRESETS[preset] };
    const city = growCity({ poster: recipeName({ ...recipe, growth }), size: '96x140' });
    const roads = growth.roadLevels > 0 && { following: following(city, grow(growth)) };
    expect(broken({ ...figuresOf(city), ...roads })).toEqual([]);
  });
});

test('growing uses none of the functions that differ between engines', () => {
  const expected = writeCityFile(grown(3, 96));
  for (const name of ['sin', 'cos', 'tan', 'atan', 'atan2', 'exp', 'log', 'pow', 'hypot', 'cbrt', 'random']) {
    vi.spyOn(Math, name).mockImplementation(() => {
      throw new Error(`Math.${name} was called.`);
    });
  }
  const again = grown(3, 96);
  vi.restoreAllMocks();
  expect(writeCityFile(again)).toBe(expected);
  expect(writeCityFile(grown(4, 96))).not.toBe(expected);
});

test.each([64, 256])('a grown city of side %i reads back, and takes at most a byte a cell gzipped', (side) => {
  const city = grown(5, side);
  const file = writeCityFile(city);
  expect(readCityFile(file)).toEqual(city);
  expect(gzipSync(file).length).toBeLessThanOrEqual(side * side);
});

test('the default city meets the figures, in 13 kB gzipped', () => {
  const file = readFileSync(new URL('../../assets/metropolis.city.json', import.meta.url), 'utf8');
  const city = readCityFile(file);
  expect([city.grid.width, city.grid.height]).toEqual([128, 128]);
  expect(broken(figuresOf(city))).toEqual([]);
  expect(gzipSync(file).length).toBeLessThan(13_000);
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
