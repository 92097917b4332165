import { toHex } from '../../city/color.ts';
import { INK_COUNT } from '../../metropolis/growth/districts.ts';
import { PALETTES, paletteOf, readPalette } from '../../metropolis/poster/palettes.ts';
import { el } from '../dom.ts';
import { choices, row, section } from './controls.ts';
import type { Studio } from './studio.ts';

/** The palettes, and the colours of the chosen one. Changing a colour makes it the user's own. */
export function paletteSection(studio: Studio): HTMLElement {
  const names = ['Ground', ...Array.from({ length: INK_COUNT }, (_, ink) => `Ink ${ink + 1}`)];
  let inUse = 0;
  const use = (count: number) => {
    const colors = swatches.slice(0, count).map((swatch) => swatch.value);
    studio.revise((recipe) => ({ ...recipe, palette: readPalette(colors.join()) }));
  };
  const swatches = names.map((name) =>
    el('input', { type: 'color', title: name, ariaLabel: name, oninput: () => use(inUse) }),
  );
  const fewer = el(
    'button',
    { ariaLabel: 'One ink fewer', title: 'One ink fewer', onclick: () => use(inUse - 1) },
    '−',
  );
  const more = el('button', { ariaLabel: 'One ink more', title: 'One ink more', onclick: () => use(inUse + 1) }, '+');

  studio.watch((recipe) => {
    const { ground, inks } = paletteOf(recipe.palette);
    const colors = [ground, ...inks];
    inUse = colors.length;
    swatches.forEach((swatch, index) => {
      swatch.hidden = index >= inUse;
      swatch.value = toHex(colors[index] ?? PALETTES.map.inks[index - 1]);
    });
    fewer.disabled = inks.length === 1;
    more.disabled = inks.length === INK_COUNT;
  });

  const palettes = choices(
    studio,
    Object.keys(PALETTES),
    (recipe, palette) => ({ ...recipe, palette }),
    (recipe, palette) => recipe.palette === palette,
  );
  const own = row(...swatches, fewer, more);
  own.classList.add('swatches');
  return section('Palette', palettes, own);
}
