import { areaOf, keysIn, overlap, spanning } from '../../city/bounds.ts';
import { cellAt, contains, keyOf, VOID } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { moduleFor } from '../../kit/registry.ts';
import { type Cells, NO_CELLS, type Paint } from '../cells/paint.ts';
import { Freehand, paintRegion, paintShape } from '../cells/plots.ts';
import { cellUnder, flood, sweep } from '../cells/shapes.ts';
import type { BrushState, Cursor, Drag, Editor, Tool } from '../editor.ts';
import { CellWriter, LIVE_CELLS } from './cell-writer.ts';
import { gradeAmong } from './land-writer.ts';

/** In cells: a larger shape is a paved field, and no street. */
const LARGEST_GRADING = 16 * LIVE_CELLS;

/** The cursor for cells that a press would write. */
export function preview({ brush }: Editor, paint: Paint, cells: Cells, at: Position): Cursor {
  if (paint.moduleIndex === VOID || cells.keys.length === 0) return { keys: cells.keys };
  const middle = brush.tool.uses.includes('size') && brush.size % 2 === 0 ? 1 : 0.5;
  const arrow = { x: at.x + middle, z: at.z + middle, heading: paint.rotation * 90 };
  return {
    keys: cells.keys,
    ghost: { ...cells, city: paint.survey.city },
    arrow: brush.tool.uses.includes('rotation') ? arrow : undefined,
  };
}

export function begin(editor: Editor, noun: string) {
  const paint = editor.paint(true);
  const label = paint.moduleIndex === VOID ? 'erasing' : noun;
  const { survey, moduleIndex } = paint;
  const { category } = moduleFor(survey.registry, survey.city.palette[moduleIndex].module);
  /** Ends a stroke of road or paving by making its streets level across. */
  const grade = (keys: Iterable<number>) => {
    if (survey.city.grid.land && (category === 'road' || category === 'sidewalk'))
      gradeAmong(editor.session, label, keys);
  };
  return { paint, label, grade, writer: new CellWriter(editor.session, label, survey.city) };
}

type Plan = (paint: Paint, from: Position, to: Position, brush: BrushState) => Cells;

/** A tool whose shape follows the pointer from where it was pressed. */
function shapeTool(plan: Plan, noun: string, fillsBox = false): Pick<Tool, 'hover' | 'press'> {
  return {
    hover(editor, at) {
      const paint = editor.paint();
      const cell = cellUnder(at);
      return preview(editor, paint, plan(paint, cell, cell, editor.brush), cell);
    },
    press(editor, at): Drag {
      const { paint, writer, grade } = begin(editor, noun);
      const from = cellUnder(at);
      let planned = () => NO_CELLS;
      return {
        move(to) {
          const box = overlap(paint.survey.city.grid, spanning(from, cellUnder(to)));
          planned = () => plan(paint, from, cellUnder(to), editor.brush);
          const cells = fillsBox && areaOf(box) > LIVE_CELLS ? undefined : planned();
          const live = cells && cells.keys.length <= LIVE_CELLS;
          writer.replace(live ? cells : NO_CELLS);
          return { ...(fillsBox ? { box } : { keys: cells?.keys }), caption: `${box.width} × ${box.height}` };
        },
        release() {
          const cells = planned();
          writer.replace(cells);
          if (cells.keys.length <= LARGEST_GRADING) grade(Array.from(cells.keys));
        },
      };
    },
  };
}

export const brush: Tool = {
  name: 'Brush',
  key: 'B',
  hint: 'Click or drag to paint.',
  uses: ['entry', 'size', 'rotation'],
  hover(editor, at) {
    const paint = editor.paint();
    const cell = cellUnder(at);
    const keys = sweep(editor.world.city.grid, cell, cell, editor.brush.size);
    return { ...preview(editor, paint, new Freehand(paint).add(keys), cell), keys };
  },
  press(editor, at) {
    const { paint, writer, grade } = begin(editor, 'the stroke');
    const { grid } = editor.world.city;
    const stroke = new Freehand(paint);
    const swept = new Set<number>();
    let last = cellUnder(at);
    return {
      move(to) {
        const { size } = editor.brush;
        const keys = sweep(grid, last, cellUnder(to), size);
        for (const key of keys) swept.add(key);
        writer.add(stroke.add(keys));
        last = cellUnder(to);
        return { keys: sweep(grid, last, last, size) };
      },
      release() {
        editor.brush.recent = cellAt(grid, last.x, last.z);
        grade(swept);
      },
    };
  },
};

export const line: Tool = {
  name: 'Line',
  key: 'L',
  hint: 'Drag from one end to the other.',
  uses: ['entry', 'size', 'rotation'],
  ...shapeTool(
    (paint, from, to, { size }) => paintShape(paint, sweep(paint.survey.city.grid, from, to, size)),
    'the line',
  ),
};

export const rectangle: Tool = {
  name: 'Rectangle',
  key: 'U',
  hint: 'Drag from corner to corner.',
  uses: ['entry', 'rotation'],
  ...shapeTool(
    (paint, from, to) => paintShape(paint, keysIn(overlap(paint.survey.city.grid, spanning(from, to)))),
    'the rectangle',
    true,
  ),
};

export const fill: Tool = {
  name: 'Fill',
  key: 'F',
  hint: 'Click to fill a block, or any touching cells of one kind.',
  uses: ['entry', 'rotation'],
  pointsAtRoofs: true,
  hover(editor, at) {
    const paint = editor.paint();
    const cell = cellUnder(at);
    if (!contains(editor.world.city.grid, cell.x, cell.z)) return {};
    const region = flood(editor.world.city.grid, cell, LIVE_CELLS);
    if (region.length === 0) return { keys: [keyOf(cell.x, cell.z)], caption: 'a large area' };
    return { ...preview(editor, paint, paintRegion(paint, region), cell), caption: `${region.length} to fill` };
  },
  press(editor, at) {
    const { paint, writer } = begin(editor, 'the fill');
    writer.add(paintRegion(paint, flood(editor.world.city.grid, cellUnder(at))));
    return { move: () => ({}) };
  },
};
