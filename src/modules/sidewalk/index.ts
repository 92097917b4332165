import { defineModule, SIDES } from '../../kit/index.ts';
import { holding } from '../parts/holding.ts';
import { signposts } from '../parts/nameplates.ts';
import { cobbles, pavement, restyled } from '../parts/pavement.ts';
import { isOverlook } from '../parts/slope.ts';
import { isAlley, isWater, sideWhere } from '../parts/surroundings.ts';
import { alley } from './alley.ts';
import { alongCurb, alongEdge, curbSide, inOpenSquare } from './furnishing.ts';
import { params } from './params.ts';

export default defineModule({
  id: 'sidewalk',
  category: 'sidewalk',
  params,
  build(ctx, _cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const inAlley = isAlley(neighbours);
    const style = inAlley ? cobbles(ctx.params, true) : restyled(ctx.params, { handrail: true });
    if (pavement(ctx, cellSize, neighbours, style) === 'wall' || ctx.detail === 'overview') return;
    signposts(ctx, cellSize, neighbours);

    const quay = sideWhere(neighbours, isWater) ?? SIDES.find((side) => isOverlook(neighbours, side));
    const curb = curbSide(ctx, half, neighbours);
    const lawn = sideWhere(neighbours, (cell) => cell.category === 'grass');
    const { holds, leaves, lampColor } = ctx.params;
    holding(ctx, half, neighbours, holds, { leaves, lampColor, isPaved: true, curb });
    if (inAlley) alley(ctx, half, neighbours);
    else if (quay !== undefined) alongEdge(ctx, half, neighbours, quay, 'outward');
    else if (curb !== undefined) alongCurb(ctx, half, neighbours, curb);
    else if (lawn !== undefined) alongEdge(ctx, half, neighbours, lawn, 'inward');
    else inOpenSquare(ctx, half, neighbours);
  },
});
