import {
  type BuildContext,
  blend,
  FRONT,
  LEFT,
  LIT_WINDOW,
  MASONRY,
  METAL,
  RIGHT,
  room,
  TOP,
  WOOD,
} from '../../kit/index.ts';
import { wallLamp } from './lamps.ts';
import type { Verge } from './site.ts';
import {
  backing,
  DISTANT_LIFT,
  type Look,
  ON_WALL,
  RECESS,
  requireRoom,
  reveals,
  surround,
  type WallArea,
} from './wall.ts';

/** In metres: half the door's width, and heights above the ground. */
const DOOR = { reach: 0.62, step: 0.15, sill: 0.3, head: 2.5, fanlight: 2.92 };
const STEPS = FRONT | LEFT | RIGHT | TOP;

/** In metres: a step that stands higher than this above the ground stops a walker. */
const HIGHEST_KERB = 0.25;

/** The `y0` for a door around `x` on a pavement that may slope: its sill just clears the uphill side. */
export function doorLevel(verge: Verge, x: number): number {
  return Math.max(verge.at(x), verge.highest(x - DOOR.reach, x + DOOR.reach) - DOOR.sill + 0.04);
}

/**
 * A wall with an entrance in its middle: steps, a panelled door under a lit fanlight and a hood, and a lamp.
 * On a slope, the wall and the steps go on down to `foot`.
 */
export function door(ctx: BuildContext, look: Look, area: WallArea & { readonly foot?: number }): void {
  requireRoom('a door', area, 0.9, 3.1);
  const foot = Math.min(area.foot ?? area.y0, area.y0);
  const wall = { x0: area.x0, x1: area.x1, y0: foot, y1: area.y1, z: area.z };
  backing(ctx, look, wall, area.backed);
  if (ctx.detail === 'overview') return;
  const { y0: ground, z } = area;
  const middle = (area.x0 + area.x1) / 2;
  const reach = Math.min(DOOR.reach, (area.x1 - area.x0) / 2 - 0.2);
  const opening = { x0: middle - reach, x1: middle + reach, y0: ground + DOOR.sill, y1: ground + DOOR.fanlight, z };
  const { x0, x1, y0: sill, y1: top } = opening;
  const head = ground + DOOR.head;
  const near = ctx.detail === 'near';
  const leaf = near ? z - RECESS : z + DISTANT_LIFT;
  ctx.use(WOOD, look.paint).shade(0.7, 1).wall(x0, x1, sill, head, leaf);
  ctx.use(LIT_WINDOW, look.windowLight, room(17, 7.5, 0)).wall(x0, x1, head, top, leaf);
  wallLamp(ctx, { x: x1 + 0.22, y: ground + 2.15, z }, look.windowLight);
  if (!near) return;

  ctx.use(WOOD, blend(look.paint, 0xffffff, 0.1));
  for (const left of [x0 + 0.12, middle + 0.06]) {
    const right = left + reach - 0.18;
    ctx.wall(left, right, sill + 0.2, sill + 0.8, leaf + 0.02).wall(left, right, sill + 1, head - 0.15, leaf + 0.02);
  }
  ctx.use(METAL, 0xd0aa5a).box(middle - 0.04, middle + 0.04, sill + 0.86, sill + 0.94, leaf, leaf + 0.07, ON_WALL);
  surround(ctx, look, wall, opening);
  reveals(ctx.use(MASONRY, look.trim).shade(0.6, 0.8), opening);
  ctx.shade(0.6, 1).box(x0 - 0.18, x1 + 0.18, top, top + 0.14, z, z + 0.36, ON_WALL);
  ctx.shade(0.5, 0.8).box(x0 - 0.1, x1 + 0.1, foot, sill, z - RECESS, z + 0.22, STEPS);
  ctx.box(x0 - 0.1, x1 + 0.1, foot, ground + DOOR.step, z + 0.22, z + 0.45, STEPS);
  if (ground + DOOR.step - foot > HIGHEST_KERB) ctx.solid(x0 - 0.1, x1 + 0.1, z, z + 0.45, sill);
}
