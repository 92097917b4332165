import type { World } from '../../world/world.ts';
import type { Action, Actions } from '../actions.ts';
import { el } from '../dom.ts';
import type { Game } from '../game.ts';
import { type IconName, icon } from './icons.ts';
import type { Settings } from './settings.ts';

/** In the order of the bar, by key. Any other action comes first, and shows its key. */
const ICONS: Record<string, IconName> = {
  N: 'note',
  G: 'lantern',
  M: 'map',
  P: 'paint',
  I: 'inspect',
  F: 'camera',
  V: 'sound',
  O: 'settings',
  '?': 'help',
  U: 'out',
};
const rank = ({ key }: Action) => Object.keys(ICONS).indexOf(key);

/** The actions that have a button in a mode, in the bar's order. */
export function barActions(actions: Actions, mode: World['mode']): Action[] {
  return actions
    .inMode(mode)
    .filter(({ inBar }) => inBar)
    .sort((a, b) => rank(a) - rank(b));
}

/** What stands for an action in the bar. */
export function symbolOf({ key }: Action, mode: World['mode'], sound = true): Node | string {
  if (key === 'P' && mode === 'paint') return icon('walk');
  if (key === 'V' && !sound) return icon('muted');
  return key in ICONS ? icon(ICONS[key]) : key;
}

/** Puts a button for each action of the present mode in the corner. Returns what redraws it. */
export function addBar({ world, overlay, actions }: Game, settings: Settings): () => void {
  const bar = el('nav', { className: 'bar', ariaLabel: 'Game' });
  const buttons = new Map<Action, HTMLButtonElement>();

  const buttonFor = (action: Action) => {
    const { key, label } = action;
    const button =
      buttons.get(action) ??
      el('button', { className: 'icon', ariaLabel: label, ariaKeyShortcuts: key, onclick: () => action.run() });
    buttons.set(action, button);
    button.ariaPressed = action.isOn ? String(action.isOn()) : null;
    const tip = el('span', { className: 'tip panel' }, label, el('kbd', {}, key));
    button.replaceChildren(symbolOf(action, world.mode, settings.values.sound), tip);
    return button;
  };
  const redraw = () => {
    const wanted = barActions(actions, world.mode).map(buttonFor);
    // Putting a button back in its place would take the keyboard's focus from it.
    const same = wanted.length === bar.children.length && wanted.every((button, at) => bar.children[at] === button);
    if (!same) bar.replaceChildren(...wanted);
  };

  overlay.append(bar);
  actions.addEventListener('change', redraw);
  settings.follow(redraw);
  return redraw;
}
