import { overlap, spanning } from '../../city/bounds.ts';
import type { Position } from '../../city/lie.ts';
import { clamp } from '../../city/math.ts';
import { between, type Curve, distance, strayOf } from '../../shaping/curves.ts';
import { gradeStreets } from '../../shaping/grading.ts';
import { fitStreet } from '../../shaping/street-fitting.ts';
import { type Cells, NO_CELLS, type Paint } from '../cells/paint.ts';
import { cellUnder } from '../cells/shapes.ts';
import { layStreet, squareRoute } from '../cells/street.ts';
import type { Tool } from '../editor.ts';
import { LIVE_CELLS } from './cell-writer.ts';
import { LandWriter, pavingIn } from './land-writer.ts';
import { begin, preview } from './painting.ts';

/** A drag is straight while it keeps this near to the line between its ends: in cells, and as a share of that line. */
const WOBBLE = { least: 1.25, share: 0.05 };

/** Where the pointer has been, with a place for each cell of the way. Going back along it takes it back. */
class Sketch {
  private readonly places: Position[];
  private tip: Position;

  constructor(from: Position) {
    this.places = [from];
    this.tip = from;
  }

  get curve(): Curve {
    return [...this.places, this.tip];
  }

  lead(to: Position): void {
    const { places, tip } = this;
    const steps = Math.ceil(distance(tip, to) * 4);
    for (let step = 1; step <= steps; step++) {
      const at = between(tip, to, step / steps);
      while (places.length > 1 && distance(at, places[places.length - 2]) < 0.9) places.pop();
      if (distance(at, places[places.length - 1]) >= 1) places.push(at);
    }
    this.tip = to;
  }
}

function plan(paint: Paint, curve: Curve, lanes: number) {
  const { survey } = paint;
  const { grid } = survey.city;
  const [from, to] = [curve[0], curve[curve.length - 1]];
  if (strayOf(curve, [from, to]) <= Math.max(WOBBLE.least, WOBBLE.share * distance(from, to)))
    return { cells: layStreet(paint, squareRoute(cellUnder(from), cellUnder(to)), lanes), bends: {} };

  const inside = curve.map(({ x, z }) => ({
    x: clamp(x, grid.x + 0.5, grid.x + grid.width - 0.5),
    z: clamp(z, grid.z + 0.5, grid.z + grid.height - 0.5),
  }));
  if (distance(inside[0], inside[inside.length >> 1]) < 1) return { cells: NO_CELLS, bends: {} };
  const { stops, reshaping } = fitStreet(grid, inside, lanes, (x, z) => survey.at(x, z).category === 'road');
  // The middle of an even number of lanes is a line between cells, and the cell before it stands for the street.
  const cells = stops.map(({ x, z }) => cellUnder({ x: x - 0.01, z: z - 0.01 }));
  return { cells: layStreet(paint, cells, lanes), bends: reshaping };
}

export const street: Tool = {
  name: 'Street',
  key: 'T',
  hint: 'Drag straight or in a curve to lay a road with its sidewalks and crosswalks.',
  uses: ['lanes'],
  hover(editor, at) {
    const paint = editor.paint();
    return preview(editor, paint, plan(paint, [at], editor.brush.lanes).cells, cellUnder(at));
  },
  press(editor, at) {
    const { paint, writer, label } = begin(editor, 'the street');
    const { city, lie } = paint.survey;
    const land = new LandWriter(editor.session, label, city.grid);
    const sketch = new Sketch(at);
    const erases = editor.erases;
    let shown: { tip: Position; lanes: number; cells: Cells } | undefined;
    let tip = at;

    const lay = (most: number) => {
      const { lanes } = editor.brush;
      const { cells, bends } = plan(paint, sketch.curve, lanes);
      const isLive = cells.keys.length <= most;
      shown = { tip, lanes, cells };
      writer.replace(isLive ? cells : NO_CELLS);
      if (!isLive || erases) return land.replace({});
      land.replace({ ...bends, ...gradeStreets(city, pavingIn(editor.world.survey), Array.from(cells.keys)) });
    };
    const cursor = () => {
      const { width, height } = overlap(city.grid, spanning(cellUnder(at), cellUnder(tip)));
      return { keys: shown?.cells.keys, caption: `${width} × ${height}` };
    };
    return {
      lie,
      move(to) {
        tip = to;
        sketch.lead(to);
        return cursor();
      },
      advance() {
        if (shown && distance(shown.tip, tip) === 0 && shown.lanes === editor.brush.lanes) return undefined;
        lay(LIVE_CELLS);
        return cursor();
      },
      release: () => lay(Infinity),
    };
  },
};
