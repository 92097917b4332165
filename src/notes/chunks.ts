import type { Bounds } from '../city/grid.ts';
import { clamp } from '../city/math.ts';

/** Notes are read and watched in squares of this many cells a side. */
export const NOTE_CHUNK_SIDE = 16;

/** Counted in note chunks: cell (0, 0) lies in chunk (0, 0), and cell (-1, 16) in chunk (-1, 1). */
export interface NoteChunk {
  readonly x: number;
  readonly z: number;
}

export function noteChunkOf(cellX: number, cellZ: number): NoteChunk {
  return { x: Math.floor(cellX / NOTE_CHUNK_SIDE), z: Math.floor(cellZ / NOTE_CHUNK_SIDE) };
}

/** The chunk that hands out a cell's notes: its own, or the nearest in the city once the cell is cut off. */
export function servingChunk({ x, z, width, height }: Bounds, cellX: number, cellZ: number): NoteChunk {
  return noteChunkOf(clamp(cellX, x, x + width - 1), clamp(cellZ, z, z + height - 1));
}

/** A chunk as the API writes it. */
export const noteChunkName = ({ x, z }: NoteChunk): string => `${x},${z}`;
