import { xOfKey, zOfKey } from '../city/grid.ts';
import { nameIndex } from '../city/name-index.ts';
import { type Area, clipAreas, type Name, type NameKind, sizeOf } from '../city/words.ts';
import { areasOf, around, boundsOf, inOrderAlong, keysOf } from './areas.ts';
import { blockArea, hasLand } from './districts.ts';
import { FEATURES } from './features.ts';
import { type Ground, isHouse, type Role } from './ground.ts';
import type { Touched } from './touched.ts';

/** A name of up to this many cells is laid out afresh when it changes. A larger one is only cut or added to. */
const SMALL_NAME = 4096;

/** What a cell may be painted as, and keep a name that someone gave it. */
const KEEPS: Record<NameKind, (role: Role) => boolean> = {
  street: (role) => ['road', 'sidewalk', 'square', 'site', 'stop'].includes(role),
  district: (role) => role !== 'void',
  place: (role) => role !== 'void',
  building: isHouse,
  shop: isHouse,
  address: isHouse,
};

/** The name on other cells, which are kept in few areas. */
export function withCells(name: Name, areas: Area[]): Name {
  const cells = sizeOf(areas) <= SMALL_NAME ? areasOf(keysOf(areas)) : areas;
  return { ...name, cells: name.kind === 'street' ? inOrderAlong(cells) : cells };
}

/** The cells of a part of a name that it no longer covers. */
function lostIn(part: Area, name: Name, ground: Ground, touched: Touched): number[] {
  const { kind, madeUp } = name;
  if (madeUp && kind === 'district') return hasLand(ground, part) ? [] : keysOf([part]);
  const features = madeUp ? FEATURES.filter((feature) => feature.kind === kind) : [];
  if (features.length === 0 && !touched.hasPaint) return [];
  return keysOf([part]).filter((key) => {
    const [x, z] = [xOfKey(key), zOfKey(key)];
    const role = ground.roleAt(x, z);
    if (role === 'unknown') return false;
    const isRepainted = ground.roleOf(touched.before(x, z)) !== role && !touched.placed.has(name);
    if (features.length === 0) return isRepainted && !KEEPS[kind](role);
    return isRepainted || !features.some(({ holds }) => holds(ground, x, z));
  });
}

function without(areas: readonly Area[], block: Area, lost: ReadonlySet<number>): Area[] {
  return areas.flatMap((area) => {
    const [part] = clipAreas([area], boundsOf(block));
    return part ? [...around(area, part), ...areasOf(keysOf([part]).filter((key) => !lost.has(key)))] : [area];
  });
}

/** The made-up names all of whose cells have just been given a name of the same kind. */
function replaced(names: readonly Name[], { placed }: Touched): Set<Name> {
  const index = nameIndex(names);
  const under = [...placed]
    .filter(({ madeUp }) => !madeUp)
    .flatMap(({ cells, kind }) => cells.flatMap((area) => index.within(boundsOf(area), kind)));
  const isGiven = (key: number, kind: NameKind) => !index.at(xOfKey(key), zOfKey(key), kind)[0].madeUp;
  return new Set(
    [...new Set(under)].filter(({ madeUp, cells, kind }) => madeUp && keysOf(cells).every((key) => isGiven(key, kind))),
  );
}

/** The city's names, less the cells that are no longer what was named. It is the same list if they lose nothing. */
export function trimNames(ground: Ground, touched: Touched): readonly Name[] {
  const { names } = ground.city;
  const index = nameIndex(names);
  const left = new Map<Name, Area[]>();
  for (const key of touched.blocks) {
    const block = blockArea(key);
    for (const name of index.within(boundsOf(block))) {
      const lost = clipAreas(name.cells, boundsOf(block)).flatMap((part) => lostIn(part, name, ground, touched));
      if (lost.length > 0) left.set(name, without(left.get(name) ?? name.cells, block, new Set(lost)));
    }
  }
  for (const name of replaced(names, touched)) left.set(name, []);
  if (left.size === 0) return names;
  return names
    .map((name) => (left.has(name) ? withCells(name, left.get(name) as Area[]) : name))
    .filter(({ cells }) => cells.length > 0);
}
