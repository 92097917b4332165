// The outline of a paved cell: where it has a curb, and how that runs.
import {
  ASPHALT,
  type BuildContext,
  type Color,
  clamp,
  cosTurns,
  MOTTLED,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  ROAD_LEVEL,
  SIDES,
  type Side,
  SLABS,
  STEP_X,
  STEP_Z,
  sinTurns,
  turn,
} from '../../kit/index.ts';
import { bendAt, CURB_WIDTH, isInCorner, type Station, stationsOf } from './bends.ts';
import { isStepped } from './slope.ts';
import { stairsGoOn } from './stairs.ts';
import { isRoad, isWater, leftOf, rightOf, xOf, zOf } from './surroundings.ts';

const CORNER_SEGMENTS = 6;
const DROPPED_LEVEL = ROAD_LEVEL + 0.02;
/** Shares of the half cell: the curb is fully dropped within the first, and at full height beyond the second. */
const DROP_WITHIN = 0.32;
const DROP_UNTIL = 0.5;

/** In metres from one end of an edge: a road's cell is paved so far along it, and the curb has left it wholly as far as `bare`. */
interface Cover {
  readonly length: number;
  readonly bare: number;
}

/** What each side of a pavement is like. `radius` or `bend` shapes the corner at the side's right end. */
export interface Edge {
  road: boolean;
  curb: number;
  dropped: boolean;
  radius: number;
  bend: Station[] | undefined;
  leftCover: Cover | undefined;
  rightCover: Cover | undefined;
}

/** At the left end of an edge (0) or at the right (1). */
function coverOf(ctx: BuildContext, half: number, neighbours: Neighbours, side: Side, end: number): Cover | undefined {
  const bend = bendAt(ctx, half, neighbours, turn(side, 2 + end), STEP_X[side], STEP_Z[side]);
  if (!bend) return undefined;
  const stations = stationsOf(bend, half);
  const { length, crosses } = end ? bend.right : bend.front;
  const clear = end ? stations[stations.length - 2].inner[2] : stations[1].inner[0];
  return { length, bare: crosses ? length : half - clear };
}

/** Stairs have a border against a lawn, and against other stairs whose treads they cannot know. */
function needsBorder(neighbours: Neighbours, half: number, side: Side): boolean {
  const { category, module } = neighbours.toward(side);
  if (category !== 'sidewalk' && !module.passable) return category === 'grass';
  return isStepped(neighbours, half, STEP_X[side], STEP_Z[side]) && !stairsGoOn(neighbours, half, side);
}

export function edgesOf(
  ctx: BuildContext,
  half: number,
  neighbours: Neighbours,
  curbRadius: number,
  stepped: boolean,
): Edge[] {
  const edges = SIDES.map((side): Edge => {
    const beside = neighbours.toward(side);
    const road = isRoad(beside);
    const hasCurb = road || isWater(beside) || (stepped && needsBorder(neighbours, half, side));
    return {
      road,
      curb: hasCurb ? CURB_WIDTH : 0,
      dropped: beside.base === 'crosswalk' && !stepped,
      radius: 0,
      bend: undefined,
      leftCover: road ? coverOf(ctx, half, neighbours, side, 0) : undefined,
      rightCover: road ? coverOf(ctx, half, neighbours, side, 1) : undefined,
    };
  });
  for (const side of SIDES) {
    const edge = edges[side];
    const next = edges[rightOf(side)];
    if (!edge.road || !next.road) continue;
    const bend = bendAt(ctx, half, neighbours, side);
    const room = half * (edge.dropped || next.dropped ? 0.98 - DROP_UNTIL : 0.9);
    if (bend) edge.bend = stationsOf(bend, half);
    else if (curbRadius > CURB_WIDTH) edge.radius = Math.min(curbRadius, room);
  }
  return edges;
}

export const isShaped = ({ dropped, radius, bend, leftCover, rightCover }: Edge): boolean =>
  dropped || radius > 0 || (bend ?? leftCover ?? rightCover) !== undefined;

/** A place in the frame of a side's left neighbour, as the side's own frame has it. */
const fromLeft = ([x, y, z]: Point): Point => [-z, y, x];

/** Straight across the curb, or to another x on its inner edge. */
const across = (half: number, x: number, width: number, innerX = x, y = PAVEMENT_LEVEL): Station => ({
  outer: [x, y, half],
  inner: [innerX, y, half - width],
});

/** Where a curb drops for a crosswalk, and where it gives way to a road's paved corner, from left to right. */
function changesAlong({ curb, dropped, leftCover, rightCover }: Edge, half: number): Station[] {
  const stations: Station[] = [];
  if (dropped) {
    const [within, until] = [half * DROP_WITHIN, half * DROP_UNTIL];
    stations.push(
      across(half, -until, curb),
      across(half, -within, curb, -within, DROPPED_LEVEL),
      across(half, within, curb, within, DROPPED_LEVEL),
      across(half, until, curb),
    );
  }
  [leftCover, rightCover].forEach((cover, end) => {
    if (!cover || cover.bare === cover.length) return;
    const at = (length: number) => (end ? half - length : length - half);
    stations.push(across(half, at(cover.bare), 0));
    if (cover.length < 2 * half) stations.push(across(half, at(cover.length), curb));
  });
  return stations.sort((a, b) => a.outer[0] - b.outer[0]);
}

/** The sine and the cosine at the end of each segment of a rounded corner. */
const QUARTER = Array.from({ length: CORNER_SEGMENTS }, (_, i) => ({
  sin: sinTurns((i + 1) / CORNER_SEGMENTS / 4),
  cos: cosTurns((i + 1) / CORNER_SEGMENTS / 4),
}));

