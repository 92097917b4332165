import { padded } from '../city/bounds.ts';
import { contains, forEachCell, keyOf } from '../city/grid.ts';
import type { Light, Solid } from '../kit/declared.ts';
import { OCCLUDER } from '../kit/materials.ts';
import { CHUNK, chunkKeyOf, slotOf } from '../world/chunks.ts';
import type { BuiltCity } from '../world/world.ts';
import { paintLamplight } from './lamplight.ts';
import { MassMap, SIDE, TILE } from './mass-map.ts';
import { paintShade } from './shade.ts';

/** Lights are gathered from this many cells beyond the masses. */
const BEYOND = 3;

const map = new MassMap();
const blank = () => ({ pools: new Uint8ClampedArray(TILE * TILE * 4), shade: new Uint8ClampedArray(TILE * TILE * 4) });
const BLANK = blank();
const tile = blank();

/** The lamplight and the shade on a square of the map, the size of a chunk. They hold until the next call. */
export function groundTile({ chunks, city, survey, merged }: BuiltCity, tileX: number, tileZ: number): typeof tile {
  map.clear(tileX, tileZ, (city.cellSize * CHUNK) / TILE);
  const width = SIDE * map.texel;
  const corners = [0, 1, 2, 3].map((i) =>
    survey.lie.cellAt({ x: map.west + (i & 1) * width, z: map.north + (i >> 1) * width }),
  );
  const [xs, zs] = [corners.map(({ x }) => x), corners.map(({ z }) => z)];
  const [x, z] = [Math.min(...xs) - BEYOND, Math.min(...zs) - BEYOND];
  const lights: Light[] = [];
  const solids: Solid[] = [];
  const bounds = { x, z, width: Math.max(...xs) + BEYOND + 1 - x, height: Math.max(...zs) + BEYOND + 1 - z };
  const massed = padded(bounds, 1 - BEYOND);
  let isBuilt = false;
  forEachCell(bounds, (column, row) => {
    const declared = chunks.get(chunkKeyOf(column, row))?.declared[slotOf(column, row)];
    if (!declared) return;
    isBuilt = true;
    for (const light of declared.lights) lights.push(light);
    if (!contains(massed, column, row)) return;
    for (const solid of declared.solids) solids.push(solid);
    const masses = merged.quadsOf(keyOf(column, row), OCCLUDER);
    if (masses) map.add(masses);
  });
  if (!isBuilt) return BLANK;
  paintLamplight(tile.pools, map, lights, survey.lie);
  paintShade(tile.shade, map, solids);
  return tile;
}
