import { areaOf } from '../../city/bounds.ts';
import type { Bounds } from '../../city/grid.ts';
import { createLand, type Land } from '../../city/land.ts';
import type { Position } from '../../city/lie.ts';
import { clamp } from '../../city/math.ts';
import { type Course, courseOf, joinCourses, wishOf } from './courses.ts';
import { LEAST_GAIN } from './descent.ts';
import { follow, pull, type Tug } from './pulling.ts';
import { Router } from './routing.ts';
import { Sheet } from './sheet.ts';
import { findLinings, type Street, type Stroke, strokesOf } from './strokes.ts';

export { forEachCellOf } from './courses.ts';
export type { Street } from './strokes.ts';

// First the land turns, so that each short run of street lies along the nearer of its axes. Then, round by round, each
// street is routed along the fewest lines of the grid, and those lines are pulled onto it. Lengths are in cells.

export interface Fitting {
  /** Streets that run side by side with less than this between them take one line, or move apart. */
  readonly apart?: number;
  /** About how far a street may be from where it belongs before it takes a corner. */
  readonly stray?: number;
  /** Whether that grows with the room between streets, so that one wide corner takes the place of several. */
  readonly roomy?: boolean;
  /** Whether a house stands at a place in true metres. A street that must stray takes the side with none. */
  readonly isBuilt?: (x: number, z: number) => boolean;
  /** How far the grid's edges may move inward, and leave the ground there bare. */
  readonly inward?: number;
  /** A round of bending ends with the step that gains less than this share of its energy. */
  readonly leastGain?: number;
  /** The land stays square. */
  readonly square?: boolean;
  /** Circles, in true metres, that the land is to leave round. */
  readonly round?: readonly { centre: Position; radius: number }[];
}

type Settings = Required<Omit<Fitting, 'isBuilt'>> & Pick<Fitting, 'isBuilt'>;

function settingsOf(wanted: Fitting): Settings {
  const usual = { apart: 2, roomy: true, square: false, round: [], inward: Infinity, leastGain: LEAST_GAIN };
  return { ...usual, ...wanted, stray: clamp(wanted.stray ?? 3, 1, 8) };
}

type Round = { hardness: number; floats: boolean };

/** The rounds of turning: the samples in a run, how hard it pulls for its slope, and how hard the stretch limit is. */
const TURNING = [
  { run: 4, weight: 1, hardness: 30 },
  { run: 4, weight: 3, hardness: 100 },
  { run: 6, weight: 10, hardness: 300 },
  { run: 6, weight: 20, hardness: 1000 },
];
/** The rounds of routing. Corners are dear at first, so that the land is asked before a street turns. */
const ROUTING = [
  { corners: 4, hardness: 1000, floats: true },
  { corners: 2, hardness: 2000, floats: true },
  { corners: 1.4, hardness: 3000, floats: true },
  { corners: 1, hardness: 5000, floats: false },
  { corners: 1, hardness: 8000, floats: false },
];
/** The side of a block between streets, for which the sheet's stiffness is chosen. */
const USUAL_BLOCK = 24;
const LARGE_SHEET = 200 * 200;
/** What a corner costs, by the cube of `stray`: on a diagonal, that is where one more corner pays for itself. */
const CORNER_COST = 4;
/** A street is routed within so many times `stray`, and its corners grow with the room between streets up to so many times. */
const REACH = 3;
const MOST_ROOM = 6;
/** Streets that are all this near to the lines of square land leave it square. */
const ON_ITS_LINE = 0.6;
/** Streets that are all this near to their lines would take the same ones if corners were cheaper. */
const SETTLED = 1.5;
/** Land past the stretch limit is made harder so many times, and then keeps this share of its bends until it is sound. */
const MENDING = { rounds: 4, share: 0.95 };

