import type { City, Place } from '../../city/city.ts';
import { Lie } from '../../city/lie.ts';
import { bestOf } from '../../city/lists.ts';
import { atanTurns, wrap } from '../../city/math.ts';
import { wayFrom } from '../../shaping/curves.ts';
import { reliefOf } from './hills.ts';
import { lineOf, shareSeen } from './sight.ts';
import { around, distance, isBuilt, isRoad, type Sight, shuffled, Use, type Zoning } from './zoning.ts';

/** What lies between a visitor and the landmark that they first see, and how many cells off that is at its best. */
const OPENINGS = [
  { over: [Use.SEA], best: 34 },
  { over: [Use.SEA], best: 22 },
  { over: [Use.WATER], best: 17 },
  { over: [Use.PLAZA], best: 12 },
  { over: [Use.POND, Use.PATH], best: 18 },
] as const;
type Opening = (typeof OPENINGS)[number];

/** In cells. */
const FOREGROUND = 8;
/** In metres: how much the ground of the first steps may differ in height. */
const LEVEL = 2;
const PLACES_TRIED = 160;
/** In metres: a landmark that can carry a picture. */
const TALL = 25;
/** In cells: lamps and benches stand in the middle of a cell's edge, so a visitor stands this far to one side. */
const ASIDE = 0.24;

/** How good a picture a sight makes from a cell. */
function pictureOf(zoning: Zoning, cell: number, sight: Sight, { over, best }: Opening): number {
  const { uses, ground, pieces } = zoning;
  const far = distance(zoning, cell, sight.cell);
  const rise = sight.height + ground[sight.cell] - ground[cell];
  // The whole of it has to fit in the view.
  if (far * 3 < rise || far > 55 || far < FOREGROUND + 2) return -Infinity;
  const line = lineOf(zoning, cell, sight.cell);
  const near = line.slice(1, FOREGROUND);
  const isOpen = (each: number) =>
    !isBuilt(uses[each]) && uses[each] !== Use.PASSAGE && pieces.get(each)?.entry.module !== 'market';
  if (!near.every(isOpen) || isRoad(uses[near[0]]) || reliefOf(zoning, around(zoning, near[0], 1)) > LEVEL)
    return -Infinity;
  const scenery = near.filter((each) => (over as readonly number[]).includes(uses[each])).length;
  const seen = shareSeen(zoning, cell, sight);
  if (seen < 0.5 || scenery < 3 || !around(zoning, near[1], 1).every(isOpen)) return -Infinity;
  const room = around(zoning, line[Math.min(3, line.length - 1)], 2).filter(isOpen).length;
  return 2 * Math.min(6, scenery) + 14 * seen + room / 2 + (sight.fame ?? 0) - Math.abs(far - best) / 5;
}

/** The best picture that an opening has among some cells, if it has any. */
function bestPicture(zoning: Zoning, stands: readonly number[], opening: Opening) {
  const { uses, steps } = zoning;
  const isBeside = (cell: number) =>
    steps.some((step) => [1, 2].some((far) => (opening.over as readonly number[]).includes(uses[cell + far * step])));
  const places = shuffled(zoning, stands.filter(isBeside)).slice(0, PLACES_TRIED);
  const sights = zoning.sights.filter(({ height }) => height >= TALL);
  return bestOf(
    places.flatMap((cell) => sights.map((sight) => ({ cell, sight }))),
    ({ cell, sight }) => pictureOf(zoning, cell, sight, opening),
  );
}

/** Where a visit starts: facing a landmark across the harbour, the river, a square or a park, as the seed has it. */
export function openingOf(zoning: Zoning, city: City, cells: readonly number[]): Place | null {
  const { uses, width, pieces } = zoning;
  const stands = cells.filter((cell) =>
    uses[cell] === Use.BRIDGE
      ? pieces.get(cell)?.entry.module !== 'ferry-landing'
      : !pieces.has(cell) && (uses[cell] === Use.SIDEWALK || uses[cell] === Use.PATH),
  );
  let best: ReturnType<typeof bestPicture>;
  for (const opening of shuffled(zoning, OPENINGS)) best ??= bestPicture(zoning, stands, opening);
  if (!best) return null;
  const lie = new Lie(city);
  const [from, to] = [best.cell, best.sight.cell].map((cell) => ({
    x: (cell % width) + 0.5,
    z: Math.floor(cell / width) + 0.5,
  }));
  const way = wayFrom(from, to);
  const [x, , z] = lie.toMetres(from.x - ASIDE * way.z, from.z + ASIDE * way.x);
  const [toX, , toZ] = lie.toMetres(to.x, to.z);
  const heading = wrap(Math.round(360 * atanTurns(toX - x, z - toZ)), 360);
  return { x: Math.round(x * 10) / 10, z: Math.round(z * 10) / 10, heading };
}
