import {
  addEntry,
  type City,
  CROSSWALK,
  createCity,
  type PaletteEntry,
  plainEntry,
  ROAD,
  SIDEWALK,
} from '../../city/city.ts';
import { packCell } from '../../city/grid.ts';
import { Refusal } from '../../city/refusal.ts';
import { EAST, NORTH } from '../../city/sides.ts';
import { type Building, entryChooser, outlineBuildings, standBuildings } from './buildings.ts';
import { extractFeatures } from './features.ts';
import { frameMap } from './frame.ts';
import { layGround, tidy } from './ground.ts';
import { parseOsm } from './parse.ts';
import { Cover, Raster } from './raster.ts';
import { describe } from './report.ts';
import { layRoads, paintCrosswalks } from './roads.ts';

const CREDIT = 'Map data © OpenStreetMap contributors, under the Open Database License: openstreetmap.org/copyright';

const STANDARD_CELLS = new Map<number, number>([
  [Cover.PAVING, packCell(SIDEWALK)],
  [Cover.ROAD, packCell(ROAD)],
  [Cover.CROSSWALK_NORTH_SOUTH, packCell(CROSSWALK, NORTH)],
  [Cover.CROSSWALK_EAST_WEST, packCell(CROSSWALK, EAST)],
]);
/** These join the palette when a cell needs them. */
const EXTRA_ENTRIES: Record<number, PaletteEntry> = {
  // Sparse and dull, so that the parks stand out.
  [Cover.OPEN]: {
    name: 'Open land',
    module: 'grass',
    shifts: { lawn: [14, 0, 10], treeChance: -0.45, flowerChance: -0.2 },
  },
  [Cover.PARK]: { ...plainEntry('grass'), name: 'Park' },
  [Cover.SQUARE]: plainEntry('plaza'),
  [Cover.WATER]: plainEntry('water'),
  [Cover.BRIDGE]: plainEntry('bridge'),
};

function toCity({ width, height, cover, owners }: Raster, buildings: Building[], cellSize: number): City {
  const city = { ...createCity(width, height), cellSize, credit: CREDIT };
  const indices = new Map<string, number>();
  const indexOf = (entry: PaletteEntry) => {
    if (!indices.has(entry.name)) indices.set(entry.name, addEntry(city, entry));
    return indices.get(entry.name) as number;
  };
  const entries = buildings.map(entryChooser(buildings));
  for (let cell = 0; cell < cover.length; cell++) {
    city.grid.cells[cell] =
      cover[cell] === Cover.BUILDING
        ? // The rotation carries on where the variant runs out, so that 262,144 buildings all differ.
          packCell(indexOf(entries[owners[cell]]), owners[cell] >> 16, owners[cell])
        : (STANDARD_CELLS.get(cover[cell]) ?? packCell(indexOf(EXTRA_ENTRIES[cover[cell]])));
  }
  return city;
}

/** Turns an OpenStreetMap export into a city, with a report of what it took and left. */
export function readOsm(bytes: Uint8Array): { city: City; report: string[] } {
  const data = parseOsm(bytes);
  if (data.nodes.size === 0 && data.ways.size > 0) {
    throw new Refusal('The map has ways but none of their nodes: export the area again, with its nodes.');
  }
  const map = extractFeatures(data);
  if (map.features.length === 0) throw new Refusal('The map has no roads, buildings, parks or water.');
  const frame = frameMap(map);
  const raster = new Raster(frame.width, frame.height);
  const roads = map.features.filter(({ kind }) => kind === 'road');

  const ground = layGround(raster, map.features, frame.cellSize);
  const outlined = outlineBuildings(raster, map.features);
  const built = new Uint8Array(raster.cover.length);
  for (const { cells } of outlined) for (const cell of cells) built[cell] = 1;
  const { verge, ...network } = layRoads(raster, roads, frame.cellSize, built);
  const crosswalks = paintCrosswalks(raster, roads, map.crossings);
  const standing = standBuildings(raster, outlined, verge);
  tidy(raster);

  return {
    city: toCity(raster, outlined, frame.cellSize),
    report: describe({ map, frame, ground, outlined, standing, crosswalks, ...network }),
  };
}