/** Short runs, each along its nearer axis. One that lies near a diagonal hardly pulls, and leaves the choice to its neighbours. */
function runsOf(strokes: readonly Stroke[], run: number, weight: number): Tug[] {
  const tugs: Tug[] = [];
  for (const stroke of strokes) {
    const { cells, places, spacing } = stroke;
    for (let from = 0; from < places.length - 1; from += run - 1) {
      const to = Math.min(places.length, from + run);
      const east = cells[2 * to - 2] - cells[2 * from];
      const south = cells[2 * to - 1] - cells[2 * from + 1];
      const lean = (east * east - south * south) / (east * east + south * south) || 0;
      const length = (to - from) * spacing;
      const firmness = (12 * Math.abs(lean)) / Math.max(16, length * length);
      const axis = Number(lean < 0);
      const line = (wishOf(stroke, from, 1 - axis) + wishOf(stroke, to - 1, 1 - axis)) / 2;
      tugs.push({ stroke, axis, line, from, to, weight: weight * stroke.weight * firmness, turnsFrom: undefined });
    }
  }
  return tugs;
}

function isAlongItsAxis({ stroke, axis, from, to }: Tug): boolean {
  const aside = wishOf(stroke, to - 1, 1 - axis) - wishOf(stroke, from, 1 - axis);
  return Math.abs(aside) <= ON_ITS_LINE;
}

const tugsOf = (strokes: readonly Stroke[]): Tug[] =>
  strokes.flatMap((stroke) =>
    stroke.legs.map(({ axis, line, from, to }, i, legs) => ({
      stroke,
      axis,
      line,
      from,
      to,
      weight: stroke.weight,
      turnsFrom: legs[i - 1]?.line,
    })),
  );

/** How many times the usual block the space between some streets is, and 1 at least. */
function sparsenessOf(bounds: Bounds, strokes: readonly Stroke[]): number {
  const length = strokes.reduce((sum, { places, spacing }) => sum + (places.length - 1) * spacing, 0);
  const block = Math.min(Math.max(bounds.width, bounds.height) / 4, (2 * areaOf(bounds)) / length);
  return Math.max(1, block / USUAL_BLOCK);
}

function routerFor(bounds: Bounds, strokes: readonly Stroke[], fitting: Settings, corners = 1): Router {
  const { apart, stray, roomy } = fitting;
  const room = roomy ? Math.min(MOST_ROOM, sparsenessOf(bounds, strokes)) : 1;
  const reach = Math.ceil(REACH * stray * Math.sqrt(room));
  return new Router(bounds, { reach, cornerCost: corners * room * CORNER_COST * stray * stray * stray, apart });
}

function route(bounds: Bounds, strokes: readonly Stroke[], fitting: Settings, corners = 1): Router {
  const router = routerFor(bounds, strokes, fitting, corners);
  for (const stroke of strokes) router.lay(stroke);
  return router;
}

function bend(
  sheet: Sheet,
  strokes: readonly Stroke[],
  tugs: Tug[],
  { hardness, floats }: Round,
  { leastGain }: Settings,
): void {
  sheet.harden(hardness);
  pull(sheet, tugs, floats, leastGain);
  follow(sheet, strokes);
}

/**
 * A sheet that is turned to its streets. One with cells of twice the size takes the broad bends first: its corners too
 * where streets are far apart, and else its turning alone, which would take too many steps to cross a large sheet.
 */
function turnedSheet(
  bounds: Bounds,
  cellSize: number,
  streets: readonly Street[],
  strokes: readonly Stroke[],
  fitting: Settings,
): Sheet {
  const sparseness = sparsenessOf(bounds, strokes);
  const circles = fitting.round.map(({ centre: { x, z }, radius }) => ({
    x: x / cellSize,
    z: z / cellSize,
    radius: radius / cellSize,
  }));
  const sheet = new Sheet(bounds, 1 / sparseness, circles);
  sheet.inward = fitting.inward;
  const isSparse = sparseness > 1.5;
  const isLarge = areaOf(bounds) > LARGE_SHEET;
  if (isSparse || isLarge) {
    const [x, z, width, height] = [bounds.x, bounds.z, bounds.width + 2, bounds.height + 2].map((cells) => cells >> 1);
    const [coarse, halved] = [strokesOf(streets, 2 * cellSize), { ...fitting, inward: fitting.inward / 2 }];
    const broad = turnedSheet({ x, z, width, height }, 2 * cellSize, streets, coarse, halved);
    if (isSparse) pullOntoLines(broad, coarse, halved);
    sheet.copy(broad);
    follow(sheet, strokes);
  }
  for (const { run, weight, hardness } of isSparse ? [] : TURNING.slice(isLarge ? 2 : 0)) {
    const runs = runsOf(strokes, run, weight);
    bend(sheet, strokes, runs, { hardness, floats: true }, fitting);
    if (runs.every(isAlongItsAxis)) break;
  }
  return sheet;
}

