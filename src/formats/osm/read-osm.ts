import { type City, createCity } from '../../city/city.ts';
import { Refusal } from '../../city/refusal.ts';
import { outlineBuildings, standBuildings } from './buildings.ts';
import { dressBuildings } from './dress.ts';
import { extractFeatures } from './features.ts';
import { frameMap } from './frame.ts';
import { fitFronts } from './frontage.ts';
import { furnish } from './furniture.ts';
import { layGround, nameGround, paveSlivers } from './ground.ts';
import { parseOsm } from './parse.ts';
import { layPassages, openAlleys } from './passages.ts';
import { namePlaces, namesThatFit } from './places.ts';
import { describe } from './report.ts';
import { layWays } from './roads.ts';
import { Site } from './site.ts';
import { planStreets } from './streets.ts';

const CREDIT = 'Map data © OpenStreetMap contributors, under the Open Database License: openstreetmap.org/copyright';

/** What has no name on the map has none in the city. */
const NOTHING_MADE_UP = { street: [], lane: [], square: [], park: [], district: [], landmark: [] };

/** Each stage lays over what the stages before it laid. */
const STAGES: ((site: Site) => void)[] = [
  layGround,
  outlineBuildings,
  layWays,
  layPassages,
  standBuildings,
  openAlleys,
  paveSlivers,
  furnish,
  nameGround,
  namePlaces,
  fitFronts,
  dressBuildings,
  ({ palette, raster }) => palette.write(raster),
];

/** Turns an OpenStreetMap export into a city, with a report of what it took and left. */
export function readOsm(bytes: Uint8Array): { city: City; report: string[] } {
  const data = parseOsm(bytes);
  if (data.nodes.count === 0 && data.ways.size > 0) {
    throw new Refusal('The map has ways but none of their nodes: export the area again, with its nodes.');
  }
  const map = extractFeatures(data);
  if (map.features.every(({ form }) => form === 'point'))
    throw new Refusal('The map has no roads, buildings, parks or water.');
  const frame = frameMap(map);
  const plan = planStreets(map.features, frame);
  // To the engine, a copy by spreading is a new kind of object each time, and it would compile the stages again.
  const city: City = Object.assign(createCity(plan.width, plan.height), {
    cellSize: frame.cellSize,
    credit: CREDIT,
    geo: map.geo,
  });
  if (plan.land) city.grid.land = plan.land;

  const site = new Site(city, map, plan);
  for (const stage of STAGES) stage(site);
  city.names = namesThatFit(site);
  city.wordLists = NOTHING_MADE_UP;
  return { city, report: describe(site) };
}
