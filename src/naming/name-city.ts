// The naming pass. A rule sees two cells, so what is longer than that is named here, and the names are kept in the city.
import type { City } from '../city/city.ts';
import type { Edit } from '../city/edits.ts';
import { footprintAt } from '../city/footprints.ts';
import { cellAt, keyOf, moduleIndexOf } from '../city/grid.ts';
import { nameIndex } from '../city/name-index.ts';
import { hash } from '../city/random.ts';
import { SIDES, STEP_X, STEP_Z } from '../city/sides.ts';
import type { WordLists } from '../city/word-lists.ts';
import type { Area, Name, NameKind } from '../city/words.ts';
import { moduleFor, type Registry } from '../kit/registry.ts';
import { areasOf, inOrderAlong } from './areas.ts';
import { blockArea, findDistricts } from './districts.ts';
import { bareGroups, FEATURES, type Feature, type Found, findFeature, seedsByFeature } from './features.ts';
import { Ground, type Role, rolesOf } from './ground.ts';
import { listDiffers, Namer } from './namer.ts';
import { Touched } from './touched.ts';
import { trimNames, withCells } from './trim.ts';

/** Nothing is made up past these, which are well within what a city file holds. A grown 1024² has about 6,000 names. */
const MOST = { names: 40_000, areas: 200_000 };

const inTitleCase = (text: string) => text.replace(/(?<=^| )\p{Ll}/gu, (letter) => letter.toUpperCase());

function makeUp(namer: Namer, { grid, palette }: City, list: string, [[x, z, width, height]]: readonly Area[]) {
  const thing = list === 'landmark' ? inTitleCase(palette[moduleIndexOf(cellAt(grid, x, z))].name) : '';
  return namer.makeUp(list, hash(keyOf(x, z), keyOf(width, height)), thing);
}

/** Makes up anew the names whose word lists have changed. */
function reworded(names: readonly Name[], ground: Ground, before: WordLists): readonly Name[] {
  const { city } = ground;
  const lists = ['district', ...FEATURES.map(({ list }) => list)];
  const changed = new Set(lists.filter((list) => listDiffers(list, before, city.wordLists)));
  const listOf = ({ kind, cells: [[x, z]] }: Name) =>
    FEATURES.find((feature) => feature.kind === kind && feature.holds(ground, x, z))?.list ?? kind;
  const stale = new Set(names.filter((name) => name.madeUp && changed.has(listOf(name))));
  if (stale.size === 0) return names;
  const namer = new Namer(
    city.wordLists,
    names.filter((name) => !stale.has(name)),
  );
  return names.flatMap((name) => {
    if (!stale.has(name)) return [name];
    const text = makeUp(namer, city, listOf(name), name.cells);
    return text ? [{ ...name, name: text }] : [];
  });
}

function renamed(city: City, roles: readonly Role[], touched: Touched): readonly Name[] {
  const ground = new Ground(city, roles);
  const trimmed = trimNames(ground, touched);
  const names = touched.lists ? reworded(trimmed, ground, touched.lists) : trimmed;
  const index = nameIndex(names);
  const seeds = seedsByFeature(ground, [...touched.blocks].map(blockArea));
  // Where nothing of a kind is made up, a park's name must not spread over all the unnamed land that it touches.
  const isNamed = ({ list }: Feature) => list === 'street' || city.wordLists[list]?.length !== 0;
  const found: (Found & { list: string; kind: NameKind })[] = [
    ...findDistricts(ground, index, touched.blocks).map((each) => ({
      ...each,
      list: 'district',
      kind: 'district' as const,
    })),
    ...FEATURES.filter(isNamed).flatMap((feature) =>
      findFeature(feature, ground, index, seeds.get(feature) ?? []).map((each) => ({
        ...each,
        list: feature.list,
        kind: feature.kind,
      })),
    ),
  ];
  if (found.length === 0) return names;

  const namer = new Namer(city.wordLists, names);
  const longer = new Map<Name, Area[]>();
  const made: Name[] = [];
  let areas = names.reduce((sum, { cells }) => sum + cells.length, 0);
  for (const { cells, joins, called, list, kind } of found) {
    if (areas + cells.length > MOST.areas) continue;
    areas += cells.length;
    if (joins) longer.set(joins, [...(longer.get(joins) ?? joins.cells), ...cells]);
    if (joins || names.length + made.length >= MOST.names) continue;
    const keepsCall = called && !listDiffers(list, {}, city.wordLists) && namer.claim(called);
    const name = keepsCall ? called : makeUp(namer, city, list, cells);
    if (name) made.push({ name, kind, cells: kind === 'street' ? inOrderAlong(cells) : cells, madeUp: true });
  }
  if (longer.size + made.length === 0) return names;
  return names.map((name) => (longer.has(name) ? withCells(name, longer.get(name) as Area[]) : name)).concat(made);
}

/** The city's names, with one made up for all that has none. It is the same list if nothing lacks one. */
export function allNames(city: City, registry: Registry): readonly Name[] {
  return namesOver(city, rolesOf(city, registry));
}

/** The same, for a thread that has no modules. */
export function namesOver(city: City, roles: readonly Role[]): readonly Name[] {
  return renamed(city, roles, new Touched(city).addAll());
}

/**
 * The edit that brings names up to date, if they need it, in a city that has just been edited.
 * `inverse` is what `applyEdit` returned. Only the surroundings of what changed are looked at.
 */
export function renamingAfter(city: City, registry: Registry, inverse: Edit): Edit | undefined {
  const names = renamed(city, rolesOf(city, registry), new Touched(city).addUndoneBy(inverse));
  return names === city.names ? undefined : { kind: 'properties', set: { names } };
}

export interface Nameable {
  readonly kind: NameKind;
  readonly cells: readonly Area[];
  /** The name that it has. */
  readonly name?: Name;
}

/** The street, square, park or building at a cell. A sidewalk counts as the street beside it. */
export function nameableAt(city: City, registry: Registry, x: number, z: number): Nameable | undefined {
  const ground = new Ground(city, rolesOf(city, registry));
  const index = nameIndex(city.names);
  const feature = FEATURES.find(({ holds }) => holds(ground, x, z));
  const isHouse = ground.roleAt(x, z) === 'building';
  const kinds: NameKind[] = feature ? [feature.kind] : isHouse ? ['building'] : ['place', 'street'];
  const [name] = kinds.flatMap((kind) => index.at(x, z, kind));
  if (name) return { kind: name.kind, cells: name.cells, name };
  if (isHouse) {
    const { joins } = moduleFor(registry, city.palette[moduleIndexOf(cellAt(city.grid, x, z))].module);
    return { kind: 'building', cells: areasOf(joins ? footprintAt(city.grid, x, z).keys : [keyOf(x, z)]) };
  }
  if (feature) {
    const group = bareGroups(feature, ground, index, [keyOf(x, z)]).find(({ keys }) => keys.includes(keyOf(x, z)));
    return group && { kind: feature.kind, cells: inOrderAlong(areasOf(group.keys)) };
  }
  const curb = SIDES.find((side) => ground.roleAt(x + STEP_X[side], z + STEP_Z[side]) === 'road');
  if (curb === undefined || ground.roleAt(x, z) !== 'sidewalk') return undefined;
  return nameableAt(city, registry, x + STEP_X[curb], z + STEP_Z[curb]);
}
