// Gives each building's cells their palette entry.

import { MAX_PALETTE, type PaletteEntry } from '../../city/city.ts';
import { toHex } from '../../city/color.ts';
import { addTo, cheapest } from '../../city/lists.ts';
import { NORTH, SIDES, type Side, STEP_X, STEP_Z } from '../../city/sides.ts';
import { building, church, clockTower, glasshouse, lighthouse, tower } from '../../modules/index.ts';
import { capitalised, counted } from '../words.ts';
import { middleOf, pointsOf } from './features.ts';
import { wallsOf } from './frontage.ts';
import { isLandmark, keyOfLook, type Look, lookOf, MOST_FLOORS, type Type, typeOf } from './looks.ts';
import { mergeLooks } from './merge-looks.ts';
import { entryOf } from './palette.ts';
import type { Tags } from './parse.ts';
import { Cover } from './raster.ts';
import type { Building, Site } from './site.ts';
import { metres, nameOf, plainText } from './tags.ts';
import { waresOf } from './trades.ts';

/** Palette entries that are left for the ground, and for whoever paints on the city. */
const SPARE_ENTRIES = 20;
/** With this many of a type stated, the others of that type follow their median. */
const ENOUGH_STATED = 8;
const USUAL_FLOORS: Partial<Record<Type, number>> = {
  house: 2,
  flats: 4,
  townhouse: 3,
  offices: 4,
  hall: 2,
  turret: 7,
};
const KINDS = { store: 'townhouse', offices: 'townhouse', turret: 'townhouse' } as const;
/** Shops are only where the map has them, whatever a style says of their chance. */
const NO_SHOPS = { shopChance: -1, neonChance: -1 };

function titleOf({ type, floors, height, roof, material, wallColor, roofColor }: Look): string {
  const colors = [wallColor, roofColor].map(
    (color, i) => color !== undefined && `${i ? 'roof' : 'walls'} ${toHex(color)}`,
  );
  const size = floors ? `${counted(floors, 'floor')}${height ? ` of ${height} m` : ''}` : height && `${height} m`;
  return [capitalised(type), size, roof && `${roof} roof`, material, ...colors].filter(Boolean).join(', ');
}

function entryFor(look: Look): PaletteEntry {
  const { type, floors, roof, material, wallColor, roofColor } = look;
  const [name, height] = [titleOf(look), look.height || undefined];
  if (type === 'glasshouse') return entryOf(name, glasshouse, {});
  if (type === 'lighthouse') return entryOf(name, lighthouse, { height });
  if (type === 'belfry') return entryOf(name, clockTower, { height, stone: wallColor, spireColor: roofColor });
  if (type === 'church' || type === 'chapel' || type === 'dome')
    return entryOf(name, church, { form: type === 'church' ? 'spire' : type, height, stone: wallColor, roofColor });
  const shared = {
    ...{ minFloors: floors, maxFloors: floors, floorHeight: height, wallColor, roofColor },
    material: material ?? (type === 'turret' ? 'stone' : undefined),
    colorVariety: wallColor === undefined ? undefined : 0,
  };
  if (floors < (type === 'turret' ? tower.params.minFloors.min : building.params.maxFloors.max + 1)) {
    const kind = type in KINDS ? KINDS[type as keyof typeof KINDS] : (type as Exclude<typeof type, keyof typeof KINDS>);
    return entryOf(
      name,
      building,
      { ...shared, kind, roof: roof ?? (type === 'store' || type === 'offices' ? 'flat' : undefined) },
      NO_SHOPS,
    );
  }
  const kind = type === 'flats' || type === 'offices' ? type : undefined;
  const crown = roof === 'hipped' ? 'pyramid' : 'flat';
  return entryOf(
    name,
    tower,
    { ...shared, kind, crown, setbacks: false, floorHeight: height ?? building.params.floorHeight.default },
    NO_SHOPS,
  );
}

/** Makes a guess for a building that does not state its floors. */
function floorGuesser(buildings: Building[]): (building: Building) => number {
  const stated = new Map<Type, number[]>();
  for (const { type, floors } of buildings) if (floors) addTo(stated, type, floors);
  for (const list of stated.values()) list.sort((a, b) => a - b);
  return ({ type, feature: { tags } }) => {
    if (tags.building === 'bungalow' || tags.house === 'bungalow') return 1;
    const list = stated.get(type) ?? [];
    return list.length >= ENOUGH_STATED ? list[list.length >> 1] : (USUAL_FLOORS[type] ?? 1);
  };
}

/** A church faces the end that has its tallest part, or its main entrance, or else its street. */
function facingOf(site: Site, landmark: Building): Side {
  const { feature, parts } = landmark;
  const steeple = cheapest(parts, (part) => -(metres(part.feature.tags.height) ?? -Infinity));
  const front = steeple ? middleOf(steeple.feature) : pointsOf(feature).find(({ tags }) => tags?.entrance === 'main');
  if (!front) return cheapest(wallsOf(site, landmark), ({ cost }) => cost)?.side ?? NORTH;
  const { x, z } = middleOf(feature);
  return cheapest(SIDES, (side) => (x - front.x) * STEP_X[side] + (z - front.z) * STEP_Z[side]) ?? NORTH;
}

