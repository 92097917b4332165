import {
  BRICKS,
  type BuildContext,
  brighten,
  COBBLES,
  type Color,
  defineModule,
  MASONRY,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  RIPPLE,
  SIDES,
  SOUTH,
  turn,
  WATER,
  WATER_LEVEL,
  wrap,
} from '../kit/index.ts';
import { roadSteps } from './parts/edges.ts';
import { lantern } from './parts/lamps.ts';
import { type Paving, pavedGround, restyled } from './parts/pavement.ts';
import { deckHeightAt, deckHeights } from './parts/span.ts';
import { beatAlong, isWater, leftOf } from './parts/surroundings.ts';
import { waterLevelAt, waterWalls } from './parts/weirs.ts';
import sidewalk from './sidewalk/index.ts';
import water from './water.ts';

const PIER = 0.45;
/** In metres: the rise of an arch under a bridge on flat land, and the stone between its crown and the deck. */
const ARCH_RISE = 1.4;
const CROWN = 0.3;
const PARAPET = { height: 0.85, thickness: 0.36 };
/** Half the side of the block under a lantern. It holds the post's foot, even where the land squeezes it. */
const PEDESTAL = 0.26;

/** One side of a bridge, in the frame of `ctx.face(side)`: the street's height along its edge, and the water's. */
interface Flank {
  readonly half: number;
  readonly streetAt: (x: number) => number;
  readonly level: number;
}

/** The face toward +z, and the vault behind it as far as the middle of the cell. A high arch is round, on tall piers. */
function arch(ctx: BuildContext, { half, streetAt, level }: Flank, stone: Color, headroom: number): void {
  const segments = ctx.detail === 'near' ? 8 : 4;
  const span = half - PIER;
  const top = (x: number): Point => [x, streetAt(x) + PAVEMENT_LEVEL, half];
  const rise = Math.min(span, ARCH_RISE + headroom);
  const spring = level + (ARCH_RISE + headroom - rise);
  const face = (x0: number, x1: number) => ctx.quad([x0, level, half], [x1, level, half], top(x1), top(x0));
  ctx.use(MASONRY, stone, BRICKS).shade(0.4, 1);
  if (rise < CROWN) {
    face(-half, half);
    return;
  }
  const xAt = (i: number) => span * ((2 * i) / segments - 1);
  const yAt = (i: number) => spring + rise * Math.sqrt(1 - (xAt(i) / span) * (xAt(i) / span));
  face(-half, -span);
  face(span, half);
  for (let i = 0; i < segments; i++) {
    const [x0, y0, x1, y1] = [xAt(i), yAt(i), xAt(i + 1), yAt(i + 1)];
    ctx.shade(0.75, 1).quad([x0, y0, half], [x1, y1, half], top(x1), top(x0));
    ctx.shade(0.45, spring > level ? 0.3 : 0.1).quad([x1, y1, half], [x0, y0, half], [x0, y0, 0], [x1, y1, 0]);
  }
  if (spring > level)
    ctx.shade(0.3, 0.45).upright(-span, half, -span, 0, level, spring).upright(span, 0, span, half, level, spring);
}

/** A low wall on the edge, from `left` on, that slopes with the street. Its inside reaches `sunk` down, to any steps. */
function parapet(ctx: BuildContext, { half, streetAt }: Flank, left: number, sunk: number): void {
  const inner = half - PARAPET.thickness;
  const at = (x: number, z: number, y = 0): Point => [x, streetAt(x) + PAVEMENT_LEVEL + y, z];
  const top = (x: number, z: number) => at(x, z, PARAPET.height);
  const side = (x0: number, z0: number, x1: number, z1: number, y = -sunk) =>
    ctx.quad(at(x0, z0, y), at(x1, z1, y), top(x1, z1), top(x0, z0));
  side(left, half, half, half, 0);
  side(half, inner, left, inner);
  if (ctx.detail === 'near') {
    side(left, inner, left, half);
    side(half, half, half, inner);
  }
  ctx.shade(1).quad(top(left, half), top(half, half), top(half, inner), top(left, inner));
  ctx.solid(-half, half, inner, half, Math.max(top(-half, 0)[1], top(half, 0)[1]));
}

