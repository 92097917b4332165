import {
  EAST,
  type Neighbour,
  type Neighbours,
  NORTH,
  SIDES,
  type Side,
  SOUTH,
  STEP_X,
  STEP_Z,
  turn,
} from '../../kit/index.ts';

/** In the frame of `ctx.face(side)`, the sides that lie toward -x and +x. */
export const leftOf = (side: Side): Side => turn(side, 1);
export const rightOf = (side: Side): Side => turn(side, 3);

/** Metres east and south of a cell's centre, for a place in the frame of `ctx.face(side)`. */
export const eastOf = (side: Side, x: number, z: number): number => x * STEP_Z[side] + z * STEP_X[side];
export const southOf = (side: Side, x: number, z: number): number => z * STEP_Z[side] - x * STEP_X[side];

/** The other way about: the x and the z in that frame of a place so far east and south. */
export const xOf = (side: Side, east: number, south: number): number => east * STEP_Z[side] - south * STEP_X[side];
export const zOf = (side: Side, east: number, south: number): number => east * STEP_X[side] + south * STEP_Z[side];

/** Whole cells east and south, for so many ahead and to the right in that frame. They are never -0, which is a fraction to the engine. */
export const cellsEast = (side: Side, ahead: number, right: number): number => eastOf(side, right, ahead) | 0;
export const cellsSouth = (side: Side, ahead: number, right: number): number => southOf(side, right, ahead) | 0;

export const isRoad = (cell: Neighbour): boolean => cell.category === 'road';
export const isWay = (cell: Neighbour): boolean => cell.category === 'road' || cell.category === 'sidewalk';
/** A narrow alley counts, as the houses beside it go on into it. */
export const isBuilding = (cell: Neighbour): boolean => cell.category === 'building' || cell.id === 'alley';
/** The void is open sea. */
export const isWater = (cell: Neighbour): boolean => cell.category === 'void' || cell.category === 'water';

/** The first side, in the order north, east, south, west, whose neighbour passes a test. */
export function sideWhere(neighbours: Neighbours, test: (cell: Neighbour) => boolean): Side | undefined {
  for (const side of SIDES) if (test(neighbours.toward(side))) return side;
  return undefined;
}

/** Whether the cell so far east and south of this one lies between two buildings, or where such lanes meet. */
export function isAlley(neighbours: Neighbours, east = 0, south = 0): boolean {
  const built = (x: number, z: number) => isBuilding(neighbours.at(east + x, south + z));
  if ((built(-1, 0) && built(1, 0)) || (built(0, -1) && built(0, 1))) return true;
  return built(-1, -1) && built(1, -1) && built(-1, 1) && built(1, 1);
}

/** Counts cells along an edge that faces a side, so that lamps and benches keep a rhythm. The two sides of a street alternate. */
export function beatAlong({ x, z }: Neighbours, side: Side): number {
  return (side === NORTH || side === SOUTH ? x : z) + (side === SOUTH || side === EAST ? 2 : 0);
}
