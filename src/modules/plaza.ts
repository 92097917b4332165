import {
  type BuildContext,
  blend,
  brighten,
  COBBLES,
  defineModule,
  type Neighbour,
  type Neighbours,
  PAVEMENT_LEVEL,
  PAVING,
  type Params,
  pick,
  SIDES,
  SLABS,
  SOUTH,
  STEP_X,
  STEP_Z,
  turn,
  type Values,
  wrap,
} from '../kit/index.ts';
import { column, greatTree, well } from './landmarks/centrepieces.ts';
import { monument } from './landmarks/figures.ts';
import { goToMiddle, isAtMiddle, isNarrow, middleOf, ownsToward, spinToward } from './landmarks/plot.ts';
import { bench } from './parts/bench.ts';
import { fountain } from './parts/fountain.ts';
import { HOLDS, hasLamps, holding } from './parts/holding.ts';
import { lantern } from './parts/lamps.ts';
import { signposts } from './parts/nameplates.ts';
import { type Paved, pavement, restyled } from './parts/pavement.ts';
import { beatAlong, isRoad, rightOf } from './parts/surroundings.ts';
import { streetTree } from './parts/trees.ts';
import sidewalk from './sidewalk/index.ts';

const params = {
  paving: { color: '#a39580' },
  stone: { color: '#c2b9a6' },
  fountain: { default: true },
  centre: { default: 'fountain', options: ['fountain', 'tree', 'column', 'well', 'statue', 'nothing', 'varied'] },
  pattern: { default: 'cobbles', options: ['cobbles', 'slabs', 'bricks', 'chequer', 'varied'] },
  trees: { default: 'none', options: ['none', 'corners', 'edges', 'grove', 'varied'] },
  holds: HOLDS,
} as const satisfies Params;

const PIGEON_CHANCE = 0.1;

type Square = Pick<Neighbour, 'random'> & { readonly params: Values };
type Context = BuildContext<Values<typeof params>>;

/** A square's choice. `varied` leaves it to its variant, which never leaves the middle bare. */
function chosen(square: Square, name: 'centre' | 'pattern' | 'trees'): string {
  const choices: string[] = params[name].options.filter((each) => each !== 'varied' && each !== 'nothing');
  return square.params[name] === 'varied' ? pick(choices, square.random(name)) : (square.params[name] as string);
}

/** Paves a cell as a square does, which may be the one beside it. */
export function paveLike(
  ctx: BuildContext,
  cellSize: number,
  cell: Neighbours,
  square: Square,
  handrail = false,
): Paved {
  const pattern = chosen(square, 'pattern');
  const isSlabs = pattern === 'slabs' || pattern === 'chequer';
  const given = square.params.paving as number;
  const paving = pattern === 'bricks' ? blend(given, 0xa8553c, 0.6) : isSlabs ? blend(given, 0xc4c0b6, 0.5) : given;
  const style = restyled(ctx.paramsOf(sidewalk), { paving, pattern: isSlabs ? SLABS : COBBLES, handrail });
  const form = pavement(ctx, cellSize, cell, style);
  // Curbs may cut into a cell beside a road, so that is a plain border.
  const isBorder = SIDES.some((side) => isRoad(cell.toward(side)));
  if (pattern !== 'chequer' || form !== 'ground' || ctx.detail === 'overview' || isBorder) return form;
  const [reach, lift] = [cellSize / 4, ctx.detail === 'near' ? 0.006 : 0.04];
  ctx.use(PAVING, brighten(paving, 0.62));
  for (const side of SIDES)
    ctx
      .face(side, reach, PAVEMENT_LEVEL + lift, reach)
      .quad([-reach, 0, 0], [0, 0, reach], [reach, 0, 0], [0, 0, -reach]);
  return form;
}

function centrepiece(ctx: Context, half: number, cell: Neighbours): void {
  const { stone } = ctx.params;
  const centre = chosen(ctx, 'centre');
  const radius = Math.min(3, half * (isNarrow(cell.footprint) ? 0.5 : 0.88));
  if (centre === 'fountain' && ctx.params.fountain) fountain(ctx, radius, stone);
  spinToward(ctx, cell.own.rotation);
  if (centre === 'tree') greatTree(ctx, radius, stone, ctx.paramsOf(sidewalk).leaves);
  if (centre === 'column') column(ctx, radius, stone);
  if (centre === 'well') well(ctx, stone);
  if (centre === 'statue') monument(ctx, radius * 0.45, stone);
}

/** Trees stand in from the edge, behind its benches, and leave the middle its room. */
function hasTree(ctx: Context, cell: Neighbours, edges: number): boolean {
  const trees = chosen(ctx, 'trees');
  const { x, z } = cell.footprint.once(middleOf);
  const [east, south] = [Math.abs(cell.x + 0.5 - x), Math.abs(cell.z + 0.5 - z)];
  if (isAtMiddle(cell) || trees === 'none') return false;
  if (trees === 'grove') return east + south > 1 && wrap(Math.floor(east) + Math.floor(south), 2) === 0;
  return edges > (trees === 'edges' ? 0 : 1);
}

export default defineModule({
  id: 'plaza',
  category: 'sidewalk',
  joins: true,
  landmark: true,
  params,
  build(ctx, _cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const { holds } = ctx.params;
    const { lampColor, leaves } = ctx.paramsOf(sidewalk);
    const form = paveLike(ctx, cellSize, neighbours, ctx, !isAtMiddle(neighbours));
    if (ctx.detail === 'overview' || form === 'wall') return;
    signposts(ctx, cellSize, neighbours);
    holding(ctx, half, neighbours, holds, { leaves, lampColor, isPaved: true });
    if (holds === 'usual' && goToMiddle(ctx, cellSize, neighbours)) centrepiece(ctx, half, neighbours);
    if (ctx.cellRandom('pigeons') < PIGEON_CHANCE && form === 'ground' && !isAtMiddle(neighbours))
      ctx.face(SOUTH).air('pigeons', [0, PAVEMENT_LEVEL, 0]);
    if (isNarrow(neighbours.footprint) || !hasLamps(ctx.params)) return;

    const isEdge = SIDES.map((side) => !ownsToward(neighbours, side));
    const side = SIDES.find((each) => isEdge[each] && isEdge[rightOf(each)]) ?? SIDES.find((each) => isEdge[each]);
    if (holds === 'usual' && hasTree(ctx, neighbours, isEdge.filter(Boolean).length))
      streetTree(ctx.face(side ?? SOUTH, 0, PAVEMENT_LEVEL, -half * 0.3), leaves, form === 'stairs');

    // Lanterns mark the corners, and benches along the edges look at the middle, or at the view from a terrace.
    if (side === undefined) return;
    const corner = isEdge[rightOf(side)];
    if (corner || wrap(beatAlong(neighbours, side), 3) === 0)
      lantern(ctx.face(side, half * 0.5, PAVEMENT_LEVEL, half * 0.5), lampColor);
    if (holds !== 'usual' || form !== 'ground' || neighbours.toward(side).base === 'crosswalk') return;
    const [own, beyond] = [neighbours.cornerHeights(), neighbours.cornerHeights(STEP_X[side], STEP_Z[side])];
    const hasView = neighbours.isCliff(STEP_X[side], STEP_Z[side]) && Math.min(...beyond) < Math.min(...own);
    if (hasView) bench(ctx.face(side, -half * 0.25, PAVEMENT_LEVEL, half * 0.45));
    else bench(ctx.face(turn(side, 2), half * 0.25, PAVEMENT_LEVEL, -half * 0.62));
  },
});
