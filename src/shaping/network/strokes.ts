import { keyOf } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { addTo } from '../../city/lists.ts';
import { between, type Curve, distance, lengthOf, resampled, shareNearest, wayFrom } from '../curves.ts';

// Lengths are in cells.

export interface Street {
  /** In true metres. */
  readonly points: Curve;
  /** In cells. */
  readonly width: number;
  /** Heavier streets get their way. 1 if it is left out. */
  readonly weight?: number;
}

/** A stretch along one line of the grid, for the samples from `from` up to `to`. */
export interface Leg {
  /** 0 where it runs east and west, 1 where north and south. */
  readonly axis: number;
  /** Its row or its column. */
  readonly line: number;
  readonly from: number;
  readonly to: number;
}

/** Where one of a stroke's samples is a junction with another stroke, or with itself. */
export interface Meeting {
  readonly sample: number;
  readonly other: Stroke;
  readonly otherSample: number;
}

/** Streets that go on from one another, sampled evenly. */
export interface Stroke {
  /** Where each sample truly lies. */
  readonly places: Curve;
  readonly spacing: number;
  readonly weight: number;
  /** For each sample. */
  readonly widths: number[];
  /** For each sample, the sides on which it has houses. */
  readonly lined: Uint8Array;
  /** Each street, with the samples of its first and last point. */
  readonly parts: { street: number; first: number; last: number }[];
  readonly meetings: Meeting[];
  /** The place of the grid that lies at each sample, east and south in turn. It follows the land as that bends. */
  readonly cells: Float64Array;
  legs: Leg[];
}

const SPACING = 2;
/** An end this near to a street is on it. */
const TOUCH = 0.3;
/** Two ends that meet go on from one another if the cosine of the turn is above this. */
const STRAIGHT_ON = { alone: -0.5, amongOthers: 0.75 };
/** The way in which a street leaves its end is judged over this length. */
const SIGHT = 4;
const BUCKET = 4;
/** No real place has more ends close together, and all pairs of thousands would take minutes. */
const MOST_ENDS = 64;
/** An end counts for so many cells of street, and a miss toward a house so many times over. */
const HEFT = { end: 5, lined: 2 };
/** How far from its curb a house lines a street. */
const LINING = 4;
const [LEFT, RIGHT] = [1, 2];

/** How far the middle of a street is from the north-west corner of its course's cells, each way. */
export const middleOf = (width: number): number => 1 - (width % 2) / 2;

const nameOf = ({ x, z }: Position) => Math.round(x * 512) * 2 ** 26 + Math.round(z * 512);

/** An end is twice its street's index, and one more for the last point. */
const fromEnd = (curves: readonly Curve[], end: number): Curve =>
  end & 1 ? [...curves[end >> 1]].reverse() : curves[end >> 1];

/** For each end that another street goes on from, that street's end. */
function pairEnds(curves: readonly Curve[], streets: readonly Street[]): Map<number, number> {
  const byPlace = new Map<number, { end: number; way: Position; weight: number }[]>();
  for (let end = 0; end < 2 * curves.length; end++) {
    const curve = fromEnd(curves, end);
    if (curve.length === 0) continue;
    const ahead = curve.find((place) => distance(curve[0], place) > SIGHT) ?? curve[curve.length - 1];
    addTo(byPlace, nameOf(curve[0]), { end, way: wayFrom(curve[0], ahead), weight: streets[end >> 1].weight ?? 1 });
  }
  const partners = new Map<number, number>();
  for (const all of byPlace.values()) {
    const ends = all.slice(0, MOST_ENDS);
    const pairs = ends
      .flatMap((a, i) => ends.slice(0, i).map((b) => ({ a, b, straight: -a.way.x * b.way.x - a.way.z * b.way.z })))
      .filter(({ straight }) => straight > (ends.length === 2 ? STRAIGHT_ON.alone : STRAIGHT_ON.amongOthers))
      .sort((p, q) => q.straight * Math.min(q.a.weight, q.b.weight) - p.straight * Math.min(p.a.weight, p.b.weight));
    for (const { a, b } of pairs)
      if (!partners.has(a.end) && !partners.has(b.end)) partners.set(a.end, b.end).set(b.end, a.end);
  }
  return partners;
}

