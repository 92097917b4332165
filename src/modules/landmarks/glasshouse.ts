// Its panes face inward alone. So from outside one looks through the near ones, and sees palms against the far ones.

import {
  AROUND,
  BRICKS,
  type BuildContext,
  blend,
  brighten,
  COBBLES,
  type Color,
  cosTurns,
  defineModule,
  FOLIAGE,
  GLASS,
  LAMP,
  MASONRY,
  METAL,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  type Point,
  pick,
  SIDES,
  type Side,
  SOUTH,
  sway,
  TOP,
  WOOD,
} from '../../kit/index.ts';
import { pavement, restyled } from '../parts/pavement.ts';
import { rooted, setDown } from '../parts/slope.ts';
import sidewalk from '../sidewalk/index.ts';
import { extentOf, isOpenToward, ownsToward, reliefOf } from './plot.ts';
import { allRound, cloth, strut, tube, turned } from './shapes.ts';

/** Panes along a cell's side. */
const PANES = 4;
/** In metres. */
const [EAVES, DOOR, DADO] = [4, 2.8, 0.7];
const FRAME = 0xe8e6dc;
const BLOOMS = [0x3f8a4a, 0x2f7050, 0x6fa044, 0xd0567a, 0xe0913a];

/** The roof's height, in metres, at a place given in cells. It curves up from every outer wall. */
function vaultAt({ footprint, x, z }: Neighbours, east: number, south: number): number {
  const deepest = Math.min(footprint.width, footprint.height, 3) / 2;
  let within = deepest;
  for (let i = 0; i < 25; i++) {
    const [column, row] = [(i % 5) - 2, Math.floor(i / 5) - 2];
    if (!footprint.has(x + column, z + row))
      within = Math.min(within, Math.max(Math.abs(column - east), Math.abs(row - south)) - 0.5);
  }
  return EAVES + deepest * 4.6 * cosTurns((1 - within / deepest) / 4);
}

function pane(ctx: BuildContext, glass: Color, luck: number, [a, b, c, d]: Point[]): void {
  ctx.use(LAMP, blend(glass, 0xffffff, luck * 0.3)).shade(mix(0.1, 0.145, luck));
  // From far above there is nothing inside to see.
  if (ctx.detail === 'overview') ctx.quad(a, b, c, d);
  else ctx.quad(b, a, d, c);
  // A few of the roof's catch the sky.
  if (ctx.detail !== 'overview' && luck < 0.3 && a[1] > EAVES) ctx.use(GLASS, 0xbfd8d8).quad(b, c, d, a);
}

function roof(ctx: BuildContext, size: number, cell: Neighbours, glass: Color): void {
  const panes = ctx.detail === 'near' ? PANES : 2;
  const at = (i: number): Point => {
    const [east, south] = [(i % (panes + 1)) / panes - 0.5, Math.floor(i / (panes + 1)) / panes - 0.5];
    return [east * size, vaultAt(cell, east, south), south * size];
  };
  const points = Array.from({ length: (panes + 1) ** 2 }, (_, i) => at(i));
  for (let i = 0; i < panes * (panes + 1); i++) {
    if (i % (panes + 1) === panes) continue;
    const corners = [i + panes + 1, i + panes + 2, i + 1, i].map((corner) => points[corner]);
    // A pane on a hip folds along the hip.
    const isTurned = Math.abs(corners[0][1] - corners[2][1]) < Math.abs(corners[1][1] - corners[3][1]);
    pane(
      ctx,
      glass,
      ctx.cellRandom('pane', i),
      isTurned === (ctx.detail === 'overview') ? [...corners.slice(1), corners[0]] : corners,
    );
    if (ctx.detail === 'overview') continue;
    strut(ctx.use(METAL, FRAME), corners[3], corners[2], 0.07);
    strut(ctx, corners[3], corners[0], 0.07);
  }
}

