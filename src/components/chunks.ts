import { type Bounds, keyOf } from '../city/grid.ts';
import type { Detail } from '../kit/module.ts';
import type { Site } from '../kit/site.ts';

/** Cells along a side of the square that streams in as one. */
export const CHUNK = 8;

export interface Chunk {
  /** Its north-west cell, divided by `CHUNK`. */
  readonly x: number;
  readonly z: number;
  detail: Detail;
  /** What is drawn no longer matches the city, and waits its turn. */
  stale: boolean;
  /** Row by row. Void cells, and all cells at `overview`, have none. */
  readonly entities: (number | undefined)[];
  readonly sites: (Site | undefined)[];
}

export const chunkKeyOf = (cellX: number, cellZ: number): number => keyOf(cellX >> 3, cellZ >> 3);
export const slotOf = (cellX: number, cellZ: number): number => (cellZ & 7) * CHUNK + (cellX & 7);
export const boundsOf = ({ x, z }: Chunk): Bounds => ({ x: x * CHUNK, z: z * CHUNK, width: CHUNK, height: CHUNK });
/** At `overview` a chunk's geometry is merged as one piece. */
export const overviewOwner = ({ x, z }: Chunk): number => -keyOf(x, z);
