// A map's roads and tram lines as the streets to which the land is fitted. Lengths are in metres.
import { keyOf } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { addTo } from '../../city/lists.ts';
import { between, distance, lengthOf, shareNearest, wayFrom } from '../../shaping/curves.ts';
import { clipped, type Extent, type Feature, type Point } from './features.ts';
import type { Tags } from './parse.ts';
import { amount, isSet, metres, nameOf, words } from './tags.ts';

/** A part of a feature that is near the frame. Its points are copies, which may be moved; ways that meet share one. */
export interface Way {
  readonly feature: Feature;
  points: Position[];
  /** From curb to curb. */
  breadth: number;
}

const MAJOR_ROADS = words('motorway trunk primary secondary');
const LANE_WIDTH = 3;
/** Three of the smallest cells, which is the most that has its lanes painted. */
const WIDEST_ROAD = 15;
/** The most between the middles of two carriageways, of two that have no name, and of two tracks. */
const WIDEST_PAIR = { named: 30, nameless: 16, tram: 9 };
/** Two lines run side by side where the cosine between them is above this. */
const PARALLEL = 0.8;
/** Carriageways are compared at points no further apart than this. */
const STRIDE = 10;
/** A way shorter than this is a turning lane or passes an island, and keeps the breadth of the rest of its street. */
const SHORT_WAY = 80;
/** A crowd of lines at one place is no real map, and comparing them all would take minutes. */
const MOST_IN_A_BUCKET = 200;

/** 1 where traffic goes only the way that the line is drawn, -1 where only against it, and else 0. */
function flowOf({ oneway, highway, junction }: Tags): number {
  if (oneway === '-1' || oneway === 'reverse') return -1;
  if (oneway === 'reversible' || oneway === 'alternating') return 0;
  return Number(oneway === undefined ? highway === 'motorway' || junction === 'roundabout' : isSet(oneway));
}

function breadthOf({ kind, tags }: Feature): number {
  if (kind === 'tram') return LANE_WIDTH;
  const lanes = Math.max(1, amount(tags.lanes) ?? (flowOf(tags) ? 1 : 2));
  // A major road has room beside its lanes, for parking, buses or bicycles.
  const spare = MAJOR_ROADS.has(tags.highway) && lanes < 3 ? 1 : 0;
  return Math.min(WIDEST_ROAD, metres(tags.width) ?? (lanes + spare) * LANE_WIDTH);
}

/** The parts of some features that lie in an extent. */
export function waysOf(features: readonly Feature[], extent: Extent): Way[] {
  const copies = new Map<Point, Position>();
  const copyOf = (point: Point) => {
    const copy = copies.get(point) ?? { x: point.x, z: point.z };
    copies.set(point, copy);
    return copy;
  };
  const ways: Way[] = [];
  for (const feature of features) {
    for (const line of feature.lines) {
      for (let i = 1, goesOn = false; i < line.length; i++) {
        const part = clipped(extent, line[i - 1], line[i]);
        if (part && !goesOn) ways.push({ feature, points: [copyOf(part[0])], breadth: breadthOf(feature) });
        if (part) ways[ways.length - 1].points.push(copyOf(part[1]));
        goesOn = part?.[1] === line[i];
      }
    }
  }
  return ways;
}

/** The same line, with no piece longer than a stride. */
const finer = (points: Position[]): Position[] =>
  points.flatMap((to, i) => {
    const pieces = i > 0 ? Math.ceil(distance(points[i - 1], to) / STRIDE) : 0;
    return [...Array.from({ length: pieces - 1 }, (_, k) => between(points[i - 1], to, (k + 1) / pieces)), to];
  });

/** Ways of one street, which alone may pair up. */
function streetOf({ kind, tags }: Feature): { name: string; widest: number } {
  if (kind === 'tram') return { name: kind, widest: WIDEST_PAIR.tram };
  const name = nameOf(tags) || tags.ref;
  return name
    ? { name: `=${name}`, widest: WIDEST_PAIR.named }
    : { name: `${tags.highway}`, widest: WIDEST_PAIR.nameless };
}

/**
 * Moves the two carriageways of a street, and the two tracks of a tram line, onto the line between them, and takes the
 * side streets' ends along. Returns the roads that are now one half of an avenue.
 */
