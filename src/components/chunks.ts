import { type Bounds, keyOf } from '../city/grid.ts';
import type { Detail } from '../kit/module.ts';
import type { Site } from '../kit/site.ts';

const CHUNK_BITS = 3;
/** Cells along a side of the square that streams in as one. */
export const CHUNK = 1 << CHUNK_BITS;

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

export const chunkOf = (cell: number): number => cell >> CHUNK_BITS;
const withinChunk = (cell: number): number => cell & (CHUNK - 1);

export const chunkKeyOf = (cellX: number, cellZ: number): number => keyOf(chunkOf(cellX), chunkOf(cellZ));
export const slotOf = (cellX: number, cellZ: number): number => withinChunk(cellZ) * CHUNK + withinChunk(cellX);
export const boundsOf = ({ x, z }: Chunk): Bounds => ({ x: x * CHUNK, z: z * CHUNK, width: CHUNK, height: CHUNK });
/** At `overview` a chunk's geometry is merged as one piece. */
export const overviewOwner = ({ x, z }: Chunk): number => -keyOf(x, z);
