import { SIDE_NAMES, SIDES } from '../../city/sides.ts';
import { capitalised, counted } from '../../formats/words.ts';
import { moduleFor } from '../../kit/registry.ts';
import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { repeatable } from '../../ui/presses.ts';
import type { Grouping } from '../cells/paint.ts';
import { showTitle, showWordLists } from '../dialogs/city-words.ts';
import type { OpenDocument } from '../drafts/open-document.ts';
import { type Editor, settingsOf, type Tool, WIDTHS, widthOf } from '../editor.ts';
import { attempt } from '../systems.ts';
import { familyOf } from '../tools/index.ts';
import { applyResize, cellsCut, growthOf, proposalOf, proposeGrowth, resize, wouldResize } from '../tools/resizing.ts';
import { beginPaste, copySelection, paste, removeSelection, select, turnInHand } from '../tools/selecting.ts';
import { makeCrooked, makeSquareAndFlat } from '../tools/shaping.ts';
import { WORD_TOOLS } from '../tools/words.ts';
import { watch } from '../watch.ts';
import { iconButton, type Panel, segments } from './controls.ts';

const GROUPING_TEXTS: [Grouping, string, string][] = [
  ['plots', 'Plots', 'A click joins its neighbour, and a long stroke divides into plots (J)'],
  ['one', 'One building', 'The whole stroke is one building, with whatever it touches (J)'],
  ['separate', 'Separate', 'The whole stroke is one building of its own (J)'],
];

function brushOptions(editor: Editor): Node[] {
  const { brush, world } = editor;
  const { uses } = brush.tool;
  const options: Node[] = [];
  const { name, tools } = familyOf(brush.tool);
  if (tools.length > 1) {
    const offered = tools.map((tool): [Tool, string, string] => [tool, tool.name, `${tool.name} (${tool.key})`]);
    options.push(segments(name, offered, brush.tool, (tool) => editor.take(tool)));
  }
  const width = widthOf(brush.tool);
  if (uses.includes(width)) {
    const label = width === 'lanes' ? 'Lanes' : 'Size';
    const widths = WIDTHS[width].map((cells): [number, string] => [cells, `${cells}`]);
    const choose = (cells: number) => Object.assign(brush, { [width]: cells });
    options.push(el('span', { className: 'muted' }, label), segments(label, widths, brush[width], choose));
  }
  if (uses.includes('rotation')) {
    const button = repeatable(iconButton('Rotation', 'R', () => turnInHand(editor)));
    button.ariaDescription = `Facing ${SIDE_NAMES[brush.rotation]}`;
    (button.firstChild as SVGElement).style.rotate =
      `${brush.rotation * 90 - Math.round(editor.view.heading / 90) * 90}deg`;
    options.push(button);
  }
  if (
    uses.includes('entry') &&
    !brush.erasing &&
    moduleFor(world.survey.registry, brush.module).category === 'building'
  )
    options.push(
      segments('Buildings', GROUPING_TEXTS, brush.grouping, (grouping) => Object.assign(brush, { grouping })),
    );
  return options;
}

const wordOptions = (openDocument: OpenDocument): Node[] => [
  textButton('Title…', () => showTitle(openDocument)),
  textButton('Word lists…', () => showWordLists(openDocument)),
];

function selectionOptions(editor: Editor): Node[] {
  const button = (text: string, enabled: unknown, command: (editor: Editor) => void) =>
    Object.assign(
      textButton(text, () => attempt(editor, () => command(editor))),
      { disabled: !enabled },
    );
  if (editor.brush.tool === paste)
    return [repeatable(button('Turn', true, turnInHand)), button('Cancel', true, () => editor.take(select))];
  return [
    repeatable(button('Turn', editor.selection, turnInHand)),
    button('Copy', editor.selection, copySelection),
    button('Paste', editor.clipboard, beginPaste),
    button('Remove', editor.selection, removeSelection),
    button('Crooked', editor.selection, makeCrooked),
    button('Square and flat', editor.selection, makeSquareAndFlat),
  ];
}

/** It stays in place while its numbers change, so that typing in one is never cut short. */
function resizeForm(editor: Editor): Panel {
  const fields = SIDES.map((side) => {
    const input = el('input', { type: 'number', step: '1', ariaLabel: capitalised(SIDE_NAMES[side]) });
    input.oninput = () => proposeGrowth(editor, side, Math.round(input.valueAsNumber) || 0);
    input.onfocus = () => input.select();
    // A phone's number pad may have no minus.
    const stepper = (text: string, verb: string, by: number) =>
      Object.assign(repeatable(textButton(text, () => proposeGrowth(editor, side, growthOf(editor, side) + by))), {
        ariaLabel: `${verb} the ${SIDE_NAMES[side]} side`,
      });
    const name = el('span', { className: 'muted' }, capitalised(SIDE_NAMES[side]));
    return { input, row: el('div', {}, name, stepper('−', 'Shrink', -1), input, stepper('+', 'Grow', 1)) };
  });
  const summary = el('output');
  const apply = el('button', { className: 'primary' }, 'Apply');
  const cancel = textButton('Cancel', () => editor.take(editor.brush.paintingTool));
  const element = el(
    'form',
    { className: 'resize' },
    ...fields.map(({ row }) => row),
    el('footer', {}, summary, cancel, apply),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    attempt(editor, () => applyResize(editor));
    (document.activeElement as HTMLElement | null)?.blur();
  };
  const refresh = watch(
    () => [editor.proposal, editor.world.revision],
    () => {
      for (const side of SIDES) {
        const { input } = fields[side];
        const growth = growthOf(editor, side);
        if (input !== document.activeElement || (input.valueAsNumber || 0) !== growth) input.value = `${growth}`;
      }
      const { width, height } = proposalOf(editor);
      const cut = cellsCut(editor);
      summary.replaceChildren(
        `${width} × ${height} `,
        cut > 0 ? el('span', { className: 'error' }, `cuts ${counted(cut, 'cell')}`) : '',
      );
      apply.disabled = !wouldResize(editor);
    },
  );
  return { element, refresh };
}

/** The settings of the tool in hand. */
export function createOptions(editor: Editor, openDocument: OpenDocument): Panel {
  const { brush } = editor;
  const element = el('div', { className: 'options panel', role: 'group', ariaLabel: 'Tool options' });
  const form = resizeForm(editor);
  const layOut = watch(
    () =>
      brush.tool === resize
        ? [resize]
        : [...settingsOf(brush), !editor.selection, !editor.clipboard, Math.round(editor.view.heading / 90)],
    () => {
      const focused = [...element.querySelectorAll('button')].indexOf(document.activeElement as HTMLButtonElement);
      const selecting = brush.tool === select || brush.tool === paste;
      element.replaceChildren(
        ...(brush.tool === resize ? [form.element] : selecting ? selectionOptions(editor) : brushOptions(editor)),
        ...(WORD_TOOLS.includes(brush.tool) ? wordOptions(openDocument) : []),
      );
      element.querySelectorAll('button')[focused]?.focus();
    },
  );
  return {
    element,
    refresh() {
      layOut();
      if (brush.tool === resize) form.refresh();
    },
  };
}
