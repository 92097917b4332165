import type { Land } from './land.ts';
import { Refusal } from './refusal.ts';
import type { Side } from './sides.ts';

/** The most cells along a side. */
export const MAX_SIDE = 1024;
/** No cell lies further than this from (0, 0), so positions stay sharp in 32-bit floats. */
export const MAX_COORDINATE = 4096;

/** A rectangle of cells; (x, z) is its north-west cell. Coordinates are signed and permanent. */
export interface Bounds {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly height: number;
}

export interface Grid extends Bounds {
  /** Packed cells, row by row from the north. */
  readonly cells: Uint32Array;
  /** None while it is square and flat. */
  land?: Land;
}

/** `moduleIndex`, `rotation` and `variant` in one number: equal numbers are equal cells. */
export type PackedCell = number;

/** No cell at all. Whatever lies outside the grid is void too. */
export const VOID = 0;

export function packCell(moduleIndex: number, rotation = 0, variant = 0): PackedCell {
  return moduleIndex === VOID ? VOID : (moduleIndex | ((rotation & 3) << 8) | (variant << 10)) & 0x3ffffff;
}

export const moduleIndexOf = (cell: PackedCell): number => cell & 255;
export const rotationOf = (cell: PackedCell): Side => ((cell >> 8) & 3) as Side;
export const variantOf = (cell: PackedCell): number => cell >> 10;

export function checkBounds({ x, z, width, height }: Bounds): void {
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE)) {
    throw new Refusal(`A city is 1 to ${MAX_SIDE} cells a side; this one would be ${width} × ${height}.`);
  }
  if (![x, z, x + width, z + height].every((edge) => Number.isInteger(edge) && Math.abs(edge) <= MAX_COORDINATE)) {
    throw new Refusal(`A city lies within ${MAX_COORDINATE} cells of (0, 0); this one would start at (${x}, ${z}).`);
  }
}

export function createGrid(bounds: Bounds): Grid {
  checkBounds(bounds);
  const { x, z, width, height } = bounds;
  // V8 shares a layout among literals that start alike. With `x` first, the first such place in metres would outdate the
  // grid's, and code that reads a grid would be thrown away and compiled again without end.
  return { cells: new Uint32Array(width * height), x, z, width, height };
}

export function contains(bounds: Bounds, x: number, z: number): boolean {
  return x >= bounds.x && z >= bounds.z && x < bounds.x + bounds.width && z < bounds.z + bounds.height;
}

/** Where a cell that is in bounds lies in `cells`. */
export function indexOf(grid: Bounds, x: number, z: number): number {
  return (z - grid.z) * grid.width + (x - grid.x);
}

export function cellAt(grid: Grid, x: number, z: number): PackedCell {
  return contains(grid, x, z) ? grid.cells[indexOf(grid, x, z)] : VOID;
}

export function forEachCell(bounds: Bounds, visit: (x: number, z: number) => void): void {
  for (let z = bounds.z; z < bounds.z + bounds.height; z++) {
    for (let x = bounds.x; x < bounds.x + bounds.width; x++) visit(x, z);
  }
}

/** A pair of coordinates as one small integer, for sets and maps. */
export const keyOf = (x: number, z: number): number => ((z + 0x2000) << 14) | (x + 0x2000);
export const xOfKey = (key: number): number => (key & 0x3fff) - 0x2000;
export const zOfKey = (key: number): number => (key >> 14) - 0x2000;
