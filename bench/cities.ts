import type { City } from '../src/city/city.ts';
import { cellAt, forEachCell, moduleIndexOf } from '../src/city/grid.ts';
import { bestOf } from '../src/city/lists.ts';
import { growCity } from '../src/metropolis/layout/grow-city.ts';
import { registry } from '../tests/support/built.ts';
import { seed } from './measure.ts';

export const SIDES = [64, 256, 1024];

/** A city of this run's seed. */
export const grown = (side: number): City => growCity({ seed: `${seed}`, size: `${side}` });

export const middleOf = ({ grid, cellSize }: City) => ({
  x: (grid.width * cellSize) / 2,
  z: (grid.height * cellSize) / 2,
  heading: 90,
});

/** The middle cell of the square of so many a side that has the most buildings. A city's own middle may be at sea. */
export function densestOf({ grid, palette }: City, side: number) {
  const isBuilding = palette.map(({ module }) => Number(registry.get(module)?.category === 'building'));
  const squares = [];
  for (let z = 0; z + side <= grid.height; z += side / 2)
    for (let x = 0; x + side <= grid.width; x += side / 2) squares.push({ x, z, width: side, height: side });
  const { x, z } = bestOf(squares, (square) => {
    let buildings = 0;
    forEachCell(square, (x, z) => {
      buildings += isBuilding[moduleIndexOf(cellAt(grid, x, z))];
    });
    return buildings;
  });
  return { x: x + side / 2, z: z + side / 2 };
}
