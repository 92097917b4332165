import { addTo } from '../../city/lists.ts';
import type { Action } from '../actions.ts';
import { closeOnKey } from '../dialog.ts';
import { el, isTouch } from '../dom.ts';
import { isEmbedded } from '../embedded.ts';
import type { Game } from '../game.ts';
import { barActions, symbolOf } from './bar.ts';
import { showEmbedLine } from './embed.ts';
import { keysAt, keysOf, walkKeys } from './key-names.ts';
import { sheet, showSheet } from './sheet.ts';

type Line = [label: string, ...how: (Node | string)[]];

function walkingLines(touch: boolean): Line[] {
  if (touch) {
    return [
      ['Walk', 'Left thumb'],
      ['Run', 'Push past the ring'],
      ['Look', 'Drag'],
      ['Leave or open a note', 'Tap'],
      ['Sit, or use a thing', 'Tap its name'],
      ['List notes', 'The note button'],
    ];
  }
  return [
    ['Walk', ...walkKeys(), ' or arrows'],
    ['Run', ...keysOf('Shift')],
    ['Look', isEmbedded ? 'Drag' : 'Click, then the mouse'],
    ['Turn', ...keysAt('Comma', 'Period')],
    ...(isEmbedded ? [] : [['Free the pointer', ...keysOf('Escape')] satisfies Line]),
  ];
}

function paintingLines(touch: boolean): Line[] {
  if (touch) {
    return [
      ['Paint', 'Drag'],
      ['Move and zoom', 'Two fingers'],
      ['Turn and tilt', 'Twist, or three fingers'],
    ];
  }
  return [
    ['Paint', 'Drag, or ', ...keysOf('Enter'), ' and arrows'],
    ['Erase', ...keysOf('Shift'), ' and drag'],
    ['Move', ...walkKeys(), ' or right-drag'],
    ['Zoom', 'Wheel'],
    ['Orbit', ...keysAt('KeyQ', 'KeyE'), ' or middle-drag'],
    ['Pick up a cell', ...keysOf('Alt'), ' and click'],
    ['On a trackpad', 'Two fingers, pinch'],
  ];
}

/** A walker's keys, by heading and in order, as features load in any order. Any other key comes last. */
const GROUPS = {
  'Notes and the map': ['N', 'E', 'L', 'G', 'M'],
  'The game': ['F', 'C', 'V', 'O', '?'],
  Designing: ['P', 'I', 'K', 'Ctrl+Z', 'Ctrl+Shift+Z', 'Ctrl+S'],
};

/** Keys that do the same share a line. */
function keyLines(actions: readonly Action[]): Line[] {
  const keys = new Map<string, string[]>();
  for (const { label, key } of actions) addTo(keys, label, key);
  return Array.from(keys, ([label, all]) => [label, ...all.flatMap((key) => [' or ', ...keysOf(key)]).slice(1)]);
}

function section(title: string, lines: Line[]): HTMLElement | false {
  const rows = lines.map(([label, ...how]) => el('div', {}, el('dt', {}, label), el('dd', {}, ...how)));
  return rows.length > 0 && el('section', {}, el('h3', {}, title), el('dl', {}, ...rows));
}

function actionSections({ world: { mode }, actions }: Game): (HTMLElement | false)[] {
  const present = actions.inMode(mode);
  if (isTouch())
    return [
      section(
        'Buttons',
        barActions(actions, mode).map((each) => [each.label, symbolOf(each, mode)]),
      ),
    ];
  if (mode === 'paint') return [section('Keys', keyLines(present))];
  const grouped = Object.values(GROUPS).flat();
  return [
    ...Object.entries(GROUPS).map(([title, keys]) =>
      section(title, keyLines(keys.flatMap((key) => present.filter((action) => action.key === key)))),
    ),
    section('More', keyLines(present.filter(({ key }) => !grouped.includes(key)))),
  ];
}

/** Lists every action of the present mode, and how to move in it. */
export function showHelp(game: Game): void {
  const { world, overlay } = game;
  const touch = isTouch();
  const { about } = world.city;
  const embed = () => {
    dialog.close();
    showEmbedLine(game);
  };
  const footer = el(
    'footer',
    {},
    el('span', { className: 'muted' }, 'To share this view, copy the address.'),
    el('button', { className: 'link', onclick: embed }, 'Put it in your page'),
    el('a', { href: 'poster.html', target: '_blank' }, 'Poster studio'),
  );
  const dialog = sheet(
    'Help',
    ...(about === '' ? [] : [el('p', { className: 'about', dir: 'auto' }, about)]),
    el(
      'div',
      { className: 'help' },
      world.mode === 'walk' ? section('Walking', walkingLines(touch)) : section('Painting', paintingLines(touch)),
      ...actionSections(game),
    ),
    ...(isEmbedded ? [] : [footer]),
  );
  closeOnKey(dialog, '?');
  showSheet(overlay, dialog);
}
