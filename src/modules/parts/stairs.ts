// Treads follow the land's contours, at heights that the whole city shares. So flights meet whatever way the cells slope.
import {
  AROUND,
  atanTurns,
  BACK,
  type Behaviour,
  type BuildContext,
  blend,
  type Color,
  clamp,
  EAST,
  FRONT,
  METAL,
  type Neighbour,
  type Neighbours,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  SIDES,
  type Side,
  SOUTH,
  STEP_X,
  STEP_Z,
  TOP,
  wrap,
} from '../../kit/index.ts';
import { CURB_WIDTH } from './bends.ts';
import { IRON } from './ironwork.ts';
import { isCliffToward, isStepped, lengthOf, risesOf } from './slope.ts';
import { beatAlong, isBuilding, isWater, leftOf, rightOf } from './surroundings.ts';
import { above, below, facesOf, fill, holds, type Piece, planesOf, type Stake, sideOf } from './terraces.ts';

// In metres.
const RISER = 0.16;
const RISERS_A_FLIGHT = 8;
/** How much of the land's rise a landing takes up, and so how much each other tread does. */
const LANDING = 0.38;
const TREAD = (RISER * RISERS_A_FLIGHT - LANDING) / (RISERS_A_FLIGHT - 1);
/** The pale stone at the front of a tread, which shows the steps to someone who looks down them. */
const NOSING = 0.3;
/** How far down the ends of treads and the sides of curbs reach, to meet whatever is beside them. */
export const SKIRT = 0.45;
/** How far from the edges of its tread the middle of a note stays. */
const NOTE_MARGIN = 0.17;

/** The height of the land at which a tread begins. The first of each flight is its landing. */
function frontOf(tread: number): number {
  const step = wrap(tread, RISERS_A_FLIGHT);
  return (tread - step) * RISER + (step === 0 ? -LANDING / 2 : LANDING / 2 + (step - 1) * TREAD) + 0.003;
}

/** The modules that are known to be stairs wherever they are steep. */
const isPaved = ({ base }: Neighbour) => base === 'sidewalk' || base === 'plaza' || base === 'passage';

/** Whether the same treads go on in the cell toward a side. */
export function stairsGoOn(neighbours: Neighbours, half: number, side: Side): boolean {
  const [own, beside] = [neighbours.at(0, 0), neighbours.toward(side)];
  const isAlike = own.id === beside.id || (isPaved(own) && isPaved(beside));
  return isAlike && isStepped(neighbours, half, STEP_X[side], STEP_Z[side]);
}

interface Tread {
  readonly index: number;
  readonly y: number;
  readonly piece: Piece;
  /** Which side of the crease it is on. */
  readonly plane: number;
}

/** The line along the middle of a tread, and how deep the tread is. */
function middleOf(tread: Tread, grade: number) {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const { land } of tread.piece) {
    low = Math.min(low, land);
    high = Math.max(high, land);
  }
  const upper = above(tread.piece, (low + high) / 2);
  const at = Math.max(
    0,
    upper.findIndex(({ edge }) => edge === 'front'),
  );
  const from = upper[at] ?? tread.piece[0];
  const to = upper[(at + 1) % upper.length] ?? tread.piece[1];
  const east = to.x - from.x;
  const south = to.z - from.z;
  const length = lengthOf(east, south);
  const depth = (high - low) / grade;
  return { tread, from, east, south, length, depth, room: Math.min(length, 2) * depth };
}

function noteSpot(ctx: BuildContext, name: string, middle: ReturnType<typeof middleOf>): void {
  const { tread, from, east, south, length, depth } = middle;
  const isOn = (x: number, z: number) =>
    holds(
      tread.piece,
      from.x + east / 2 + (east * x - south * z) / length,
      from.z + south / 2 + (south * x + east * z) / length,
    );
  const fits = (x: number, z: number) => isOn(x, z) && isOn(-x, z) && isOn(x, -z) && isOn(-x, -z);
  let x = Math.max(0.01, length / 2 - 0.4);
  let z = clamp(depth / 2 - NOTE_MARGIN, 0.01, 0.2);
  // A tread may narrow toward its ends.
  for (; x > 0.02 && !fits(x + NOTE_MARGIN, z + NOTE_MARGIN * 0.8); x *= 0.6) z *= 0.4;
  ctx.face(SOUTH, from.x + east / 2, tread.y, from.z + south / 2).spin(atanTurns(south, east));
  ctx.spot(name, { x0: -x, x1: x, z0: -z, z1: z, y: 0 });
}

/** Notes lie along the middle of each tread that is deep enough. The roomiest is the cell's `ground`. */
function noteSpots(ctx: BuildContext, treads: readonly Tread[], grade: number): void {
  const middles = treads.map((tread) => middleOf(tread, grade));
  const roomiest = middles.reduce((best, middle) => (middle.room > best.room ? middle : best));
  noteSpot(ctx, 'ground', roomiest);
  for (const middle of middles) {
    if (middle !== roomiest && middle.depth >= 2 * NOTE_MARGIN && middle.length >= 1.5)
      noteSpot(ctx, `step:${middle.tread.plane}:${middle.tread.index}`, middle);
  }
}

