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

/** The eight cells around one. As bits of a ring, `side` is straight ahead, and `4 + side` ahead and to the right. */
const RING = [
  ...SIDES.map((side) => ({ east: STEP_X[side], south: STEP_Z[side] })),
  ...SIDES.map((side) => ({ east: STEP_X[side] + STEP_Z[side], south: STEP_Z[side] - STEP_X[side] })),
];

function ownRing({ footprint, x, z }: Neighbours): number {
  let ring = 0;
  for (let bit = 0; bit < 8; bit++) if (footprint.has(x + RING[bit].east, z + RING[bit].south)) ring |= 1 << bit;
  return ring;
}

function wallOf(side: Side, half: number, inset: number, touching: number, own: number): Wall {
  const left = leftOf(side);
  const right = rightOf(side);
  const ahead = touching & (1 << side);
  const onLeft = touching & (1 << left);
  const onRight = touching & (1 << right);
  return {
    side,
    x0: onLeft ? -half : inset - half,
    x1: onRight ? half : half - inset,
    z: ahead ? half : half - inset,
    kind: own & (1 << side) ? 'inner' : ahead ? 'party' : 'open',
    leftStrip: ahead && onLeft && !(touching & (16 << left)) ? inset : 0,
    rightStrip: ahead && onRight && !(touching & (16 << side)) ? inset : 0,
    ownsCorner: (own & (16 << side)) !== 0,
  };
}

/** A cell's box, by side. It expands to the shared edge wherever a building touches it. */
export function bodyWalls(neighbours: Neighbours, half: number): Wall[] {
  const own = ownRing(neighbours);
  let touching = own;
  for (let bit = 0; bit < 8; bit++) {
    if (!(own & (1 << bit)) && isBuilding(neighbours.at(RING[bit].east, RING[bit].south))) touching |= 1 << bit;
  }
  return SIDES.map((side) => wallOf(side, half, WALL_INSET, touching, own));
}

/** The box of a top floor that stands back from every outer wall. */
export function setbackWalls(neighbours: Neighbours, half: number): Wall[] {
  const own = ownRing(neighbours);
  return SIDES.map((side) => wallOf(side, half, Math.min(1.7, half * 0.55), own, own));
}

/** How high the building next door covers a party wall. Other modules' buildings are taken to cover nothing. */
export function coveredHeight(neighbours: Neighbours, side: Side): number {
  const beside = neighbours.toward(side);
  return beside.id === 'building' ? beside.once(designOf).top : 0;
}