function pullOntoLines(sheet: Sheet, strokes: readonly Stroke[], fitting: Settings): void {
  let isSettled = false;
  for (const { corners, hardness, floats } of ROUTING) {
    if (isSettled && floats) continue;
    route(sheet.bounds, strokes, fitting, corners);
    isSettled = strokes.every((stroke) => isOnItsLines(stroke, SETTLED));
    bend(sheet, strokes, tugsOf(strokes), { hardness, floats }, fitting);
    if (isSettled && !floats) break;
  }
}

function isOnItsLines(stroke: Stroke, within: number): boolean {
  for (const { axis, line, from, to } of stroke.legs)
    for (let sample = from; sample < to; sample++)
      if (Math.abs(wishOf(stroke, sample, 1 - axis) - line) > within) return false;
  return true;
}

/** Routes the strokes on square land, unless one of them shows that the land has to bend. */
function routeOnSquare(bounds: Bounds, strokes: readonly Stroke[], fitting: Settings): Router | undefined {
  const router = routerFor(bounds, strokes, fitting);
  for (const stroke of strokes) {
    router.lay(stroke);
    if (!fitting.square && !isOnItsLines(stroke, ON_ITS_LINE)) return undefined;
  }
  return router;
}

function bentLand(
  bounds: Bounds,
  cellSize: number,
  streets: readonly Street[],
  strokes: readonly Stroke[],
  fitting: Settings,
): Land {
  const { isBuilt } = fitting;
  if (isBuilt) findLinings(strokes, (x, z) => isBuilt(x * cellSize, z * cellSize));
  const sheet = turnedSheet(bounds, cellSize, streets, strokes, fitting);
  pullOntoLines(sheet, strokes, fitting);
  for (let round = 0; ; round++) {
    const land = sheet.soundLand();
    if (land) return land;
    if (round < MENDING.rounds)
      bend(sheet, strokes, tugsOf(strokes), { hardness: sheet.hardness * 4, floats: false }, fitting);
    else {
      for (let i = 0; i < sheet.shifts.length; i++) sheet.shifts[i] *= MENDING.share;
      follow(sheet, strokes);
    }
  }
}

/** Bends a grid's land so that some streets run along its lines. */
export function fitLand(bounds: Bounds, cellSize: number, streets: readonly Street[], wanted: Fitting): Land {
  const fitting = settingsOf(wanted);
  const strokes = strokesOf(streets, cellSize);
  return routeOnSquare(bounds, strokes, fitting)
    ? createLand(bounds)
    : bentLand(bounds, cellSize, streets, strokes, fitting);
}

/**
 * Fits the land in the same way, and gives each street a course: whole cells, each beside the last, which may leave the
 * bounds. Streets stay joined where they share a point, and where one ends on another.
 */
export function fitNetwork(
  bounds: Bounds,
  cellSize: number,
  streets: readonly Street[],
  wanted: Fitting = {},
): { land: Land; courses: Position[][] } {
  const fitting = settingsOf(wanted);
  const strokes = strokesOf(streets, cellSize);
  const onSquare = routeOnSquare(bounds, strokes, fitting);
  const land = onSquare ? createLand(bounds) : bentLand(bounds, cellSize, streets, strokes, fitting);
  const router = onSquare ?? route(bounds, strokes, fitting);
  // A stroke that ends on a later one can only now find it.
  for (const stroke of strokes) router.courses.set(stroke, courseOf(stroke, router.courses, router.turnCost));
  joinCourses(router.courses);
  const courses: Position[][] = streets.map(() => []);
  for (const stroke of strokes) {
    const { cells, feet } = router.courses.get(stroke) as Course;
    for (const { street, first, last } of stroke.parts) {
      courses[street] = cells.slice(feet[Math.min(first, last)], feet[Math.max(first, last)] + 1);
      if (first > last) courses[street].reverse();
    }
  }
  return { land, courses };
}
