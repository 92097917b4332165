import { keysIn } from '../../city/bounds.ts';
import { type City, createCity, type PaletteEntry, plainEntry, VOID_ENTRY } from '../../city/city.ts';
import { forEachCell, indexOf, packCell } from '../../city/grid.ts';
import type { Module } from '../../kit/module.ts';
import { moduleFor, type Registry } from '../../kit/registry.ts';
import { cellAtKey } from '../cells/shapes.ts';
import type { Face, Scratch, Vector } from './scratch.ts';

/** Pixels a side; it is shown at half of that. */
export const PICTURE_SIZE = 112;
const MARGIN = 3;
/** The view from the south-east: radians round from south, and down. */
const TURN = 0.6;
const TILT = 0.6;
const SAMPLE_VARIANT = 7;
/** Below the ground, a picture keeps this many metres, as a tile's edge. */
const TILE_DEPTH = 0.7;

/** The sample city's palette, and the cell at which the sample stands. */
const [OWN, SIDEWALK, ROAD, WATER, GRASS, HOUSE] = [1, 2, 3, 4, 5, 6];
const AT = 3;
/** In cells, for those that a square of one or two would show badly. */
const SAMPLE_SIZES = new Map([
  ['path', [1, 1]],
  ['passage', [1, 2]],
  ['arcade', [3, 1]],
  ['tower', [3, 3]],
  ['church', [2, 3]],
]);

/** What lies so many cells east and south of a sample: a street runs on, a bridge has a river, a door faces a road. */
function settingOf({ id, base = id, category }: Module, east: number, south: number): number {
  if (category === 'road') return east === 0 ? ROAD : SIDEWALK;
  if (id === 'passage') return Math.abs(east) === 1 && south >= 0 && south < 2 ? HOUSE : SIDEWALK;
  if (id === 'arcade') return south < 0 ? HOUSE : south === 2 ? ROAD : SIDEWALK;
  if (category === 'building') return south === 3 ? ROAD : SIDEWALK;
  if (id === 'ferry-landing') return south < 0 ? SIDEWALK : WATER;
  if (id === 'pier' || id === 'viewpoint') return south > 0 ? SIDEWALK : WATER;
  if (id === 'path') return east === 0 ? OWN : GRASS;
  if (base === 'bridge') return south === 0 ? WATER : SIDEWALK;
  return base === 'sidewalk' && south === 1 ? ROAD : SIDEWALK;
}

function sampleOf(scratch: Scratch, city: City, registry: Registry, entry: PaletteEntry): Face[] {
  const module = moduleFor(registry, entry.module);
  const { grid } = createCity(8, 8);
  const palette = [VOID_ENTRY, entry, ...['sidewalk', 'road', 'water', 'grass', 'building'].map(plainEntry)];
  forEachCell(grid, (x, z) => {
    grid.cells[indexOf(grid, x, z)] = settingOf(module, x - AT, z - AT);
  });
  const isBuilding = module.category === 'building';
  // One cell of a building is a sliver, and one of grass may have no tree.
  const side = (isBuilding && module.joins) || module.category === 'grass' ? 2 : 1;
  const [width, height] = SAMPLE_SIZES.get(module.id) ?? [side, side];
  const own = { x: AT, z: AT, width, height };
  forEachCell(own, (x, z) => {
    grid.cells[indexOf(grid, x, z)] = packCell(OWN, 0, isBuilding ? SAMPLE_VARIANT : 0);
  });
  // A passage has no side walls of its own, so it is shown between its neighbours.
  const keys = keysIn(module.id === 'passage' ? { ...own, x: AT - 1, width: 3 } : own);
  const cells = keys.map((key) => cellAtKey(grid, key));
  return scratch.facesOf({ ...city, grid, palette }, registry, { keys, cells }, 'near');
}

function fillTriangle(pixels: Uint8ClampedArray, depths: Float32Array, [a, b, c]: Vector[], color: Vector): void {
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  // The picture's y runs down, so what faces us has a negative area.
  if (area >= 0) return;
  for (let y = Math.ceil(Math.min(a[1], b[1], c[1])); y <= Math.max(a[1], b[1], c[1]); y++) {
    for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
      const towardB = ((x - a[0]) * (c[1] - a[1]) - (y - a[1]) * (c[0] - a[0])) / area;
      const towardC = ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / area;
      const depth = a[2] + towardB * (b[2] - a[2]) + towardC * (c[2] - a[2]);
      const at = y * PICTURE_SIZE + x;
      if (towardB < 0 || towardC < 0 || towardB + towardC > 1 || depth < depths[at]) continue;
      depths[at] = depth;
      pixels.set(color, at * 4);
      pixels[at * 4 + 3] = 255;
    }
  }
}

/** RGBA pixels of an entry as its module builds it. They are drawn here, so that the palette costs the game no draw call. */
export function pictureOf(
  scratch: Scratch,
  city: City,
  registry: Registry,
  entry: PaletteEntry,
): Uint8ClampedArray<ArrayBuffer> {
  const faces = sampleOf(scratch, city, registry, entry);
  const floor = faces.reduce((top, { corners }) => Math.max(top, Math.min(0, corners[0][1])), -Infinity) - TILE_DEPTH;
  const seen = faces.map(({ corners }) =>
    corners.map(([x, height, z]): Vector => {
      const y = Math.max(height, floor);
      const toward = x * Math.sin(TURN) + z * Math.cos(TURN);
      return [
        x * Math.cos(TURN) - z * Math.sin(TURN),
        toward * Math.sin(TILT) - y * Math.cos(TILT),
        toward * Math.cos(TILT) + y * Math.sin(TILT),
      ];
    }),
  );
  const all = seen.flat();
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1].map((axis) => all.reduce((best, point) => pick(best, point[axis]), all[0]?.[axis])),
  );
  const scale = (PICTURE_SIZE - 2 * MARGIN) / Math.max(high[0] - low[0], high[1] - low[1]);
  const fit = (point: Vector, axis: number) => PICTURE_SIZE / 2 + (point[axis] - (low[axis] + high[axis]) / 2) * scale;

  const pixels = new Uint8ClampedArray(PICTURE_SIZE * PICTURE_SIZE * 4);
  const depths = new Float32Array(PICTURE_SIZE * PICTURE_SIZE).fill(-Infinity);
  seen.forEach((corners, i) => {
    const [a, b, c, d] = corners.map((point): Vector => [fit(point, 0), fit(point, 1), point[2]]);
    fillTriangle(pixels, depths, [a, b, c], faces[i].lit);
    fillTriangle(pixels, depths, [a, c, d], faces[i].lit);
  });
  return pixels;
}
