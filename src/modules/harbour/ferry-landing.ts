import {
  AROUND,
  BRICKS,
  brighten,
  clamp,
  defineModule,
  MASONRY,
  mix,
  PAVEMENT_LEVEL,
  SIDES,
  type Side,
  TOP,
  turn,
  WATER_LEVEL,
  WOOD,
} from '../../kit/index.ts';
import { QUAY_STONE } from '../parts/edges.ts';
import { lantern } from '../parts/lamps.ts';
import { ENAMEL, nameplate } from '../parts/nameplates.ts';
import { isWater, leftOf, zOf } from '../parts/surroundings.ts';
import { waterLevelAt } from '../parts/weirs.ts';
import sidewalk from '../sidewalk/index.ts';
import { berthOf, FREEBOARD } from './berth.ts';

/** In metres: how deep the landing stage is, and the rise of a step. */
const STAGE = 2;
const RISER = 0.18;

export const ferryParams = {
  paint: { color: '#2f5d6b' },
  speed: { default: 4.5, min: 1, max: 8, step: 0.5, unit: 'm/s' },
} as const;

export default defineModule({
  id: 'ferry-landing',
  category: 'sidewalk',
  base: 'bridge',
  fitsLand: true,
  params: ferryParams,
  live: () => import('./ferries.ts'),
  build(ctx, _cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const side = berthOf(neighbours);
    const corners = neighbours.cornerHeights();
    const bankAt = (edge: Side) => (corners[edge] + corners[leftOf(edge)]) / 2 + PAVEMENT_LEVEL;
    const sea = waterLevelAt(neighbours) ?? WATER_LEVEL;
    const [quay, low] = [Math.max(bankAt(turn(side, 2)), sea + FREEBOARD), sea + FREEBOARD];
    const run = cellSize - STAGE;
    const foot = half - STAGE;
    ctx.level(0).ground((x, z) => mix(quay, low, clamp((zOf(side, x, z) + half) / run, 0, 1)));

    const steps = ctx.detail === 'near' ? clamp(Math.round((quay - low) / RISER), 1, 24) : 2;
    ctx.face(side).use(MASONRY, brighten(QUAY_STONE, 1.1), BRICKS);
    for (let step = 0; step < steps; step++) {
      const [z0, z1] = [step, step + 1].map((each) => (each / steps) * run - half);
      ctx.shade(0.35, 1).box(-half, half, sea, mix(quay, low, step / steps), z0, z1, AROUND | TOP);
    }
    ctx
      .use(WOOD, 0x94775a)
      .shade(0.25, 1)
      .box(-half, half, sea, low, foot, half, AROUND | TOP);
    ctx.spot('ground', { x0: 1 - half, x1: half - 1, z0: foot + 0.2, z1: half - 0.2, y: low });
    // The land beside it takes it for more land, and has no wall there.
    for (const edge of SIDES) {
      if (!isWater(neighbours.toward(edge)) && edge !== turn(side, 2) && bankAt(edge) > low)
        ctx
          .face(edge)
          .use(MASONRY, QUAY_STONE, BRICKS)
          .wall(half, -half, low, bankAt(edge), half - 0.02);
    }
    if (ctx.detail === 'overview') return;

    const { lampColor } = ctx.paramsOf(sidewalk);
    for (const x of [0.3 - half, half - 0.3]) lantern(ctx.face(side, x, low, half - 0.3), lampColor);
    const name = ctx.namesAt('place')[0]?.name ?? 'Ferry';
    for (const toward of [side, turn(side, 2)]) {
      const hand = toward === side ? 1 : -1;
      ctx.face(toward, hand * (half - 0.3), low, hand * (half - 0.3));
      nameplate(ctx, { x0: -0.75, x1: 0.75, y0: 2.5, y1: 2.9, z: 0.07 }, name, ENAMEL.place);
    }
  },
});
