import { areaOf, keysIn, overlap, spanning } from '../../city/bounds.ts';
import { addEntry } from '../../city/city.ts';
import { copyOfGrid } from '../../city/edits.ts';
import { contains, indexOf, keyOf, VOID } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { Refusal } from '../../city/refusal.ts';
import { turn } from '../../city/sides.ts';
import type { Survey } from '../../kit/neighbours.ts';
import { areasOf } from '../../naming/areas.ts';
import { gradeStreets } from '../../shaping/grading.ts';
import { impressed, reliefOf } from '../../shaping/relief.ts';
import { insteadOf } from '../../shaping/reshaping.ts';
import type { World } from '../../world/world.ts';
import { leftBehind, lift, type Patch, placed, stamp, turned } from '../cells/patch.ts';
import { cellUnder, dab } from '../cells/shapes.ts';
import type { Cursor, Drag, Editor, Floating, Selection, Tool } from '../editor.ts';
import { dropWords, liftWords } from '../words/cargo.ts';
import { checkWords, wordsEdit } from '../words/changes.ts';
import { asArea } from '../words/regions.ts';
import { CellWriter, LIVE_CELLS } from './cell-writer.ts';
import { pavingIn, reshape } from './land-writer.ts';

const sizeOf = ({ width, height }: Selection['box']) => `${width} × ${height}`;

const holds = ({ box, keys }: Selection, { x, z }: Position) =>
  contains(box, x, z) && (keys?.includes(keyOf(x, z)) ?? true);

/** A patch's cells, if it has gaps and is small enough to be outlined cell by cell. */
function shapeOf(patch: Patch): number[] | undefined {
  if (areaOf(patch) > LIVE_CELLS || !patch.cells.includes(VOID)) return undefined;
  return [...keysIn(patch).filter((_, i) => patch.cells[i] !== VOID)];
}

/** All of the building on a cell, or that cell alone. */
function selectionAt({ world }: Editor, { x, z }: Position): Selection {
  const footprint = world.survey.footprintAt(x, z);
  const box = overlap(world.city.grid, footprint);
  const keys = footprint.cells.map((cell) => keyOf(cell.x, cell.z));
  return keys.length < areaOf(box) ? { box, keys } : { box };
}

/** A rectangle takes its land along. One building does not, and stands on whatever ground it is put on. */
function patchOf({ city, survey }: World, { box, keys }: Selection): Patch {
  const isOneBuilding = keys !== undefined || survey.footprintAt(box.x, box.z).cells.length >= areaOf(box);
  return { ...lift(city, box, keys), relief: isOneBuilding ? undefined : reliefOf(city.grid, box) };
}

function floatingOf(editor: Editor, selection: Selection): Floating {
  if (selection.floating) return selection.floating;
  const survey = editor.survey();
  const { box, keys } = selection;
  const { cargo, left } = liftWords(survey.city, keys ? areasOf(keys) : [asArea(box)], box);
  const patch = { ...patchOf(editor.world, selection), cargo };
  return { patch, beneath: leftBehind(survey, patch), words: left };
}

/** A copy of the city to plan on, whose palette has the ground that a floating patch leaves behind. */
function surveyUnder(editor: Editor, floating: Floating | undefined): Survey {
  const survey = editor.survey();
  for (const entry of floating?.beneath.palette.slice(survey.city.palette.length) ?? []) addEntry(survey.city, entry);
  return survey;
}

/** Puts back the land that a floating patch had changed, and gives its new place its relief, or else grades its streets. */
function carryLand(
  { session, world }: Editor,
  label: string,
  from: Floating | undefined,
  patch: Patch,
): Floating['land'] {
  const before = from?.land?.before ?? copyOfGrid(world.city.grid);
  const shown = {
    ...(!patch.relief?.heights && gradeStreets({ ...world.city, grid: before }, pavingIn(world.survey), keysIn(patch))),
    ...impressed(before, patch, patch.relief ?? {}),
  };
  reshape(session, label, insteadOf(before, from?.land?.shown ?? {}, shown));
  return { before, shown };
}

