import { cellAt, contains, moduleIndexOf, VOID } from '../../city/grid.ts';
import { el } from '../../ui/dom.ts';
import { repeatable } from '../../ui/presses.ts';
import { tipFor } from '../choices.ts';
import type { Editor } from '../editor.ts';
import { MIDDLE } from '../steering.ts';
import { TOOL_GROUPS } from '../tools/index.ts';
import { paste, select } from '../tools/selecting.ts';
import { watch } from '../watch.ts';
import { iconButton, type Panel } from './controls.ts';

export const ZOOM_STEP = 1.5;
const ORBIT_STEP = 45;

export function createTools(editor: Editor): Panel {
  const groups = TOOL_GROUPS.map((families) =>
    families.map(({ name, tools }) => {
      const slot = {
        tools,
        last: tools[0],
        button: iconButton(name, tools[0].key, (): void => editor.take(slot.last)),
      };
      return slot;
    }),
  );
  const element = el(
    'div',
    { className: 'tools panel', role: 'toolbar', ariaLabel: 'Tools' },
    ...groups.map((group) => el('div', {}, ...group.map(({ button }) => button))),
  );
  const mark = () => {
    const inHand = editor.brush.tool === paste ? select : editor.brush.tool;
    for (const slot of groups.flat()) {
      slot.button.ariaPressed = String(slot.tools.includes(inHand));
      if (slot.tools.includes(inHand)) slot.last = inHand;
    }
  };
  return { element, refresh: watch(() => [editor.brush.tool], mark) };
}

export function createViewButtons({ view }: Editor): HTMLElement {
  const orbit = (steps: number) =>
    view.orbit((Math.round(view.heading / ORBIT_STEP) + steps) * ORBIT_STEP - view.heading, 0);
  return el(
    'div',
    { className: 'view panel', role: 'toolbar', ariaLabel: 'View' },
    ...[
      iconButton('Zoom in', '+', () => view.zoom(1 / ZOOM_STEP)),
      iconButton('Zoom out', '-', () => view.zoom(ZOOM_STEP)),
      iconButton('Orbit left', 'Q', () => orbit(1)),
      iconButton('Orbit right', 'E', () => orbit(-1)),
      iconButton('Tilt', undefined, () => view.nextTilt()),
    ].map(repeatable),
    iconButton('Whole city', 'Home', () => view.showAll()),
  );
}

function placeText({ hovered, world: { city }, brush }: Editor): string {
  if (!hovered) return '';
  const { x, z } = hovered;
  const cell = cellAt(city.grid, x, z);
  const name = !contains(city.grid, x, z)
    ? 'outside the city'
    : cell === VOID
      ? 'empty'
      : city.palette[moduleIndexOf(cell)].name;
  return `${x}, ${z} · ${brush.cursor.caption ?? name}`;
}

/** Marks the keyboard's cursor, as the browser marks the mouse's. */
export function createSight(editor: Editor): Panel {
  const element = el('p', { className: 'paint-sight', hidden: true }, el('kbd', {}, 'Enter'));
  const refresh = watch(
    () => [editor.pointer === MIDDLE],
    () => {
      element.hidden = editor.pointer !== MIDDLE;
    },
  );
  return { element, refresh };
}

function hintText({ brush, erases }: Editor): string {
  const { hint, uses } = brush.tool;
  return uses.includes('entry') && !erases ? `${hint} ${tipFor(brush.module)}` : hint;
}

/** What the tool does with what is in hand, and where the pointer is. */
export function createStatus(editor: Editor): Panel {
  const hint = el('span');
  const place = el('span', { className: 'place' });
  const refresh = watch(
    () => [hintText(editor), placeText(editor)],
    () => {
      hint.replaceChildren(el('strong', {}, editor.brush.tool.name), ` ${hintText(editor)}`);
      place.textContent = placeText(editor);
    },
  );
  return { element: el('p', { className: 'status' }, hint, place), refresh };
}
