import type { City } from '../city/city.ts';
import { shiftAt } from '../city/land.ts';
import type { Position } from '../city/lie.ts';
import { CHUNK } from './chunks.ts';

/** A square of chunks in metres, taken as unbent, about the place where its middle lies. */
export interface Spread extends Position {
  readonly half: number;
}

/** `x` and `z` count squares of so many chunks a side. */
export function spreadOf({ grid: { land }, cellSize }: City, x: number, z: number, chunks = 1): Spread {
  const cells = chunks * CHUNK;
  const middleX = (x + 0.5) * cells;
  const middleZ = (z + 0.5) * cells;
  return {
    x: (middleX + (land ? shiftAt(land.east, middleX, middleZ) : 0)) * cellSize,
    z: (middleZ + (land ? shiftAt(land.south, middleX, middleZ) : 0)) * cellSize,
    half: (cells * cellSize) / 2,
  };
}

export function metresTo({ x, z, half }: Spread, from: Position): number {
  const east = Math.max(0, Math.abs(x - from.x) - half);
  const south = Math.max(0, Math.abs(z - from.z) - half);
  return Math.sqrt(east * east + south * south);
}