/** Paving that is carried clear of the land, between corners of its own heights. */
function raisedDeck(ctx: BuildContext, half: number, corners: readonly number[], { paving, pattern }: Paving): void {
  const heightAt = (x: number, z: number) =>
    deckHeightAt(corners, (x / half + 1) / 2, (z / half + 1) / 2) + PAVEMENT_LEVEL;
  const at = (x: number, z: number): Point => [x, heightAt(x, z), z];
  ctx.level(0).face(SOUTH).use(PAVING, paving, pattern);
  ctx.quad(at(-half, half), at(half, half), at(half, -half), at(-half, -half));
  ctx.ground(heightAt);
  // A spot is level, so on a slope it is a strip across the bridge.
  const [x, z] = [heightAt(1, 0), heightAt(0, 1)].map((y) => Math.min(half - 0.6, 0.01 / Math.abs(y - at(0, 0)[1])));
  ctx.spot('ground', { x0: -x, x1: x, z0: -z, z1: z, y: heightAt(0, 0) + 0.01 });
}

function flanks(
  ctx: BuildContext<{ stone: Color }>,
  half: number,
  neighbours: Neighbours,
  corners: number[],
  level: number,
): void {
  const { stone } = ctx.params;
  const [lowest, highest] = [Math.min(...corners), Math.max(...corners)];
  for (const side of SIDES) {
    if (!isWater(neighbours.toward(side))) continue;
    const streetAt = (x: number) => mix(corners[leftOf(side)], corners[side], (x / half + 1) / 2);
    const flank = { half, streetAt, level };
    arch(ctx.face(side), flank, stone, lowest - (level - WATER_LEVEL));
    if (!isWater(neighbours.toward(turn(side, 2))) && lowest > level)
      ctx.shade(lowest - level > half ? 0.2 : 0.08).wall(-half, half, level, lowest, 0);

    const left = isWater(neighbours.toward(leftOf(side))) ? PARAPET.thickness - half : -half;
    ctx.use(MASONRY, brighten(stone, 1.08), BRICKS).shade(0.7, 1);
    const sunk = highest > lowest ? 0.5 : 0;
    parapet(ctx, flank, left, sunk);
    if (wrap(beatAlong(neighbours, side), 2) !== 0) continue;
    const top = streetAt(0) + PAVEMENT_LEVEL + PARAPET.height;
    const middle = half - PARAPET.thickness / 2;
    if (ctx.detail === 'near')
      ctx
        .shade(0.7, 1)
        .box(-PEDESTAL, PEDESTAL, top - PARAPET.height - sunk, top + 0.12, middle - PEDESTAL, middle + PEDESTAL);
    lantern(ctx.face(side, 0, top - 0.5, middle), ctx.paramsOf(sidewalk).lampColor);
  }
}

export default defineModule({
  id: 'bridge',
  category: 'sidewalk',
  joins: true,
  fitsLand: true,
  params: { stone: { color: '#a59c8c' } },
  build(ctx, _cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const style = restyled(ctx.paramsOf(sidewalk), { pattern: COBBLES, curbRadius: 0 });
    const corners = deckHeights(neighbours);
    if (neighbours.cornerHeights().some((height, corner) => height !== corners[corner])) {
      roadSteps(ctx, half, neighbours);
      raisedDeck(ctx, half, corners, style);
    } else if (pavedGround(ctx, half, neighbours, style) === 'wall') return;
    if (ctx.detail === 'overview') return;

    const level = waterLevelAt(neighbours) ?? WATER_LEVEL;
    const { tint } = ctx.paramsOf(water);
    ctx.level(0).face(0).use(WATER, tint, RIPPLE).shade(0.5).floor(-half, half, -half, half, level);
    waterWalls(ctx, half, neighbours, level, tint);
    flanks(ctx, half, neighbours, corners, level);
  },
});
