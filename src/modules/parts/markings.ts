import {
  ASPHALT,
  type BuildContext,
  type Color,
  cosTurns,
  type Neighbours,
  type Point,
  ROAD_LEVEL,
  SIDES,
  type Side,
  sinTurns,
  turn,
} from '../../kit/index.ts';
import { isRoad, leftOf, rightOf } from './surroundings.ts';

type Context = BuildContext<{ lineColor: Color; avenueLineColor: Color; lineWidth: number }>;

/** Paint lies higher in the distance, where depth is coarser. */
export const paintLevel = (ctx: BuildContext): number => ROAD_LEVEL + (ctx.detail === 'near' ? 0.012 : 0.05);

/** How many road cells follow toward a side, as far as a cell can see. */
function run(neighbours: Neighbours, side: Side): number {
  if (!isRoad(neighbours.toward(side))) return 0;
  return isRoad(neighbours.toward(side, 2)) ? 2 : 1;
}

/** A side toward which the road runs: the way that it is longer, and the cell's rotation where it is not. */
export function roadAxis(neighbours: Neighbours): Side {
  const { rotation } = neighbours.own;
  const span = (side: Side) => run(neighbours, side) + run(neighbours, turn(side, 2));
  return span(turn(rotation, 1)) > span(rotation) ? turn(rotation, 1) : rotation;
}

/** A quarter circle about the corner at (+half, +half), from the front edge to the right edge. */
function arc(ctx: Context, half: number, radius: number, dashed: boolean): void {
  const segments = 8;
  const y = paintLevel(ctx);
  const edge = ctx.params.lineWidth / 2;
  const at = (segment: number, r: number): Point => [
    half - r * cosTurns(segment / segments / 4),
    y,
    half - r * sinTurns(segment / segments / 4),
  ];
  for (let i = 0; i < segments; i++) {
    if (dashed && (i % 4 === 0 || i % 4 === 3)) continue;
    ctx.quad(at(i, radius + edge), at(i, radius - edge), at(i + 1, radius - edge), at(i + 1, radius + edge));
  }
}

/** Traffic keeps right, and stops before a crosswalk or a junction. */
function mustStop(neighbours: Neighbours, side: Side): boolean {
  if (neighbours.toward(side).id === 'crosswalk') return true;
  const ways = [neighbours.toward(side, 2), neighbours.toward(side, 1, 1), neighbours.toward(side, 1, -1)];
  return ways.filter(isRoad).length >= 2;
}

/** Each half of a street has one dash, or ends in a bar. */
function street(ctx: Context, half: number, neighbours: Neighbours, axis: Side): void {
  const y = paintLevel(ctx);
  const edge = ctx.params.lineWidth / 2;
  const alone = run(neighbours, axis) + run(neighbours, turn(axis, 2)) === 0;
  for (const side of [axis, turn(axis, 2)]) {
    ctx.face(side);
    if (!alone && !isRoad(neighbours.toward(side))) {
      ctx.floor(-half * 0.7, half * 0.7, half * 0.6, half * 0.6 + 0.3, y);
    } else if (mustStop(neighbours, side)) {
      ctx.floor(-edge, edge, half / 4, half - 0.1, y).floor(-half + 0.3, -edge, half - 0.45, half - 0.1, y);
    } else ctx.floor(-edge, edge, half / 4, (half * 3) / 4, y);
  }
}

/** One of an avenue's two cells: half of the double line toward its twin, and a dash between its own lanes. */
function avenueLane(ctx: Context, half: number, twin: Side): void {
  const { lineWidth, avenueLineColor } = ctx.params;
  const y = paintLevel(ctx);
  ctx.face(twin).floor(-half * 0.4, half * 0.4, -lineWidth / 2, lineWidth / 2, y);
  ctx.use(ASPHALT, avenueLineColor).floor(-half, half, half - lineWidth * 1.5, half - lineWidth / 2, y);
}

function twinSide(neighbours: Neighbours, axis: Side): Side | undefined {
  return [leftOf(axis), rightOf(axis)].find(
    (side) =>
      run(neighbours, side) === 1 &&
      run(neighbours, turn(side, 2)) === 0 &&
      [-1, 1].some((along) => isRoad(neighbours.toward(side, 0, along)) && isRoad(neighbours.toward(side, 1, along))),
  );
}

/** Lines follow straights, bends, dead ends and avenues, and leave junctions open. */
export function markings(ctx: Context, half: number, neighbours: Neighbours): void {
  const axis = roadAxis(neighbours);
  ctx.use(ASPHALT, ctx.params.lineColor);
  if (run(neighbours, leftOf(axis)) + run(neighbours, rightOf(axis)) === 0) {
    street(ctx, half, neighbours, axis);
    return;
  }
  const twin = twinSide(neighbours, axis);
  if (twin !== undefined) {
    avenueLane(ctx, half, twin);
    return;
  }
  for (const side of SIDES) {
    const turnsRight =
      run(neighbours, side) > 0 && run(neighbours, rightOf(side)) > 0 && !isRoad(neighbours.toward(side, 1, 1));
    const behind = run(neighbours, turn(side, 2));
    if (!turnsRight || behind !== run(neighbours, leftOf(side))) continue;
    ctx.face(side);
    if (behind === 0) arc(ctx, half, half, true);
    if (behind === 1 && isRoad(neighbours.toward(side, -1, -1))) {
      // The inner cell of an avenue's bend carries the double line round.
      ctx.use(ASPHALT, ctx.params.avenueLineColor);
      for (const offset of [-1, 1]) arc(ctx, half, 2 * half + offset * ctx.params.lineWidth, false);
      return;
    }
  }
}
