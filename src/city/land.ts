import type { Bounds } from './grid.ts';
import { clamp } from './math.ts';

/** Heights are whole steps, so many to a metre, and reach from 0 to this many metres. */
export const STEPS_A_METRE = 50;
export const HIGHEST_LAND = 500;
/** The lattice of bends has a point at every so many cells, and moves it by whole steps, so many to a cell. */
export const LATTICE = 4;
export const STEPS_A_CELL = 256;
/** How far a cell may be squeezed and stretched, in any direction. */
export const STRETCH = { least: 0.75, most: 4 / 3 };

/** A whole number for each point of a rectangle, row by row from the north. */
export interface Layer extends Bounds {
  readonly values: Int32Array;
}

/** Where a grid's square cells really lie. A grid that is square and flat has none. */
export interface Land {
  /** For each corner. Corner (x, z) is the north-west one of cell (x, z). */
  readonly heights: Layer;
  /** For each cell, how far its water is above the sea. */
  readonly water: Layer;
  /** For each point of the lattice, how far it is moved. Point (x, z) belongs to corner (4x, 4z). */
  readonly east: Layer;
  readonly south: Layer;
}

export const LAYERS = ['heights', 'water', 'east', 'south'] as const satisfies (keyof Land)[];

/** The points that each layer of a grid has. The lattice reaches as far beyond the grid as its smoothing looks. */
export function boundsOfLayer({ x, z, width, height }: Bounds, layer: keyof Land): Bounds {
  if (layer === 'water') return { x, z, width, height };
  if (layer === 'heights') return { x, z, width: width + 1, height: height + 1 };
  const [west, north] = [Math.floor(x / LATTICE) - 1, Math.floor(z / LATTICE) - 1];
  const [east, south] = [Math.floor((x + width) / LATTICE) + 2, Math.floor((z + height) / LATTICE) + 2];
  return { x: west, z: north, width: east - west + 1, height: south - north + 1 };
}

function landOf(grid: Bounds, fill: (layer: Layer, name: keyof Land) => void): Land {
  const layerOf = (name: keyof Land): Layer => {
    const { x, z, width, height } = boundsOfLayer(grid, name);
    // `values` comes first for the reason that a grid's `cells` does.
    const layer = { values: new Int32Array(width * height), x, z, width, height };
    fill(layer, name);
    return layer;
  };
  return { heights: layerOf('heights'), water: layerOf('water'), east: layerOf('east'), south: layerOf('south') };
}

/** Square and flat, to be shaped. */
export const createLand = (grid: Bounds): Land => landOf(grid, () => {});

export const copyOfLand = (land: Land, grid: Bounds): Land =>
  landOf(grid, ({ values }, name) => values.set(land[name].values));

/** Beyond its edges a layer goes on as it ends. */
export function valueAt({ x: west, z: north, width, height, values }: Layer, x: number, z: number): number {
  return values[clamp(z - north, 0, height - 1) * width + clamp(x - west, 0, width - 1)];
}

export function isBlank({ values }: Layer): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] !== 0) return false;
  return true;
}

/** None for land that changes nothing, so that equal cities are equal data. */
export const unlessBlank = (land: Land): Land | undefined =>
  LAYERS.every((name) => isBlank(land[name])) ? undefined : land;

/** The same land under other bounds. New ground goes on from the old edge, and has no lakes. */
export function resizeLand(land: Land, grid: Bounds): Land | undefined {
  const resized = landOf(grid, ({ x, z, width, height, values }, name) => {
    const old = land[name];
    if (isBlank(old)) return;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const isNew =
          column + x < old.x || row + z < old.z || column + x >= old.x + old.width || row + z >= old.z + old.height;
        if (name !== 'water' || !isNew) values[row * width + column] = valueAt(old, x + column, z + row);
      }
    }
  });
  return unlessBlank(resized);
}

/** A cubic B-spline's four weights, at each cell from one point of the lattice to the next. They are exact in binary. */
const WEIGHTS = Array.from({ length: LATTICE }, (_, cell) => {
  const t = cell / LATTICE;
  const s = 1 - t;
  return [s * s * s, 3 * t * t * t - 6 * t * t + 4, 3 * s * s * s - 6 * s * s + 4, t * t * t];
});

/** The share that each of the four nearest points of the lattice has in a corner, from the point `first` on. */
export function weightsAt(corner: number): { first: number; weights: number[] } {
  return {
    first: Math.floor(corner / LATTICE) - 1,
    weights: WEIGHTS[corner & (LATTICE - 1)].map((weight) => weight / 6),
  };
}

/** How far a corner is moved along a layer's axis, in cells. */
export function shiftAt({ x: left, z: top, width, height, values }: Layer, x: number, z: number): number {
  const across = WEIGHTS[x & (LATTICE - 1)];
  const down = WEIGHTS[z & (LATTICE - 1)];
  const west = Math.floor(x / LATTICE) - 1 - left;
  const north = Math.floor(z / LATTICE) - 1 - top;
  const a = clamp(west, 0, width - 1);
  const b = clamp(west + 1, 0, width - 1);
  const c = clamp(west + 2, 0, width - 1);
  const d = clamp(west + 3, 0, width - 1);
  let sum = 0;
  for (let row = 0; row < 4; row++) {
    const at = width * clamp(north + row, 0, height - 1);
    sum +=
      down[row] *
      (across[0] * values[at + a] +
        across[1] * values[at + b] +
        across[2] * values[at + c] +
        across[3] * values[at + d]);
  }
  return sum / (36 * STEPS_A_CELL);
}

/** The same for every corner of some cells, row by row, and many times quicker. */
export function shiftsOver(layer: Layer, { x, z, width, height }: Bounds): Float64Array {
  const shifts = new Float64Array((width + 1) * (height + 1));
  const west = Math.floor(x / LATTICE) - 1;
  const line = new Float64Array(Math.floor((x + width) / LATTICE) + 3 - west);
  for (let row = 0, at = 0; row <= height; row++) {
    const down = WEIGHTS[(z + row) & (LATTICE - 1)];
    const north = Math.floor((z + row) / LATTICE) - 1;
    line.fill(0);
    for (let i = 0; i < line.length; i++)
      for (let k = 0; k < 4; k++) line[i] += down[k] * valueAt(layer, west + i, north + k);
    for (let column = 0; column <= width; column++) {
      const across = WEIGHTS[(x + column) & (LATTICE - 1)];
      const i = Math.floor((x + column) / LATTICE) - 1 - west;
      shifts[at++] =
        (across[0] * line[i] + across[1] * line[i + 1] + across[2] * line[i + 2] + across[3] * line[i + 3]) /
        (36 * STEPS_A_CELL);
    }
  }
  return shifts;
}
