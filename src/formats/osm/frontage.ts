// Doors, house numbers and shops, each on a wall of its building.

import { addTo, cheapest } from '../../city/lists.ts';
import { SIDE_NAMES, SIDES, type Side, STEP_X, STEP_Z } from '../../city/sides.ts';
import { distance } from '../../shaping/curves.ts';
import { encloses, type Feature, middleOf, type Point } from './features.ts';
import { isLandmark } from './looks.ts';
import type { Tags } from './parse.ts';
import { Cover } from './raster.ts';
import type { Building, Site } from './site.ts';
import { nameOf, plainText } from './tags.ts';
import { waresOf } from './trades.ts';

/** In cells: how far a wall looks for its street, and how far from a building its shop or its number may be mapped. */
const [SIGHT, REACH] = [8, 2];
/** What counts against a wall, as so many cells further from where the map has the thing. */
const COSTS = { eachStepToRoad: 0.25, onlyAPath: 2.5, noWay: 5, otherStreet: 4 };
const WIDEST_SHOP = 3;

/** An open wall of one cell. */
interface Wall {
  readonly cell: number;
  readonly side: Side;
  readonly middle: Point;
  /** How far it is from being a street front. */
  readonly cost: number;
  /** The road that it looks on. */
  readonly road?: number;
  /** The numbers on its door, if it has one. */
  door?: { numbers: string[]; street?: string; isMain?: boolean };
  hasShop?: boolean;
}

const isRoad = (cover: number) => cover >= Cover.ROAD && cover !== Cover.PASSAGE;
const isBuilt = (cover: number) => cover === Cover.BUILDING || cover === Cover.PASSAGE;

export function wallsOf({ raster }: Site, { cells }: Building): Wall[] {
  const { cover, width } = raster;
  const walls: Wall[] = [];
  for (const cell of cells) {
    for (const side of SIDES) {
      const step = STEP_X[side] + STEP_Z[side] * width;
      const beside = cover[cell + step];
      if (isBuilt(beside) || beside === Cover.WATER) continue;
      let ahead = cell + step;
      let steps = 0;
      for (; steps < SIGHT && cover[ahead] < Cover.BUILDING && !raster.isEdge(ahead); steps++) ahead += step;
      const road = isRoad(cover[ahead]) ? ahead : undefined;
      const isPaved = beside !== Cover.OPEN && beside !== Cover.PARK;
      const cost = road === undefined ? (isPaved ? COSTS.onlyAPath : COSTS.noWay) : steps * COSTS.eachStepToRoad;
      const { x, z } = raster.centreOf(cell);
      walls.push({ cell, side, middle: { x: x + STEP_X[side] / 2, z: z + STEP_Z[side] / 2 }, cost, road });
    }
  }
  return walls;
}

/** Gathers some features by the building that each belongs to: by its tags, by a node of its outline, or by its place. */
function byBuilding(site: Site, features: Feature[]): Map<Building, Feature[]> {
  const { raster, mapped, buildings } = site;
  const byTags = new Map<Tags | undefined, Building>();
  function file(feature: Feature, building: Building): void {
    byTags.set(feature.tags, building);
    for (const line of feature.lines) for (const { tags } of line) if (tags) byTags.set(tags, building);
  }
  for (const building of features.length > 0 ? buildings : []) {
    for (const part of building.parts) file(part.feature, building);
    file(building.feature, building);
  }
  function nearest(feature: Feature): Building | undefined {
    const middle = middleOf(feature);
    const near: number[] = [];
    if (raster.cellAt(middle) === undefined) return undefined;
    raster.square(middle, 2 * REACH + 1, (cell) => raster.cover[cell] === Cover.BUILDING && near.push(cell));
    const owners = new Set<Building | undefined>();
    for (const cell of near) owners.add(mapped[cell]).add(buildings[raster.owners[cell]]);
    for (const building of owners) if (building && encloses(building.feature, middle)) return building;
    const cell = cheapest(near, (each) => distance(raster.centreOf(each), middle));
    return cell === undefined ? undefined : buildings[raster.owners[cell]];
  }
  const groups = new Map<Building, Feature[]>();
  for (const feature of features) {
    const building = byTags.get(feature.tags) ?? nearest(feature);
    if (building) addTo(groups, building, feature);
  }
  return groups;
}

/** One building's walls, as its doors and shops are put on them. */
class Front {
  readonly #walls: Wall[];

  constructor(
    private readonly site: Site,
    private readonly building: Building,
  ) {
    this.#walls = wallsOf(site, building);
  }

