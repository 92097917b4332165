// Paint that flows: round a turn, across a sideways shift, and down a street three cells wide.
import {
  ASPHALT,
  type BuildContext,
  type Color,
  cosTurns,
  EAST,
  mix,
  type Neighbours,
  type Point,
  ROAD_LEVEL,
  SIDES,
  SIGHT,
  type Side,
  SOUTH,
  sinTurns,
  turn,
} from '../../kit/index.ts';
import { cellsEast, cellsSouth, isRoad } from './surroundings.ts';

export type Context = BuildContext<{ lineColor: Color; avenueLineColor: Color; lineWidth: number }>;

/** Paint lies higher in the distance, where depth is coarser. */
export const paintLevel = (ctx: BuildContext): number => ROAD_LEVEL + (ctx.detail === 'near' ? 0.012 : 0.05);

/** In cells: the widest street that has lanes. */
const WIDEST = 3;

/** Whether a road runs so many cells ahead and to the right, in the frame of `ctx.face(side)`. */
export function isRoadToward(neighbours: Neighbours, side: Side, ahead = 1, right = 0): boolean {
  const east = cellsEast(side, ahead, right);
  const south = cellsSouth(side, ahead, right);
  return isRoad(neighbours.at(east, south)) && !neighbours.isCliff(east, south);
}

/** Where a street crosses from one row of cells into the next: its first and last column, counted from this cell's. */
interface Gate {
  readonly first: number;
  readonly last: number;
}

const widthOf = ({ first, last }: Gate) => last - first + 1;
const middleOf = ({ first, last }: Gate) => (first + last) / 2;

/** Columns side by side that pass a test, about one of them. An end that is out of sight is infinitely far. */
function runAbout(column: number, test: (column: number) => boolean): Gate | undefined {
  if (!test(column)) return undefined;
  let first = column;
  let last = column;
  while (first > -SIGHT && test(first - 1)) first--;
  while (last < SIGHT && test(last + 1)) last++;
  return { first: first > -SIGHT ? first : -Infinity, last: last < SIGHT ? last : Infinity };
}

/** The gate by which a street leaves a row, ahead (1) or behind (-1), if it came in by a known one and no other street joins. */
function gateBeyond(neighbours: Neighbours, side: Side, row: number, way: number, known: Gate): Gate | undefined {
  const isHere = (column: number) => Math.abs(column) <= SIGHT && isRoadToward(neighbours, side, row, column);
  const isOpen = (column: number) => isHere(column) && isRoadToward(neighbours, side, row + way, column);
  const whole = runAbout(Math.max(known.first, -SIGHT), isHere);
  const start = [Math.round(middleOf(known)), known.first, known.last, known.first - 1, known.last + 1].find(isOpen);
  const seen = start === undefined ? undefined : runAbout(start, isOpen);
  if (!whole || !seen) return undefined;
  // A street is taken to keep its width where its far side is out of sight.
  const first = Number.isFinite(seen.first) ? seen.first : seen.last - widthOf(known) + 1;
  const last = Number.isFinite(seen.last) ? seen.last : first + widthOf(known) - 1;
  if (!(first <= Math.max(seen.first, -SIGHT) && last >= Math.min(seen.last, SIGHT))) return undefined;
  const fillsRow =
    Math.max(whole.first, -SIGHT) >= Math.min(first, known.first) &&
    Math.min(whole.last, SIGHT) <= Math.max(last, known.last);
  const flows = Math.abs(first - known.first) <= 1 && Math.abs(last - known.last) <= 1 && last - first < WIDEST;
  return fillsRow && flows ? { first, last } : undefined;
}

const mirrored = ({ first, last }: Gate): Gate => ({ first: -last, last: -first });

/** A street that runs through this cell's row, toward `side`: its gates from the one before the row's own to the one after. */
interface Course {
  readonly side: Side;
  readonly gates: readonly [Gate | undefined, Gate, Gate, Gate | undefined];
  /** The least of their widths. */
  readonly width: number;
}

