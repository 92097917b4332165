import type { Position } from '../../city/lie.ts';
import { isEndOf, middleOf, type Stroke } from './strokes.ts';

/** A stroke as whole cells, each beside the last. */
export interface Course {
  readonly cells: Position[];
  /** For each sample, the index of the cell that stands for it. */
  readonly feet: number[];
}

export type Courses = Map<Stroke, Course>;

/** In cells: how far along a course a junction may slide, and the next sample's cell is looked for. */
const SLIDE = 10;
/** What it costs that a junction slides, by the square of the distance. */
const SLIDING_COST = 2;

const coordinateOf = ({ x, z }: Position, axis: number): number => (axis === 0 ? x : z);
const cellAt = (axis: number, along: number, line: number): Position =>
  axis === 0 ? { x: along, z: line } : { x: line, z: along };

/** Where a sample would have its course's cell, with fractions. */
export const wishOf = ({ cells, widths }: Stroke, sample: number, axis: number): number =>
  cells[2 * sample + axis] - middleOf(widths[sample]);

function squaredMiss(stroke: Stroke, sample: number, { x, z }: Position): number {
  const east = x - wishOf(stroke, sample, 0);
  const south = z - wishOf(stroke, sample, 1);
  return east * east + south * south;
}

const cellsNear = ({ cells, feet }: Course, sample: number, reach = SLIDE) =>
  cells.slice(Math.max(0, feet[sample] - reach), feet[sample] + reach + 1);

/** The cells, of the courses laid so far, on which an end of a stroke may stop. None for a dead end. */
export function landingsOf(stroke: Stroke, end: number, courses: Courses): Position[] {
  const met = stroke.meetings.filter(({ sample, other }) => sample === end && other !== stroke && courses.has(other));
  const { other, otherSample } = met.find((each) => !isEndOf(each.other, each.otherSample)) ?? met[0] ?? {};
  return other ? cellsNear(courses.get(other) as Course, otherSample as number) : [];
}

/** The best of some landings for an end that comes along a line, where a last turn costs what `turnCost` says for its length. */
export function landing(
  stroke: Stroke,
  end: number,
  landings: readonly Position[],
  { axis, line }: { axis: number; line: number },
  turnCost: (length: number) => number,
): { cell?: Position; cost: number } {
  let best: { cell?: Position; cost: number } = { cost: 0 };
  for (const cell of landings) {
    const aside = Math.abs(coordinateOf(cell, 1 - axis) - line);
    const cost = SLIDING_COST * squaredMiss(stroke, end, cell) + (aside > 0 ? turnCost(aside) : 0);
    if (!best.cell || cost < best.cost) best = { cell, cost };
  }
  return best;
}

/** Goes east or west and then north or south. A step back takes the last step away. */
function walk(cells: Position[], to: Position): void {
  for (let at = cells[cells.length - 1]; at.x !== to.x || at.z !== to.z; ) {
    at = at.x !== to.x ? { x: at.x + Math.sign(to.x - at.x), z: at.z } : { x: at.x, z: at.z + Math.sign(to.z - at.z) };
    const before = cells[cells.length - 2];
    if (before?.x === at.x && before.z === at.z) cells.pop();
    else cells.push(at);
  }
}

function feetOf(stroke: Stroke, cells: readonly Position[]): number[] {
  const feet = [0];
  for (let sample = 1; sample < stroke.places.length - 1; sample++) {
    let foot = feet[sample - 1];
    let least = Infinity;
    for (let i = foot, last = Math.min(cells.length - 1, foot + 2 * SLIDE); i <= last; i++) {
      const miss = squaredMiss(stroke, sample, cells[i]);
      if (miss >= least) continue;
      least = miss;
      foot = i;
    }
    feet.push(foot);
  }
  feet.push(cells.length - 1);
  return feet;
}

/** The cells of a stroke's legs, with each end carried on or cut back to the course that it meets. */
export function courseOf(stroke: Stroke, courses: Courses, turnCost: (length: number) => number): Course {
  const { legs, places } = stroke;
  const [start, finish] = [0, places.length - 1].map((end) => {
    const leg = legs[end && legs.length - 1];
    const { cell } = landing(stroke, end, landingsOf(stroke, end, courses), leg, turnCost);
    const along = cell ? coordinateOf(cell, leg.axis) : Math.round(wishOf(stroke, end, leg.axis)) + 0;
    const turn = cellAt(leg.axis, along, leg.line);
    return { cell: cell ?? turn, turn };
  });
  const corners = legs.slice(1).map(({ line }, i) => cellAt(legs[i].axis, line, legs[i].line));
  const cells = [start.cell];
  for (const stop of [start.turn, ...corners, finish.turn, finish.cell]) walk(cells, stop);
  return { cells, feet: feetOf(stroke, cells) };
}

/** Where two courses should meet and do not, the first goes over to the second: for good at an end, and else there and back. */
export function joinCourses(courses: Courses): void {
  for (const [stroke, course] of [...courses].reverse()) {
    const { cells, feet } = course;
    for (const { sample, other, otherSample } of stroke.meetings) {
      const reach = other === stroke ? Math.min(SLIDE, Math.abs(feet[sample] - feet[otherSample]) >> 2) : SLIDE;
      const theirs = cellsNear(courses.get(other) as Course, otherSample, reach);
      let best = { index: 0, to: theirs[0], gap: Infinity };
      for (
        let index = Math.max(0, feet[sample] - reach);
        index <= feet[sample] + reach && cells[index] && best.gap > 0;
        index++
      ) {
        for (const to of theirs) {
          const gap = Math.abs(to.x - cells[index].x) + Math.abs(to.z - cells[index].z);
          if (gap < best.gap) best = { index, to, gap };
        }
      }
      if (best.gap === 0) continue;
      const { index, to } = best;
      const link = [cells[index]];
      walk(link, to);
      const back = [...link].reverse();
      const detour = index === 0 ? back : index === cells.length - 1 ? link : [...link, ...back.slice(1)];
      cells.splice(index, 1, ...detour);
      for (let i = 1; i < feet.length; i++) if (feet[i] >= index) feet[i] += detour.length - 1;
    }
  }
}

/** Visits the cells of a street along a course, some of them more than once. It stops square at its first and last cell. */
export function forEachCellOf(course: readonly Position[], width: number, visit: (x: number, z: number) => void): void {
  const first = -((width - 1) >> 1);
  course.forEach(({ x, z }, i) => {
    const before = course[Math.max(0, i - 1)];
    const after = course[Math.min(course.length - 1, i + 1)];
    const runsEast = before.x !== after.x;
    const runsSouth = before.z !== after.z;
    const columns = runsEast && !runsSouth ? 1 : width;
    const rows = runsSouth && !runsEast ? 1 : width;
    const west = columns > 1 ? x + first : x;
    const north = rows > 1 ? z + first : z;
    for (let k = 0; k < columns * rows; k++) visit(west + (k % columns), north + Math.floor(k / columns));
  });
}
