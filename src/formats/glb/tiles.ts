import { overlap } from '../../city/bounds.ts';
import type { Bounds } from '../../city/grid.ts';

/** In cells a side. Smaller tiles would be more JSON than geometry. */
export const TILES = { usual: 16, least: 4, most: 1024 };

/** On a lattice from (0, 0), so that the tiles of several areas line up. */
export function* tilesOf(grid: Bounds, side: number): Generator<{ name: string; cells: Bounds }> {
  const [east, south] = [grid.x + grid.width, grid.z + grid.height];
  for (let row = Math.floor(grid.z / side); row * side < south; row++) {
    for (let column = Math.floor(grid.x / side); column * side < east; column++) {
      const tile = { x: column * side, z: row * side, width: side, height: side };
      yield { name: `Tile ${column},${row}`, cells: overlap(tile, grid) };
    }
  }
}
