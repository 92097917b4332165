import type { Tags } from './parse.ts';

/** What an element becomes. Roads, paths, streams and coasts are lines; the rest are areas. */
export type Kind = 'road' | 'path' | 'stream' | 'coast' | 'building' | 'part' | 'park' | 'water' | 'paving' | 'square';
/** Why an element is left out. */
export type Omission = 'tunnel' | 'railway' | 'other';

const words = (list: string) => new Set<string | undefined>(list.split(/\s+/));

const MAJOR_ROADS = words('motorway trunk primary secondary');
const MINOR_ROADS = words(
  `tertiary unclassified residential living_street road busway motorway_link trunk_link primary_link secondary_link
  tertiary_link`,
);
/** A service lane with two sidewalks would be three cells wide, and push the houses beside it away. */
const PATHS = words('service pedestrian footway path cycleway steps track bridleway');
const GREEN_LEISURE = words('park garden pitch playground common golf_course nature_reserve dog_park');
const GREEN_LAND = words('grass forest meadow cemetery recreation_ground village_green allotments orchard flowerbed');
const GREEN_NATURE = words('wood scrub grassland heath wetland');
const WATER_LAND = words('reservoir basin');
const WATER_AREAS = words('riverbank dock');
const NO_WALLS = words('no roof carport');
const HOUSES = words('house detached semidetached_house terrace bungalow cabin farm');
const SHEDS = words('garage garages shed hut kiosk toilets service greenhouse');

/** In metres, where the map does not say. */
const STREAM_WIDTHS = new Map<string | undefined, number>([
  ['river', 16],
  ['canal', 10],
  ['stream', 3],
]);
const LANE_WIDTH = 3;
const WIDEST_LINE = 60;
const FLOOR_HEIGHT = 3.2;
const FOOT = 0.3048;

const isSet = (value: string | undefined) => value !== undefined && value !== 'no';

/** A positive number, such as `4`, `2,5`, `3;4` or `12 m`. Feet become metres. */
function amount(value: string | undefined): number | undefined {
  const number = Number.parseFloat(value?.replace(',', '.') ?? '');
  return number > 0 && number < Infinity ? number * (/'|ft/.test(value as string) ? FOOT : 1) : undefined;
}

function areaKind(tags: Tags): Kind | undefined {
  if (tags.building && !NO_WALLS.has(tags.building)) return 'building';
  if (isSet(tags['building:part'])) return 'part';
  if (tags.natural === 'water' || WATER_LAND.has(tags.landuse) || WATER_AREAS.has(tags.waterway)) return 'water';
  if (GREEN_LEISURE.has(tags.leisure) || GREEN_LAND.has(tags.landuse) || GREEN_NATURE.has(tags.natural)) return 'park';
  if (tags.place === 'square' || tags.amenity === 'marketplace') return 'square';
  const pavedArea = tags.highway && (tags.area === 'yes' || tags.type === 'multipolygon');
  return pavedArea || tags.amenity === 'parking' || tags.building === 'roof' ? 'paving' : undefined;
}

function lineKind({ highway, waterway, natural, man_made }: Tags): Kind | undefined {
  if (MAJOR_ROADS.has(highway) || MINOR_ROADS.has(highway)) return 'road';
  if (PATHS.has(highway) || man_made === 'pier') return 'path';
  if (STREAM_WIDTHS.has(waterway)) return 'stream';
  return natural === 'coastline' ? 'coast' : undefined;
}

export const isLine = (kind: Kind): boolean => ['road', 'path', 'stream', 'coast'].includes(kind);

export function classify(tags: Tags): { kind: Kind } | { omitted: Omission } {
  // A street through an archway stays, as it may be the only way in; the building above it gives way.
  const archway = tags.tunnel === 'building_passage' && lineKind(tags) === 'road';
  const buried = tags.location === 'underground' || tags.parking === 'underground';
  if ((isSet(tags.tunnel) && !archway) || buried) return { omitted: 'tunnel' };
  const kind = (tags.area !== 'yes' && tags.type !== 'multipolygon' && lineKind(tags)) || areaKind(tags);
  return kind ? { kind } : { omitted: tags.railway ? 'railway' : 'other' };
}

/** In metres. */
export function roadWidth(tags: Tags): number {
  // A major road has room beside its lanes, for parking, buses or bicycles.
  const extra = MAJOR_ROADS.has(tags.highway) ? 1 : 0;
  const lanes = amount(tags.lanes) ?? (isSet(tags.oneway) ? 1 : 2);
  return Math.min(WIDEST_LINE, Math.max(lanes, Math.min(lanes + extra, 3)) * LANE_WIDTH);
}

/** In metres. */
export function streamWidth(tags: Tags): number {
  return Math.min(WIDEST_LINE, amount(tags.width) ?? STREAM_WIDTHS.get(tags.waterway) ?? 0);
}

export function statedFloors(tags: Tags): number | undefined {
  const floors = amount(tags['building:levels']) ?? (amount(tags.height) ?? 0) / FLOOR_HEIGHT;
  return floors > 0 ? Math.max(1, Math.round(floors)) : undefined;
}

export const isHouse = (tags: Tags): boolean => HOUSES.has(tags.building);
export const isShed = (tags: Tags): boolean => SHEDS.has(tags.building);

export function isCrossing({ highway, crossing, footway }: Tags): boolean {
  return crossing !== 'no' && (highway === 'crossing' || footway === 'crossing' || crossing !== undefined);
}