function courseAlong(neighbours: Neighbours, axis: Side): Course | undefined {
  for (const side of [axis, turn(axis, 2)]) {
    const isOpen = (column: number) =>
      isRoadToward(neighbours, side, 0, column) && isRoadToward(neighbours, side, -1, column);
    const behind = runAbout(0, isOpen);
    const ahead = behind && widthOf(behind) <= WIDEST ? gateBeyond(neighbours, side, 0, 1, behind) : undefined;
    if (!behind || !ahead) continue;
    const gates = [
      gateBeyond(neighbours, side, -1, -1, behind),
      behind,
      ahead,
      gateBeyond(neighbours, side, 1, 1, ahead),
    ] as const;
    return { side, gates, width: Math.min(...gates.map((gate) => (gate ? widthOf(gate) : WIDEST))) };
  }
  return undefined;
}

const reversed = ({ side, gates: [a, b, c, d], width }: Course): Course => ({
  side: turn(side, 2),
  gates: [d && mirrored(d), mirrored(c), mirrored(b), a && mirrored(a)],
  width,
});

/** In cells from the middle of a street to the dashes between the lanes of one way. */
const dashOffset = (width: number) => Math.min(width / 4, 0.66);

/** A line whose x is a function of the share of the half cell along z. Its ends are cut along x, so that the next meets it exactly. */
function line(
  ctx: Context,
  half: number,
  xAt: (share: number) => number,
  [from, to]: number[],
  segments: number,
): void {
  const y = paintLevel(ctx);
  const edges = Array.from({ length: segments + 1 }, (_, i): Point[] => {
    const share = mix(from, to, i / segments);
    const slope = (xAt(share + 0.001) - xAt(share - 0.001)) / (0.002 * half);
    const edge = (ctx.params.lineWidth / 2) * Math.sqrt(1 + slope * slope);
    return [-edge, edge].map((aside) => [xAt(share) + aside, y, share * half]);
  });
  for (let i = 0; i < segments; i++) ctx.quad(edges[i + 1][0], edges[i + 1][1], edges[i][1], edges[i][0]);
}

/** Shares of a half cell. */
const DASH = [0.25, 0.75];
const HALF_A_LANE_DASH = [0, 0.4];

/** From halfway between a and b to b, as a spline that goes on toward c, or else as one that ends square at b. */
function eased(a: number, b: number, c: number | undefined, share: number): number {
  const straight = mix((a + b) / 2, b, share);
  if (c !== undefined) return straight + ((a - 2 * b + c) / 8) * share * share;
  return share > 1 ? b : straight + ((b - a) / 2) * share * share * (1 - share);
}

/** From the middle of the row to the gate ahead, where it meets the next row's half. */
function halfRow(ctx: Context, half: number, neighbours: Neighbours, { side, gates, width }: Course): void {
  const [, behind, ahead, beyond] = gates;
  const [from, via] = [behind, ahead].map(middleOf);
  // The cells of a wide street cannot all see how it widens, so there its lines pass straight through the gate.
  const widens = widthOf(ahead) > 1 && Math.max(widthOf(behind), widthOf(beyond ?? ahead)) > widthOf(ahead);
  const next = widens ? undefined : beyond;
  const segments = from === via && via === middleOf(next ?? ahead) ? 1 : next ? 2 : 4;
  // A street three cells wide runs on a little way into a turn, to meet the paint that the turn's middle cell draws.
  const runsOn = width === WIDEST && !gates[3] && isRoadToward(neighbours, side, 2) && !isCrossing(neighbours, side);
  ctx.face(side);
  for (const hand of width === 1 ? [1] : [-1, 1]) {
    // Each side's lines are drawn by the cell in which the middle of the street leans that way.
    if (Math.round((from + via) / 2 + (via - from) * 0.02 + hand * 0.001) !== 0) continue;
    const at = (offset: (gate: Gate) => number) => (share: number) => {
      const xOf = (gate: Gate) => (middleOf(gate) + hand * offset(gate)) * 2 * half;
      return eased(xOf(behind), xOf(ahead), next && xOf(next), share);
    };
    const middle = (metres: number) => at(() => metres / (2 * half));
    ctx.use(ASPHALT, ctx.params.lineColor);
    if (width === 1) line(ctx, half, middle(0), DASH, segments);
    else {
      const lane = at((gate) => dashOffset(widthOf(gate)));
      line(ctx, half, lane, HALF_A_LANE_DASH, segments);
      ctx.use(ASPHALT, ctx.params.avenueLineColor);
      line(ctx, half, middle(ctx.params.lineWidth), [0, runsOn ? 1.5 : 1], segments);
    }
  }
}

