import { clamp, type Neighbours, PAVEMENT_LEVEL, type Side, STEP_X, STEP_Z, type Upright } from '../../kit/index.ts';
import type { Verge } from '../parts/site.ts';
import { highestAt, isCliffToward } from '../parts/slope.ts';
import { isWay, leftOf } from '../parts/surroundings.ts';
import { openingIn } from '../parts/windows.ts';
import type { Design } from './design.ts';
import type { Wall } from './massing.ts';

/** A wall divided into bays. */
export interface Front extends Wall {
  readonly bays: number;
  readonly bayWidth: number;
  readonly verge: Verge;
  /** The top of the retaining wall that it looks on. Without one, this is no higher than the ground. */
  readonly bank: number;
}

/** Bays count for each face of a cell, so they never shift when a building grows. */
export function baysIn(design: Design, width: number): number {
  return Math.max(1, Math.round(width / design.bayWidth));
}

/** The height of a retaining wall's top, at most, above the land on which it stands. */
const HIGHEST_TIER = 4.3;

/** How high a retaining wall in the cell toward a side may be, in metres. It stops level with ground that is walked on. */
function bankToward(neighbours: Neighbours, side: Side): number {
  if (!isCliffToward(neighbours, side) || !isWay(neighbours.toward(side))) return 0;
  const highest = highestAt(neighbours, STEP_X[side], STEP_Z[side]);
  const own = neighbours.cornerHeights();
  const stopsHere = !neighbours.isCliff() && highest === Math.max(own[side], own[leftOf(side)]);
  return highest + (stopsHere ? 0 : HIGHEST_TIER);
}

export function frontOf(
  { design, neighbours, base, verges }: { design: Design; neighbours: Neighbours; base: number; verges: Verge[] },
  wall: Wall,
): Front {
  const { side, x0, x1, z, kind, leftStrip, rightStrip, ownsCorner } = wall;
  const verge = verges[side];
  const bays = baysIn(design, 2 * verge.half);
  const bank = bankToward(neighbours, side) - base + PAVEMENT_LEVEL;
  return { side, x0, x1, z, kind, leftStrip, rightStrip, ownsCorner, bays, bayWidth: (x1 - x0) / bays, verge, bank };
}

/** The height up to which the ground, or a retaining wall on it, may hide part of a wall. */
export function hiddenUpTo({ verge, bank }: Front, x0: number, x1: number): number {
  const ground = verge.highest(x0, x1);
  return clamp(bank, ground, ground + HIGHEST_TIER);
}

/** A bay's window on the first floor above the ground. */
export function firstFloorOpening(design: Design, { x0, z, bayWidth }: Front, bay: number): Upright {
  return openingIn(design.look, x0 + (bay + 0.5) * bayWidth, bayWidth, design.firstFloor, design.floorHeight, z);
}