interface Piece {
  look: Look;
  cells: number[];
}

/** Each cell has the look of the tallest part over it, with the outline's tags where the part has none. */
function piecesOf(site: Site, whole: Building, guess: number): Piece[] {
  const { feature, parts, type, cells } = whole;
  if (isLandmark(type)) {
    const height = Math.max(...[whole, ...parts].map((each) => metres(each.feature.tags.height) ?? 0));
    for (const part of parts) site.taken.add(part.feature);
    return [{ look: lookOf({ ...feature.tags, height: String(height) }, type, 0), cells }];
  }
  const own = { look: lookOf(feature.tags, type, whole.floors ?? guess), cells };
  if (parts.length === 0) return [own];
  const left = new Set(cells);
  const floorsOf = (part: Building) => part.floors ?? whole.floors ?? guess;
  const pieces = parts
    .toSorted((a, b) => floorsOf(b) - floorsOf(a))
    .map((part) => {
      const tags: Tags = { ...feature.tags, height: undefined, 'roof:height': undefined, ...part.feature.tags };
      const partType = typeOf({ building: tags['building:part'] }, Infinity);
      const look = lookOf(tags, partType === 'townhouse' || isLandmark(partType) ? type : partType, floorsOf(part));
      const piece = { look, cells: part.cells.filter((cell) => left.delete(cell)) };
      if (piece.cells.length > 0 || part.cells.some((cell) => site.raster.cover[cell] === Cover.PASSAGE))
        site.taken.add(part.feature);
      return piece;
    });
  // Parts should fill their outline, but often only a turret or a wing is mapped.
  const main = cheapest(pieces, (piece) => -piece.cells.length) as Piece;
  return [...pieces, { look: left.size > main.cells.length / 2 ? own.look : main.look, cells: [...left] }].filter(
    ({ cells }) => cells.length > 0,
  );
}

function nameBuilding(site: Site, { feature: { tags }, cells, tenant }: Building): void {
  if (tenant) site.taken.add(tenant);
  // A building that is one shop has that shop's name, which is on its board.
  const name = (waresOf(tags) ? '' : nameOf(tenant?.tags ?? tags)) || plainText(tags['addr:housename']);
  if (name) site.names.push({ name, kind: 'building', cells: site.areasOf(cells) });
}

function reportFloors(site: Site, standing: Building[]): void {
  const floored = standing.filter(({ type }) => !isLandmark(type));
  const most = floored.map(({ floors = 0, parts }) =>
    parts.reduce((top, part) => Math.max(top, part.floors ?? 0), floors),
  );
  const count = (words: string, test: (floors: number) => boolean) =>
    site.count('Floors', most.filter(test).length, words, words);
  count('stated', (floors) => floors > 0);
  count(`of them lowered to ${MOST_FLOORS}`, (floors) => floors > MOST_FLOORS);
  count('guessed', (floors) => floors === 0);
}

export function dressBuildings(site: Site): void {
  const { raster, palette, city } = site;
  const standing = site.buildings.filter(({ cells }) => cells.length > 0);
  const guess = floorGuesser(standing);
  const [looks, uses] = [new Map<string, Look>(), new Map<Look, number>()];
  const pieces = standing.map((each) => piecesOf(site, each, guess(each)));
  for (const own of pieces) {
    for (const piece of own) {
      const key = keyOfLook(piece.look);
      const look = looks.get(key) ?? piece.look;
      if (look === piece.look) looks.set(key, look);
      piece.look = look;
      uses.set(look, (uses.get(look) ?? 0) + 1);
    }
  }
  const room = MAX_PALETTE - SPARE_ENTRIES - city.palette.length;
  const merged = mergeLooks(uses, room);
  const kept = [...new Set(merged.values())].sort((a, b) =>
    titleOf(a).localeCompare(titleOf(b), 'en', { numeric: true }),
  );
  const entries = new Map(kept.map((look) => [look, entryFor(look)]));
  for (const entry of entries.values()) palette.cell(entry);

  standing.forEach((each, index) => {
    // The rotation carries on where the variant runs out, so that 262,144 buildings all differ.
    const rotation = isLandmark(each.type) ? facingOf(site, each) : index >> 16;
    for (const { look, cells } of pieces[index]) {
      const packed = palette.cell(entries.get(merged.get(look) as Look) as PaletteEntry, rotation, index);
      for (const cell of cells) raster.looks[cell] = packed;
    }
    site.taken.add(each.feature);
    nameBuilding(site, each);
  });
  reportFloors(site, standing);
  if (uses.size <= room) return;
  const changed = pieces.filter((own) => own.some(({ look }) => merged.get(look) !== look)).length;
  site.remarks.push(
    `The buildings have ${counted(uses.size, 'look')} and the palette has room for ${room}, so the nearest were merged, which changed ${counted(changed, 'building')}.`,
  );
}
