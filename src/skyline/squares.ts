import type { City } from '../city/city.ts';
import { type Bounds, keyOf } from '../city/grid.ts';
import { CHUNK } from '../world/chunks.ts';
import type { Focus } from '../world/ports.ts';
import { metresTo, spreadOf } from '../world/reach.ts';

/** A square of the city, 2 to the power of `level` chunks a side. `x` and `z` count squares of that size. */
export interface Square {
  readonly level: number;
  readonly x: number;
  readonly z: number;
}

const TOP_LEVEL = 4;
/** The most squares. Each has about as many quads, whatever its size. */
const BUDGET = 500;
/** A square is cut in four while it is nearer than so many of its own sides. These are tried in turn. */
const FINENESS = Array.from({ length: 26 }, (_, i) => 0.5 * 1.22 ** i);

export const idOf = ({ level, x, z }: Square): number => keyOf(x, z) * (TOP_LEVEL + 1) + level;
const parentOf = ({ level, x, z }: Square): Square => ({ level: level + 1, x: x >> 1, z: z >> 1 });

/** The square and all that hold it, from the smallest up. */
export const lineOf = (square: Square): Square[] =>
  square.level === TOP_LEVEL ? [square] : [square, ...lineOf(parentOf(square))];

export function cellsOf({ level, x, z }: Square): Bounds {
  const side = CHUNK << level;
  return { x: x * side, z: z * side, width: side, height: side };
}

export const distanceTo = (city: City, focus: Focus, { level, x, z }: Square): number =>
  metresTo(spreadOf(city, x, z, 1 << level), focus);

/** From where the city is looked at, in metres. */
export interface Standpoint extends Focus {
  /** Of the eye above the focus. */
  readonly height: number;
  /** Nothing further off is drawn. */
  readonly sight: number;
}

/** Within this distance there are only single chunks, which built cells can take over from. */
export const handoverReach = ({ cellSize }: City, { near, far }: Focus): number =>
  near + far > 0 ? Math.max(near, far) + CHUNK * cellSize : -1;

function cover(city: City, from: Standpoint, fineness: number): Square[] | undefined {
  const { grid, cellSize } = city;
  const handover = handoverReach(city, from);
  const squares: Square[] = [];
  const isTooMany = () => squares.length > BUDGET && fineness > FINENESS[0];
  function visit(level: number, x: number, z: number): void {
    const side = CHUNK << level;
    if (x * side >= grid.x + grid.width || (x + 1) * side <= grid.x) return;
    if (z * side >= grid.z + grid.height || (z + 1) * side <= grid.z) return;
    const distance = metresTo(spreadOf(city, x, z, 1 << level), from);
    if (distance > from.sight || isTooMany()) return;
    if (level > 0 && (distance < handover || Math.hypot(distance, from.height / 3) < fineness * side * cellSize)) {
      for (let part = 0; part < 4; part++) visit(level - 1, 2 * x + (part & 1), 2 * z + (part >> 1));
    } else squares.push({ level, x, z });
  }
  const top = (cell: number) => Math.floor(cell / (CHUNK << TOP_LEVEL));
  for (let z = top(grid.z); z <= top(grid.z + grid.height - 1); z++)
    for (let x = top(grid.x); x <= top(grid.x + grid.width - 1); x++) visit(TOP_LEVEL, x, z);
  return isTooMany() ? undefined : squares;
}

/** Covers the city with squares that are finer near the standpoint, and cost about the same whatever its size. */
export class Covering {
  /** The fineness that fitted last time, where the next search starts. */
  private step = FINENESS.length >> 1;

  /** It yields after each try. */
  *from(city: City, standpoint: Standpoint): Generator<void, Square[]> {
    function* at(step: number): Generator<void, Square[] | undefined> {
      const squares = step < FINENESS.length ? cover(city, standpoint, FINENESS[step]) : undefined;
      yield;
      return squares;
    }
    let squares = yield* at(this.step);
    for (let finer = squares && (yield* at(this.step + 1)); finer; finer = yield* at(++this.step + 1)) squares = finer;
    while (!squares) squares = yield* at(--this.step);
    return squares;
  }
}