  /** A wall is as good as it is near to where the map has something, and looks on the street that its address gives. */
  #best(feature: Feature, costOf: (wall: Wall) => number, weight = 1): Wall | undefined {
    const middle = middleOf(feature);
    const street = plainText(feature.tags['addr:street']);
    const isOnStreet = ({ road }: Wall) => road !== undefined && this.site.streets.get(street)?.has(road);
    this.site.raster.spend(this.#walls.length);
    return cheapest(this.#walls, (wall) => {
      const standing = wall.cost + (street && !isOnStreet(wall) ? COSTS.otherStreet : 0);
      return distance(wall.middle, middle) + weight * standing + costOf(wall);
    });
  }

  /** Two entrances within one cell share a door. */
  addEntrance(entrance: Feature): Wall | undefined {
    const wall = this.#best(entrance, () => 0, 0.05);
    if (wall) wall.door = { numbers: [], ...wall.door, ...(entrance.tags.entrance === 'main' && { isMain: true }) };
    return wall;
  }

  /** A number goes on its own entrance, else on the nearest that has none, else on a new door toward its street. */
  addAddress(address: Feature, own?: Wall): boolean {
    const number = plainText(address.tags['addr:housenumber']?.replaceAll(';', ', '), 40);
    const street = plainText(address.tags['addr:street'] ?? address.tags['addr:place']) || undefined;
    const isSame = ({ door }: Wall) => door?.numbers.includes(number) && (!street || door.street === street);
    if (!number || (!own && this.#walls.some(isSame))) return number !== '';
    const costOf = ({ door }: Wall) => {
      if (!door) return 0;
      if (door.numbers.length === 0) return door.isMain ? -8 : -3;
      return door.street === street ? 3 : Infinity;
    };
    const wall = own ?? this.#best(address, costOf);
    if (!wall) return false;
    const numbers = wall.door?.numbers ?? [];
    wall.door = { numbers: numbers.includes(number) ? numbers : [...numbers, number], street };
    return true;
  }

  /** A shop that is the whole building has the walls beside its own too. */
  addShop(shop: Feature): boolean {
    const wall = this.#best(shop, ({ hasShop }) => (hasShop ? Infinity : 0));
    if (!wall || isLandmark(this.building.type)) return false;
    const reach = shop.lines[0].length > 1 ? (WIDEST_SHOP - 1) / 2 : 0;
    const walls = this.#walls.filter(
      ({ side, middle, hasShop }) => side === wall.side && !hasShop && distance(middle, wall.middle) <= reach,
    );
    for (const each of walls) each.hasShop = true;
    const name = nameOf(shop.tags) || plainText(shop.tags.brand);
    const cells = this.site.areasOf(walls.map(({ cell }) => cell));
    this.site.names.push({ name, kind: 'shop', cells, side: SIDE_NAMES[wall.side], wares: waresOf(shop.tags) });
    return true;
  }

  /** Adds its doors to the city's names, once all have their numbers. */
  nameDoors(): void {
    for (const { door, cell, side } of this.#walls) {
      if (!door) continue;
      const name = plainText(door.numbers.join(', '));
      const address = { name, kind: 'address', cells: this.site.areasOf([cell]), side: SIDE_NAMES[side] } as const;
      this.site.names.push(door.street ? Object.assign(address, { street: door.street }) : address);
    }
  }
}

export function fitFronts(site: Site): void {
  const shopTags = new Set(site.all('shop').map(({ tags }) => tags));
  const entranceTags = new Set(site.all('entrance').map(({ tags }) => tags));
  // A number at its own entrance comes first, and one that a shop only repeats comes last.
  const rank = ({ tags }: Feature) => (entranceTags.has(tags) ? 0 : shopTags.has(tags) ? 2 : 1);
  const addresses = site.all('address').toSorted((a, b) => rank(a) - rank(b));
  for (const [building, features] of byBuilding(site, [...site.all('entrance'), ...addresses, ...site.all('shop')])) {
    const front = new Front(site, building);
    const doors = new Map<Tags, Wall | undefined>();
    for (const feature of features) {
      const { kind, tags } = feature;
      if (kind === 'entrance') doors.set(tags, front.addEntrance(feature));
      const isShown =
        kind === 'entrance'
          ? doors.get(tags)
          : kind === 'shop'
            ? front.addShop(feature)
            : front.addAddress(feature, doors.get(tags));
      if (isShown) site.taken.add(feature);
    }
    front.nameDoors();
  }
}
