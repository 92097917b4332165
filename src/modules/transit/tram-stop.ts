import {
  AFTER_DARK,
  AROUND,
  defineModule,
  LAMP,
  METAL,
  PAVEMENT_LEVEL,
  ROOFING,
  SIDES,
  WOOD,
} from '../../kit/index.ts';
import { bench } from '../parts/bench.ts';
import { IRON } from '../parts/ironwork.ts';
import { ENAMEL, nameplate } from '../parts/nameplates.ts';
import { pavement, restyled } from '../parts/pavement.ts';
import { setDown } from '../parts/slope.ts';
import sidewalk from '../sidewalk/index.ts';
import { stopName, trackServed } from './stops.ts';
import { track } from './track.ts';

/** In metres. */
const SHELTER = { half: 1.45, back: -0.75, front: 0.65, eaves: 2.5 };

export default defineModule({
  id: 'tram-stop',
  category: 'sidewalk',
  base: 'sidewalk',
  params: {},
  build(ctx, cell, cellSize, neighbours) {
    const style = ctx.paramsOf(sidewalk);
    if (pavement(ctx, cellSize, neighbours, restyled(style)) === 'wall' || ctx.detail === 'overview') return;
    const side = trackServed(neighbours)?.side ?? cell.rotation;
    const { paint } = ctx.paramsOf(track);
    const { half, back, front, eaves } = SHELTER;
    const foot = setDown(ctx.face(side, 0, PAVEMENT_LEVEL, 0), half);
    ctx
      .use(ROOFING, paint)
      .shade(0.7, 1)
      .box(-half - 0.25, half + 0.25, eaves, eaves + 0.12, back - 0.15, front + 0.35);
    ctx.use(LAMP, style.lampColor, AFTER_DARK).box(-0.7, 0.7, eaves - 0.08, eaves - 0.01, -0.1, 0.05);
    ctx
      .use(WOOD, paint)
      .shade(0.6, 1)
      .box(-half, half, foot, 1.15, back - 0.03, back + 0.03);
    ctx.solid(-half, half, back - 0.05, back + 0.05, eaves);
    ctx.light([0, eaves, 0.6], style.lampColor, 7);
    if (ctx.detail !== 'near') return;

    ctx.use(METAL, IRON);
    for (const x of [-half - 0.08, half])
      for (const z of [back - 0.04, front])
        ctx.box(x, x + 0.08, foot, eaves, z, z + 0.08, AROUND).solid(x, x + 0.08, z, z + 0.08, eaves);
    bench(ctx.move(0, 0, back + 0.42));
    // The name stands on the roof toward the track, and each end says what stops here.
    const name = stopName(ctx.namesAt('place'));
    for (const each of SIDES) {
      const isEnd = each % 2 === 1;
      const [wide, z] = isEnd ? [0.4, half + 0.2] : [half, each === 0 ? front + 0.3 : -back];
      ctx
        .face(side, 0, PAVEMENT_LEVEL, 0)
        .prop()
        .spin(each / 4);
      ctx.use(METAL, IRON).wall(wide, -wide, eaves + 0.12, eaves + 0.54, z - 0.01);
      nameplate(
        ctx,
        { x0: -wide, x1: wide, y0: eaves + 0.12, y1: eaves + 0.54, z },
        isEnd ? 'Tram' : name,
        ENAMEL.place,
      );
    }
  },
});
