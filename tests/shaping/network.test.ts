import Alea from 'alea';
import { expect, test } from 'vitest';
import { createGrid } from '../../src/city/grid.ts';
import { unlessBlank } from '../../src/city/land.ts';
import { overlapsItself, overstretched } from '../../src/city/stretch.ts';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { defaultGrowth } from '../../src/metropolis/growth/settings.ts';
import { mainRoadsOf } from '../../src/metropolis/growth/streets.ts';
import { cornersOfRoads } from '../../src/metropolis/layout/corners.ts';
import { fitNetwork, forEachCellOf } from '../../src/shaping/network/fit-network.ts';
import { shareNear, shareOffAxes } from './road-measures.ts';

const CELL = 6;
const street = (points, width = 1) => ({ points: points.map(([x, z]) => ({ x: x * CELL, z: z * CELL })), width });

function fitted(width, height, streets, options) {
  const grid = createGrid({ x: 0, z: 0, width, height });
  const { land, courses } = fitNetwork(grid, CELL, streets, options);
  const cells = new Set();
  for (const [i, course] of courses.entries())
    forEachCellOf(course, streets[i].width, (x, z) => cells.add(`${x} ${z}`));
  const city = { grid: { ...grid, land: unlessBlank(land) }, cellSize: CELL };
  const isRoad = (x, z) => cells.has(`${x} ${z}`);
  return { city, land, courses, isRoad, ...cornersOfRoads(grid, isRoad) };
}

/** What every fit promises, for streets that are one network. */
function expectSound({ city, land, courses }) {
  expect(overstretched(land, city.grid)).toBeUndefined();
  expect(overlapsItself(land, city.grid)).toBe(false);
  const strides = courses.flatMap((cells) =>
    cells.slice(1).map(({ x, z }, i) => Math.abs(x - cells[i].x) + Math.abs(z - cells[i].z)),
  );
  expect(strides.filter((stride) => stride !== 1)).toEqual([]);
  const keys = courses.map((cells) => new Set(cells.map(({ x, z }) => `${x} ${z}`)));
  const joined = new Set([keys[0]]);
  for (const reached of joined)
    for (const other of keys) if ([...other].some((key) => reached.has(key))) joined.add(other);
  expect(joined.size).toBe(courses.length);
}

test.each([
  [1, 128, 128],
  [3, 200, 80],
  [4, 256, 256],
])('the main roads of poster %i keep their curves in %i × %i cells', (seed, width, height) => {
  const poster = grow(defaultGrowth(seed, width / height));
  const scale = width / poster.growth.width;
  const streets = mainRoadsOf(poster).map(({ level, points }) =>
    street(
      points.map(({ x, y }) => [x * scale, y * scale]),
      level < 3 ? 2 : 1,
    ),
  );
  const fit = fitted(width, height, streets);
  expectSound(fit);
  expect(
    shareNear(
      fit.city,
      fit.isRoad,
      streets.flatMap(({ points }) => points),
      2 * CELL,
    ),
  ).toBeGreaterThan(0.85);
  expect(shareOffAxes(fit.city, fit.isRoad)).toBeGreaterThan(0.5);
  expect((100 * fit.corners) / fit.cells).toBeLessThan(1);
});

test('any tangle of streets stays one network on sound land', () => {
  const random = Alea('tangles');
  for (let round = 0; round < 24; round++) {
    const [width, height] = [0, 1].map(() => 1 + Math.floor(random() * 60));
    const points = [[width / 2, height / 2]];
    const streets = Array.from({ length: 1 + round }, () => {
      const line = [points[Math.floor(random() * points.length)]];
      const stride = 40 * random() ** 2;
      for (let left = 4 * random(); left > 0; left--)
        line.push(line.at(-1).map((at) => at + (random() - 0.5) * stride));
      if (random() < 0.4) line.push(points[Math.floor(random() * points.length)]);
      points.push(...line);
      return street(line, 1 + Math.floor(random() * 3));
    });
    expectSound(fitted(width, height, streets, { square: round % 4 === 3, stray: 1 + 3 * random() }));
  }
});

test('a ring takes four corners, and a gentle curve none', () => {
  const around = (count, place) => Array.from({ length: count + 1 }, (_, i) => place((2 * Math.PI * (i % 48)) / 48));
  const ring = street(around(48, (angle) => [32 + 14 * Math.cos(angle), 32 + 14 * Math.sin(angle)]));
  const fit = fitted(64, 64, [ring]);
  expect(fit.corners).toBe(4);
  expect(shareNear(fit.city, fit.isRoad, ring.points, 2 * CELL)).toBe(1);
  const wave = street(around(47, (angle) => [2 + 9.5 * angle, 32 + 4 * Math.sin(angle)]));
  const gentle = fitted(64, 64, [wave]);
  expect(gentle.corners).toBe(0);
  expect(shareNear(gentle.city, gentle.isRoad, wave.points, 0)).toBe(1);
});

test('streets that lie on the grid, or none, leave the land square', () => {
  const { city, courses } = fitted(20, 20, [
    street([
      [2.5, 4.5],
      [12.5, 4.5],
    ]),
    street([
      [6.5, 4.6],
      [6.5, 8.5],
    ]),
  ]);
  expect(city.grid.land).toBeUndefined();
  expect(courses[1]).toEqual([4, 5, 6, 7, 8].map((z) => ({ x: 6, z })));
  expect(fitted(20, 20, []).city.grid.land).toBeUndefined();
});

test('the measures count bends and steps, but no dead end, and see a slant', () => {
  const rows = [...Array(6).fill('##'), '########', '########', ''];
  const grid = createGrid({ x: 0, z: 0, width: 9, height: 9 });
  const city = { grid, cellSize: CELL };
  const bend = (x, z) => rows[z][x] === '#';
  expect(cornersOfRoads(grid, bend)).toEqual({ corners: 1, cells: 28 });
  expect(cornersOfRoads(grid, (x, z) => x === z || x === z + 1).corners).toBe(15);
  expect(shareOffAxes(city, bend)).toBe(0);
  expect(
    shareNear(
      city,
      bend,
      [
        { x: 19, z: 0 },
        { x: 21, z: 0 },
      ],
      8,
    ),
  ).toBe(0.5);
  const slanted = fitted(40, 40, [
    street([
      [0, 14],
      [40, 26],
    ]),
  ]);
  expect(shareOffAxes(slanted.city, slanted.isRoad)).toBe(1);
});
