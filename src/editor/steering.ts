import { mix, smoothstep } from '../city/math.ts';
import { isTyping } from '../ui/dom.ts';
import type { ScreenPoint } from '../world/rays.ts';
import type { System } from '../world/world.ts';
import type { Editor } from './editor.ts';
import { attempt, endStroke, StrokeSystem, strokeOf } from './systems.ts';
import { applyResize, resize } from './tools/resizing.ts';

/** By position, as for walking: right, up and turn. */
const KEYS: Record<string, readonly [number, number, number]> = {
  KeyW: [0, 1, 0],
  ArrowUp: [0, 1, 0],
  KeyS: [0, -1, 0],
  ArrowDown: [0, -1, 0],
  KeyA: [-1, 0, 0],
  ArrowLeft: [-1, 0, 0],
  KeyD: [1, 0, 0],
  ArrowRight: [1, 0, 0],
  KeyQ: [0, 0, 1],
  KeyE: [0, 0, -1],
};
/** In a second: halves of the picture, and degrees. */
const PAN_SPEED = 1.5;
const TURN_SPEED = 100;
/** A move starts at this share of its speed and has all of it after so many seconds, so that a tap goes less than a cell. */
const START = { share: 0.25, seconds: 0.5 };
const LONGEST_FRAME = 0.1;

/** Where the keyboard's cursor is. The keys move the city under it. */
export const MIDDLE: ScreenPoint = { x: 0, y: 0 };

/** Moves the view for as long as keys are held. */
export function steeringSystem(editor: Editor): System {
  const { world, view } = editor;
  const held = new Set<string>();
  let lasted = 0;
  const press = (event: KeyboardEvent) => {
    const { code, target } = event;
    if (event.metaKey) held.clear();
    const elsewhere = isTyping(event) || event.ctrlKey || event.metaKey || event.altKey;
    if (world.mode !== 'paint' || elsewhere || !Object.hasOwn(KEYS, code)) return;
    // A button that kept the focus would keep Enter too.
    const isFromPanel = target instanceof HTMLElement && target.matches('#overlay button:not(.menu *)');
    if (isFromPanel) target.blur();
    // On another layout this key may bear a tool's letter, and must not take the tool too.
    if (code.startsWith('Key') || isFromPanel || target === document.body) event.preventDefault();
    if (held.size === 0) lasted = 0;
    held.add(code);
    // The letters are for the hand that is not on the mouse, and leave the cursor with it.
    if (!editor.pointer || (code.startsWith('Arrow') && !strokeOf(editor))) editor.pointer = MIDDLE;
  };
  addEventListener('keydown', press, { capture: true });
  addEventListener('keyup', ({ code }) => held.delete(code));
  addEventListener('blur', () => held.clear());

  return ({ mode, time }) => {
    if (mode !== 'paint' || held.size === 0) return;
    const delta = Math.min(time.delta, LONGEST_FRAME);
    lasted += delta;
    const seconds = delta * mix(START.share, 1, smoothstep(0, START.seconds, lasted));
    const [right, up, turn] = [0, 1, 2].map((axis) =>
      [...held].reduce((sum, code) => sum + KEYS[code][axis] * seconds, 0),
    );
    const step = { x: (right * PAN_SPEED) / Math.max(1, view.aspect), y: up * PAN_SPEED * Math.min(1, view.aspect) };
    view.drag(step, MIDDLE);
    view.orbit(turn * TURN_SPEED, 0);
  };
}

/** Enter holds the tool down at the cursor, or applies a resize. It is no action, as that would take it from every button. */
export function pressOnEnter(editor: Editor): void {
  let isDown = false;
  addEventListener('keydown', ({ key, target, repeat }) => {
    if (key !== 'Enter' || repeat || target !== document.body || editor.world.mode !== 'paint' || strokeOf(editor))
      return;
    if (editor.brush.tool === resize) return attempt(editor, () => applyResize(editor));
    isDown = true;
    editor.pointer ??= MIDDLE;
    editor.acts.push({ kind: 'press', at: editor.pointer });
    StrokeSystem(editor);
  });
  addEventListener('keyup', ({ key }) => {
    if (key !== 'Enter' || !isDown) return;
    isDown = false;
    attempt(editor, () => endStroke(editor, 'release'));
  });
}
