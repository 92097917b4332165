// What a designer is about to name, and what becomes of the city's names when they do.
import { type Bounds, forEachCell, keyOf } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { nameIndex } from '../../city/name-index.ts';
import { SIDE_NAMES, SIDES, type Side, STEP_X, STEP_Z } from '../../city/sides.ts';
import { type Name, type NameKind, sizeOf } from '../../city/words.ts';
import type { Survey } from '../../kit/neighbours.ts';
import { areasOf, inOrderAlong } from '../../naming/areas.ts';
import { type Nameable, nameableAt } from '../../naming/name-city.ts';
import { isWalkable } from '../../world/open-ground.ts';
import { addNames, cutNames } from './names.ts';
import { asArea, inside } from './regions.ts';

export interface Subject extends Nameable {
  /** For a shop, the walls that it could be on, the likeliest first. */
  readonly walls?: readonly Side[];
}

/** The things at a place that was clicked, each to be named; or a dragged rectangle, which can be one of several. */
export type Naming =
  { readonly kind: 'things'; readonly subjects: readonly Subject[] } | { readonly kind: 'area'; readonly box: Bounds };

/** The walls of a cell that can be walked past: those on a street first, and of those the ones that face the viewer. */
function wallsOf(survey: Survey, { x, z }: Position, heading: number): Side[] {
  const beside = (side: Side) => survey.at(x + STEP_X[side], z + STEP_Z[side]);
  const cost = (side: Side) =>
    4 * Number(beside(side).category === 'grass') + Math.cos(((side * 90 - heading) * Math.PI) / 180);
  return SIDES.filter((side) => isWalkable(beside(side).module)).sort((a, b) => cost(a) - cost(b));
}

export function subjectOf(survey: Survey, name: Name): Subject {
  const [[x, z]] = name.cells;
  const own = SIDES.filter((side) => SIDE_NAMES[side] === name.side);
  const walls = name.kind === 'shop' && name.side ? [...new Set([...own, ...wallsOf(survey, { x, z }, 0)])] : undefined;
  return { kind: name.kind, cells: name.cells, name, walls };
}

/** The shop in the front that is nearest to a cell of a building, and the building's number. */
function frontAt(survey: Survey, at: Position, heading: number): Subject[] {
  const index = nameIndex(survey.city.names);
  const away = ({ x, z }: Position) => Math.hypot(x - at.x, z - at.z);
  const cells = survey.footprintAt(at.x, at.z).cells.toSorted((a, b) => away(a) - away(b));
  const [number] = cells.flatMap(({ x, z }) => index.at(x, z, 'address'));
  const house = areasOf(cells.map(({ x, z }) => keyOf(x, z)));
  const address: Subject = number ? subjectOf(survey, number) : { kind: 'address', cells: house };
  const front = cells.find((cell) => wallsOf(survey, cell, heading).length > 0);
  if (!front) return [address];
  const [shop] = index.at(front.x, front.z, 'shop');
  const fresh: Subject = { kind: 'shop', cells: [[front.x, front.z, 1, 1]], walls: wallsOf(survey, front, heading) };
  return [shop ? subjectOf(survey, shop) : fresh, address];
}

/** What a click on a cell names. Where nothing else can have a name, it is the district. */
export function subjectsAt(survey: Survey, at: Position, heading: number): Subject[] {
  const { city, registry } = survey;
  const thing = nameableAt(city, registry, at.x, at.z);
  if (!thing)
    return nameIndex(city.names)
      .at(at.x, at.z, 'district')
      .slice(0, 1)
      .map((name) => subjectOf(survey, name));
  const { category, module } = survey.at(at.x, at.z);
  return category === 'building' && !module.landmark ? [...frontAt(survey, at, heading), thing] : [thing];
}

/** A rectangle as a district or a place is all of it. As a street it is its roads, or failing those its ways on foot. */
export function subjectIn(survey: Survey, box: Bounds, kind: NameKind): Subject | undefined {
  if (kind !== 'street') return { kind, cells: [asArea(box)] };
  for (const category of ['road', 'sidewalk']) {
    const keys: number[] = [];
    forEachCell(box, (x, z) => survey.at(x, z).category === category && keys.push(keyOf(x, z)));
    if (keys.length > 0) return { kind, cells: inOrderAlong(areasOf(keys)) };
  }
}

export type Given = Pick<Name, 'name' | 'side' | 'wares'>;

/** An empty text removes a name that someone gave. A made-up name stays one for as long as nothing about it changes. */
export function withSubjectNamed(names: readonly Name[], subject: Subject, given: Given): readonly Name[] {
  const { kind, cells, name: old } = subject;
  const isAsItWas = old?.name === given.name && old.side === given.side && old.wares === given.wares;
  if (isAsItWas || (given.name === '' && (!old || old.madeUp))) return names;
  const others = names.filter((each) => each !== old);
  if (given.name === '') return others;
  const { name, side, wares } = given;
  const named: Name = {
    name,
    kind,
    cells,
    ...(side && { side }),
    ...(wares && { wares }),
    ...(old?.street && { street: old.street }),
  };
  return addNames(old ? others : cutNames(others, lostTo(named)), [named]);
}

/** A new district takes its cells from any other. A new street takes them from the one that it runs along. */
function lostTo({ kind, cells }: Name): (name: Name) => Name['cells'] {
  const shared = (name: Name) => sizeOf(inside(name.cells, cells));
  const isLoser = (name: Name) =>
    name.kind === kind && (kind === 'street' ? 2 * shared(name) > sizeOf(cells) : kind !== 'shop');
  return (name) => (isLoser(name) ? cells : []);
}
