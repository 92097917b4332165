import {
  AROUND,
  BRICKS,
  type BuildContext,
  MASONRY,
  METAL,
  type Neighbours,
  PAVEMENT_LEVEL,
  ROAD_LEVEL,
  SIDES,
  type Side,
  TOP,
  WATER_LEVEL,
} from '../../kit/index.ts';
import { IRON, railing } from './ironwork.ts';
import { isRoad, isWater } from './surroundings.ts';

const QUAY_STONE = 0x8a857c;
/** How far in from the edge the quay's railing stands. */
const RAIL_INSET = 0.16;

/** Where land meets water it ends in a stone wall. */
export function quayWalls(ctx: BuildContext, half: number, neighbours: Neighbours, level = PAVEMENT_LEVEL): void {
  for (const side of SIDES) {
    if (!isWater(neighbours.toward(side))) continue;
    ctx.face(side).use(MASONRY, QUAY_STONE, BRICKS).shade(0.35, 1).wall(-half, half, WATER_LEVEL, level, half);
  }
}

/** The step down to a road, for ground that has no curbstones of its own. */
export function roadSteps(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  for (const side of SIDES) {
    if (isRoad(neighbours.toward(side)))
      ctx.face(side).use(MASONRY, QUAY_STONE).wall(-half, half, ROAD_LEVEL, PAVEMENT_LEVEL, half);
  }
}

function quayRailing(ctx: BuildContext, half: number, side: Side, level: number): void {
  const z = half - RAIL_INSET;
  ctx.face(side).use(METAL, IRON);
  // Each side's rail sits a hair higher than the last, so that two never coincide where they meet.
  railing(ctx, { x0: -half, x1: half, y: level, z, pitch: 0.5 }, 1 + side * 0.004);
  for (const x of [-half / 2, half / 2])
    ctx.box(x - 0.06, x + 0.06, level, level + 1.12, z - 0.06, z + 0.06, AROUND | TOP);
  ctx.solid(-half, half, z - 0.05, half, level + 1);
}

export function quayRailings(ctx: BuildContext, half: number, neighbours: Neighbours, level = PAVEMENT_LEVEL): void {
  if (ctx.detail !== 'near') return;
  for (const side of SIDES) if (isWater(neighbours.toward(side))) quayRailing(ctx, half, side, level);
}

/** The part of the ground where a note can be dropped, clear of curbs. */
export function groundSpot(ctx: BuildContext, half: number, y: number): void {
  const reach = half - 0.35;
  ctx.spot('ground', { x0: -reach, x1: reach, z0: -reach, z1: reach, y });
}
