import {
  type BuildContext,
  blend,
  clamp,
  defineModule,
  FOLIAGE,
  MASONRY,
  MOTTLED,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  type Point,
  RIPPLE,
  SIDES,
  SOUTH,
  sinTurns,
  WATER,
} from '../../kit/index.ts';
import { bench } from '../parts/bench.ts';
import { lantern } from '../parts/lamps.ts';
import { lengthOf } from '../parts/slope.ts';
import { rightOf } from '../parts/surroundings.ts';
import { softEdges } from '../parts/turf.ts';
import sidewalk from '../sidewalk/index.ts';
import { isNarrow, ownsToward, reliefOf } from './plot.ts';
import { lawnAround } from './setting.ts';
import { allRound, tube, turned } from './shapes.ts';

/** The bank is a lattice of this many squares a side. */
const SQUARES = 6;
/** In cells from the edge: where the bank begins to fall, and where it meets the water. */
const [BRINK, SHORE] = [0.1, 0.26];
/** In metres below the lowest ground. */
const SUNK = 0.14;

/** 0 on the lawn, 1 at the water's edge, and more beyond, at a place given in cells. Corners are rounded, and shores wander. */
function wetnessAt({ footprint, x, z }: Neighbours, east: number, south: number): number {
  let nearness = 0;
  for (let i = 0; i < 9; i++) {
    const column = (i % 3) - 1;
    const row = Math.floor(i / 3) - 1;
    if (footprint.has(x + column, z + row)) continue;
    const apart = lengthOf(Math.max(0, Math.abs(column - east) - 0.5), Math.max(0, Math.abs(row - south) - 0.5));
    // Cells that are a whole cell away count for nothing, so that all who share an edge agree on it.
    nearness += Math.max(0, 1 / apart - 1) * (column && row ? 0.35 : 0.8);
  }
  const wander = 1 + 0.25 * sinTurns((x + east) * 0.37 + (z + south) * 0.53);
  return clamp((wander / (nearness + 1) - BRINK) / (SHORE - BRINK), 0, 1.6);
}

/** Reeds or a stone at the water's edge, or a lily further out, at the frame's origin. */
function growth(ctx: BuildContext, isShore: boolean, luck: number): void {
  ctx.prop().spin(luck * 40);
  if (!isShore) {
    ctx.use(FOLIAGE, 0x5c8f45).prism(6, turned(0.3 + luck * 2, 0.02, 0, 0.03));
    if (luck < 0.04) ctx.use(FOLIAGE, 0xf0c9d2).prism(5, turned(0.04, 0.02, 0.14, 0.16, 0, 0.08));
  } else if (luck < 0.15)
    ctx
      .use(MASONRY, 0x86847c)
      .shade(0.6, 1)
      .prism(5, turned(0.6, -0.2, 0.42, 0.3, 0, 0.42), 0.6 + luck * 4);
  else {
    ctx.use(FOLIAGE, 0x8a9a4a).shade(0.6, 1);
    allRound(ctx, 7, (i) => tube(ctx, 3, [0, -0.1, i * 0.05, 0.035, 0, 1.5 - i * 0.12, 0.1 + i * 0.09, 0]));
  }
}

export default defineModule({
  id: 'pond',
  category: 'grass',
  joins: true,
  passable: false,
  params: { tint: { color: '#2f5558' } },
  build(ctx, _cell, size, cell) {
    const half = size / 2;
    const lawn = lawnAround(ctx, cell);
    const level = cell.footprint.once(reliefOf)[0] + PAVEMENT_LEVEL - SUNK;
    const row = SQUARES + 1;
    softEdges(ctx, half, cell);
    ctx.level(0).face(SOUTH).use(WATER, ctx.params.tint, RIPPLE).floor(-half, half, -half, half, level);
    const wetness: number[] = [];
    const bank = Array.from({ length: row * row }, (_, i): Point => {
      const [east, south] = [(i % row) / SQUARES - 0.5, Math.floor(i / row) / SQUARES - 0.5];
      wetness[i] = wetnessAt(cell, east, south);
      const land = ctx.heightAt(east * size, south * size) + PAVEMENT_LEVEL;
      return [
        east * size,
        wetness[i] > 1 ? level - (wetness[i] - 1) * SUNK : mix(land, level + 0.01, wetness[i]),
        south * size,
      ];
    });
    const cornersAt = (i: number) => [i + row, i + row + 1, i + 1, i];

    for (let i = 0; i < row * SQUARES; i++) {
      if (i % row === SQUARES) continue;
      const wets = cornersAt(i).map((corner) => wetness[corner]);
      const wet = (wets[0] + wets[1] + wets[2] + wets[3]) / 4;
      const [a, b, c, d] = cornersAt(i).map((corner) => bank[corner]);
      const isBank = Math.min(...wets) <= 1;
      ctx.face(SOUTH).use(FOLIAGE, blend(lawn, 0x4f5236, Math.min(1, wet) * 0.3), MOTTLED);
      if (isBank) ctx.quad(a, b, c, d);
      if (wet > 1) ctx.solid(a[0], c[0], c[2], a[2], level + 0.1);
      const luck = ctx.cellRandom('growth', i);
      if (ctx.detail === 'near' && wet > 0.9 && luck < (isBank ? 0.4 : 0.09))
        growth(ctx.move((a[0] + c[0]) / 2, level, (a[2] + c[2]) / 2), isBank, luck);
    }
    if (Math.min(...wetness) < 1)
      ctx.ground((east, south) => {
        const [u, v] = [east, south].map((each) => clamp((each / size + 0.5) * SQUARES, 0, SQUARES - 1e-9));
        const [a, b, c, d] = cornersAt(Math.floor(u) + row * Math.floor(v)).map((corner) => bank[corner][1]);
        return mix(mix(d, c, u % 1), mix(a, b, u % 1), v % 1);
      }, 'grass');

    // An outer corner is dry, and has a bench or a lantern.
    const corner = SIDES.find((side) => !ownsToward(cell, side) && !ownsToward(cell, rightOf(side)));
    if (corner === undefined || isNarrow(cell.footprint) || cell.isCliff() || ctx.detail === 'overview') return;
    ctx.follow().face(corner, half * 0.72, PAVEMENT_LEVEL, half * 0.72);
    if (corner % 2) lantern(ctx, ctx.paramsOf(sidewalk).lampColor);
    else bench(ctx.spin(0.375));
  },
});
