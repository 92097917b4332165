import { BRICKS, blend, brighten, mix, type Neighbour, PAVEMENT_LEVEL, pick, STILL } from '../../kit/index.ts';
import { type Look, varied } from '../parts/wall.ts';
import { FINISHES, TRAITS } from './kinds.ts';
import type { BuildingParams } from './params.ts';

/** What `colorVariety` pulls a wall toward: brick, ochre, cream, sage, slate blue, rose, soot and white. */
const WALLS = [0x9c4a38, 0xd6a352, 0xe3d5b6, 0x7f977a, 0x62809e, 0xc78c85, 0x55525a, 0xe6e2da];
const PAINTS = [0x27493c, 0x6e2a2a, 0x253a58, 0x2b2b30, 0x8a6428, 0x3c6468, 0x59324d];
/** In metres: the lowest ground floor that has room for a shop. */
const LOWEST_GROUND_FLOOR = 3.35;

/** Returns what turns a `mixed` choice into one of some options, the same for a whole building. */
export const chooser =
  (building: Pick<Neighbour, 'random'>) =>
  <T extends string>(chosen: T | 'mixed', options: readonly T[], label: string): T =>
    chosen === 'mixed' ? pick(options, building.random(label)) : chosen;

export function floorsOf({ minFloors, maxFloors }: { minFloors: number; maxFloors: number }, luck: number): number {
  const fewest = Math.min(minFloors, maxFloors);
  return fewest + Math.floor(luck * (maxFloors - fewest + 1));
}

/** All that a building's cells share. It follows from the palette entry, variant and rotation, and never from the shape. */
export function designOf(building: Pick<Neighbour, 'params' | 'random'>) {
  const params = building.params as BuildingParams;
  const choose = chooser(building);
  const { kind, colorVariety } = params;
  const traits = TRAITS[kind];
  const floorHeight = params.floorHeight + traits.storey;
  const floors = floorsOf(params, building.random('floors'));
  const chosenRoof = choose(params.roof, traits.roof, 'roof');
  const roof = chosenRoof === 'setback' && floors < 4 ? 'flat' : chosenRoof;
  const bodyFloors = roof === 'setback' ? floors - 1 : floors;
  const firstFloor = PAVEMENT_LEVEL + Math.max(LOWEST_GROUND_FLOOR, floorHeight + traits.ground);
  const material = choose(params.material, traits.material, 'material');
  const [pattern, colors] = FINISHES[material] ?? [building.random('brick') < 0.45 ? BRICKS : STILL, WALLS];
  const wall = brighten(
    blend(
      params.wallColor,
      pick(colors, building.random('wall')),
      material ? Math.min(1, colorVariety * 1.4) : colorVariety * mix(0.5, 1, building.random('wall blend')),
    ),
    mix(1, mix(0.75, 1.2, building.random('wall light')), colorVariety * (material ? 0.4 : 1)),
  );
  const paint = pick(PAINTS, building.random('paint'));
  const facade = choose(params.facade, traits.facade, 'facade');
  const look: Look = {
    wall,
    pattern,
    trim: blend(params.trimColor, wall, material === 'glass' || material === 'concrete' ? 0.75 : 0.25),
    paint,
    frames: building.random('frames') < 0.55 ? params.trimColor : paint,
    windowShape: choose(params.windowShape, material === 'glass' ? ['wide'] : traits.windowShape, 'window shape'),
    shutters: kind !== 'flats' && facade !== 'pilastered' && building.random('shutters') < 0.25,
    windowLight: params.windowLight,
    litChance: params.litChance,
    neonChance: params.neonChance,
    hours: traits.hours,
  };
  const contrast = building.random('base') < 0.5 ? brighten(wall, 0.8) : blend(wall, params.trimColor, 0.45);
  const groundWall = traits.parapet ? contrast : wall;
  const shopChance = traits.shops ? params.shopChance : 0;
  return {
    kind,
    traits,
    look,
    /** The look of the ground floor. */
    base: varied(look, { wall: groundWall, shutters: false }),
    floors,
    /** Those that reach the outer walls: a setback's top floor does not. */
    bodyFloors,
    floorHeight,
    /** Heights of the first upper floor, and of the top of the outer walls. */
    firstFloor,
    top: firstFloor + (bodyFloors - 1) * floorHeight + (traits.parapet ? 0.45 : 0.32),
    roof,
    facade,
    bayWidth: params.windowSpacing * mix(0.9, 1.25, building.random('bay width')),
    roofColor: brighten(params.roofColor, mix(0.8, 1.25, building.random('roof light'))),
    dormers: building.random('dormers') < 0.5,
    /** Whether the ridge of a square house runs north and south. */
    turned: building.random('ridge') < 0.5,
    roofProps: params.roofProps,
    /** A tower stands on it, so it is on one level however steep the land. */
    isPodium: false,
    shopChance,
    shops: building.random('shops') < shopChance,
    balconies: traits.shops && building.random('balconies') < params.balconyChance * (kind === 'flats' ? 2.5 : 1),
    /** Which bay has them, as a share of the wall. */
    balconyBay: building.random('balcony bay'),
  };
}

export type Design = ReturnType<typeof designOf>;

/** The height of a floor's own floor; the ground floor is 0. */
export function floorLevel(design: Design, floor: number): number {
  return floor === 0 ? PAVEMENT_LEVEL : design.firstFloor + (floor - 1) * design.floorHeight;
}
