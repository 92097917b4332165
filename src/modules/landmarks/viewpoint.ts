import {
  AROUND,
  type BuildContext,
  type Color,
  defineModule,
  type FootprintView,
  MASONRY,
  METAL,
  PAVEMENT_LEVEL,
  SIDES,
  type Side,
  STEP_X,
  STEP_Z,
  TOP,
  turn,
} from '../../kit/index.ts';
import { bench } from '../parts/bench.ts';
import { flag } from '../parts/cloth.ts';
import { quayWalls } from '../parts/edges.ts';
import { IRON } from '../parts/ironwork.ts';
import { lantern } from '../parts/lamps.ts';
import { signposts } from '../parts/nameplates.ts';
import { pavedGround, restyled } from '../parts/pavement.ts';
import { isOverlook, lowestAt, rooted, setDown } from '../parts/slope.ts';
import { isBuilding, isWater } from '../parts/surroundings.ts';
import sidewalk from '../sidewalk/index.ts';
import { extentOf, isHere, isOpenToward, ownsToward, sideFrom } from './plot.ts';
import { about, tube, turned } from './shapes.ts';
import { GILT } from './steeple.ts';

const BALUSTER = turned(0.07, 0.3, 0.12, 0.5, 0.05, 0.85, 0.08, 1);

/** Where it looks: as the brush says, unless water or a fall lies on another side. It never turns its rail to the only way in. */
function outlookOf({ cells }: FootprintView): Side {
  const edgeOf = (side: Side) => cells.filter((cell) => !ownsToward(cell, side));
  const worth = SIDES.map((side) => {
    const isOnlyWayIn = SIDES.every(
      (other) => other === side || !edgeOf(other).some((cell) => isOpenToward(cell, other)),
    );
    const falls = edgeOf(side).map((cell) => {
      if (isBuilding(cell.toward(side))) return -1;
      if (isWater(cell.toward(side)) || isOverlook(cell, side)) return 2;
      return Number(lowestAt(cell, STEP_X[side], STEP_Z[side]) < lowestAt(cell) - 1);
    });
    return isOnlyWayIn ? -2 : Math.max(...falls);
  });
  return sideFrom(cells[0].own.rotation, (side) => worth[side] === Math.max(...worth));
}

/** Along the edge toward +z. Each side's is a hair higher than the last, so that two never coincide where they meet. */
function balustrade(ctx: BuildContext, half: number, side: Side, stone: Color): void {
  const [z, hair] = [half - 0.4, side * 0.004];
  const reach = half - 0.01 - hair;
  ctx.face(side).solid(-half, half, z - 0.18, half, 1.2);
  ctx.use(MASONRY, stone).shade(0.7, 1);
  ctx.box(-reach, reach, -0.15, 0.3 + hair, z - 0.18, z + 0.18, AROUND | TOP);
  ctx.box(-reach, reach, 1 + hair, 1.14 + hair, z - 0.16, z + 0.16);
  const count = Math.round(half * (ctx.detail === 'near' ? 5 : 2));
  for (let i = 0; i < count; i++)
    about(ctx, ((2 * i + 1) / count - 1) * (z - 0.15), 0, z, () => ctx.prism(ctx.detail === 'near' ? 5 : 3, BALUSTER));
}

/** At the frame's origin, trained toward +z. */
function telescope(ctx: BuildContext): void {
  const foot = setDown(ctx, 0.2);
  ctx.post(0.45, 1.7);
  if (ctx.detail !== 'near') return;
  ctx.use(METAL, IRON).prism(6, rooted(turned(0.24, 0, 0.08, 0.25, 0.06, 1.3, 0.12, 1.42), foot));
  ctx.spin((ctx.cellRandom('aim') - 0.5) * 0.15).use(METAL, GILT);
  tube(ctx, 6, [0, 1.4, -0.42, 0, 0, 1.4, -0.4, 0.04, 0, 1.44, -0.22, 0.08, 0, 1.6, 0.42, 0.12, 0, 1.59, 0.38, 0]);
}

export default defineModule({
  id: 'viewpoint',
  base: 'plaza',
  category: 'sidewalk',
  joins: true,
  landmark: true,
  params: { paving: { color: '#a89f8c' }, stone: { color: '#c9c1ae' }, flag: { color: '#c2483a' } },
  build(ctx, _cell, cellSize, cell) {
    const half = cellSize / 2;
    const { paving, stone } = ctx.params;
    const street = ctx.paramsOf(sidewalk);
    const form = pavedGround(ctx, half, cell, restyled(street, { paving, curbRadius: 0 }));
    if (form === 'wall') return;
    quayWalls(ctx, half, cell);
    if (ctx.detail === 'overview') return;
    const outlook = cell.footprint.once(outlookOf);
    // Behind whoever looks out.
    signposts(ctx, cellSize, cell, turn(outlook, 2));
    const isFront = !ownsToward(cell, outlook);
    for (const side of SIDES)
      if ((isFront && side === outlook) || isWater(cell.toward(side)) || isOverlook(cell, side))
        balustrade(ctx, half, side, stone);
    if (!isFront) return;

    const { x, x0, x1 } = extentOf(cell.footprint, cell, outlook);
    const stand = (right: number, back: number) => ctx.face(outlook, right, PAVEMENT_LEVEL, half - back);
    if (isHere(x)) telescope(stand(x * cellSize, 1.15));
    if (x0 === -0.5) lantern(stand(0.9 - half, 0.9), street.lampColor);
    if (form === 'ground') bench(stand(0, Math.min(3, half + 0.6)));
    if (x1 > 0.5) return;
    const foot = setDown(stand(half - 0.9, 0.9), 0.1);
    ctx.use(METAL, 0xe8e2d2).prism(5, rooted(turned(0.09, 0, 0.04, 8, 0.1, 8.1, 0, 8.25), foot));
    ctx.post(0.1, 8);
    flag(ctx, [0, 7.9, 0], ctx.params.flag);
  },
});