export function mergePairs(ways: readonly Way[]): Way[] {
  const size = WIDEST_PAIR.named + STRIDE;
  const bucketOf = ({ x, z }: Position) => keyOf(Math.floor(x / size), Math.floor(z / size));
  const halves = ways.filter(({ feature }) => feature.kind === 'tram' || flowOf(feature.tags) !== 0);
  const pieces = halves.map((way) => {
    way.points = finer(way.points);
    const [street, flow] = [streetOf(way.feature), flowOf(way.feature.tags) || 1];
    return way.points.slice(1).map((to, i) => {
      const from = way.points[i];
      return { way, street, from, to, heading: flow > 0 ? wayFrom(from, to) : wayFrom(to, from) };
    });
  });
  type Piece = (typeof pieces)[number][number];
  const buckets = new Map<number, Piece[]>();
  for (const piece of pieces.flat())
    if ((buckets.get(bucketOf(piece.from))?.length ?? 0) < MOST_IN_A_BUCKET)
      addTo(buckets, bucketOf(piece.from), piece);

  const across = (point: Position, { way, street, heading }: Piece) => {
    let best: { place: Position; gap: number } | undefined;
    for (let i = 0; i < 9; i++) {
      for (const other of buckets.get(bucketOf(point) + keyOf((i % 3) - 1, Math.floor(i / 3) - 1) - keyOf(0, 0)) ??
        []) {
        const cosine = heading.x * other.heading.x + heading.z * other.heading.z;
        const isPartner = way.feature.kind === 'tram' ? Math.abs(cosine) > PARALLEL : cosine < -PARALLEL;
        if (!isPartner || other.street.name !== street.name) continue;
        const place = between(other.from, other.to, shareNearest(other.from, other.to, point));
        const gap = distance(point, place);
        const ahead = (place.x - point.x) * heading.x + (place.z - point.z) * heading.z;
        // A line does not pair with itself, nor with the way that goes on from it.
        const isBeside = Math.abs(ahead) < gap / 2 || (gap === 0 && cosine < 0);
        if (isBeside && gap < (best?.gap ?? street.widest)) best = { place, gap };
      }
    }
    return best;
  };
  const moves = new Map<Position, Position>();
  const merged = halves.filter((way, index) => {
    const own = pieces[index];
    const partners = way.points.map((point, i) => across(point, own[Math.min(i, own.length - 1)]));
    const gaps = partners.filter((partner) => partner !== undefined);
    if (2 * gaps.length <= way.points.length) return false;
    way.points.forEach((point, i) => {
      // A point just past the end of the other line moves as its neighbour does, and makes no hook.
      const lead = [i, i - 1, i + 1].find((k) => partners[k]);
      if (lead === undefined || (lead !== i && moves.has(point))) return;
      const [from, to] = [way.points[lead], partners[lead]?.place ?? point];
      moves.set(point, { x: point.x + (to.x - from.x) / 2, z: point.z + (to.z - from.z) / 2 });
    });
    if (way.feature.kind === 'tram') return false;
    const gap = gaps.reduce((sum, each) => sum + each.gap, 0) / gaps.length;
    way.breadth = Math.min(WIDEST_ROAD, Math.max(gap, 2 * way.breadth));
    return true;
  });
  for (const [point, place] of moves) Object.assign(point, place);
  return merged;
}

/** In cells. A street keeps its usual width along its short ways, where its curbs would otherwise step in and out. */
export function widthsOf(ways: readonly Way[], cellSize: number): number[] {
  const own = ways.map(({ feature, points, breadth }) => ({
    name: feature.kind === 'road' ? nameOf(feature.tags) : '',
    length: lengthOf(points),
    width: Math.max(1, Math.round(breadth / cellSize)),
  }));
  const lengths = new Map<string, number[]>();
  for (const { name, length, width } of own) {
    const byWidth = lengths.get(name) ?? new Array(WIDEST_ROAD).fill(0);
    byWidth[width] += length;
    lengths.set(name, byWidth);
  }
  return own.map(({ name, length, width }) => {
    const byWidth = lengths.get(name) as number[];
    return name && length < SHORT_WAY ? byWidth.indexOf(Math.max(...byWidth)) || width : width;
  });
}
