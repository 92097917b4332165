/** Quarter turns clockwise from north. x runs east and z runs south. */
export type Side = 0 | 1 | 2 | 3;

export const NORTH = 0;
export const EAST = 1;
export const SOUTH = 2;
export const WEST = 3;
export const SIDES: readonly Side[] = [NORTH, EAST, SOUTH, WEST];
export const SIDE_NAMES = ['north', 'east', 'south', 'west'] as const;

/** One cell's step toward each side. */
export const STEP_X: readonly number[] = [0, 1, 0, -1];
export const STEP_Z: readonly number[] = [-1, 0, 1, 0];

export function turn(side: Side, quarters: number): Side {
  return ((side + quarters) & 3) as Side;
}
