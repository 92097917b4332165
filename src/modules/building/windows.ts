import {
  BOTTOM,
  blend,
  FRONT,
  GLASS,
  LIT_WINDOW,
  MASONRY,
  mix,
  room,
  type Shape,
  type Side,
  TOP,
  television,
  type Upright,
  WOOD,
  wrap,
} from '../../kit/index.ts';
import { type Design, floorLevel } from './design.ts';
import type { Wall } from './massing.ts';
import type { Context } from './params.ts';
import { reveals } from './trim.ts';

/** How deep glass sits in a wall. Far away it floats just in front instead, as there the wall has no holes. */
export const RECESS = 0.2;
export const DISTANT_LIFT = 0.07;
const MULLION = 0.035;
const DARK_GLASS = 0x1d2530;
const TELEVISION_CHANCE = 0.07;
/** The share of windows that go with the rest of their floor, so that light comes in runs. */
const RUN_SHARE = 0.6;

/** Shares of a bay's width and a floor's height. */
const SHAPES = {
  square: { width: 0.56, widest: 1.7, sill: 0.3, head: 0.8 },
  tall: { width: 0.42, widest: 1.25, sill: 0.18, head: 0.84 },
  arched: { width: 0.46, widest: 1.3, sill: 0.24, head: 0.86 },
};
/** A ground-floor sill is high enough to pin a note under. */
export const GROUND_SILL = 1.5;

/** A wall divided into bays. */
export interface Front extends Wall {
  readonly bays: number;
  readonly bayWidth: number;
}

export function openingOf(design: Design, front: Front, floor: number, bay: number): Upright {
  const shape = SHAPES[design.windowShape];
  const centre = front.x0 + (bay + 0.5) * front.bayWidth;
  const reach = Math.min(front.bayWidth * shape.width, shape.widest) / 2;
  const level = floorLevel(design, floor);
  return {
    x0: centre - reach,
    x1: centre + reach,
    y0: floor === 0 ? GROUND_SILL : level + shape.sill * design.floorHeight,
    y1: floor === 0 ? design.firstFloor - 0.75 : level + shape.head * design.floorHeight,
    z: front.z,
  };
}

/** Chooses the glass of one window: dark, or a room with its own warmth and hours. */
export function glaze(ctx: Context, side: Side, floor: number, bay: number): void {
  const run = side * 8 + floor;
  const window = 32 + run * 16 + bay;
  const own = ctx.cellRandom('pane', window);
  const furnishing = wrap(own * 251, 1);
  const home = own < RUN_SHARE ? run : window;
  if (ctx.cellRandom('lit', home) >= ctx.params.litChance) {
    ctx.use(GLASS, DARK_GLASS, room(0, 0, furnishing));
    return;
  }
  const warmth = ctx.cellRandom('warmth', home);
  const habit = ctx.cellRandom('hours', home);
  const color =
    warmth < 0.88
      ? blend(ctx.params.windowLight, warmth < 0.45 ? 0xff8f45 : 0xfff1d6, wrap(warmth, 0.45) * 1.5)
      : 0xcfe6f2;
  const from = 16.8 + wrap(habit * 37, 1) * 2.8 + own * 0.3;
  const until = 22.5 + habit * habit * 9.5 + own * 0.4;
  const behaviour = own > 1 - TELEVISION_CHANCE ? television : room;
  ctx.use(LIT_WINDOW, color, behaviour(from, until, furnishing)).shade(mix(0.5, 1, wrap(warmth * 53, 1)));
}

/** Half an arch of radius 1, from its spring to its crown at (0, 0). */
const HALF_ARCH: Shape = [
  [-1, -0.85],
  [-0.924, -0.525],
  [-0.71, -0.25],
  [-0.383, -0.065],
  [0, 0],
];
const LEFT_SPANDREL: Shape = [[-1, 0], ...HALF_ARCH.slice(0, 3), [-1, 0], ...HALF_ARCH.slice(2)];
/** Fills the top corners of an opening, which rounds its head. Mirroring reverses each fan about its first corner. */
const ARCHED_HEAD: Shape = [
  ...LEFT_SPANDREL,
  ...[0, 3, 2, 1, 4, 7, 6, 5].map((i) => [-LEFT_SPANDREL[i][0], LEFT_SPANDREL[i][1]] as const),
];

export function window(ctx: Context, design: Design, front: Front, floor: number, bay: number, opening: Upright): void {
  const { x0, x1, y0, y1, z } = opening;
  glaze(ctx, front.side, floor, bay);
  if (ctx.detail !== 'near') {
    ctx.wall(x0, x1, y0, y1, z + DISTANT_LIFT);
    return;
  }
  ctx.wall(x0, x1, y0, y1, z - RECESS);

  const middle = (x0 + x1) / 2;
  const transom = mix(y0, y1, 0.68);
  ctx.use(WOOD, design.frames).shade(0.75);
  ctx.wall(middle - MULLION, middle + MULLION, y0, y1, z - RECESS + 0.05);
  ctx.wall(x0, x1, transom - MULLION, transom + MULLION, z - RECESS + 0.07);
  if (design.shutters && floor > 0 && design.facade !== 'pilastered') {
    const leaf = Math.min(0.42, (front.bayWidth - (x1 - x0)) / 2 - 0.06);
    ctx
      .use(WOOD, design.paint)
      .wall(x0 - leaf, x0 - 0.03, y0, y1, z + 0.04)
      .wall(x1 + 0.03, x1 + leaf, y0, y1, z + 0.04);
  }

  reveals(ctx.use(MASONRY, design.trim).shade(0.75, 0.55), opening, RECESS);
  ctx.shade(0.6, 1).box(x0 - 0.08, x1 + 0.08, y0 - 0.1, y0, z - RECESS, z + 0.1, FRONT | TOP | BOTTOM);
  if (design.windowShape !== 'arched')
    ctx.shade(0.8, 1).box(x0 - 0.1, x1 + 0.1, y1, y1 + 0.18, z, z + 0.05, FRONT | BOTTOM);
  else
    ctx
      .use(MASONRY, floor === 0 ? design.base : design.wall, design.pattern)
      .stencil(ARCHED_HEAD, middle, y1, z, (x1 - x0) / 2);
}

/** Just in front of a window's glass, and behind its mullions. */
export function paneOf({ x0, x1, y0, y1, z }: Upright): Upright {
  return { x0, x1, y0, y1, z: z - RECESS + 0.025 };
}
