// The things that are given a name for what their cells are. Districts, which are not, have a file of their own.

import { cellAt, forEachCell, keyOf, moduleIndexOf, xOfKey, zOfKey } from '../city/grid.ts';
import { addTo } from '../city/lists.ts';
import type { NameIndex } from '../city/name-index.ts';
import { type Area, type Name, type NameKind, sizeOf } from '../city/words.ts';
import { areasOf, boundsOf, flood, groupsOf, KEY_STEPS } from './areas.ts';
import type { Ground, Role } from './ground.ts';
import { LONG_RUN, type Street, streetsOf } from './network.ts';

/** Cells without a name that belong together. */
export interface Found {
  readonly cells: Area[];
  /** The name that they carry on. */
  readonly joins?: Name;
  /** What the city already calls them elsewhere. */
  readonly called?: string;
}

export interface Feature {
  /** The word list from which its names come. */
  readonly list: string;
  readonly kind: NameKind;
  /** What its cells can be. */
  readonly roles: readonly Role[];
  holds(ground: Ground, x: number, z: number): boolean;
  /** Whether cells that carry on no name earn one of their own. */
  earnsName(ground: Ground, keys: readonly number[]): boolean;
}

const SHORTEST_STREET = 4;
/** A street carries on from this many of its cells. Fewer are the stub of a side street that was begun cell by cell. */
const CARRIES_ON = 5;
/** In cells. A lawn between these sizes is a yard if buildings make more than this share of its edge. */
const PARK = { smallest: 12, largestYard: 400, mostBuilt: 0.3 };

function isPark(ground: Ground, keys: readonly number[]): boolean {
  if (keys.length < PARK.smallest || keys.length > PARK.largestYard) return keys.length >= PARK.smallest;
  const inside = new Set(keys);
  const edge = keys.flatMap((key) => KEY_STEPS.map((step) => key + step).filter((beside) => !inside.has(beside)));
  return edge.filter((key) => ground.isBuilt(xOfKey(key), zOfKey(key))).length <= edge.length * PARK.mostBuilt;
}

const isLong = (_: Ground, keys: readonly number[]) => keys.length >= SHORTEST_STREET;

/** A feature that holds every cell of one role. */
function allOf(role: Role, list: string, kind: NameKind, earnsName: Feature['earnsName'] = () => true): Feature {
  return { list, kind, roles: [role], holds: (ground, x, z) => ground.roleAt(x, z) === role, earnsName };
}

export const FEATURES: readonly Feature[] = [
  allOf('road', 'street', 'street', isLong),
  allOf('square', 'square', 'place'),
  allOf('stop', 'stop', 'place'),
  allOf('landing', 'landing', 'place'),
  allOf('site', 'landmark', 'place'),
  {
    list: 'park',
    kind: 'place',
    roles: ['grass', 'sidewalk'],
    holds: (ground, x, z) => ground.isGreen(x, z),
    earnsName: isPark,
  },
  allOf('landmark', 'landmark', 'building'),
  {
    list: 'lane',
    kind: 'street',
    roles: ['sidewalk'],
    holds: (ground, x, z) => ground.isLane(x, z),
    earnsName: isLong,
  },
];

/** The cells of some areas in their order, under each feature that could hold them. */
export function seedsByFeature(ground: Ground, areas: readonly Area[]): Map<Feature, number[]> {
  const seeds = new Map(FEATURES.map((feature) => [feature, [] as number[]]));
  const byRole = new Map<Role, number[][]>();
  for (const [{ roles }, list] of seeds) for (const role of roles) addTo(byRole, role, list);
  for (const area of areas) {
    forEachCell(boundsOf(area), (x, z) => {
      const lists = byRole.get(ground.roleAt(x, z));
      if (lists) for (const list of lists) list.push(keyOf(x, z));
    });
  }
  return seeds;
}

interface Group {
  readonly keys: number[];
  readonly joins?: Name;
}

/** A street's cells without a name: each with the nearest name that the street already has, if it has any. */
function carryOn({ own, inJunctions }: Street, isBare: (key: number) => boolean, names: NameIndex): Group[] {
  const bare = [...own, ...inJunctions].filter(isBare);
  if (bare.length === 0) return [];
  const named = new Map<Name, number[]>();
  for (const key of own) {
    const [name] = isBare(key) ? [] : names.at(xOfKey(key), zOfKey(key), 'street');
    if (name) addTo(named, name, key);
  }
  const carried = [...named].filter(([name, keys]) => keys.length >= Math.min(CARRIES_ON, sizeOf(name.cells) / 2));
  if (carried.length < 2) return [{ keys: bare, joins: carried[0]?.[0] }];

  const along = new Set([...own, ...inJunctions]);
  const distances = carried.map(([, keys]) => flood(keys, (key) => along.has(key)));
  const nearest = (key: number) => {
    const steps = distances.map((from) => from.get(key) ?? Number.POSITIVE_INFINITY);
    return steps.indexOf(Math.min(...steps));
  };
  return carried.map(([joins], i) => ({ keys: bare.filter((key) => nearest(key) === i), joins }));
}

/** The groups of a feature's cells that have no name, of those that hold any of the seeds. */
export function bareGroups(
  { list, kind, holds }: Feature,
  ground: Ground,
  names: NameIndex,
  seeds: Iterable<number>,
): Group[] {
  const isHeld = (key: number) => holds(ground, xOfKey(key), zOfKey(key));
  const groups = groupsOf(seeds, (key) => isHeld(key) && !names.has(xOfKey(key), zOfKey(key), kind));
  if (kind !== 'street') {
    const entryAt = (key: number) => moduleIndexOf(cellAt(ground.city.grid, xOfKey(key), zOfKey(key)));
    // Two landmarks that touch are still two.
    const things = list === 'landmark' ? groups.flatMap((keys) => apart(keys, entryAt)) : groups;
    return things.map((keys) => {
      const isSame = (key: number) => isHeld(key) && (list !== 'landmark' || entryAt(key) === entryAt(keys[0]));
      for (const key of keys)
        for (const step of KEY_STEPS) {
          const x = xOfKey(key + step);
          const z = zOfKey(key + step);
          if (names.has(x, z, kind) && isSame(key + step)) return { keys, joins: names.at(x, z, kind)[0] };
        }
      return { keys };
    });
  }
  const bare = new Set(groups.flat());
  // Enough of the streets around to tell which of them lead on.
  const around = flood(bare, isHeld, LONG_RUN + 2);
  return groupsOf(bare, (key) => around.has(key))
    .flatMap(streetsOf)
    .flatMap((street) => carryOn(street, (key) => bare.has(key), names));
}

function apart(keys: readonly number[], by: (key: number) => number): number[][] {
  const inside = new Set(keys);
  return [...new Set(keys.map(by))].flatMap((value) => groupsOf(keys, (key) => inside.has(key) && by(key) === value));
}

export function findFeature(feature: Feature, ground: Ground, names: NameIndex, seeds: Iterable<number>): Found[] {
  return bareGroups(feature, ground, names, seeds)
    .filter(({ keys, joins }) => (joins ? keys.length > 0 : feature.earnsName(ground, keys)))
    .map(({ keys, joins }) => ({ cells: areasOf(keys), joins }));
}
