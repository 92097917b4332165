import {
  AROUND,
  BOTTOM,
  FOLIAGE,
  FRONT,
  LEFT,
  MASONRY,
  METAL,
  PAVEMENT_LEVEL,
  type Point,
  RIGHT,
  TOP,
} from '../../kit/index.ts';
import { IRON, railing } from '../parts/ironwork.ts';
import { type Design, floorLevel } from './design.ts';
import type { Context } from './params.ts';
import { ON_WALL } from './trim.ts';
import { type Front, openingOf } from './windows.ts';

const BALCONY_DEPTH = 0.8;
const ESCAPE_DEPTH = 0.9;
const FIRE_ESCAPE_CHANCE = 0.3;
const PIPE_CHANCE = 0.3;

/** A slab that stands out from the wall, railed on its three open sides. */
function platform(
  ctx: Context,
  front: Front,
  deck: { x0: number; x1: number; y: number; depth: number },
  pitch: number,
): void {
  const { x0, x1, y, depth } = deck;
  const edge = front.z + depth;
  ctx.box(x0, x1, y - 0.12, y, front.z, edge, ON_WALL).use(METAL, IRON);
  railing(ctx, { x0, x1, y, z: edge - 0.04, pitch }, 0.95);
  for (const x of [x0, x1 - 0.05])
    ctx.box(x, x + 0.05, y + 0.88, y + 0.95, front.z, edge - 0.075, LEFT | RIGHT | TOP | BOTTOM);
}

function balconies(ctx: Context, design: Design, front: Front): void {
  const bay = Math.floor(ctx.random('balcony bay') * front.bays);
  for (let floor = 1; floor < design.bodyFloors; floor++) {
    const { x0, x1, y0 } = openingOf(design, front, floor, bay);
    const y = Math.min(y0 - 0.13, floorLevel(design, floor) + 0.42);
    platform(
      ctx.use(MASONRY, design.trim).shade(0.55, 1),
      front,
      { x0: x0 - 0.3, x1: x1 + 0.3, y, depth: BALCONY_DEPTH },
      0.3,
    );
    if (ctx.cellRandom('window box', front.side * 8 + floor) < 0.4) {
      const edge = front.z + BALCONY_DEPTH;
      ctx
        .use(FOLIAGE, 0x55803f)
        .shade(0.5, 1)
        .box(x0, x1 - 0.3, y + 0.72, y + 1.08, edge - 0.14, edge + 0.14, AROUND | TOP | BOTTOM);
    }
  }
}

function fireEscape(ctx: Context, design: Design, front: Front): void {
  const x0 = front.x0 + 0.6;
  const x1 = front.x1 - 0.6;
  const inner = front.z + 0.3;
  for (let floor = 1; floor < design.bodyFloors; floor++) {
    const y = floorLevel(design, floor) + 0.35;
    platform(ctx.use(METAL, IRON), front, { x0, x1, y, depth: ESCAPE_DEPTH }, 0.55);
    if (floor === design.bodyFloors - 1) continue;
    const [foot, head] = floor % 2 ? [x0 + 0.5, x1 - 0.9] : [x1 - 0.5, x0 + 0.9];
    const outer = front.z + ESCAPE_DEPTH - (floor % 2 ? 0.12 : 0.15);
    const rise = design.floorHeight - 0.12;
    const flight = (z: number, lift: number): [Point, Point] => [
      [foot, y + lift, z],
      [head, y + rise + lift, z],
    ];
    for (const [[a, b], [d, c]] of [
      [flight(inner, 0), flight(outer, 0)],
      [flight(outer, 0), flight(outer, 0.14)],
      [flight(outer, 0.8), flight(outer, 0.86)],
    ]) {
      ctx.quad(a, b, c, d).quad(d, c, b, a);
    }
  }
}

function drainpipe(ctx: Context, design: Design, { x0, z }: Front): void {
  ctx
    .use(METAL, 0x4a4e52)
    .shade(0.6, 1)
    .box(x0 + 0.04, x0 + 0.15, PAVEMENT_LEVEL, design.top - 0.3, z, z + 0.2, FRONT | LEFT | RIGHT);
}

/** What hangs on an open wall: balconies toward the street, and pipes and fire escapes in an alley. */
export function fittings(ctx: Context, design: Design, front: Front, inAlley: boolean, shop: boolean): void {
  if (inAlley && design.bodyFloors > 2 && ctx.cellRandom('fire escape', front.side) < FIRE_ESCAPE_CHANCE)
    fireEscape(ctx, design, front);
  else if (design.balconies && !inAlley) balconies(ctx, design, front);
  if (!shop && ctx.cellRandom('pipe', front.side) < PIPE_CHANCE * (inAlley ? 2 : 1)) drainpipe(ctx, design, front);
}