/** An outer wall, which is open where a line through the middle of the house meets it. */
function wall(ctx: BuildContext, size: number, cell: Neighbours, side: Side, base: number, glass: Color): void {
  const half = size / 2;
  const z = half - 0.04;
  const middle = extentOf(cell.footprint, cell, side).x * size;
  for (let i = 0; i < PANES; i++) {
    const [x0, x1] = [i, i + 1].map((each) => mix(-half, half, each / PANES));
    const isDoor = Math.abs((x0 + x1) / 2 - middle) < size / PANES && isOpenToward(cell, side);
    ctx.follow().face(side);
    if (!isDoor) {
      ctx.use(MASONRY, 0xa8664a, BRICKS).shade(0.6, 1);
      ctx.box(
        Math.max(x0, 0.02 - half),
        Math.min(x1, half - 0.02),
        -0.3,
        DADO + side * 0.004,
        half - 0.25,
        half - 0.01,
        AROUND | TOP,
      );
      ctx.solid(x0, x1, half - 0.25, half, EAVES);
    }
    const ground = (x: number, lift: number): Point => [x, ctx.heightAt(x, half) - base + lift, z];
    const sill = isDoor ? DOOR : DADO;
    const corners: Point[] = [ground(x0, sill), ground(x1, sill), [x1, EAVES, z], [x0, EAVES, z]];
    pane(ctx.level(base), glass, ctx.cellRandom('wall', side * PANES + i), corners);
    if (ctx.detail === 'overview') continue;
    strut(ctx.use(METAL, FRAME), isDoor && x0 === middle ? corners[0] : ground(x0, 0), corners[3], 0.08 + side * 0.005);
    if (ctx.detail === 'near') strut(ctx, ground(x0, DOOR), ground(x1, DOOR), isDoor ? 0.12 : 0.05);
  }
  strut(ctx.use(METAL, FRAME), [-half, EAVES, z], [half, EAVES, z], 0.15);
}

/** A crown of fronds that arch and droop. */
function fronds(ctx: BuildContext, count: number, reach: number, color: Color): void {
  ctx.use(FOLIAGE, color, sway(reach % 1)).shade(0.75, 1);
  allRound(ctx, count, (i) => {
    const [wide, lift] = [reach * 0.17, reach * (i % 2 ? 0.25 : 0.55)];
    cloth(ctx, [-0.03, 0, 0], [0.03, 0, 0], [wide, lift, reach / 2], [-wide, lift, reach / 2]);
    const tip = lift - reach * 0.35;
    cloth(ctx, [-wide, lift, reach / 2], [wide, lift, reach / 2], [0.02, tip, reach], [-0.02, tip, reach]);
  });
}

/** A palm in a bed of ferns, at the frame's origin. */
function palm(ctx: BuildContext, radius: number, height: number, index: number): void {
  const near = ctx.detail === 'near';
  const foot = setDown(ctx, radius);
  ctx.post(radius, 1);
  if (near)
    ctx
      .use(MASONRY, 0xb06a48)
      .shade(0.6, 0.9)
      .prism(7, rooted(turned(radius * 0.8, 0, radius, 0.55, 0, 0.45), foot));
  ctx.spin(ctx.cellRandom('lean', index)).move(0, 0.5, 0);
  if (near) fronds(ctx, 7, radius * 1.35, pick(BLOOMS, ctx.cellRandom('bloom', index)));
  tube(ctx.use(WOOD, 0x7a6244), near ? 5 : 3, [0, -0.2, 0, 0.15, 0, height / 2, 0.05, 0.1, 0, height, 0.3, 0.09]);
  fronds(ctx.move(0, height, 0.3), near ? 10 : 5, radius * 1.9, brighten(0x3f8a4a, mix(0.8, 1.2, height % 1)));
}

export default defineModule({
  id: 'glasshouse',
  category: 'building',
  joins: true,
  fitsLand: true,
  passable: true,
  landmark: true,
  params: { glass: { color: '#e8eab8' } },
  build(ctx, _cell, size, cell) {
    const { glass } = ctx.params;
    const [, base] = cell.footprint.once(reliefOf);
    const style = restyled(ctx.paramsOf(sidewalk), { paving: 0xb08468, pattern: COBBLES, curbRadius: 0 });
    const form = pavement(ctx, size, cell, style);
    for (const side of SIDES) if (!ownsToward(cell, side)) wall(ctx, size, cell, side, base, glass);
    roof(ctx.level(base).face(SOUTH), size, cell, glass);
    ctx.follow().light([0, 3, 0], glass, size * 1.3);
    if (form === 'wall' || ctx.detail === 'overview') return;

    // Palms stand in each quarter of the cell, and make room for an aisle down its middle.
    const middle = extentOf(cell.footprint, cell, SOUTH);
    for (let i = 0; i < 4; i++) {
      const [x, z] = [(i % 2) - 0.5, (i >> 1) - 0.5].map(
        (way, axis) => way * ((axis ? middle.z : middle.x) ? 0.5 : 0.66),
      );
      const room = vaultAt(cell, x, z) - 2.2;
      ctx.face(SOUTH, x * size, PAVEMENT_LEVEL, z * size);
      palm(ctx, Math.min(0.8, size * 0.11), mix(2.1, room, ctx.cellRandom('palm', i)), i);
    }
  },
});
