import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { assignInks } from '../../src/metropolis/growth/inks.ts';
import { defaultGrowth, PRESETS, RULES } from '../../src/metropolis/growth/settings.ts';
import { expectedPoints, spacingField } from '../../src/metropolis/growth/spacing.ts';
import { mainRoadsOf, streetsOf } from '../../src/metropolis/growth/streets.ts';
import { crossings, forEachNearPair, hashOf, range, SEEDS, small, stepsOf, VARIED } from './support.ts';

const distance = ({ x, y }, a, b) => Math.hypot(x[a] - x[b], y[a] - y[b]);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const lanesOf = (city) => range(Math.max(1, city.roadPoints), city.count).filter((point) => !city.stop[point]);

/** In degrees, between a point's step and its parent's. */
function turnAt({ x, y, parent }, point) {
  const angle = (p) => Math.atan2(y[p] - y[parent[p]], x[p] - x[parent[p]]);
  return (Math.acos(Math.cos(angle(point) - angle(parent[point]))) * 180) / Math.PI;
}

describe.each(VARIED)('%s', (_, growth) => {
  const city = grow(growth);

  test('everything grows from one point in the centre, and stays in the field', () => {
    expect([city.x[0], city.y[0]]).toEqual([growth.width / 2, growth.height / 2]);
    expect(range(1, city.count).filter((point) => city.parent[point] >= point)).toEqual([]);
    expect(Math.min(...city.x, ...city.y)).toBeGreaterThan(-1e-9);
    expect(Math.max(...city.x.map((x) => x - growth.width), ...city.y.map((y) => y - growth.height))).toBeLessThan(
      1e-9,
    );
  });

  test('streets never cross', () => {
    expect(crossings(stepsOf(city))).toBe(0);
  });

  test('no point is built without room', () => {
    let tightest = Infinity;
    forEachNearPair(city, 1, (earlier, later) => {
      if (city.stop[earlier] || city.stop[later]) return;
      tightest = Math.min(tightest, distance(city, earlier, later) / city.spacing[city.parent[later]]);
    });
    expect(tightest).toBeGreaterThan(1 - 1e-9);
    expect(tightest).toBeLessThan(1.1);
  });

  test('the field fills to its corners', () => {
    const TILE = 4;
    const tile = (x, y) => `${Math.floor(x / TILE)},${Math.floor(y / TILE)}`;
    const built = new Set(range(0, city.count).map((point) => tile(city.x[point], city.y[point])));
    const tiles = range(0, growth.width / TILE).flatMap((x) => range(0, growth.height / TILE).map((y) => `${x},${y}`));
    expect(tiles.filter((name) => !built.has(name))).toEqual([]);
  });

  test('a lane bends a little, or turns a right angle into a side street with shorter steps', () => {
    const wrong = lanesOf(city).filter((point) => {
      const from = city.parent[point];
      const isSide = city.level[point] > city.level[from];
      const step = distance(city, from, point) / city.spacing[from];
      const bend = from === 0 ? 0 : Math.abs(turnAt(city, point) - (isSide ? 90 : 0));
      return bend > growth.laneBend + 1e-3 || Math.abs(step - 1.02 - 1 / city.level[point]) > 1e-9;
    });
    expect(wrong).toEqual([]);
  });

  test('streets join the steps up, each step once', () => {
    const streets = streetsOf(city, 0, city.count);
    expect(streets.flatMap((street) => street.slice(1)).sort((a, b) => a - b)).toEqual(range(1, city.count));
    expect(streets.every((street) => street.slice(1).every((point, i) => city.parent[point] === street[i]))).toBe(true);
    expect(streets.length).toBeLessThan(city.count / 2);
  });
});

