import type { Bounds } from '../city/grid.ts';

/** Few enough that their faces fit in the processor's cache. */
const BAND_CELLS = 32;

/** Cuts an area into short runs of cells, row by row, each with the share of the area that is done after it. */
export function* bandsOf({ x, z, width, height }: Bounds): Generator<{ band: Bounds; share: number }> {
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column += BAND_CELLS) {
      const band = { x: x + column, z: z + row, width: Math.min(BAND_CELLS, width - column), height: 1 };
      yield { band, share: (row * width + column + band.width) / (width * height) };
    }
  }
}