/** Puts back what a floating patch covered, and writes the patch in its new place, as part of a gesture. */
function carry(editor: Editor, label: string, from: Floating | undefined, patch: Patch, seed = from?.seed): Floating {
  const { city } = editor.world;
  const survey = surveyUnder(editor, from);
  const { names, notes, closed } = from?.words ?? city;
  const words = { names, notes, closed };
  const dropped = patch.cargo ? dropWords(words, patch.cargo, patch, city.grid) : words;
  // Only a paste adds to the city's words.
  if (!from) checkWords(dropped);
  const beneath = lift(survey.city, patch);
  const writer = new CellWriter(editor.session, label, survey.city);
  if (from) {
    const shared = overlap(from.beneath, patch);
    for (let z = shared.z; shared.width > 0 && z < shared.z + shared.height; z++) {
      const start = indexOf(from.beneath, shared.x, z);
      beneath.cells.set(from.beneath.cells.subarray(start, start + shared.width), indexOf(patch, shared.x, z));
    }
    writer.add({ keys: keysIn(from.beneath), cells: from.beneath.cells });
  }
  const written = stamp(survey, patch, beneath, seed);
  writer.add(written);
  editor.session.extend(label, wordsEdit(city, dropped));
  const cells = patch.cells.map((cell, i) => (cell === VOID ? VOID : written.cells[i]));
  const land = city.grid.land || patch.relief ? carryLand(editor, label, from, patch) : undefined;
  return { patch: { ...patch, cells, palette: survey.city.palette }, beneath, words, seed, land };
}

/** Ends the gesture, and leaves the patch selected and afloat. */
function settle(editor: Editor, floating: Floating): void {
  const { patch } = floating;
  editor.session.finish();
  const box = overlap(patch, editor.world.city.grid);
  const whole = areaOf(box) === areaOf(patch);
  editor.selection = whole
    ? { box, keys: shapeOf(patch), floating: { ...floating, state: editor.session.state } }
    : { box };
}

function dragSelection(editor: Editor, selection: Selection, from: Position): Drag {
  const { box } = selection;
  let floating = floatingOf(editor, selection);
  let target = floating.patch;
  let moved = false;
  const follow = () => {
    if (target.x === floating.patch.x && target.z === floating.patch.z) return;
    floating = carry(editor, 'the move', floating, target);
    moved = true;
  };
  return {
    lie: editor.survey(true).lie,
    move(to) {
      const { x, z } = cellUnder(to);
      target = placed(floating.patch, { x: box.x + x - from.x, z: box.z + z - from.z }, editor.world.city.grid);
      if (areaOf(box) <= LIVE_CELLS) follow();
      editor.selection = { box: target, keys: shapeOf(target) };
      return { caption: sizeOf(box) };
    },
    release() {
      follow();
      if (moved) settle(editor, floating);
      else editor.selection = selection;
    },
    cancel() {
      editor.selection = selection;
    },
  };
}

export const select: Tool = {
  name: 'Select',
  key: 'G',
  hint: 'Drag to select, or click a building. Then drag the selection to move it.',
  uses: [],
  hover: (editor, at) => ({ box: overlap(editor.world.city.grid, dab(cellUnder(at), 1)) }),
  press(editor, at) {
    const from = cellUnder(at);
    const { selection, world } = editor;
    // A building is clicked or grabbed by its roof, while a rectangle is drawn on the ground.
    const seen = editor.seenAt(at);
    if (selection && [from, seen].some((cell) => holds(selection, cell))) return dragSelection(editor, selection, from);
    return {
      move(to) {
        const dragged = spanning(from, cellUnder(to));
        const taken = areaOf(dragged) > 1 ? { box: overlap(world.city.grid, dragged) } : selectionAt(editor, seen);
        editor.selection = areaOf(taken.box) > 0 ? taken : undefined;
        return { caption: sizeOf(taken.box) };
      },
      cancel() {
        editor.selection = selection;
      },
    };
  },
};

