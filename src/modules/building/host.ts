import { type FootprintView, type Neighbour, type Neighbours, SIDES, SIGHT, STEP_X, STEP_Z } from '../../kit/index.ts';

export const isHouse = (cell: Neighbour): boolean => cell.id === 'building';
export const isPassage = (cell: Neighbour): boolean => cell.base === 'passage';

/** The house that is beside most of some cells, and of those the first. */
function commonest(beside: readonly Neighbour[]): Neighbour | undefined {
  const houses = beside.filter(isHouse);
  const count = ({ packed }: Neighbour) => houses.filter((house) => house.packed === packed).length;
  return houses.reduce((best, house) => (count(house) > count(best) ? house : best), houses[0]);
}

const cellsBeside = (cell: Neighbours, east = 0, south = 0) =>
  SIDES.map((side) => cell.at(east + STEP_X[side], south + STEP_Z[side]));

/** The house to which a passage belongs: the one that it touches most. */
export function hostOf({ cells }: FootprintView): Neighbour | undefined {
  return commonest(cells.flatMap((cell) => cellsBeside(cell)));
}

/** Whether the next cell is a passage that belongs to this house, as far as that one cell tells. */
export function isHostTo(house: Neighbours, east: number, south: number): boolean {
  return isPassage(house.at(east, south)) && commonest(cellsBeside(house, east, south))?.packed === house.own.packed;
}

/** As much of its house as a cell of a passage can see, in cells east and south of it. */
export function hostInSight(cell: Neighbours): { east: number; south: number }[] {
  const host = cell.footprint.once(hostOf);
  const seen = [];
  for (let south = -SIGHT; south <= SIGHT; south++) {
    for (let east = -SIGHT; east <= SIGHT; east++)
      if (cell.at(east, south).packed === host?.packed) seen.push({ east, south });
  }
  return seen;
}
