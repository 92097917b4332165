// Which cells each building has.
import { addTo, cheapest } from '../../city/lists.ts';
import { distance } from '../../shaping/curves.ts';
import { areaOf, type Feature, middleOf } from './features.ts';
import { isBuilding, isRaised } from './kinds.ts';
import { statedFloors, typeOf } from './looks.ts';
import { Cover } from './raster.ts';
import type { Building, Site } from './site.ts';
import { nameOf } from './tags.ts';

/** A building with no cell of its own looks for one in a square this wide. */
const SEARCH = 5;
/** The share of its cells that a building gives up to a street before it steps back. */
const MOST_LOST = 0.35;

function outlineOf({ raster, city }: Site, feature: Feature): Building {
  const cells: number[] = [];
  raster.fill(feature, (cell) => cells.push(cell));
  const area = feature.lines.length === 1 ? areaOf(feature.lines[0]) : cells.length;
  const floors = statedFloors(feature.tags);
  return { feature, cells, floors, type: typeOf(feature.tags, area * city.cellSize ** 2, floors), parts: [] };
}

/** The building that most of a part lies on, or for a part with no cell, one that is next to it. */
function parentOf({ raster, mapped }: Site, part: Building): Building | undefined {
  const shares = new Map<Building | undefined, number>();
  const count = (cell: number) => shares.set(mapped[cell], (shares.get(mapped[cell]) ?? 0) + 1);
  for (const cell of part.cells) count(cell);
  if (part.cells.length === 0) raster.square(middleOf(part.feature), 2, (cell) => mapped[cell] && count(cell));
  return [...shares].sort((a, b) => b[1] - a[1] || Number(!a[0]) - Number(!b[0]))[0]?.[0];
}

/** A building of which the map says nothing else is the church, the school or the hotel that is inside it. */
function moveTenantsIn(site: Site): void {
  const tenants = new Map<Building, Feature[]>();
  for (const tenant of site.all('tenant')) {
    const building = site.mapped[site.raster.cellAt(middleOf(tenant)) ?? -1];
    if (building) addTo(tenants, building, tenant);
  }
  for (const [building, [tenant, other]] of tenants) {
    const { tags } = building.feature;
    if (other || nameOf(tags) || building.type === 'flats') continue;
    building.tenant = tenant;
    const isPlain = tags.building === 'yes' && !building.floors && building.parts.length === 0;
    if (isPlain) building.type = typeOf({ ...tenant.tags, ...tags }, Infinity, 2);
  }
}

/** Finds the cells under each outline, and its parts. A part that has no outline round it is a building. */
export function outlineBuildings(site: Site): void {
  const { raster, buildings, mapped, built } = site;
  const inFrame = (kind: 'building' | 'part') =>
    site
      .all(kind)
      .map((feature) => outlineOf(site, feature))
      .filter(({ feature, cells }) => cells.length > 0 || raster.cellAt(middleOf(feature)) !== undefined)
      .sort((a, b) => b.cells.length - a.cells.length);
  function add(building: Building): void {
    buildings.push(building);
    for (const cell of building.cells) {
      mapped[cell] = building;
      built[cell] = 1;
    }
  }
  for (const building of inFrame('building')) add(building);
  const isUp = ({ feature }: Building) => Number(isRaised(feature.tags));
  for (const part of inFrame('part').sort((a, b) => isUp(a) - isUp(b))) {
    const parent = parentOf(site, part);
    if (parent) parent.parts.push(part);
    else if (isUp(part)) site.offGround.set(part.feature, 'overhead');
    else {
      part.feature.kind = 'building';
      add(part);
    }
  }
  moveTenantsIn(site);
}

/** The cells of a building over which its parts say that nothing reaches the ground. */
export function hollowsOf({ feature, parts, floors = 0 }: Building): number[] {
  const grounded = parts.filter((part) => !isRaised(part.feature.tags));
  // With no part on the ground, the parts are only what stands on its roof.
  if (grounded.length === 0 || grounded.length === parts.length || !isBuilding(feature.tags)) return [];
  const solid = new Set(grounded.flatMap(({ cells }) => cells));
  const isOnRoof = ({ feature: { tags } }: Building) => floors > 0 && Number(tags['building:min_level']) >= floors;
  return parts.flatMap((part) => (isOnRoof(part) ? [] : part.cells.filter((cell) => !solid.has(cell))));
}

/**
 * A street with its sidewalks is three cells wide, and a real one is often narrower. A building that would lose much
 * of itself to that steps back onto open land.
 */
function steppedBack({ raster, verge, mapped }: Site, building: Building): number[] {
  const { cover, width } = raster;
  const isClear = (cell: number) => !verge[cell] && !raster.isEdge(cell);
  if (building.cells.every(isClear)) return building.cells;
  const kept = building.cells.filter(isClear);
  const lost = building.cells.filter((cell) => verge[cell] && cover[cell] !== Cover.PASSAGE);
  if (lost.length <= building.cells.length * MOST_LOST) return kept;
  const isFree = (cell: number) =>
    isClear(cell) && (mapped[cell] ? mapped[cell] === building : cover[cell] === Cover.OPEN);
  const moves = [1, 2].flatMap((steps) => [-width, 1, width, -1].map((step) => ({ steps, by: step * steps })));
  const tries = moves.map(({ steps, by }) => ({
    steps,
    cells: building.cells.map((cell) => cell + by).filter(isFree),
  }));
  const best = cheapest([{ steps: 0, cells: kept }, ...tries], ({ steps, cells }) => steps * 0.6 - cells.length);
  return best?.cells ?? kept;
}

/** A module that does not join stands on one cell, however wide its outline. */
function cellsToStandOn(site: Site, building: Building): number[] {
  const { type, feature } = building;
  const free = steppedBack(site, building);
  if (type !== 'belfry' && type !== 'lighthouse') return free;
  const away = (cell: number) => distance(site.raster.centreOf(cell), middleOf(feature));
  return free.toSorted((a, b) => away(a) - away(b)).slice(0, 1);
}

/**
 * Stands the buildings wherever the streets left room, the smaller on top. One that is left with no cell takes the
 * nearest that is free or that a neighbour can spare, so that a terrace keeps all its houses.
 */
export function standBuildings(site: Site): void {
  const { raster, buildings, verge } = site;
  const { cover, owners } = raster;
  const sizes = new Int32Array(buildings.length);
  function claim(cell: number, index: number): void {
    if (cover[cell] === Cover.BUILDING) sizes[owners[cell]]--;
    raster.lay(cell, Cover.BUILDING);
    owners[cell] = index;
    sizes[index]++;
  }
  buildings.forEach((building, index) => {
    for (const cell of cellsToStandOn(site, building)) claim(cell, index);
  });
  buildings.forEach(({ feature }, index) => {
    if (sizes[index] > 0) return;
    const middle = middleOf(feature);
    let [nearest, least] = [-1, Infinity];
    raster.square(middle, SEARCH, (cell) => {
      const spare = cover[cell] === Cover.BUILDING ? sizes[owners[cell]] > 1 : cover[cell] < Cover.WATER;
      const away = distance(raster.centreOf(cell), middle);
      if (spare && !verge[cell] && !raster.isEdge(cell) && away < least) [nearest, least] = [cell, away];
    });
    if (nearest >= 0) claim(nearest, index);
  });
  for (const building of buildings) building.cells = [];
  for (let cell = 0; cell < cover.length; cell++)
    if (cover[cell] === Cover.BUILDING) buildings[owners[cell]].cells.push(cell);
}