/** One side's part of the outline, from left to right, and then the stations of the corner that ends it. */
export function outlineOf(
  edges: readonly Edge[],
  side: Side,
  half: number,
): { straight: Station[]; corner: Station[] } {
  const edge = edges[side];
  const left = edges[leftOf(side)];
  const right = edges[rightOf(side)];
  const { curb, dropped, radius, bend, leftCover, rightCover } = edge;
  const handed = left.bend?.at(-1);
  const first = handed
    ? { outer: fromLeft(handed.outer), inner: fromLeft(handed.inner) }
    : across(half, left.radius - half, leftCover ? 0 : curb, (left.radius || (left.rightCover ? 0 : left.curb)) - half);
  const last =
    bend?.[0] ??
    across(half, half - radius, rightCover ? 0 : curb, half - (radius || (right.leftCover ? 0 : right.curb)));
  const straight = dropped || leftCover || rightCover ? [first, ...changesAlong(edge, half), last] : [first, last];
  if (radius === 0) return { straight, corner: bend ?? [last] };

  const corner = [last];
  for (const { sin, cos } of QUARTER) {
    const at = (r: number): Point => [half - radius + r * sin, PAVEMENT_LEVEL, half - radius + r * cos];
    corner.push({ outer: at(radius), inner: at(radius - CURB_WIDTH) });
  }
  return { straight, corner };
}

/** Whether the road's cell is paved at a place along an edge. */
export const isCovered = ({ leftCover, rightCover }: Edge, half: number, x: number): boolean =>
  x < (leftCover?.length ?? 0) - half || x > half - (rightCover?.length ?? 0);

export function heightWithin(edges: readonly Edge[], half: number, east: number, south: number): number {
  let height = PAVEMENT_LEVEL;
  for (const side of SIDES) {
    const { radius, dropped, bend } = edges[side];
    const x = xOf(side, east, south);
    const z = zOf(side, east, south);
    const pastX = x - (half - radius);
    const pastZ = z - (half - radius);
    if (radius > 0 && pastX > 0 && pastZ > 0 && pastX * pastX + pastZ * pastZ > radius * radius) return ROAD_LEVEL;
    if (bend && isInCorner(bend, x, z)) return ROAD_LEVEL;
    if (!dropped || z <= 0) continue;
    const outward = Math.min(1, z / (half - CURB_WIDTH));
    const drop = clamp((DROP_UNTIL - Math.abs(x) / outward / half) / (DROP_UNTIL - DROP_WITHIN), 0, 1);
    height = Math.min(height, mix(PAVEMENT_LEVEL, DROPPED_LEVEL, drop * outward));
  }
  return height;
}

const areaOf = (a: Point, b: Point, c: Point) => ((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2])) / 2;
const hasArea = (a: Point, b: Point, c: Point) => areaOf(a, b, c) > 1e-4;

/** A triangle that faces up, unless it has no area. */
export function wedge(ctx: BuildContext, a: Point, b: Point, c: Point): void {
  if (hasArea(a, b, c)) ctx.triangle(a, b, c);
}

/** The curbstone from one station to the next, with the road on the side of the viewer, and its face if that shows. */
export function curbstone(ctx: BuildContext, left: Station, right: Station, color: Color, hasFace: boolean): void {
  const { outer: a, inner: d } = left;
  const { outer: b, inner: c } = right;
  ctx.use(PAVING, color);
  if (hasArea(a, b, c) && hasArea(a, c, d)) ctx.quad(a, b, c, d);
  else {
    wedge(ctx, a, b, c);
    wedge(ctx, a, c, d);
  }
  if (hasFace && Math.abs(a[0] - b[0]) + Math.abs(a[2] - b[2]) > 1e-6)
    ctx.shade(0.5, 0.9).quad([a[0], ROAD_LEVEL, a[2]], [b[0], ROAD_LEVEL, b[2]], b, a);
}

/** The road between a curb and the corner of its cell. */
export function cornerOfRoad(ctx: BuildContext, half: number, stations: readonly Station[], asphalt: Color): void {
  const points = stations.map(({ outer }): Point => [outer[0], ROAD_LEVEL, outer[2]]);
  ctx.use(ASPHALT, asphalt, MOTTLED);
  for (let i = 1; i < points.length; i++) wedge(ctx, points[i], points[i - 1], [half, ROAD_LEVEL, half]);
}

/** Paves the corners of a road's cell that lie outside a bend. Returns the height of the ground then, if there are any. */
export function outerCurbs(
  ctx: BuildContext,
  half: number,
  neighbours: Neighbours,
): ((east: number, south: number) => number) | undefined {
  const corners: [Side, Station[]][] = [];
  for (const side of SIDES) {
    if (isRoad(neighbours.toward(side))) continue;
    const bend = bendAt(ctx, half, neighbours, side);
    if (!bend) continue;
    const stations = stationsOf(bend, half);
    const { paving, curbColor } = neighbours.toward(side).params as Record<string, Color>;
    corners.push([side, stations]);
    ctx.face(side);
    for (let i = 1; i < stations.length; i++) {
      wedge(ctx.use(PAVING, paving, SLABS), stations[i].inner, stations[i - 1].inner, [half, PAVEMENT_LEVEL, half]);
      curbstone(ctx, stations[i], stations[i - 1], curbColor, true);
    }
  }
  if (corners.length === 0) return undefined;
  return (east, south) =>
    corners.some(([side, stations]) => isInCorner(stations, xOf(side, east, south), zOf(side, east, south)))
      ? PAVEMENT_LEVEL
      : ROAD_LEVEL;
}
