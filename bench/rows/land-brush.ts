import { raise } from '../../src/editor/tools/shaping.ts';
import { formLand } from '../../src/shaping/landforms.ts';
import { settle } from '../../src/systems/schedule.ts';
import { painter } from '../../tests/editor/painter.ts';
import { grown, middleOf, SIDES } from '../cities.ts';
import { ms, percentile, type Row, seed } from '../measure.ts';

const TARGET = 16;
/** The brush goes round a circle of this many cells' radius, once in so many frames. The first lap warms the code up. */
const STROKE = { radius: 8, frames: 100, laps: 4 };

/** Script time up to the upload, of a stroke that raises a built-up hill as it is seen on entering paint mode. */
export default async function* (): AsyncGenerator<Row> {
  for (const side of SIDES) {
    const city = grown(side);
    if (!city.grid.land) formLand(city, 'hill', seed);
    const { world, editor, use, act, frame } = painter(city, { seed, now: () => performance.now() });
    editor.view.riseFrom({ ...middleOf(city), heading: 0 }, undefined);
    frame();
    settle(world);
    use(raise, undefined, { reach: 9 });

    const times = Array.from({ length: STROKE.frames * STROKE.laps }, (_, step) => {
      const angle = (step / STROKE.frames) * 2 * Math.PI;
      act(
        step === 0 ? 'press' : 'move',
        [Math.cos(angle), Math.sin(angle)].map((share) => side / 2 + share * STROKE.radius),
      );
      const start = performance.now();
      frame();
      return performance.now() - start;
    });
    const [median, p99] = [0.5, 0.99].map((share) => percentile(times.slice(STROKE.frames), share));
    yield {
      measure: `A frame of a land brush 9 cells wide, ${side}²`,
      ours: `p99 ${ms(p99)}; median ${ms(median)}`,
      target: `p99 ≤ ${TARGET} ms`,
      met: p99 <= TARGET,
    };
  }
}
