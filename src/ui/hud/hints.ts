import type { System } from '../../world/world.ts';
import { el } from '../dom.ts';
import { isEmbedded } from '../embedded.ts';
import type { Game } from '../game.ts';
import { keysOf, walkKeys } from './key-names.ts';

/** A hint has done its work after this many metres walked or degrees turned. */
const WALKED = 2;
const TURNED = 25;
/** In seconds: how long a hint that nobody follows stays, and how long the city has to itself before notes are named. */
const PATIENCE = 20;
const QUIET = 60;

const hint = (forKeys: (Node | string)[], forTouch: string) =>
  el('p', {}, el('span', { className: 'for-keys' }, ...forKeys), el('span', { className: 'for-touch' }, forTouch));

/**
 * Shows how to walk and look, and after the first minute how to leave a note, unless the player has found that out.
 * Returns the system that fades each hint once it has been followed.
 */
export function addHints(game: Game, degreesTurned: () => number): System {
  const { world, overlay } = game;
  const { Walker } = world.components;
  const walk = hint([...walkKeys(), ' to walk'], 'Left thumb to walk');
  const look = hint([isEmbedded ? 'Drag to look around' : 'Click to look around'], 'Drag to look');
  const leave = hint([...keysOf('N'), ' to leave a note'], 'Tap a wall to leave a note');
  leave.className = 'done';
  overlay.prepend(
    el('div', { className: 'hints' }, walk, look),
    el('div', { className: 'hints of-notes' }, leave),
    el('div', { className: 'crosshair' }),
  );

  let seconds = 0;
  let hasWritten = false;
  return function HintSystem({ player, time }) {
    if (seconds > QUIET + PATIENCE) return;
    seconds += Math.min(time.delta, 1);
    hasWritten ||= overlay.querySelector('.note-writer') !== null;
    walk.classList.toggle('done', Walker.walked[player] > WALKED || seconds > PATIENCE);
    look.classList.toggle('done', degreesTurned() > TURNED || seconds > PATIENCE);
    leave.classList.toggle('done', !game.publication || hasWritten || seconds < QUIET || seconds > QUIET + PATIENCE);
  };
}