/** Fills an outline, given in the frame of `ctx.face(SOUTH)`, with level treads. Nobody walks on them: the ground is the slope. */
export function treads(
  ctx: BuildContext,
  half: number,
  neighbours: Neighbours,
  outline: readonly Point[],
  style: { paving: Color; pattern: Behaviour; curbColor: Color },
): void {
  const corners = neighbours.cornerHeights();
  const [east, south] = risesOf(corners);
  const grade = lengthOf(east, south) / (2 * half);
  const goesOn = SIDES.map((side) => stairsGoOn(neighbours, half, side));
  const [low, high] = [Math.min(...corners), Math.max(...corners)];
  // The first and the last tread lie flush with the ground that they lead to, and never in a hollow or on a hump.
  const heights = SIDES.filter((side) => goesOn[side])
    .flatMap((side) => neighbours.cornerHeights(STEP_X[side], STEP_Z[side]))
    .concat(corners);
  const [foot, head] = [Math.min(...heights), Math.max(...heights)];
  const planes = planesOf(ctx.face(SOUTH).level(0), outline, corners);
  const all: Tread[] = [];
  for (let index = Math.floor(low / RISER) - 2; frontOf(index) < high; index++) {
    const y = clamp(index * RISER, foot, head) + PAVEMENT_LEVEL;
    for (let plane = 0; plane < planes.length; plane++) {
      const piece = below(above(planes[plane], frontOf(index)), frontOf(index + 1));
      if (piece.length > 0) all.push({ index, y, piece, plane });
    }
  }
  const isClearOfCurbs = ({ x, z }: Stake) => Math.min(Math.abs(x), Math.abs(z)) < half - 2 * CURB_WIDTH;
  /** The end of a tread is hidden where it lies under the slope beside it, or where the same tread goes on. */
  const isHidden = (a: Stake, b: Stake, level: number) =>
    level < Math.min(a.land, b.land) - 0.03 ||
    (level > low && level < high && goesOn[sideOf(a, b)] && isOnEdge(a, b) && isClearOfCurbs(a) && isClearOfCurbs(b));
  const isOnEdge = (a: Stake, b: Stake) => Math.max(Math.abs(a.x + b.x), Math.abs(a.z + b.z)) > 2 * half - 1e-6;
  for (const { index, y, piece } of all) {
    const nosing = frontOf(index) + Math.min(NOSING * grade, TREAD * 0.55);
    const stone = blend(style.paving, style.curbColor, index % 2 ? 0.62 : 0.5);
    fill(ctx.use(PAVING, style.paving, style.pattern).shade(0.9), above(piece, nosing), y);
    fill(ctx.use(PAVING, stone), below(piece, nosing), y);
    for (const [a, b] of facesOf(piece)) {
      const isRiser = a.edge === 'front';
      if (!isRiser && isHidden(a, b, y - PAVEMENT_LEVEL)) continue;
      ctx.shade(isRiser ? 0.35 : 0.2, 0.8).upright(a.x, a.z, b.x, b.z, y - (isRiser ? RISER + 0.01 : SKIRT), y);
    }
  }
  noteSpots(ctx, all, grade);
  ctx.follow();
}

const RAIL = { height: 0.95, half: 0.028, postsEvery: 1.6 };

/** Along x, from one end to the other, at `z`. It follows the land, and its posts reach the treads. */
function rail(ctx: BuildContext, reach: number, z: number): void {
  const spans = Math.max(1, Math.round((2 * reach) / RAIL.postsEvery));
  const top = PAVEMENT_LEVEL + RAIL.height;
  const [back, front] = [z - RAIL.half, z + RAIL.half];
  ctx.use(METAL, IRON);
  for (let post = 0; post <= spans; post++) {
    const x = reach * ((2 * post) / spans - 1);
    ctx.box(x - 0.022, x + 0.022, PAVEMENT_LEVEL - SKIRT, top - 0.04, z - 0.022, z + 0.022, AROUND);
  }
  ctx.box(-reach - 0.12, reach + 0.12, top - 0.055, top, back, front);
  ctx.box(-reach, reach, top - 0.5, top - 0.47, z - 0.012, z + 0.012, FRONT | BACK | TOP);
  ctx.solid(-reach - 0.12, reach + 0.12, back, front, top);
}

/** A handrail up the flight, with gaps to cross by: on its curb, down an alley, or here and there across wide steps. */
export function handrail(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  const [east, south] = risesOf(neighbours.cornerHeights());
  const axis = Math.abs(east) > Math.abs(south) ? EAST : SOUTH;
  const flanks = [leftOf(axis), rightOf(axis)];
  const isRailed = (side: Side) => isWater(neighbours.toward(side)) || isCliffToward(neighbours, side);
  if (flanks.some(isRailed)) return;
  const curb = flanks.find((side) => ['road', 'grass'].includes(neighbours.toward(side).base));
  if (curb !== undefined) rail(ctx.face(curb), half - 0.75, half - 0.14);
  // Off the middle, which stays clear for whoever walks straight ahead.
  else if (flanks.every((side) => isBuilding(neighbours.toward(side))))
    rail(ctx.face(flanks[0]), half - 0.75, Math.max(0.6, half * 0.25));
  else {
    const open = flanks.find((side) => neighbours.toward(side).category === 'sidewalk');
    if (open !== undefined && wrap(beatAlong(neighbours, axis), 2) === 0) rail(ctx.face(open), half * 0.5, half - 0.14);
  }
}