/** The ends by which each stroke enters its streets in turn. */
function chainsOf(curves: readonly Curve[], partners: Map<number, number>): number[][] {
  const isTaken = curves.map((curve) => curve.length === 0);
  const ends = Array.from({ length: 2 * curves.length }, (_, end) => end);
  // What is left after the loose ends is rings.
  return [...ends.filter((end) => !partners.has(end)), ...ends].flatMap((first) => {
    const chain = [];
    for (let end: number | undefined = first; end !== undefined && !isTaken[end >> 1]; end = partners.get(end ^ 1)) {
      isTaken[end >> 1] = true;
      chain.push(end);
    }
    return chain.length > 0 ? [chain] : [];
  });
}

/** A point of a street, and how many samples along its stroke it is. */
interface Mark {
  readonly place: Position;
  readonly stroke: Stroke;
  readonly along: number;
}

function strokeOf(chain: number[], curves: readonly Curve[], streets: readonly Street[]): Mark[] {
  const pieces = chain.map((end) => fromEnd(curves, end));
  const whole = pieces.length === 1 ? pieces[0] : pieces.flatMap((piece, i) => (i > 0 ? piece.slice(1) : piece));
  const length = lengthOf(whole);
  const count = Math.max(1, Math.ceil(length / SPACING));
  const spacing = length / count || SPACING;
  const [widths, parts]: [number[], Stroke['parts']] = [[], []];
  let [passed, heft] = [0, 0];
  chain.forEach((end, i) => {
    const { width, weight = 1 } = streets[end >> 1];
    const [from, own] = [Math.round(passed / spacing), lengthOf(pieces[i])];
    passed += own;
    heft += own * weight;
    const to = Math.round(passed / spacing);
    parts.push({ street: end >> 1, first: end & 1 ? to : from, last: end & 1 ? from : to });
    while (widths.length <= (i === chain.length - 1 ? count : to)) widths.push(width);
  });
  const places = length > 0 ? resampled(whole, count) : [whole[0], whole[0]];
  const cells = new Float64Array(2 * places.length).map((_, i) => (i & 1 ? places[i >> 1].z : places[i >> 1].x));
  const lined = new Uint8Array(places.length);
  const stroke = { places, lined, spacing, weight: heft / length || 1, widths, parts, meetings: [], cells, legs: [] };
  let along = 0;
  return whole.map((place, i) => {
    along += distance(whole[Math.max(0, i - 1)], place) / spacing;
    return { place, stroke, along };
  });
}

function meet(a: Mark, b: Mark): void {
  const [sample, otherSample] = [Math.round(a.along), Math.round(b.along)];
  if (a.stroke === b.stroke && Math.abs(sample - otherSample) < 3) return;
  const last = b.stroke.meetings.at(-1);
  if (last?.other === a.stroke && last.sample === otherSample && last.otherSample === sample) return;
  a.stroke.meetings.push({ sample, other: b.stroke, otherSample });
  b.stroke.meetings.push({ sample: otherSample, other: a.stroke, otherSample: sample });
}

