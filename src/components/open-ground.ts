import { type Bounds, keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { clamp } from '../city/math.ts';
import { SIDES, STEP_X, STEP_Z } from '../city/sides.ts';
import type { Neighbour, Survey } from '../kit/neighbours.ts';

/** Ground that runs on for this many cells is no courtyard. */
const OPEN_CELLS = 200;

export function isWalkable({ category }: Neighbour): boolean {
  return category === 'road' || category === 'sidewalk' || category === 'grass';
}

/** Whether a cell is a building, or lies in a yard that buildings close on every side. */
export function isSealed(survey: Survey, x: number, z: number): boolean {
  if (!isWalkable(survey.at(x, z))) return survey.at(x, z).category === 'building';
  const reached = new Set([keyOf(x, z)]);
  for (const key of reached) {
    for (const side of SIDES) {
      const nextX = xOfKey(key) + STEP_X[side];
      const nextZ = zOfKey(key) + STEP_Z[side];
      const next = survey.at(nextX, nextZ);
      if (next.category === 'building') continue;
      if (!isWalkable(next) || reached.size >= OPEN_CELLS) return false;
      reached.add(keyOf(nextX, nextZ));
    }
  }
  return true;
}

/** Every cell in bounds, ring by ring from the one nearest to (x, z). */
export function* cellsOutwardFrom(
  bounds: Bounds,
  x: number,
  z: number,
): Generator<[x: number, z: number, ring: number]> {
  const east = bounds.x + bounds.width - 1;
  const south = bounds.z + bounds.height - 1;
  const centreX = clamp(x, bounds.x, east);
  const centreZ = clamp(z, bounds.z, south);
  for (let ring = 0; ring < Math.max(bounds.width, bounds.height); ring++) {
    for (let row = Math.max(centreZ - ring, bounds.z); row <= Math.min(centreZ + ring, south); row++) {
      const stride = Math.abs(row - centreZ) === ring ? 1 : 2 * ring;
      for (let column = centreX - ring; column <= centreX + ring; column += stride) {
        if (column >= bounds.x && column <= east) yield [column, row, ring];
      }
    }
  }
}
