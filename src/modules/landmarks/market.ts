import {
  AFTER_DARK,
  AROUND,
  type BuildContext,
  COBBLES,
  defineModule,
  type FootprintView,
  LAMP,
  METAL,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  pick,
  SIDES,
  type Side,
  TOP,
  turn,
  type Wares,
  WOOD,
  wrap,
} from '../../kit/index.ts';
import { spark } from '../parts/lamps.ts';
import { signposts } from '../parts/nameplates.ts';
import { pavement, restyled } from '../parts/pavement.ts';
import { shopName } from '../parts/shop-names.ts';
import { lowestAt, podium, setDown } from '../parts/slope.ts';
import sidewalk from '../sidewalk/index.ts';
import { type Hall, pitchedRoof, roofAt } from './halls.ts';
import { CANDLE } from './openings.ts';
import { blocksOf, covers, extentOf, reliefOf, runsToward, sideFrom } from './plot.ts';
import { about, allRound, cloth, strut, turned } from './shapes.ts';

const CLOTHS = [0xb53f35, 0x2f7358, 0xd49a36, 0x3a5c91, 0x8a3c5c];
const CANVAS = 0xece2cc;
const GREEN_IRON = 0x35594c;
/** What each trade sells: the profile of one thing, and its colours. */
const TRADES: [Wares, shape: number[], colors: number[]][] = [
  ['fruit', [0.07, 0, 0.12, 0.1, 0, 0.2], [0xd9452f, 0xf09a2c, 0x8db843, 0xecd24a, 0x7a3a78]],
  ['fruit', [0.09, 0, 0.14, 0.13, 0, 0.24], [0x5c9a45, 0xe07a2a, 0xe9dfb8]],
  ['loaves', [0.13, 0, 0.11, 0.1, 0, 0.14], [0xc98f4a, 0x9c6532, 0xe3bd7c]],
  ['bottles', [0.05, 0, 0.05, 0.2, 0.02, 0.26, 0.02, 0.36], [0x3f7a4a, 0x8a2f35, 0xd9a73a]],
  ['clothes', [0.16, 0, 0.16, 0.16, 0, 0.17], [...CLOTHS, CANVAS]],
];

/** A table of wares under a striped awning, at the frame's origin. It sells toward +z. */
function stall(ctx: BuildContext, reach: number, foot: number, side: Side): void {
  const near = ctx.detail === 'near';
  const color = pick(CLOTHS, ctx.spread(CLOTHS.length, side) / CLOTHS.length);
  const [wares, shape, colors] = pick(TRADES, ctx.cellRandom('trade'));
  ctx.solid(-reach, reach, -0.75, 0.75, 2.2);
  ctx.light([0, 2, 0.9], CANDLE, 6);
  ctx.use(WOOD, color).shade(0.45, 0.9).box(-reach, reach, foot, 0.78, -0.7, 0.7, AROUND);
  ctx.use(WOOD, 0x94724a).floor(-reach, reach, -0.7, 0.7, 0.78);
  const strips = near ? 9 : 1;
  allRound(ctx, 2, () => {
    for (let i = 0; i < strips; i++) {
      const [x0, x1] = [i, i + 1].map((each) => mix(-1, 1, each / strips) * (reach + 0.15));
      cloth(ctx.use(WOOD, i % 2 ? CANVAS : color), [x0, 2.3, 1.2], [x1, 2.3, 1.2], [x1, 2.95, 0], [x0, 2.95, 0]);
      if (near) cloth(ctx, [x0 + 0.06, 2.1, 1.2], [x1 - 0.06, 2.1, 1.2], [x1, 2.3, 1.2], [x0, 2.3, 1.2]);
    }
    for (const x of [-0.5, 0.5]) about(ctx, x * reach, 2.15, 0.85, () => spark(ctx, CANDLE, near ? 0.35 : 0.6));
    for (const x of near ? [-reach, reach] : []) strut(ctx.use(WOOD, 0x5a4230), [x, foot, 0.7], [x, 2.55, 0.7], 0.045);
  });
  if (!near) return;
  const ware = turned(...shape);
  for (let tray = 0; tray < 6; tray++) {
    // The back row stands higher, so that all can be seen.
    about(ctx, ((tray % 3) - 1) * reach * 0.65, tray < 3 ? 0.9 : 1.16, tray < 3 ? 0.34 : -0.3, () => {
      ctx.use(WOOD, 0xb08c5c).shade(0.6, 1);
      ctx.box(-reach * 0.3, reach * 0.3, tray < 3 ? -0.12 : -0.38, 0, -0.29, 0.29, AROUND | TOP);
      ctx.use(WOOD, pick(colors, ctx.cellRandom('ware', tray))).shade(0.7, 1);
      for (let i = 0; i < 5; i++)
        about(ctx, (i - 2) * reach * 0.1, i * 0.004, i % 2 ? -0.13 : 0.13, () => ctx.prism(4, ware, reach * 0.75));
    });
  }
  const board = { x0: -reach * 0.7, x1: reach * 0.7, y0: 0.36, y1: 0.7, z: 0.72 };
  ctx.use(WOOD, 0x252a28).wall(board.x0, board.x1, board.y0, board.y1, board.z);
  ctx.sign(board, ctx.namesAt('shop')[0]?.name ?? shopName(ctx, side, wares).name, { color: CANVAS, font: 'serif' });
  ctx.spin(0.5).spot('stall', { x0: -0.6, x1: 0.6, y0: 0.3, y1: 0.6, z: 0.7 });
}

