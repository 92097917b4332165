import { BOTTOM, FRONT, LEFT, MASONRY, RIGHT, TOP } from '../../kit/index.ts';
import { type Design, floorLevel } from './design.ts';
import type { Wall } from './massing.ts';
import type { Context } from './params.ts';
import { ledge } from './trim.ts';
import { type Front, openingOf, window } from './windows.ts';

const PILASTER = { reach: 0.2, depth: 0.12 };

/** Bays count for each face of a cell, so they never shift when a building grows. */
export function frontOf(design: Design, wall: Wall, cellSize: number): Front {
  const { side, x0, x1, z, kind, leftStrip, rightStrip, ownsCorner } = wall;
  const bays = Math.max(1, Math.round(cellSize / design.bayWidth));
  return { side, x0, x1, z, kind, leftStrip, rightStrip, ownsCorner, bays, bayWidth: (x1 - x0) / bays };
}

/** The floors from `first` up to `top`: their windows and, near by, the wall around them. */
export function upperFloors(
  ctx: Context,
  design: Design,
  front: Front,
  floors: { first: number; count: number; y0: number; top: number },
): void {
  const { first, count, y0, top } = floors;
  const near = ctx.detail === 'near';
  let pier = front.x0;
  for (let bay = 0; bay < front.bays; bay++) {
    let spandrel = y0;
    for (let floor = first; floor < first + count; floor++) {
      const opening = openingOf(design, front, floor, bay);
      window(ctx, design, front, floor, bay, opening);
      if (!near) continue;
      ctx.use(MASONRY, design.wall, design.pattern).wall(opening.x0, opening.x1, spandrel, opening.y0, front.z);
      spandrel = opening.y1;
      if (floor < first + count - 1) continue;
      ctx.wall(opening.x0, opening.x1, spandrel, top, front.z).wall(pier, opening.x0, y0, top, front.z);
      pier = opening.x1;
    }
  }
  if (near) ctx.wall(pier, front.x1, y0, top, front.z);
}

/** A course above the ground floor and a cornice; and bands or pilasters, as the facade has them. */
export function mouldings(ctx: Context, design: Design, walls: Wall[], front: Front): void {
  const { firstFloor, top, trim } = design;
  ctx.use(MASONRY, trim).shade(0.6, 1);
  ledge(
    ctx,
    walls,
    front,
    { y0: top - 0.24, y1: top - 0.02, depth: 0.34 },
    ctx.detail === 'near' ? TOP | BOTTOM : BOTTOM,
  );
  if (ctx.detail !== 'near') return;
  ledge(ctx, walls, front, { y0: firstFloor - 0.12, y1: firstFloor + 0.1, depth: 0.16 });
  ctx.shade(0.9, 0.5);
  ledge(ctx, walls, front, { y0: top - 0.55, y1: top - 0.24, depth: 0.14 }, BOTTOM);

  ctx.shade(0.75, 1);
  for (let floor = 2; design.facade === 'banded' && floor < design.bodyFloors; floor++) {
    const level = floorLevel(design, floor);
    ledge(ctx, walls, front, { y0: level - 0.12, y1: level + 0.2, depth: 0.08 }, TOP | BOTTOM);
  }
  ctx.shade(0.9);
  for (let joint = 0; design.facade === 'pilastered' && joint <= front.bays; joint++) {
    const x = front.x0 + joint * front.bayWidth;
    const x0 = Math.max(front.x0, x - PILASTER.reach);
    const x1 = Math.min(front.x1, x + PILASTER.reach);
    ctx.box(x0, x1, firstFloor + 0.1, top - 0.55, front.z, front.z + PILASTER.depth, FRONT | LEFT | RIGHT);
  }
}
