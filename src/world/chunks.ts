import { type Bounds, forEachCell, keyOf } from '../city/grid.ts';
import type { Declared } from '../kit/declared.ts';
import type { Detail } from '../kit/module.ts';
import type { Focus } from './ports.ts';

const CHUNK_BITS = 3;
/** Cells along a side of the square that streams in as one. */
export const CHUNK = 1 << CHUNK_BITS;

/** Cells along a side of the square that is left out of a picture as one. */
const BLOCK = CHUNK / 2;

export interface Chunk {
  /** Its north-west cell, divided by `CHUNK`. */
  readonly x: number;
  readonly z: number;
  detail: Exclude<Detail, 'overview'>;
  /** What is drawn no longer matches the city, and waits its turn. */
  stale: boolean;
  /** Row by row. Void cells have none. */
  readonly entities: (number | undefined)[];
  readonly declared: (Declared | undefined)[];
}

/** The work of bringing cells in and out of range, and what came of it in this frame. */
export interface Streaming {
  /** Chunks whose detail has to change, the nearest last. */
  queue: number[];
  /** The focus for which the queue was made; none when it has to be made again. */
  plannedFor: Focus | undefined;
  /** The share of the walking range that the budget of quads allows. */
  reach: number;
  /** Dirty cells that are built in this frame, whatever the budget. */
  readonly urgent: number[];
  /** The cells (`keyOf`) that were built in this frame. */
  readonly rebuilt: number[];
  /** The squares of the map, each the size of a chunk, in which cells have been built or erased. The renderer empties it. */
  readonly relit: Set<number>;
  /** The chunks that edits have changed, in range or not, or that all have. The skyline empties it. */
  edited: Set<number> | 'all';
}

export const chunkOf = (cell: number): number => cell >> CHUNK_BITS;
const withinChunk = (cell: number): number => cell & (CHUNK - 1);

export const chunkKeyOf = (cellX: number, cellZ: number): number => keyOf(chunkOf(cellX), chunkOf(cellZ));
export const slotOf = (cellX: number, cellZ: number): number => withinChunk(cellZ) * CHUNK + withinChunk(cellX);
export const boundsOf = ({ x, z }: Pick<Chunk, 'x' | 'z'>): Bounds => ({
  x: x * CHUNK,
  z: z * CHUNK,
  width: CHUNK,
  height: CHUNK,
});
export const blockKeyOf = (cellX: number, cellZ: number): number => keyOf(cellX & -BLOCK, cellZ & -BLOCK);

/** A block at a time, so that cells which are drawn together are built one after another, and make one range. */
export function forEachCellByBlock(chunk: Chunk, visit: (x: number, z: number) => void): void {
  const { x, z } = boundsOf(chunk);
  for (const south of [0, BLOCK])
    for (const east of [0, BLOCK]) forEachCell({ x: x + east, z: z + south, width: BLOCK, height: BLOCK }, visit);
}