describe.each(SEEDS)('the default city of seed %i', (seed) => {
  const growth = defaultGrowth(seed, 11 / 16);
  const city = grow(growth);

  test('has a centre at 40% of the spacing of its edge, with an uneven boundary', () => {
    const [x, y] = [growth.width / 2, growth.height / 2];
    const spacingAt = spacingField(city.growth);
    expect(spacingAt(x, y) / spacingAt(0, 0)).toBeCloseTo(0.4);
    const ring = range(0, 36).map((turn) => spacingAt(x + 50 * Math.cos(turn), y + 50 * Math.sin(turn)));
    expect(Math.max(...ring) - Math.min(...ring)).toBeGreaterThan(0.1);
    const density = (fromX, fromY) =>
      lanesOf(city).filter((p) => Math.hypot(city.x[p] - fromX, city.y[p] - fromY) < 12).length;
    expect(density(x, y) / density(14, 14)).toBeGreaterThan(4);
  });

  test('has main roads of three levels, which reach all four edges and seldom end in nothing', () => {
    const roads = mainRoadsOf(city);
    expect(new Set(roads.map((road) => road.level))).toEqual(new Set([1, 2, 3]));
    const ends = roads.map((road) => road.points.at(-1));
    const gaps = [({ x }) => x, ({ y }) => y, ({ x }) => growth.width - x, ({ y }) => growth.height - y];
    expect(gaps.map((gap) => ends.some((end) => gap(end) < 1e-6))).toEqual([true, true, true, true]);
    const stops = streetsOf(city, 0, city.roadPoints).map((street) => city.stop[street.at(-1)]);
    expect(mean(stops)).toBeGreaterThan(0.9);
  });

  test('fills one area at a time', () => {
    const lanes = lanesOf(city);
    const next = mean(lanes.slice(100).map((point, i) => distance(city, point, lanes[i])));
    const any = mean(lanes.map((point, i) => distance(city, point, lanes[(i * 7919) % lanes.length])));
    expect(next).toBeLessThan(any / 4);
  });

  test('has about as many districts as asked, none of them tiny, and the first at the centre', () => {
    expect(Math.abs(city.districts.length - growth.districts)).toBeLessThanOrEqual(3);
    const setSize = expectedPoints(growth) / growth.districts;
    expect(Math.min(...city.districts.map(({ size }) => size))).toBeGreaterThan(setSize * 0.33);
    expect(city.district[city.roadPoints]).toBe(0);
    expect(distance(city, 0, city.roadPoints)).toBeLessThan(3);
  });

  test('gives no two districts that touch the same ink', () => {
    const pairs = new Set();
    const lanes = new Set(lanesOf(city));
    forEachNearPair(city, 1.2, (a, b) => {
      if (city.district[a] !== city.district[b] && lanes.has(a) && lanes.has(b))
        pairs.add(`${city.district[a]},${city.district[b]}`);
    });
    const touching = [...pairs].map((pair) => pair.split(',').map(Number));
    const recorded = city.districts.flatMap(({ neighbours }, a) => neighbours.map((b) => [a, b]));
    expect(touching.length).toBeGreaterThan(5);
    expect([...touching, ...recorded].filter(([a, b]) => city.districts[a].ink === city.districts[b].ink)).toEqual([]);
  });
});

test('the sketch has one density, one district and no main roads', () => {
  const city = grow(small(1, PRESETS.sketch));
  expect([new Set(city.spacing).size, city.districts.length, mainRoadsOf(city).length]).toEqual([1, 1, 0]);
});

test('about one try in ten opens a side street', () => {
  // With only the newest point to pick and empty land all round, nearly every try is built.
  const firstChildren = SEEDS.flatMap((seed) => {
    const city = grow(small(seed, { ...PRESETS.sketch, width: 200, height: 200, recency: 1 }));
    return range(1, 40).map((point) => Number(city.level[point] > city.level[city.parent[point]]));
  });
  expect(mean(firstChildren)).toBeGreaterThan(0.05);
  expect(mean(firstChildren)).toBeLessThan(0.16);
});

test('each setting changes the city', () => {
  const base = small(5, { districts: 30 });
  const unchanged = Object.entries(RULES).filter(
    ([name, { min, max }]) => hashOf(grow({ ...base, [name]: min })) === hashOf(grow({ ...base, [name]: max })),
  );
  expect(unchanged).toEqual([]);
});

test('any settings within their ranges end in a city without crossings', () => {
  const dials = Object.entries(RULES).map(([name, { min, max }]) => [name, fc.integer({ min, max })]);
  const side = fc.integer({ min: 8, max: 40 });
  const growths = fc.record({ seed: fc.nat(), width: side, height: side, ...Object.fromEntries(dials) });
  fc.assert(
    fc.property(growths, (growth) => {
      const city = grow(growth);
      expect(crossings(stepsOf(city))).toBe(0);
      expect([...city.x, ...city.y].every(Number.isFinite)).toBe(true);
      expect(Math.max(...city.district)).toBeLessThan(city.districts.length);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('growth calls no function whose result differs between engines', () => {
  onTestFinished(() => vi.restoreAllMocks());
  const inexact = 'sin cos tan asin acos atan atan2 exp expm1 log log2 log10 log1p pow hypot cbrt random'.split(' ');
  const spies = inexact.map((name) => vi.spyOn(Math, name));
  for (const [, growth] of VARIED) grow(growth);
  expect(inexact.filter((_, i) => spies[i].mock.calls.length > 0)).toEqual([]);
});

test('an impossible setting is refused before anything grows', () => {
  expect(() => grow(small(1, { centreSpacing: 0 }))).toThrow(
    'centreSpacing is "0", but must be a whole number from 20',
  );
  expect(() => grow(small(Number.NaN))).toThrow('seed is "NaN"');
  expect(() => grow(small(1, { width: 4000, height: 4000 }))).toThrow('the limit is 1,500,000');
});

test('inks are taken in turn, and earlier districts choose again when a later one has none left', () => {
  expect(assignInks([[], [], [], []], 3)).toEqual([1, 2, 0, 1]);
  expect(assignInks([[2], [2], [0, 1]], 2)).toEqual([1, 1, 0]);
  expect(assignInks([[1], [0]], 1)).toEqual([0, 0]);
});
