import { areaOf, overlap, spanning } from '../../city/bounds.ts';
import { type Bounds, keyOf } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { Refusal } from '../../city/refusal.ts';
import { clipAreas, covers } from '../../city/words.ts';
import { areasOf } from '../../naming/areas.ts';
import { cellUnder } from '../cells/shapes.ts';
import type { Cursor, Drag, Editor, Tool } from '../editor.ts';
import { changeWords } from '../words/changes.ts';
import { asArea, joined, outside, type Region } from '../words/regions.ts';
import { type Subject, subjectOf, subjectsAt } from '../words/subjects.ts';

/** As a share of the picture: a press that strays no further is a click, as a finger never keeps quite still. */
const CLICK_SLACK = 0.025;

/** A click takes the cell that is seen, while a rectangle is drawn on the ground. */
function clickOrDrag(editor: Editor, at: Position, click: (cell: Position) => void, drag: (box: Bounds) => void): Drag {
  const { world, view } = editor;
  const seen = editor.seenAt(at);
  let box: Bounds | undefined;
  return {
    move(to) {
      if (!box && Math.hypot(to.x - at.x, to.z - at.z) * world.city.cellSize < CLICK_SLACK * view.span) return {};
      box = overlap(world.city.grid, spanning(cellUnder(at), cellUnder(to)));
      return { box, caption: `${box.width} × ${box.height}` };
    },
    release() {
      if (!box) click(seen);
      else if (areaOf(box) > 0) drag(box);
    },
  };
}

/** A label stands for its own name, whatever lies under it. */
function subjectsUnder(editor: Editor, cell: Position): Subject[] {
  const { world, view, pointer } = editor;
  const labelled = pointer && editor.nameLabelledAt(pointer);
  return labelled ? [subjectOf(world.survey, labelled)] : subjectsAt(world.survey, cell, view.heading);
}

export const name: Tool = {
  name: 'Name',
  key: 'N',
  hint: 'Click a street, a square, a building or a label, and type. Drag to mark out a district.',
  uses: [],
  hover(editor, at): Cursor {
    const subjects = subjectsUnder(editor, editor.seenAt(at));
    return { regions: subjects.map(({ cells }) => cells), caption: subjects.find(({ name }) => name)?.name?.name };
  },
  press(editor, at) {
    const subjects = subjectsUnder(editor, editor.seenAt(at));
    const click = () => {
      if (subjects.length === 0) throw new Refusal('Nothing there has a name. Drag a rectangle to name an area.');
      editor.naming = { kind: 'things', subjects };
    };
    return clickOrDrag(editor, at, click, (box) => {
      editor.naming = { kind: 'area', box };
    });
  },
};

const isClosed = ({ world }: Editor, { x, z }: Position) => world.city.closed.some((area) => covers(area, x, z));

function setClosed({ world: { city }, session }: Editor, region: Region, opens: boolean): void {
  const closed = opens ? outside(city.closed, region) : joined(city.closed, region);
  changeWords(session, opens ? 'opening to notes' : 'closing to notes', { closed });
}

/** A closed area as a whole, or else a building, or the one cell. */
function regionAt({ world: { city, survey } }: Editor, { x, z }: Position): Region {
  const closed = city.closed.filter((area) => covers(area, x, z));
  if (closed.length > 0) return closed;
  return clipAreas(areasOf(survey.footprintAt(x, z).cells.map((cell) => keyOf(cell.x, cell.z))), city.grid);
}

export const close: Tool = {
  name: 'Close to notes',
  key: 'N',
  hint: 'Drag where players may leave no notes. Click a red area, or drag from it, to open it again.',
  uses: [],
  hover: (editor, at) => ({ regions: [regionAt(editor, editor.seenAt(at))] }),
  press: (editor, at) =>
    clickOrDrag(
      editor,
      at,
      (cell) => setClosed(editor, regionAt(editor, cell), isClosed(editor, cell)),
      (box) => setClosed(editor, [asArea(box)], isClosed(editor, cellUnder(at))),
    ),
};

export const WORD_TOOLS: readonly Tool[] = [name, close];
