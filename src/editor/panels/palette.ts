import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { choicesOf, GROUPS, type Group, type Tile } from '../choices.ts';
import { PICTURE_SIZE, pictureOf } from '../drawing/pictures.ts';
import type { Scratch } from '../drawing/scratch.ts';
import type { Editor } from '../editor.ts';
import { watch } from '../watch.ts';
import type { Panel } from './controls.ts';
import { iconOf } from './icons.ts';

/** The keys of the first ten choices. */
export const CHOICE_KEYS = [...'1234567890'];
/** Milliseconds of a frame that go to pictures. */
const PICTURE_BUDGET = 6;

function tile(picture: Node, name: string, key: string | undefined, onclick: () => void): HTMLButtonElement {
  return el(
    'button',
    { className: 'tile', title: name, ariaLabel: name, ariaKeyShortcuts: key ?? null, onclick },
    picture,
    el('span', {}, name),
    key && el('kbd', {}, key),
  );
}

/** A tile for each thing to paint with, with a picture of it as this city's style builds it, under an index of their groups. */
export function createPalette(editor: Editor, scratch: Scratch): Panel {
  const { city, survey } = editor.world;
  const strip = el('div', { className: 'tiles' });
  const index = el('div', { className: 'groups', role: 'group', ariaLabel: 'Go to' });
  const element = el('div', { className: 'palette panel', role: 'toolbar', ariaLabel: 'Palette' }, index, strip);
  const eraser = tile(iconOf('Erase'), 'Erase', 'X', () => editor.toggleErasing());
  let tiles: { choice: Tile; button: HTMLButtonElement; canvas: HTMLCanvasElement }[] = [];
  let undrawn: typeof tiles = [];
  element.addEventListener('wheel', ({ deltaY }) => strip.scrollBy(deltaY, 0), { passive: true });

  /** Scrolls to a group, and takes up its first tile. */
  function goTo(group: Group): void {
    const first = tiles.find(({ choice }) => choice.group === group);
    first?.button.scrollIntoView({ inline: 'start', block: 'nearest' });
    if (first) editor.choose(first.choice);
  }

  const layOut = watch(
    () => [city.palette, survey.registry],
    () => {
      tiles = choicesOf(city, survey.registry).map((choice, at) => {
        // An old picture stays until its new one is drawn.
        const canvas = tiles[at]?.canvas ?? el('canvas', { width: PICTURE_SIZE, height: PICTURE_SIZE });
        return {
          choice,
          canvas,
          button: tile(canvas, choice.entry.name, CHOICE_KEYS[at], () => editor.choose(choice)),
        };
      });
      const groups = GROUPS.flatMap((group) => tiles.find(({ choice }) => choice.group === group) ?? []);
      for (const { button } of groups.slice(1)) button.classList.add('leads');
      index.replaceChildren(...groups.map(({ choice: { group } }) => textButton(group, () => goTo(group))));
      strip.replaceChildren(eraser, ...tiles.map(({ button }) => button));
    },
  );
  const outdate = watch(
    () => [tiles, city.modules, city.cellSize],
    () => {
      undrawn = tiles.toReversed();
    },
  );
  const mark = watch(
    () => [tiles, editor.brush.module, editor.brush.tool, editor.session.selected, editor.erases, editor.view.aspect],
    () => {
      const { entry, moduleIndex } = editor.choice;
      const chosen = tiles.find(
        ({ choice }) => choice.moduleIndex === moduleIndex && choice.entry.module === entry.module,
      );
      const isInHand = editor.brush.tool.uses.includes('entry') && !editor.erases;
      eraser.ariaPressed = String(editor.paints && editor.erases);
      for (const link of index.children) link.ariaCurrent = String(link.textContent === chosen?.choice.group);
      for (const each of tiles) {
        each.button.ariaPressed = String(isInHand && each === chosen);
        // Tab stops at the tiles of one group, and the groups' names lead to the others.
        each.button.tabIndex = each.choice.group === chosen?.choice.group ? 0 : -1;
      }
      if (isInHand) chosen?.button.scrollIntoView({ inline: 'nearest', block: 'nearest' });
    },
  );

  return {
    element,
    refresh() {
      layOut();
      outdate();
      mark();
      for (const until = performance.now() + PICTURE_BUDGET; undrawn.length > 0 && performance.now() < until; ) {
        const { choice, canvas } = undrawn.pop() as (typeof tiles)[number];
        const pixels = pictureOf(scratch, city, survey.registry, choice.entry);
        canvas.getContext('2d')?.putImageData(new ImageData(pixels, PICTURE_SIZE), 0, 0);
      }
    },
  };
}
