import { type BuildContext, type Neighbours, SIDES, SIGHT } from '../../kit/index.ts';
import grass from '../grass.ts';
import { pavement, restyled } from '../parts/pavement.ts';
import { turf } from '../parts/turf.ts';
import plaza, { paveLike } from '../plaza.ts';
import sidewalk from '../sidewalk/index.ts';

/** Carries on the lawn, the square or the pavement that is mostly around a cell, and says whether it can be walked on. */
export function groundAround(ctx: BuildContext, cellSize: number, cell: Neighbours): boolean {
  const around = SIDES.map((side) => cell.toward(side));
  const count = (category: string) => around.filter((each) => each.category === category).length;
  const square = around.find(({ module }) => module === plaza);
  if (count('grass') > count('sidewalk') + count('road')) return turf(ctx, cellSize, cell, lawnAround(ctx, cell));
  if (square) return paveLike(ctx, cellSize, cell, square) !== 'wall';
  return pavement(ctx, cellSize, cell, restyled(ctx.paramsOf(sidewalk))) !== 'wall';
}

/** The colour of the nearest lawn, so that a park has no seams. */
export function lawnAround(ctx: BuildContext, cell: Neighbours): number {
  for (let far = 1; far <= SIGHT; far++) {
    for (const side of SIDES) {
      const { module, params } = cell.toward(side, far);
      if (module === grass) return params.lawn as number;
    }
  }
  return ctx.paramsOf(grass).lawn;
}
