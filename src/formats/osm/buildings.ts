import type { PaletteEntry } from '../../city/city.ts';
import { clamp } from '../../city/math.ts';
import { params } from '../../modules/building/params.ts';
import { type Feature, middleOf } from './features.ts';
import { Cover, type Raster } from './raster.ts';
import { isHouse, isShed, statedFloors } from './tags.ts';

/** The building module's range, which is also its default. */
export const FLOORS = { min: params.minFloors.default, max: params.maxFloors.default };
/** With this many stated heights, the other buildings follow their median. */
const ENOUGH_STATED = 8;
/** A building with no cell of its own looks for one in a square this wide. */
const SEARCH = 5;

export interface Building {
  feature: Feature;
  cells: number[];
  /** As the map states them. */
  floors?: number;
}

/** Finds the cells under each outline. A building that states no height takes that of its tallest part. */
export function outlineBuildings(raster: Raster, features: Feature[]): Building[] {
  const partFloors = new Uint16Array(raster.cover.length);
  for (const part of features.filter(({ kind }) => kind === 'part')) {
    const floors = statedFloors(part.tags) ?? 0;
    raster.fill(part, (cell) => {
      partFloors[cell] = Math.max(partFloors[cell], floors);
    });
  }
  return features
    .filter(({ kind }) => kind === 'building')
    .map((feature) => {
      const cells: number[] = [];
      raster.fill(feature, (cell) => cells.push(cell));
      const tallestPart = cells.reduce((most, cell) => Math.max(most, partFloors[cell]), 0);
      return { feature, cells, floors: statedFloors(feature.tags) ?? (tallestPart || undefined) };
    })
    .filter(({ feature, cells }) => cells.length > 0 || raster.cellAt(middleOf(feature)) !== undefined)
    .sort((a, b) => b.cells.length - a.cells.length);
}

/**
 * Stands the buildings wherever the streets (`verge`) left room, the smaller on top. One that is left with no cell takes
 * the nearest that is free or that a neighbour can spare, so that a terrace keeps all its houses. Returns those that stand.
 */
export function standBuildings(raster: Raster, buildings: Building[], verge: Uint8Array): Building[] {
  const { cover, owners } = raster;
  const sizes = new Int32Array(buildings.length);
  const isBuildable = (cell: number) => !verge[cell] && !raster.isEdge(cell);
  function claim(cell: number, index: number): void {
    if (cover[cell] === Cover.BUILDING) sizes[owners[cell]]--;
    cover[cell] = Cover.BUILDING;
    owners[cell] = index;
    sizes[index]++;
  }
  buildings.forEach(({ cells }, index) => {
    for (const cell of cells) if (isBuildable(cell)) claim(cell, index);
  });
  buildings.forEach(({ feature }, index) => {
    if (sizes[index] > 0) return;
    const middle = middleOf(feature);
    let [nearest, least] = [-1, Infinity];
    raster.square(middle, SEARCH, (cell) => {
      const spare = cover[cell] === Cover.BUILDING ? sizes[owners[cell]] > 1 : cover[cell] < Cover.WATER;
      const { x, z } = raster.centreOf(cell);
      const distance = Math.hypot(x - middle.x, z - middle.z);
      if (spare && isBuildable(cell) && distance < least) [nearest, least] = [cell, distance];
    });
    if (nearest >= 0) claim(nearest, index);
  });
  return buildings.filter((_, index) => sizes[index] > 0);
}

function roofOf({ feature: { tags } }: Building): string | undefined {
  const shape = tags['roof:shape'];
  if (shape) return shape === 'flat' ? 'flat' : 'pitched';
  if (isHouse(tags)) return 'pitched';
  return isShed(tags) ? 'flat' : undefined;
}

/** Gives each building its palette entry. Entries with the same name are the same. */
export function entryChooser(buildings: Building[]): (building: Building) => PaletteEntry {
  const stated = buildings.filter(({ feature }) => !isShed(feature.tags)).flatMap(({ floors }) => floors ?? []);
  const usual = stated.length >= ENOUGH_STATED ? stated.sort((a, b) => a - b)[stated.length >> 1] : 3;
  return (building) => {
    const { floors, feature, cells } = building;
    const small = isShed(feature.tags) || cells.length <= 2;
    const guess = small ? [2, 2] : isHouse(feature.tags) ? [2, 3] : [usual - 1, usual];
    const [least, most] = (floors ? [floors, floors] : guess).map((count) => clamp(count, FLOORS.min, FLOORS.max));
    const roof = roofOf(building);
    const home = isHouse(feature.tags) || isShed(feature.tags);
    const height = `${least === most ? least : `${least} to ${most}`} floors`;
    return {
      name: `${home ? 'House' : 'Building'}, ${height}${roof ? `, ${roof} roof` : ''}`,
      module: 'building',
      shifts: {
        minFloors: least - FLOORS.min,
        maxFloors: most - FLOORS.max,
        ...(roof && { roof }),
        ...(home && { shopChance: -params.shopChance.default, neonChance: -params.neonChance.default }),
      },
    };
  };
}
