import { type Bounds, cellAt, type Grid, keyOf, xOfKey, zOfKey } from './grid.ts';
import { STEP_X, STEP_Z } from './sides.ts';

/** Touching equal cells that outgrow this many a side are cut on a lattice of the same pitch. */
export const MAX_FOOTPRINT = 16;

/** Touching cells with the same palette entry, variant and rotation: one building. */
export interface Footprint extends Bounds {
  /** Its cells (see `keyOf`), row by row from the north. */
  readonly keys: readonly number[];
}

const REACH = MAX_FOOTPRINT + 1;
const WINDOW = 2 * REACH + 1;
/** The cells around the first one, marked with the number of the flood that last reached them. */
const reached = new Float64Array(WINDOW * WINDOW);
let floods = 0;

/** Gives up, with nothing, as soon as the shape is too large. */
function flood(grid: Grid, x: number, z: number, withinLattice: boolean): Footprint | undefined {
  const cell = cellAt(grid, x, z);
  const keys = [keyOf(x, z)];
  let west = x;
  let east = x;
  let north = z;
  let south = z;
  reached[REACH * WINDOW + REACH] = ++floods;
  for (let i = 0; i < keys.length; i++) {
    for (let side = 0; side < 4; side++) {
      const nextX = xOfKey(keys[i]) + STEP_X[side];
      const nextZ = zOfKey(keys[i]) + STEP_Z[side];
      const slot = (nextZ - z + REACH) * WINDOW + nextX - x + REACH;
      if (reached[slot] === floods || cellAt(grid, nextX, nextZ) !== cell) continue;
      if (withinLattice && ((nextX ^ x) | (nextZ ^ z)) & -MAX_FOOTPRINT) continue;
      reached[slot] = floods;
      keys.push(keyOf(nextX, nextZ));
      west = Math.min(west, nextX);
      east = Math.max(east, nextX);
      north = Math.min(north, nextZ);
      south = Math.max(south, nextZ);
      if (east - west >= MAX_FOOTPRINT || south - north >= MAX_FOOTPRINT) return undefined;
    }
  }
  return { x: west, z: north, width: east - west + 1, height: south - north + 1, keys: keys.sort((a, b) => a - b) };
}

/** Derived on demand and in bounded time, whatever the size of the city. */
export function footprintAt(grid: Grid, x: number, z: number): Footprint {
  return flood(grid, x, z, false) ?? (flood(grid, x, z, true) as Footprint);
}
