import { raise } from '../../src/editor/tools/shaping.ts';
import { formLand } from '../../src/shaping/landforms.ts';
import { settle } from '../../src/systems/schedule.ts';
import { painter } from '../../tests/editor/painter.ts';
import { densestOf, grown, SIDES } from '../cities.ts';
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
    const middle = densestOf(city, 3 * STROKE.radius);
    const [x, , z] = world.survey.lie.toMetres(middle.x, middle.z);
    editor.view.riseFrom({ x, z, heading: 0 }, undefined);
    frame();
    settle(world);
    use(raise, undefined, { reach: 9 });

    let rebuilt = 0;
    const times = Array.from({ length: STROKE.frames * STROKE.laps }, (_, step) => {
      const angle = (step / STROKE.frames) * 2 * Math.PI;
      act(step === 0 ? 'press' : 'move', [
        middle.x + Math.cos(angle) * STROKE.radius,
        middle.z + Math.sin(angle) * STROKE.radius,
      ]);
      const start = performance.now();
      frame();
      rebuilt += world.streaming.rebuilt.length;
      return performance.now() - start;
    });
    if (rebuilt < times.length) throw new Error(`The brush rebuilt only ${rebuilt} cells.`);
    const p99 = percentile(times.slice(STROKE.frames), 0.99);
    yield {
      measure: `A frame of a land brush 9 cells wide, ${side}²`,
      ours: `p99 ${ms(p99)}; ${Math.round(rebuilt / times.length)} cells rebuilt a frame`,
      target: `p99 ≤ ${TARGET} ms`,
      met: p99 <= TARGET,
    };
  }
}