const hallsOf = (footprint: FootprintView): Hall[] =>
  blocksOf(footprint).map((block, i) => ({
    ...block,
    axis: sideFrom(footprint.cells[0].own.rotation, (side) => runsToward(block, side)),
    eaves: 5.6 - (i % 3) * 0.35,
    rise: Math.min(block.width, block.height, 4) * 1.5,
    lean: 0,
  }));

/** An iron roof on columns, which are open all round. Heights count from the highest ground under it. */
function ironRoof(ctx: BuildContext, cellSize: number, cell: Neighbours, hall: Hall): void {
  const [, base] = cell.footprint.once(reliefOf);
  const foot = lowestAt(cell) - base - 0.2;
  const half = cellSize / 2;
  pitchedRoof(ctx.level(base), hall, cell, cellSize, 0x5f8f80);
  for (const side of SIDES) {
    if (extentOf(hall, cell, side).z1 > 0.5) continue;
    const [z, beam] = [half - 0.9, hall.eaves - 0.3];
    const under = (x: number) => roofAt(hall, cell, side, x / cellSize, z / cellSize) - 0.1;
    ctx.face(side).use(METAL, GREEN_IRON);
    strut(ctx, [-half, beam, z], [half, beam, z], 0.14);
    // Columns stand in pairs under the eaves, and the gable ends are left open.
    const isEnd = side % 2 === hall.axis % 2;
    for (const x of isEnd ? [] : [-z, z]) {
      strut(ctx, [x, foot, z], [x, under(x), z], 0.15);
      about(ctx, x, 0, z, () => ctx.post(0.17, beam));
    }
    if (ctx.detail === 'overview') continue;
    for (const x of [-z, z])
      strut(ctx, [x, isEnd ? under(x) : beam - 1.4, z], [x * (isEnd ? 0.03 : 0.3), beam, z], 0.07);
    strut(ctx, [0, beam, z], [0, under(0), z], 0.07);
    ctx
      .use(LAMP, CANDLE, AFTER_DARK)
      .move(0, beam - 0.6, z)
      .prism(4, turned(0, 0, 0.18, 0.25, 0, 0.5));
  }
}

export default defineModule({
  id: 'market',
  base: 'plaza',
  category: 'sidewalk',
  joins: true,
  landmark: true,
  params: { paving: { color: '#9a8c78' }, hall: { default: false } },
  build(ctx, _cell, cellSize, cell) {
    const style = restyled(ctx.paramsOf(sidewalk), { paving: ctx.params.paving, pattern: COBBLES });
    const form = pavement(ctx, cellSize, cell, style);
    const hall = cell.footprint.once(hallsOf).find((each) => covers(each, cell.x, cell.z)) as Hall;
    if (form !== 'wall') {
      signposts(ctx, cellSize, cell);
      // Rows face one another in pairs, across an aisle.
      const across = turn(hall.axis, 1);
      const side = wrap(extentOf(hall, cell, across).z0 + 0.5, 2) ? turn(across, 2) : across;
      const reach = Math.min(1.6, cellSize * 0.23);
      ctx.face(side, 0, PAVEMENT_LEVEL, 0);
      if (form === 'stairs') podium(ctx, reach + 0.4, style.curbColor);
      const foot = form === 'stairs' ? 0 : setDown(ctx, reach);
      stall(ctx.spin((ctx.cellRandom('askew') - 0.5) * 0.03), reach, foot, side);
    }
    if (ctx.params.hall) ironRoof(ctx, cellSize, cell, hall);
  },
});