/** Finds where strokes share a point, and where one ends on another. */
function findMeetings(strokes: readonly Mark[][]): void {
  const firstAt = new Map<number, Mark>();
  const joined = new Set<Mark>();
  for (const mark of strokes.flat()) {
    const first = firstAt.get(nameOf(mark.place));
    if (!first) firstAt.set(nameOf(mark.place), mark);
    else if (first.stroke !== mark.stroke || mark.along - first.along > 1) {
      meet(first, mark);
      joined.add(first).add(mark);
    }
  }
  const bucketOf = (x: number, z: number) => keyOf(Math.floor(x / BUCKET), Math.floor(z / BUCKET));
  const loose = new Map<number, Mark[]>();
  for (const end of strokes.flatMap((marks) => [marks[0], marks[marks.length - 1]])) {
    if (joined.has(end)) continue;
    for (let i = 0; i < 9; i++)
      addTo(loose, bucketOf(end.place.x + ((i % 3) - 1) * BUCKET, end.place.z + (Math.floor(i / 3) - 1) * BUCKET), end);
  }
  for (const marks of strokes) {
    for (let i = 1; i < marks.length; i++) {
      const from = marks[i - 1];
      const to = marks[i];
      const probes = Math.ceil(distance(from.place, to.place) / BUCKET);
      for (let probe = 0; probe < probes; probe++) {
        const { x, z } = between(from.place, to.place, (probe + 0.5) / probes);
        for (const end of loose.get(bucketOf(x, z))?.slice(0, MOST_ENDS) ?? []) {
          const share = shareNearest(from.place, to.place, end.place);
          const [place, along] = [between(from.place, to.place, share), from.along + (to.along - from.along) * share];
          const isItself = end.stroke === from.stroke && Math.abs(along - end.along) < 3;
          if (isItself || joined.has(end) || distance(place, end.place) > TOUCH) continue;
          meet(end, { place, along, stroke: from.stroke });
          joined.add(end);
        }
      }
    }
  }
}

export const isEndOf = ({ places }: Stroke, sample: number): boolean => sample === 0 || sample === places.length - 1;

/**
 * How many cells of street a sample counts for, when it lies so far south (or east) of its line along an axis. An end
 * counts for more, as it is a place that people know, and so does a miss toward the houses beside a street.
 */
export function heftOf(stroke: Stroke, sample: number, axis: number, miss: number): number {
  const { cells, lined, spacing } = stroke;
  const heft = isEndOf(stroke, sample) ? HEFT.end : spacing;
  if (lined[sample] === 0) return heft;
  const from = 2 * Math.max(0, sample - 1) + axis;
  const isToTheLeft = (cells[from + 2] - cells[from]) * miss * (1 - 2 * axis) > 0;
  return lined[sample] & (isToTheLeft ? LEFT : RIGHT) ? HEFT.lined * heft : heft;
}

/** Notes on which sides of each sample something is built. */
export function findLinings(strokes: readonly Stroke[], isBuilt: (x: number, z: number) => boolean): void {
  for (const { places, widths, lined } of strokes) {
    places.forEach(({ x, z }, sample) => {
      const way = wayFrom(places[Math.max(0, sample - 1)], places[Math.max(1, sample)]);
      for (let aside = widths[sample] / 2, last = aside + LINING; aside <= last; aside++) {
        if (isBuilt(x + way.z * aside, z - way.x * aside)) lined[sample] |= LEFT;
        if (isBuilt(x - way.z * aside, z + way.x * aside)) lined[sample] |= RIGHT;
      }
    });
  }
}

/** The strokes of some streets. The heaviest come first, except that each comes after those on which it ends. */
export function strokesOf(streets: readonly Street[], cellSize: number): Stroke[] {
  const curves = streets.map(({ points }) => points.map(({ x, z }) => ({ x: x / cellSize, z: z / cellSize })));
  const marks = chainsOf(curves, pairEnds(curves, streets)).map((chain) => strokeOf(chain, curves, streets));
  findMeetings(marks);
  const open = marks
    .map(([{ stroke }]) => stroke)
    .sort((a, b) => a.weight - b.weight || a.places.length - b.places.length);
  const [seen, ordered] = [new Set<Stroke>(), new Set<Stroke>()];
  for (let stroke = open.pop(); stroke; stroke = open.pop()) {
    if (seen.has(stroke)) {
      ordered.add(stroke);
      continue;
    }
    seen.add(stroke);
    open.push(stroke);
    for (const { sample, other, otherSample } of stroke.meetings) {
      const endsOnIt = isEndOf(stroke, sample) && !isEndOf(other, otherSample);
      if (endsOnIt && other.weight >= stroke.weight && !seen.has(other)) open.push(other);
    }
  }
  return [...ordered];
}
