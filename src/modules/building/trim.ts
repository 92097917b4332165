import { BOTTOM, type BuildContext, FRONT, LEFT, RIGHT, TOP } from '../../kit/index.ts';
import { leftOf, rightOf } from '../parts/surroundings.ts';
import type { Wall } from './massing.ts';

/** A ledge along a wall, in the current material. It turns the corner at the wall's right end, and is capped where the building ends. */
export function ledge(
  ctx: BuildContext,
  walls: Wall[],
  wall: Wall,
  band: { y0: number; y1: number; depth: number },
  faces = TOP | BOTTOM,
): void {
  const left = walls[leftOf(wall.side)].kind;
  const right = walls[rightOf(wall.side)].kind;
  const ends = ctx.detail !== 'near' ? 0 : (left === 'party' ? LEFT : 0) | (right === 'inner' ? 0 : RIGHT);
  const x1 = wall.x1 + (right === 'open' ? band.depth : 0);
  ctx.box(wall.x0, x1, band.y0, band.y1, wall.z, wall.z + band.depth, FRONT | faces | ends);
}

/** The faces of something fixed to a wall that faces +z. */
export const ON_WALL = FRONT | LEFT | RIGHT | TOP | BOTTOM;

/** The sides and the top of an opening in a wall at `z`, running `depth` into it. */
export function reveals(
  ctx: BuildContext,
  opening: { x0: number; x1: number; y0: number; y1: number; z: number },
  depth: number,
): void {
  const { x0, x1, y0, y1, z } = opening;
  ctx
    .upright(x0, z, x0, z - depth, y0, y1)
    .upright(x1, z - depth, x1, z, y0, y1)
    .ceiling(x0, x1, z - depth, z, y1);
}
