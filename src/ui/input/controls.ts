import { clamp } from '../../city/math.ts';
import type { Controls } from '../../world/ports.ts';
import { holdsKeyboard } from '../dom.ts';
import type { Game } from '../game.ts';
import { Keys } from './keys.ts';
import { type Look, Mouse } from './mouse.ts';
import { Touch } from './touch.ts';

const KEY_DEGREES_PER_SECOND = 110;
/** A key that was down while the tab slept turns no further than it would in this many seconds. */
const LONGEST_FRAME = 0.25;

/** Joins the keyboard, the mouse and the touch screen. All rest while painting, typing or in a dialog. */
export function createControls(
  { world, canvas, overlay }: Game,
  feel: () => { lookSpeed: number; invertLook: boolean },
): Controls & { degreesTurned(): number } {
  const isOn = () => world.mode === 'walk' && !holdsKeyboard(document.activeElement);
  const looked = { turn: 0, tilt: 0 };
  let turned = 0;
  const look: Look = (right, down) => {
    const { lookSpeed, invertLook } = feel();
    looked.turn += right * lookSpeed;
    looked.tilt += down * lookSpeed * (invertLook ? 1 : -1);
  };

  // The browser takes the focus from a field only after the press, which would cost the player a second one.
  canvas.addEventListener('pointerdown', () => (document.activeElement as HTMLElement | null)?.blur());
  const keys = new Keys(isOn);
  const mouse = new Mouse(canvas, isOn, look);
  const touch = new Touch(canvas, isOn, look);
  overlay.prepend(touch.element);

  const releaseAll = () => {
    for (const device of [keys, mouse, touch]) device.release();
  };
  const restIfOff = () => {
    if (!mouse.mayLock) mouse.unlock();
    if (!isOn()) releaseAll();
  };
  // After each of these, the release of a key goes elsewhere.
  addEventListener('blur', releaseAll);
  addEventListener('contextmenu', (event) => event.defaultPrevented || releaseAll());
  document.addEventListener('visibilitychange', releaseAll);
  addEventListener('focusin', restIfOff);

  return {
    degreesTurned: () => turned,
    read() {
      restIfOff();
      const keyTurn = keys.axis('turn') * KEY_DEGREES_PER_SECOND * Math.min(world.time.delta, LONGEST_FRAME);
      const state = {
        forward: clamp(keys.axis('forward') + touch.stick.forward, -1, 1),
        right: clamp(keys.axis('right') + touch.stick.right, -1, 1),
        run: keys.running || touch.stick.run,
        turn: looked.turn + keyTurn,
        tilt: looked.tilt,
      };
      turned += Math.abs(state.turn);
      looked.turn = looked.tilt = 0;
      return state;
    },
  };
}

/** Keeps the class `touch` on the page while a finger is what points, for hints and the stick. */
export function followPointerKind(): void {
  const setTouch = (touch: boolean) => document.body.classList.toggle('touch', touch);
  setTouch(matchMedia('(pointer: coarse)').matches);
  addEventListener('pointerdown', (event) => setTouch(event.pointerType !== 'mouse'), { capture: true });
}
