import { type Neighbours, SIDES, type Side, STEP_X, STEP_Z } from '../../kit/index.ts';
import { highestAt } from '../parts/slope.ts';
import { isBuilding, leftOf, rightOf } from '../parts/surroundings.ts';
import { baseOf, hasWings } from './base.ts';
import { type Design, designOf } from './design.ts';
import { hostOf, isHostTo, isHouse, isPassage } from './host.ts';

/** How far an open wall stands in from the edge of its cell, in metres. */
export const WALL_INSET = 0.45;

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
export const RING = [
  ...SIDES.map((side) => ({ east: STEP_X[side], south: STEP_Z[side] })),
  ...SIDES.map((side) => ({ east: STEP_X[side] + STEP_Z[side], south: STEP_Z[side] - STEP_X[side] })),
];

/** The cells of its own footprint that stand on the same level. Another wing is as good as another building. */
function ownRing(neighbours: Neighbours, design: Design): number {
  const { footprint, x, z } = neighbours;
  const base = hasWings(footprint, design) ? baseOf(neighbours, design) : undefined;
  let ring = 0;
  for (let bit = 0; bit < 8; bit++) {
    const { east, south } = RING[bit];
    if (!footprint.has(x + east, z + south)) continue;
    if (base === undefined || baseOf(neighbours, design, east, south) === base) ring |= 1 << bit;
  }
  return ring;
}

/** The passages through a house, or the house around a passage, where the land is sure to let one roof run over both. */
function archRing(neighbours: Neighbours, design: Design): number {
  const host = isPassage(neighbours.own) ? neighbours.footprint.once(hostOf) : undefined;
  let ring = 0;
  for (let bit = 0; bit < 8; bit++) {
    const { east, south } = RING[bit];
    const isJoined = host ? neighbours.at(east, south).packed === host.packed : isHostTo(neighbours, east, south);
    if (isJoined && highestAt(neighbours, east, south) === baseOf(neighbours, design)) ring |= 1 << bit;
  }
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

/** A ring of its own cells, and of all other buildings. */
export function builtRing(neighbours: Neighbours, own = 0): number {
  let touching = own;
  for (let bit = 0; bit < 8; bit++) {
    if (!(own & (1 << bit)) && isBuilding(neighbours.at(RING[bit].east, RING[bit].south))) touching |= 1 << bit;
  }
  return touching;
}

function wallsAmong(neighbours: Neighbours, half: number, own: number): Wall[] {
  const touching = builtRing(neighbours, own);
  return SIDES.map((side) => wallOf(side, half, WALL_INSET, touching, own));
}

/** A cell's box, by side. It expands to the shared edge wherever a building touches it. */
export function bodyWalls(neighbours: Neighbours, half: number, design: Design): Wall[] {
  return wallsAmong(neighbours, half, ownRing(neighbours, design));
}

/** How far a top floor that is set back stands in from the edge of its cell, in metres. */
export const setbackOf = (half: number): number => Math.min(1.7, half * 0.55);

/** The same at the roof, which runs on over a passage; or the box of upper floors that are set back from every outer wall. */
export function roofWalls(neighbours: Neighbours, half: number, design: Design, setback = 0): Wall[] {
  const own = ownRing(neighbours, design) | archRing(neighbours, design);
  if (!setback) return wallsAmong(neighbours, half, own);
  return SIDES.map((side) => wallOf(side, half, setback, own, own));
}

/**
 * The height in metres up to which the house next door is sure to cover a party wall. Its base is out of sight, but is
 * never below its own corners. Other modules' buildings are taken to cover nothing.
 */
export function coveredHeight(neighbours: Neighbours, side: Side): number {
  const beside = neighbours.toward(side);
  if (!isHouse(beside)) return 0;
  return highestAt(neighbours, STEP_X[side], STEP_Z[side]) + beside.once(designOf).top;
}
