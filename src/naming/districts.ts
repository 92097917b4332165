import { cellAt, forEachCell, moduleIndexOf, xOfKey, zOfKey } from '../city/grid.ts';
import type { NameIndex } from '../city/name-index.ts';
import { draw } from '../city/random.ts';
import { type Area, clipAreas, type Name, sizeOf } from '../city/words.ts';
import { areasOf, boundsOf, groupsOf, KEY_STEPS, keysOf } from './areas.ts';
import type { Found } from './features.ts';
import type { Ground } from './ground.ts';

/** Districts are made of square blocks with this many cells a side, and an edit is followed block by block too. */
export const BLOCK = 8;
/** In blocks: how far apart the middles of districts are, the least size of one, and the size past which it takes no more. */
const DISTRICT = { pitch: 6, smallest: 6, largest: 80 };
/** A palette entry that is called as a place is, like those of a grown city: "Old Brickfields", but not "Red brick". */
const PLACE_NAME = /^\p{Lu}[\p{L}-]+( \p{Lu}[\p{L}-]+)+$/u;

const inCells = (area: Area): Area => [area[0] * BLOCK, area[1] * BLOCK, area[2] * BLOCK, area[3] * BLOCK];
export const blockArea = (block: number): Area => inCells([xOfKey(block), zOfKey(block), 1, 1]);

export const hasLand = (ground: Ground, area: Area): boolean =>
  ground.has(area, (role) => role !== 'void' && role !== 'water');

/** The nearest point of a lattice that is a little shaken. */
function middleNear(block: number): number {
  const [x, z] = [xOfKey(block) / DISTRICT.pitch, zOfKey(block) / DISTRICT.pitch];
  const middles = keysOf([[Math.floor(x) - 1, Math.floor(z) - 1, 3, 3]]);
  const distances = middles.map((middle) => {
    const east = xOfKey(middle) + 0.2 + 0.6 * draw(middle, 'district east') - x;
    const south = zOfKey(middle) + 0.2 + 0.6 * draw(middle, 'district south') - z;
    return east * east + south * south;
  });
  return middles[distances.indexOf(Math.min(...distances))];
}

/** The palette entry of most of a block's buildings, or 0 where it has none. */
function commonestEntry(ground: Ground, block: number): number {
  const counts = new Map<number, number>();
  forEachCell(boundsOf(blockArea(block)), (x, z) => {
    const entry = moduleIndexOf(cellAt(ground.city.grid, x, z));
    if (ground.roleAt(x, z) === 'building') counts.set(entry, (counts.get(entry) ?? 0) + 1);
  });
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** Divides land that is in no district. Where houses are of an entry that is called as a place is, it follows them. */
export function findDistricts(ground: Ground, names: NameIndex, seeds: Iterable<number>): Found[] {
  const { grid, palette } = ground.city;
  const districtsIn = (block: number) => names.within(boundsOf(blockArea(block)), 'district');
  const bare = groupsOf(seeds, (block) => districtsIn(block).length === 0 && hasLand(ground, blockArea(block))).flat();
  const isPlace = palette.map(({ name }) => PLACE_NAME.test(name));
  // Entries are small numbers and middles are keys, so the two never meet.
  const bonds = new Map<number, number>();
  for (const block of bare) {
    const entry = commonestEntry(ground, block);
    bonds.set(block, isPlace[entry] ? entry : middleNear(block));
  }

  type District = { blocks: number[]; joins?: Name; called?: string };
  const districts: District[] = [];
  const owners = new Map<number, District>();
  const placed = new Set<number>();
  for (const block of bare) {
    if (placed.has(block)) continue;
    const bond = bonds.get(block) as number;
    const [blocks] = groupsOf([block], (each) => bonds.get(each) === bond);
    for (const each of blocks) placed.add(each);
    if (blocks.length < DISTRICT.smallest) continue;
    const district = { blocks, called: palette[bond]?.name };
    districts.push(district);
    for (const each of blocks) owners.set(each, district);
  }

  // What is too small goes to a district beside it: a new one, or a made-up one that has room.
  const hasRoom = ({ madeUp, cells }: Name) => madeUp && sizeOf(cells) < DISTRICT.largest * BLOCK * BLOCK;
  for (const block of bare)
    for (const beside of KEY_STEPS.map((step) => block + step)) {
      const joins = bonds.has(beside) ? undefined : districtsIn(beside).find(hasRoom);
      if (!joins) continue;
      const district = districts.find((each) => each.joins === joins) ?? { blocks: [], joins };
      if (!districts.includes(district)) districts.push(district);
      owners.set(beside, district);
    }
  for (const [block, district] of owners)
    for (const beside of KEY_STEPS.map((step) => block + step)) {
      if (!bonds.has(beside) || owners.has(beside)) continue;
      owners.set(beside, district);
      district.blocks.push(beside);
    }
  return districts
    .filter(({ blocks }) => blocks.length > 0)
    .map(({ blocks, ...found }) => ({ ...found, cells: clipAreas(areasOf(blocks).map(inCells), grid) }));
}
