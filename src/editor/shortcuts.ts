import { clamp } from '../city/math.ts';
import type { Action } from '../ui/actions.ts';
import { GROUPINGS } from './cells/paint.ts';
import { type Editor, WIDTHS, widthOf } from './editor.ts';
import { ZOOM_STEP } from './panels/bars.ts';
import { CHOICE_KEYS } from './panels/palette.ts';
import { attempt, endStroke, strokeOf } from './systems.ts';
import { TOOL_GROUPS } from './tools/index.ts';
import {
  beginPaste,
  copySelection,
  cutSelection,
  paste,
  removeSelection,
  select,
  selectAll,
  turnInHand,
} from './tools/selecting.ts';

/** Lets go of one thing at a time: the stroke, the copy in hand, the selection, the tool. */
function backOut(editor: Editor): void {
  if (strokeOf(editor)) endStroke(editor, 'cancel');
  else if (editor.brush.tool === paste) editor.take(select);
  else if (editor.selection) editor.selection = undefined;
  else if (!editor.paints) editor.take(editor.brush.paintingTool);
}

/** Paint mode's keys. One that changes what is in hand first ends the stroke. */
export function shortcutsOf(editor: Editor): Action[] {
  const { brush, view } = editor;
  const during = (key: string, label: string, run: () => void): Action => ({ key, label, mode: 'paint', run });
  const between = (key: string, label: string, command: (editor: Editor) => void) =>
    during(key, label, () =>
      attempt(editor, () => {
        endStroke(editor, 'release');
        command(editor);
      }),
    );
  const resizeBrush = (by: number) => () => {
    const width = widthOf(brush.tool);
    const widths = WIDTHS[width];
    brush[width] = widths[clamp(widths.indexOf(brush[width]) + by, 0, widths.length - 1)];
  };
  const choices = CHOICE_KEYS.map(
    (key, at): Action => ({
      ...between(key, '', () => at < editor.choices.length && editor.choose(editor.choices[at])),
      get label() {
        return editor.choices[at]?.entry.name ?? 'The next palette entry';
      },
    }),
  );

  const all = TOOL_GROUPS.flat().flatMap((family) => family.tools);
  // Tools that share a key come in turn.
  const tools = [...new Set(all.map(({ key }) => key))].map((key) => {
    const sharing = all.filter((tool) => tool.key === key);
    const next = () => sharing[(sharing.indexOf(brush.tool) + 1) % sharing.length];
    return between(key, sharing.map(({ name }) => name).join(', '), () => editor.take(next()));
  });

  return [
    ...choices,
    between('X', 'Erase', () => editor.toggleErasing()),
    ...tools,
    between('R', 'Turn the brush or the selection', turnInHand),
    during('[', 'Smaller brush', resizeBrush(-1)),
    during(']', 'Larger brush', resizeBrush(1)),
    between('J', 'Plots, one building, or a separate one', () => {
      brush.grouping = GROUPINGS[(GROUPINGS.indexOf(brush.grouping) + 1) % GROUPINGS.length];
    }),
    during('Escape', 'Cancel', () => backOut(editor)),
    between('Ctrl+A', 'Select all', selectAll),
    between('Ctrl+C', 'Copy', copySelection),
    between('Ctrl+X', 'Cut', cutSelection),
    between('Ctrl+V', 'Paste', beginPaste),
    ...['Delete', 'Backspace'].map((key) => between(key, 'Remove the selection', removeSelection)),
    ...['+', '='].map((key) => during(key, 'Zoom in', () => view.zoom(1 / ZOOM_STEP))),
    during('-', 'Zoom out', () => view.zoom(ZOOM_STEP)),
    during('Home', 'Whole city', () => view.showAll()),
  ];
}
