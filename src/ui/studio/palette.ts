import { type Color, fromHex, toHex } from '../../city/color.ts';
import { INK_COUNT } from '../../metropolis/growth/districts.ts';
import { isOwn, PALETTES, type Palette, paletteOf, spellPalette } from '../../metropolis/poster/palettes.ts';
import { onOffSwitch } from '../controls.ts';
import { el } from '../dom.ts';
import { repeatable } from '../presses.ts';
import { choices, row, section } from './controls.ts';
import type { Studio } from './studio.ts';

function withInk(palette: Palette, index: number, color: Color): Palette {
  const inks = palette.inks.with(index, color);
  // Main roads that are drawn in the first ink go on following it.
  return { ...palette, inks, roads: palette.roads === palette.inks[0] ? inks[0] : palette.roads };
}

/** The palettes, and the colours of the chosen one. Changing a colour makes it the user's own, and changes no other. */
export function paletteSection(studio: Studio): HTMLElement {
  const recolor = (change: (palette: Palette) => Palette, control?: EventTarget) =>
    studio.revise((recipe) => ({ ...recipe, palette: spellPalette(change(paletteOf(recipe.palette))) }), control);

  /** A colour that was taken away from this ground comes back as it was. */
  function lastUsed(read: (palette: Palette) => Color | undefined): Color | undefined {
    const palettes = studio.earlier.map((recipe) => paletteOf(recipe.palette));
    const alike = palettes.filter(({ ground }) => ground === palettes[0].ground);
    return alike.map(read).find((color) => color !== undefined);
  }

  function swatch(
    name: string,
    read: (palette: Palette) => Color | undefined,
    write: (palette: Palette, color: Color) => Palette,
  ): HTMLElement {
    const input = el('input', { type: 'color', title: name, ariaLabel: name, onchange: () => studio.release() });
    input.oninput = () => recolor((palette) => write(palette, fromHex(input.value)), input);
    studio.watch((recipe) => {
      const color = read(paletteOf(recipe.palette));
      input.hidden = color === undefined;
      if (color !== undefined) input.value = toHex(color);
    });
    return input;
  }
  const part = (name: string, key: 'ground' | 'roads' | 'glow') =>
    swatch(
      name,
      (palette) => palette[key],
      (palette, color) => ({ ...palette, [key]: color }),
    );
  const inks = Array.from({ length: INK_COUNT }, (_, index) =>
    swatch(
      `Ink ${index + 1}`,
      (palette) => palette.inks[index],
      (palette, color) => withInk(palette, index, color),
    ),
  );

  function stepper(label: string, text: string, change: (inks: readonly Color[]) => Color[]): HTMLButtonElement {
    const onclick = () => recolor((palette) => ({ ...palette, inks: change(palette.inks) }));
    return repeatable(el('button', { ariaLabel: label, title: label, onclick }, text));
  }
  const fewer = stepper('One ink fewer', '−', (now) => now.slice(0, -1));
  const more = stepper('One ink more', '+', (now) => [
    ...now,
    lastUsed((palette) => palette.inks[now.length]) ?? PALETTES.map.inks[now.length],
  ]);
  const glows = onOffSwitch();
  glows.onchange = () => {
    const glow = glows.checked ? (lastUsed((palette) => palette.glow) ?? PALETTES.night.glow) : undefined;
    recolor((palette) => ({ ...palette, glow }));
  };

  const lastOwn = () => studio.earlier.find(({ palette }) => isOwn(palette))?.palette;
  const palettes = choices(
    studio,
    'Palettes',
    [...Object.keys(PALETTES), 'own'],
    (recipe, name) => ({ ...recipe, palette: name === 'own' ? (lastOwn() ?? recipe.palette) : name }),
    ({ palette }, name) => (isOwn(palette) ? 'own' : palette) === name,
  );
  studio.watch((recipe) => {
    const palette = paletteOf(recipe.palette);
    fewer.disabled = palette.inks.length === 1;
    more.disabled = palette.inks.length === INK_COUNT;
    glows.checked = palette.glow !== undefined;
    (palettes.lastElementChild as HTMLButtonElement).disabled = lastOwn() === undefined;
  });

  const inkRow = row(...inks, fewer, more);
  const others = row(
    el('label', {}, part('Ground', 'ground'), 'Ground'),
    el('label', {}, part('Main roads', 'roads'), 'Roads'),
    el('label', {}, 'Glow', glows),
    part('The light at the centre', 'glow'),
  );
  for (const each of [inkRow, others]) each.classList.add('swatches');
  return section('Palette', palettes, inkRow, others);
}
