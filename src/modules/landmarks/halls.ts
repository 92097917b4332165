// Any footprint as a few rectangles, each under a pitched roof.

import {
  type BuildContext,
  type Color,
  OCCLUDER,
  type Point,
  ROOFING,
  type Side,
  TILES,
  WOOD,
} from '../../kit/index.ts';
import { eastOf, southOf, xOf } from '../parts/surroundings.ts';
import { type Block, extentOf } from './plot.ts';

export interface Hall extends Block {
  /** Its ridge runs toward this side. */
  readonly axis: Side;
  /** In metres. */
  readonly eaves: number;
  readonly rise: number;
  /** Where the ridge is: 0 in the middle, or -1 or 1 at the left or the right, for a roof that leans on another. */
  readonly lean: number;
}

/** In metres. */
const OVERHANG = 0.3;

/** The height of a hall's roof at a place in the frame of `ctx.face(side)`, in cells from the middle of one cell. */
export function roofAt(hall: Hall, cell: { x: number; z: number }, side: Side, x: number, z: number): number {
  const { axis, eaves, rise, lean } = hall;
  const extent = extentOf(hall, cell, axis);
  const share = (2 * (xOf(axis, eastOf(side, x, z), southOf(side, x, z)) - extent.x)) / extent.across;
  return eaves + rise * (1 - Math.abs(share - lean) / (lean ? 2 : 1));
}

/** One cell's part of the roof, with its underside and its shadow. */
export function pitchedRoof(
  ctx: BuildContext,
  hall: Hall,
  cell: { x: number; z: number },
  cellSize: number,
  color: Color,
) {
  const { x0, x1, z0, z1 } = extentOf(hall, cell, hall.axis);
  const edge = (bound: number, way: number) => way * (bound === way / 2 ? 0.5 + OVERHANG / cellSize : 0.5);
  const [back, front] = [edge(z0, -1), edge(z1, 1)];
  const stops = [hall.lean < 0 ? -0.5 : edge(x0, -1), 0, hall.lean > 0 ? 0.5 : edge(x1, 1)];
  ctx.face(hall.axis);
  for (let i = 1; i < 3; i++) {
    const cornersAt = (lift: number) =>
      [i - 1, i, i, i - 1].map((stop, corner): Point => {
        const y = roofAt(hall, cell, hall.axis, stops[stop], 0) + lift;
        return [stops[stop] * cellSize, y, (corner < 2 ? front : back) * cellSize];
      }) as [Point, Point, Point, Point];
    const [a, b, c, d] = cornersAt(0);
    ctx.use(ROOFING, color, TILES).quad(a, b, c, d);
    if (ctx.detail === 'overview') continue;
    ctx.use(WOOD, 0xcdbb9c).quad(a, d, c, b);
    ctx.use(OCCLUDER).quad(...cornersAt(-0.05));
  }
}
