import { mix } from '../../city/math.ts';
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

/** Stretches a poster's whole field over a grid. */
export function sketchOf(poster: Metropolis, width: number, height: number): Sketch {
  const [east, south] = [width / poster.growth.width, height / poster.growth.height];
  const mainRoads = mainRoadsOf(poster).flatMap(({ level, points }) =>
    stretchesOf(
      points.map(({ x, y }) => [x * east, y * south]),
      level,
    ),
  );
  return {
    mainRoads: mainRoads.sort((a, b) => a.level - b.level),
    inks: poster.districts.map(({ ink }) => ink),
    districtAt: (cell) => poster.districtAt(((cell % width) + 0.5) / east, (Math.floor(cell / width) + 0.5) / south),
  };
}
