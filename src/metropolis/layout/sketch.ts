import { createGrid } from '../../city/grid.ts';
import type { Land } from '../../city/land.ts';
import { Lie } from '../../city/lie.ts';
import { clamp, mix } from '../../city/math.ts';
import { placeOn } from '../../shaping/lattice.ts';
import { fitLand } from '../../shaping/network/fit-network.ts';
import type { Metropolis } from '../growth/grow.ts';
import { mainRoadsOf } from '../growth/streets.ts';

/** A stretch of main road that keeps to one general direction. */
export interface MainRoad {
  level: number;
  /** 0 where it runs east and west, 1 where north and south. */
  axis: 0 | 1;
  /** The column (or row) of the first offset. */
  start: number;
  /** For each column (or row) in turn, how far south (or east) the road is, in cells. */
  offsets: number[];
}

/** What the walkable city takes from a poster, in cells. */
export interface Sketch {
  /** The bends under which the main roads lie where the poster has them. None for a flat city. */
  land?: Land;
  /** The most important first. */
  mainRoads: MainRoad[];
  /** For each district. */
  inks: number[];
  districtAt(cell: number): number;
}

/** A road's direction is judged over this many steps either way, so that a wobble near the diagonal does not chop it up. */
const DIRECTION_WINDOW = 4;

type Point = readonly [x: number, z: number];

function stretchesOf(points: Point[], level: number): MainRoad[] {
  const stretches: { axis: 0 | 1; offsets: Map<number, number> }[] = [];
  for (let i = 1; i < points.length; i++) {
    const behind = points[Math.max(0, i - DIRECTION_WINDOW)];
    const ahead = points[Math.min(points.length - 1, i + DIRECTION_WINDOW)];
    const axis = Math.abs(ahead[0] - behind[0]) >= Math.abs(ahead[1] - behind[1]) ? 0 : 1;
    if (stretches.at(-1)?.axis !== axis) stretches.push({ axis, offsets: new Map() });
    const [from, to] = [points[i - 1], points[i]].sort((a, b) => a[axis] - b[axis]);
    for (let u = Math.round(from[axis]); u < Math.round(to[axis]); u++) {
      const offset = mix(from[1 - axis], to[1 - axis], (u + 0.5 - from[axis]) / (to[axis] - from[axis]));
      stretches[stretches.length - 1].offsets.set(u, offset);
    }
  }
  return stretches
    .filter(({ offsets }) => offsets.size > 0)
    .map(({ axis, offsets }) => {
      const sorted = [...offsets].sort(([a], [b]) => a - b);
      return { level, axis, start: sorted[0][0], offsets: sorted.map(([, offset]) => offset) };
    });
}

/** What the fit keeps between two roads that run side by side, in cells. */
const APART = 5;

/** Stretches a poster's whole field over a grid, and unless it is to be flat bends the land so that the main roads run along the grid. */
export function sketchOf(poster: Metropolis, width: number, height: number, isFlat: boolean): Sketch {
  const [east, south] = [width / poster.growth.width, height / poster.growth.height];
  const streets = mainRoadsOf(poster).map(({ level, points }) => ({
    level,
    points: points.map(({ x, y }) => ({ x: x * east, z: y * south })),
    width: 1,
    weight: 1 + 0.5 / level,
  }));
  const grid = createGrid({ x: 0, z: 0, width, height });
  if (!isFlat) grid.land = fitLand({ x: 0, z: 0, width, height }, 1, streets, { apart: APART });
  const lie = new Lie({ grid, cellSize: 1 });
  const mainRoads = streets.flatMap(({ level, points }) =>
    stretchesOf(
      points.map((point) => lie.toCells(point)).map(({ x, z }) => [clamp(x, 0, width - 1), clamp(z, 0, height - 1)]),
      level,
    ),
  );
  return {
    land: grid.land,
    mainRoads: mainRoads.sort((a, b) => a.level - b.level),
    inks: poster.districts.map(({ ink }) => ink),
    districtAt(cell) {
      const { x, z } = placeOn(grid.land, { x: (cell % width) + 0.5, z: Math.floor(cell / width) + 0.5 });
      return poster.districtAt(clamp(x, 0.5, width - 0.5) / east, clamp(z, 0.5, height - 0.5) / south);
    },
  };
}
