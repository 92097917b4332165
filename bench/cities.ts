import type { City } from '../src/city/city.ts';
import { growCity } from '../src/metropolis/layout/grow-city.ts';
import { seed } from './measure.ts';

export const SIDES = [64, 256, 1024];

/** A city of this run's seed. */
export const grown = (side: number): City => growCity({ seed: `${seed}`, size: `${side}` });

export const middleOf = ({ grid, cellSize }: City) => ({
  x: (grid.width * cellSize) / 2,
  z: (grid.height * cellSize) / 2,
  heading: 90,
});
