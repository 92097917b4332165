import { areaOf, overlap } from '../../city/bounds.ts';
import {
  type Bounds,
  cellAt,
  contains,
  forEachCell,
  type Grid,
  indexOf,
  keyOf,
  moduleIndexOf,
  xOfKey,
  zOfKey,
} from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';

// Sets of cells. A `Position` here is a cell, and a list of cells is a list of keys (see `keyOf`).

export const cellUnder = ({ x, z }: Position): Position => ({ x: Math.floor(x), z: Math.floor(z) });

/** What a square brush covers. */
export function dab({ x, z }: Position, size: number): Bounds {
  const back = (size - 1) >> 1;
  return { x: x - back, z: z - back, width: size, height: size };
}

/** What a brush covers on its way, in order. It never steps across a corner, so a road stays connected. */
export function sweep(grid: Bounds, from: Position, to: Position, size: number): number[] {
  const across = Math.abs(to.x - from.x);
  const down = Math.abs(to.z - from.z);
  const keys = new Set<number>();
  for (let east = 0, south = 0; east + south <= across + down; ) {
    const at = { x: from.x + east * Math.sign(to.x - from.x), z: from.z + south * Math.sign(to.z - from.z) };
    forEachCell(overlap(grid, dab(at, size)), (x, z) => keys.add(keyOf(x, z)));
    if ((2 * east + 1) * down < (2 * south + 1) * across) east++;
    else south++;
  }
  return [...keys];
}

/** The touching cells of one palette entry around a cell. Nothing, if there are more than `limit`. */
export function flood(grid: Grid, from: Position, limit = areaOf(grid)): Uint32Array {
  if (!contains(grid, from.x, from.z)) return new Uint32Array();
  const { cells, width } = grid;
  const entry = moduleIndexOf(cells[indexOf(grid, from.x, from.z)]);
  const reached = new Uint8Array(cells.length);
  const open = (index: number) => reached[index] === 0 && moduleIndexOf(cells[index]) === entry;
  const keys = new Uint32Array(limit);
  let filled = 0;

  // A whole run of a row at a time, which is several times quicker on a large city than cell by cell.
  const seeds = [indexOf(grid, from.x, from.z)];
  for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
    if (!open(seed)) continue;
    const row = Math.floor(seed / width);
    let first = seed;
    let end = seed + 1;
    while (first > row * width && open(first - 1)) first--;
    while (end < (row + 1) * width && open(end)) end++;
    if (filled + end - first > limit) return new Uint32Array();
    reached.fill(1, first, end);
    const firstKey = keyOf(grid.x + first - row * width, grid.z + row);
    for (let i = 0; i < end - first; i++) keys[filled++] = firstKey + i;
    for (const shift of [-width, width]) {
      if (first + shift < 0 || first + shift >= cells.length) continue;
      for (let i = first + shift; i < end + shift; i++)
        if (open(i) && (i === first + shift || !open(i - 1))) seeds.push(i);
    }
  }
  return keys.subarray(0, filled);
}

export const cellAtKey = (grid: Grid, key: number): number => cellAt(grid, xOfKey(key), zOfKey(key));