function clipboardAt({ clipboard, world }: Editor, at: Position): Patch {
  const patch = clipboard as Patch;
  return placed(
    patch,
    cellUnder({ x: at.x + 0.5 - patch.width / 2, z: at.z + 0.5 - patch.height / 2 }),
    world.city.grid,
  );
}

/** In hand while something copied waits for its place. */
export const paste: Tool = {
  name: 'Paste',
  key: 'Ctrl+V',
  hint: 'Click to place the copy. R turns it.',
  uses: [],
  hover(editor, at): Cursor {
    const box = clipboardAt(editor, at);
    const survey = editor.survey();
    if (areaOf(box) > LIVE_CELLS) return { box, caption: sizeOf(box) };
    return {
      box,
      ghost: { ...stamp(survey, box, undefined, editor.brush.seed), city: survey.city },
      caption: sizeOf(box),
    };
  },
  press(editor, at) {
    let last = at;
    return {
      move(to) {
        last = to;
        return paste.hover(editor, to);
      },
      release() {
        const floating = carry(editor, 'pasting', undefined, clipboardAt(editor, last), editor.brush.seed);
        editor.take(select);
        settle(editor, floating);
      },
    };
  },
};

export function selectAll(editor: Editor): void {
  const { grid } = editor.world.city;
  editor.take(select);
  editor.selection = { box: overlap(grid, grid) };
}

export function copySelection(editor: Editor): void {
  if (editor.selection) editor.clipboard = floatingOf(editor, editor.selection).patch;
}

/** Leaves the ground that a move would leave. The city's own notes stay, as under any paint, unless they are being cut. */
export function removeSelection(editor: Editor, takesNotes = false): void {
  if (!editor.selection) return;
  const floating = floatingOf(editor, editor.selection);
  const { beneath, words } = floating;
  const { city } = editor.world;
  new CellWriter(editor.session, 'removing', surveyUnder(editor, floating).city).add({
    keys: keysIn(beneath),
    cells: beneath.cells,
  });
  editor.session.extend('removing', wordsEdit(city, takesNotes ? words : { names: words.names }));
  editor.session.finish();
  editor.selection = undefined;
}

export function cutSelection(editor: Editor): void {
  copySelection(editor);
  removeSelection(editor, true);
}

export function beginPaste(editor: Editor): void {
  if (!editor.clipboard) throw new Refusal('Select some cells and copy them first.');
  editor.take(paste);
}

/** Turns what is in hand: the copy, the selection or the brush. */
export function turnInHand(editor: Editor): void {
  const { brush, selection, clipboard, world } = editor;
  const { grid } = world.city;
  if (brush.tool === paste && clipboard) editor.clipboard = turned(clipboard, world.survey.registry);
  else if (!selection) brush.rotation = turn(brush.rotation, 1);
  else {
    const floating = floatingOf(editor, selection);
    const patch = turned(floating.patch, world.survey.registry);
    if (patch.width > grid.width || patch.height > grid.height)
      throw new Refusal(`Turned, the selection would be ${sizeOf(patch)}, and the city is ${sizeOf(grid)}.`);
    settle(editor, carry(editor, 'the turn', floating, placed(patch, patch, grid)));
  }
}

/** Lets go of a selection that an undo or another edit has changed from under it. */
export function SelectionSystem(editor: Editor): void {
  const { selection, session, world } = editor;
  if (!selection || session.inGesture) return;
  const outOfBounds = areaOf(overlap(selection.box, world.city.grid)) < areaOf(selection.box);
  if (outOfBounds || (selection.floating && selection.floating.state !== session.state)) editor.selection = undefined;
}
