import {
  BACK,
  blend,
  FRONT,
  LEFT,
  LIT_WINDOW,
  MASONRY,
  METAL,
  mix,
  PAVEMENT_LEVEL,
  RIGHT,
  room,
  SIDE_NAMES,
  TOP,
  type Upright,
  WOOD,
} from '../../kit/index.ts';
import { wallLamp } from '../parts/lamps.ts';
import type { Design } from './design.ts';
import type { Context } from './params.ts';
import { SHOP_GLASS_DEPTH, shopfront } from './shopfront.ts';
import { ON_WALL, reveals } from './trim.ts';
import { DISTANT_LIFT, type Front, GROUND_SILL, openingOf, paneOf, RECESS, window } from './windows.ts';

const PLINTH = { top: 0.7, depth: 0.07 };
const DOOR = { reach: 0.62, sill: PAVEMENT_LEVEL + 0.3, head: 2.65, fanlight: 0.42 };
/** Light baked into the foot of a wall. */
const CONTACT = 0.6;

/** By side and bay, for more bays than the widest cell has. */
const SPOT_NAMES = SIDE_NAMES.map((side) => Array.from({ length: 16 }, (_, bay) => `wall:${side}:0:${bay}`));

/** One bay's wall, around an opening. */
function surround(ctx: Context, design: Design, x0: number, x1: number, opening: Upright): void {
  const { firstFloor } = design;
  ctx.use(MASONRY, design.base, design.pattern).shade(CONTACT, 1);
  ctx
    .wall(x0, opening.x0, PAVEMENT_LEVEL, firstFloor, opening.z)
    .wall(opening.x1, x1, PAVEMENT_LEVEL, firstFloor, opening.z);
  ctx
    .shade(mix(CONTACT, 1, opening.y1 / firstFloor), 1)
    .wall(opening.x0, opening.x1, opening.y1, firstFloor, opening.z);
  ctx
    .shade(CONTACT, mix(CONTACT, 1, opening.y0 / firstFloor))
    .wall(opening.x0, opening.x1, PAVEMENT_LEVEL, opening.y0, opening.z);
}

/** The main entrance: steps, a panelled door under a lit fanlight and a hood, and a lamp. */
function door(ctx: Context, design: Design, x0: number, x1: number, z: number): void {
  const middle = (x0 + x1) / 2;
  const reach = Math.min(DOOR.reach, (x1 - x0) / 2 - 0.2);
  const opening = { x0: middle - reach, x1: middle + reach, y0: DOOR.sill, y1: DOOR.head + DOOR.fanlight, z };
  const near = ctx.detail === 'near';
  const leaf = near ? z - RECESS : z + DISTANT_LIFT;
  ctx.use(WOOD, design.paint).shade(0.7, 1).wall(opening.x0, opening.x1, DOOR.sill, DOOR.head, leaf);
  ctx
    .use(LIT_WINDOW, ctx.params.windowLight, room(17, 7.5, 0))
    .wall(opening.x0, opening.x1, DOOR.head, opening.y1, leaf);
  wallLamp(ctx, { x: opening.x1 + 0.22, y: 2.3, z }, ctx.params.windowLight);
  if (!near) return;

  ctx.use(WOOD, blend(design.paint, 0xffffff, 0.1));
  for (const left of [opening.x0 + 0.12, middle + 0.06]) {
    ctx
      .wall(left, left + reach - 0.18, 0.65, 1.25, leaf + 0.02)
      .wall(left, left + reach - 0.18, 1.45, 2.5, leaf + 0.02);
  }
  ctx.use(METAL, 0xd0aa5a).box(middle - 0.04, middle + 0.04, 1.31, 1.39, leaf, leaf + 0.07, ON_WALL);
  surround(ctx, design, x0, x1, opening);
  reveals(ctx.use(MASONRY, design.trim).shade(0.6, 0.8), opening, RECESS);
  ctx.shade(0.6, 1).box(opening.x0 - 0.18, opening.x1 + 0.18, opening.y1, opening.y1 + 0.14, z, z + 0.36, ON_WALL);
  const steps = FRONT | LEFT | RIGHT | TOP;
  ctx.shade(0.5, 0.8).box(opening.x0 - 0.1, opening.x1 + 0.1, PAVEMENT_LEVEL, DOOR.sill, z - RECESS, z + 0.22, steps);
  ctx.box(opening.x0 - 0.1, opening.x1 + 0.1, PAVEMENT_LEVEL, DOOR.sill - 0.15, z + 0.22, z + 0.45, steps & ~BACK);
}

/** The first bay has the door, if this wall has it; the rest are one shopfront, or windows over a plinth. */
export function groundFloor(
  ctx: Context,
  design: Design,
  front: Front,
  has: { door: boolean; shop: boolean; along: number },
): void {
  const { bays, bayWidth, z } = front;
  const near = ctx.detail === 'near';
  for (let bay = 0; bay < bays; bay++) {
    const x0 = front.x0 + bay * bayWidth;
    const x1 = x0 + bayWidth;
    const isDoor = has.door && bay === 0;
    const opening = openingOf(design, front, isDoor || has.shop ? 1 : 0, bay);
    if (isDoor) door(ctx, design, x0, x1, z);
    else if (!has.shop) window(ctx, design, front, 0, bay, opening);
    else if (bay === Number(has.door))
      shopfront(ctx, design, { side: front.side, x0, x1: front.x1, z, along: has.along });
    if (!near) continue;

    const name = SPOT_NAMES[front.side][bay];
    if (isDoor || has.shop) {
      const middle = (x0 + x1) / 2;
      const depth = isDoor ? RECESS - 0.03 : SHOP_GLASS_DEPTH - 0.07;
      ctx.spot(name, { x0: middle - 0.35, x1: middle + 0.35, y0: 1.45, y1: 2.05, z: z - depth }, paneOf(opening));
      continue;
    }
    ctx.spot(name, { x0: x0 + 0.2, x1: x1 - 0.2, y0: PLINTH.top + 0.2, y1: GROUND_SILL - 0.28, z }, paneOf(opening));
    surround(ctx, design, x0, x1, opening);
    const ends = (bay === Number(has.door) ? LEFT : 0) | (bay === bays - 1 ? RIGHT : 0);
    ctx.use(MASONRY, blend(design.base, 0x55534f, 0.6)).shade(0.55, 0.9);
    ctx.box(x0, x1, PAVEMENT_LEVEL, PLINTH.top, z, z + PLINTH.depth, FRONT | TOP | ends);
  }
}
