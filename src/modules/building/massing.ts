import { type Neighbours, SIDES, type Side, STEP_X, STEP_Z } from '../../kit/index.ts';
import { isBuilding, leftOf, rightOf } from '../parts/surroundings.ts';
import { designOf } from './design.ts';

/** How far an open wall stands in from the edge of its cell, in metres. */
const WALL_INSET = 0.45;

/** One side of a cell's box, in the frame of `ctx.face(side)`. */
export interface Wall {
  readonly side: Side;
  readonly x0: number;
  readonly x1: number;
  readonly z: number;
  /** `open` looks out; `party` is against another building; `inner` is against its own, and never drawn. */
  readonly kind: 'open' | 'party' | 'inner';
  /** Where the neighbour's box is narrower, a strip this wide shows at the left or the right end. */
  readonly leftStrip: number;
  readonly rightStrip: number;
  /** Whether the cell diagonally ahead and to the right is its own building's. */
  readonly ownsCorner: boolean;
}

/** Which of the eight cells around pass a test: bit `side` is straight ahead, and bit `4 + side` ahead and to the right. */
function ring(test: (east: number, south: number) => boolean): number {
  let bits = 0;
  for (const side of SIDES) {
    if (test(STEP_X[side], STEP_Z[side])) bits |= 1 << side;
    if (test(STEP_X[side] + STEP_Z[side], STEP_Z[side] - STEP_X[side])) bits |= 16 << side;
  }
  return bits;
}

function wallsOf(half: number, inset: number, touching: number, own: number): Wall[] {
  const touches = (side: Side) => (touching & (1 << side)) !== 0;
  const reach = (side: Side) => (touches(side) ? half : half - inset);
  const strip = (side: Side, flank: Side, corner: Side) =>
    touches(side) && touches(flank) && !(touching & (16 << corner)) ? inset : 0;
  return SIDES.map((side) => ({
    side,
    x0: -reach(leftOf(side)),
    x1: reach(rightOf(side)),
    z: reach(side),
    kind: own & (1 << side) ? 'inner' : touches(side) ? 'party' : 'open',
    leftStrip: strip(side, leftOf(side), leftOf(side)),
    rightStrip: strip(side, rightOf(side), side),
    ownsCorner: (own & (16 << side)) !== 0,
  }));
}

function ownRing(neighbours: Neighbours): number {
  const { footprint, x, z } = neighbours;
  return ring((east, south) => footprint.has(x + east, z + south));
}

/** A cell's box, by side. It expands to the shared edge wherever a building touches it. */
export function bodyWalls(neighbours: Neighbours, half: number): Wall[] {
  return wallsOf(
    half,
    WALL_INSET,
    ring((east, south) => isBuilding(neighbours.at(east, south))),
    ownRing(neighbours),
  );
}

/** The box of a top floor that stands back from every outer wall. */
export function setbackWalls(neighbours: Neighbours, half: number): Wall[] {
  const own = ownRing(neighbours);
  return wallsOf(half, Math.min(1.7, half * 0.55), own, own);
}

/** How high the building next door covers a party wall. Other modules' buildings are taken to cover nothing. */
export function coveredHeight(neighbours: Neighbours, side: Side): number {
  const beside = neighbours.toward(side);
  return beside.id === 'building' ? beside.once(designOf).top : 0;
}
