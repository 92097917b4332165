// What a building looks like, by its tags.
import colorNames from 'color-name';
import { blend, type Color, fromHex, HEX_COLOR, rgb } from '../../city/color.ts';
import { clamp } from '../../city/math.ts';
import type { Tags } from './parse.ts';
import { amount, byValue, metres, words } from './tags.ts';

/** The most floors that a city's buildings have. */
export const MOST_FLOORS = 60;
/** In metres: a usual floor, and what the ground floor and the parapet add to all of them. */
const FLOOR = { height: 3.2, extra: 1.4 };

const TYPES = byValue({
  house: 'house detached semidetached_house semi terrace bungalow cabin farm villa static_caravan houseboat chalet',
  flats: 'apartments dormitory',
  shed: 'shed hut kiosk toilets service allotment_house transformer_tower guardhouse container outbuilding',
  garage: 'garage garages boathouse',
  works: 'industrial warehouse factory manufacture hangar barn farm_auxiliary cowshed stable storage_tank parking',
  hall: `school kindergarten college university public civic government hospital sports_hall sports_centre stadium
    gymnasium train_station transportation fire_station library museum theatre community_centre pavilion hall`,
  store: 'retail supermarket',
  offices: 'office',
  townhouse: 'commercial hotel',
  church: 'church cathedral',
  chapel: 'chapel',
  dome: 'mosque synagogue temple',
  glasshouse: 'greenhouse glasshouse conservatory',
  belfry: 'bell_tower clock_tower campanile minaret',
  turret: 'tower water_tower',
  lighthouse: 'lighthouse',
});
export type Type = NonNullable<ReturnType<typeof TYPES.get>>;

const USES = byValue<Type>({
  hall: 'school kindergarten college library townhall theatre cinema community_centre fire_station hospital',
});
const ROOFS = byValue({
  flat: 'flat',
  gabled: 'gabled pitched skillion saltbox round gabled_height_moved crosspitched sawtooth',
  hipped: 'hipped half-hipped side_hipped hipped-and-gabled pyramidal cone dome onion',
  mansard: 'mansard gambrel',
});
const MATERIALS = byValue({
  brick: 'brick bricks clinker',
  plaster: 'plaster render stucco adobe mud',
  stone: 'stone sandstone limestone granite marble masonry flint',
  wood: 'wood timber timber_framing vinyl',
  glass: 'glass mirror',
  concrete: 'concrete reinforced_concrete cement_block',
});
const ROOFINGS = byValue({
  '#a0533c': 'roof_tiles tile tiles clay',
  '#4b5159': 'slate',
  '#45423f': 'tar_paper asphalt asphalt_shingle',
  '#8b9094': 'metal tin metal_sheet zinc concrete eternit gravel',
  '#5e9483': 'copper',
  '#9c8558': 'thatch wood',
  '#66804a': 'grass plants',
  '#8fa9b8': 'glass',
});

/** Buildings with equal looks share a palette entry. */
export interface Look {
  type: Type;
  floors: number;
  /** In metres: each floor's, where it is not the usual one; or all of a church's or a tower's that has no floors. */
  height?: number;
  roof?: ReturnType<typeof ROOFS.get>;
  material?: ReturnType<typeof MATERIALS.get>;
  wallColor?: Color;
  roofColor?: Color;
}

/** The same for equal looks. */
export const keyOfLook = ({ type, floors, height, roof, material, wallColor, roofColor }: Look): string =>
  `${type} ${floors} ${height} ${roof} ${material} ${wallColor} ${roofColor}`;

/** A hex colour is taken as it is. A name is toned down, as a "red" house is not pure red. */
function colorOf(value: string | undefined): Color | undefined {
  if (!value) return undefined;
  const text = value
    .split(';')[0]
    .toLowerCase()
    .replace(/[\s_-]/g, '');
  const hex = text.replace(/^#?([\da-f])([\da-f])([\da-f])$/, '#$1$1$2$2$3$3').replace(/^[^#]/, '#$&');
  if (HEX_COLOR.test(hex)) return fromHex(hex);
  return Object.hasOwn(colorNames, text) ? blend(rgb(...colorNames[text as 'red']), 0x8c8782, 0.3) : undefined;
}

/** As the map states them, by their number or by the height up to the roof. */
export function statedFloors(tags: Tags): number | undefined {
  const levels = amount(tags['building:levels']) ?? 0;
  if (levels > 0) return Math.max(1, Math.round(levels));
  const height = metres(tags.height ?? tags['building:height'] ?? tags.est_height);
  return height && Math.max(1, Math.round((height - (metres(tags['roof:height']) ?? 0)) / FLOOR.height));
}

/** In square metres: a building that the map says nothing of is a shed or a house up to these sizes. */
const [LARGEST_SHED, LARGEST_HOUSE] = [25, 200];

export function typeOf(tags: Tags, area: number, floors?: number): Type {
  if (tags.man_made === 'lighthouse') return 'lighthouse';
  if (TYPES.get(tags['tower:type']) === 'belfry') return 'belfry';
  const given = TYPES.get(tags.building ?? tags['building:part']);
  if (given) return given;
  if (tags.amenity === 'place_of_worship' && (tags.building === 'yes' || tags.building === 'religious'))
    return (tags.religion ?? 'christian') === 'christian' ? 'church' : 'dome';
  if (tags.man_made === 'tower' || tags.man_made === 'water_tower') return 'turret';
  if (tags.parking === 'multi-storey') return 'works';
  const used = USES.get(tags.amenity) ?? ((tags.shop ?? tags.amenity) && (floors ?? 1) === 1 ? 'store' : undefined);
  if (used) return used;
  if (area <= LARGEST_SHED && (floors ?? 1) === 1) return 'shed';
  return area <= LARGEST_HOUSE && (floors ?? 1) <= 2 ? 'house' : 'townhouse';
}

/** These are modules of their own, which have a height and no floors. */
const LANDMARKS = words('church chapel dome belfry lighthouse glasshouse');
export const isLandmark = (type: Type): boolean => LANDMARKS.has(type);

/** Where a map states both, the floors are as high as the height makes them, to 40 cm. */
function floorHeightOf(tags: Tags, floors: number): number | undefined {
  const height = metres(tags.height);
  if (!height || !tags['building:levels']) return undefined;
  const roof = metres(tags['roof:height']) ?? (amount(tags['roof:levels']) ?? 0) * FLOOR.height;
  const steps = clamp(Math.round(((height - roof - FLOOR.extra) / floors - FLOOR.height) / 0.4), -1, 4);
  return steps === 0 ? undefined : (FLOOR.height * 10 + steps * 4) / 10;
}

export function lookOf(tags: Tags, type: Type, floors: number): Look {
  const wallColor = colorOf(tags['building:colour'] ?? tags['building:facade:colour'] ?? tags.colour);
  const roofColor = colorOf(tags['roof:colour']) ?? colorOf(ROOFINGS.get(tags['roof:material']));
  if (isLandmark(type)) return { type, floors: 0, height: Math.round(metres(tags.height) ?? 0), wallColor, roofColor };
  return {
    type,
    floors: Math.min(floors, MOST_FLOORS),
    height: floorHeightOf(tags, floors),
    roof: ROOFS.get(tags['roof:shape']),
    material: MATERIALS.get(tags['building:material'] ?? tags['building:facade:material'] ?? tags.material),
    wallColor,
    roofColor,
  };
}