const isCrossing = (neighbours: Neighbours, side: Side) => neighbours.toward(side).base === 'crosswalk';

const isSame = (a: Gate, b: Gate) => a.first === b.first && a.last === b.last;

const isPlain = ({ gates: [before, behind, ahead, beyond], width }: Course) =>
  width < WIDEST &&
  widthOf(behind) === width &&
  isSame(ahead, behind) &&
  [before, beyond].every((gate) => !gate || isSame(gate, behind) || (width > 1 && widthOf(gate) > width));

/** A quarter circle about a corner so many metres ahead and to the right, from the front to the right. */
function arc(ctx: Context, centre: number, radius: number, segments: number, isPainted = (_segment: number) => true) {
  const y = paintLevel(ctx);
  const edge = ctx.params.lineWidth / 2;
  const at = (segment: number, r: number): Point => [
    centre - r * cosTurns(segment / segments / 4),
    y,
    centre - r * sinTurns(segment / segments / 4),
  ];
  for (let i = 0; i < segments; i++)
    if (isPainted(i))
      ctx.quad(at(i, radius + edge), at(i, radius - edge), at(i + 1, radius - edge), at(i + 1, radius + edge));
}

const twoDashes = (segment: number) => segment % 4 === 1 || segment % 4 === 2;

/**
 * Whether a street of some width comes from ahead and leaves to the right, in a square of cells that this one paints:
 * the innermost, or the middle one of nine.
 */
function turnsHere(neighbours: Neighbours, side: Side, width: number): boolean {
  const inner = width === WIDEST ? 2 : 1;
  const outer = inner - width - 1;
  for (let ahead = outer; ahead <= inner; ahead++) {
    for (let right = outer; right <= inner; right++) {
      const isWall = (ahead === outer) !== (right === outer) && Math.max(ahead, right) < inner;
      if (Math.min(ahead, right) === outer && !isWall) continue;
      if (isRoadToward(neighbours, side, ahead, right) === (isWall || Math.min(ahead, right) === inner)) return false;
    }
  }
  return true;
}

function turning(ctx: Context, half: number, width: number): void {
  if (width === 1) {
    arc(ctx, half, half, 8, twoDashes);
    return;
  }
  const radius = (width === WIDEST ? 2.5 : 2) * half;
  const centre = width === WIDEST ? radius : half;
  const lane = dashOffset(width) * 2 * half;
  arc(ctx, centre, radius - lane, 4, twoDashes);
  arc(ctx, centre, radius + lane, 4 * width, twoDashes);
  ctx.use(ASPHALT, ctx.params.avenueLineColor);
  for (const offset of [-1, 1]) arc(ctx, centre, radius + offset * ctx.params.lineWidth, 8);
}

/** Paints a cell where its street turns, shifts or is three cells wide, and says whether that is so. */
export function flowingLanes(ctx: Context, half: number, neighbours: Neighbours): boolean {
  const [down, across] = ([SOUTH, EAST] as const).map((axis) => courseAlong(neighbours, axis));
  const course = down && across ? (across.width < down.width ? across : down) : (down ?? across);
  if (course && isPlain(course)) return false;
  const turnsAt = (width: number) => SIDES.find((side) => turnsHere(neighbours, side, width));
  const diagonal = down && across ? turnsAt(1) : undefined;
  if (diagonal !== undefined) {
    // A street one cell wide that turns left and right in turn runs straight, at a slant.
    ctx.face(diagonal);
    line(ctx, half, (share) => (1 - share) * half, DASH, 1);
  } else if (course) for (const way of [course, reversed(course)]) halfRow(ctx, half, neighbours, way);
  if (course) return true;
  for (let width = 1; width <= WIDEST; width++) {
    const side = turnsAt(width);
    if (side === undefined) continue;
    turning(ctx.face(side), half, width);
    return true;
  }
  return false;
}
