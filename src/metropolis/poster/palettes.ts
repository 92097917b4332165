import { type Color, fromHex, HEX_COLOR } from '../../city/color.ts';
import { quote, Refusal } from '../../city/refusal.ts';
import { INK_COUNT } from '../growth/districts.ts';

export interface Palette {
  readonly ground: Color;
  /** One for each district's `ink`. */
  readonly inks: readonly Color[];
  /** The main roads, the frame and the title. */
  readonly roads: Color;
  /** The light that the crowded centre gives off, if it does. */
  readonly glow?: Color;
}

export const PALETTES = {
  /** Slate, terracotta, steel blue, olive, ochre and plum, on cream. */
  map: { ground: 0xf4ecd8, inks: [0x37475c, 0xb9502f, 0x336c9e, 0x65732f, 0xbf8317, 0x7a3f68], roads: 0x2f3845 },
  night: {
    ground: 0x060d20,
    inks: [0x7fa8e0, 0xbfe2ff, 0x62b0f5, 0x6c98d0, 0x8fd0fa, 0x589cec],
    roads: 0xb9d9fb,
    glow: 0x3d7fe0,
  },
  ink: { ground: 0xffffff, inks: [0x000000], roads: 0x000000 },
} satisfies Record<string, Palette>;

/**
 * Reads a palette's name, or the user's own colours: a ground and then the inks, with commas between.
 * Returns it as a recipe holds it, with the colours run together.
 */
export function readPalette(text: string): string {
  const name = text.trim().toLowerCase();
  if (Object.hasOwn(PALETTES, name)) return name;
  const colors = name.split(/[\s,#]+/).flatMap((run) => run.match(/.{1,6}/g) ?? []);
  if (colors.length >= 2 && colors.length <= INK_COUNT + 1 && colors.every((color) => HEX_COLOR.test(`#${color}`)))
    return colors.join('');
  throw new Refusal(
    `The palette ${quote(text)} is none of ${Object.keys(PALETTES).join(', ')}, ` +
      `nor a ground and 1 to ${INK_COUNT} inks like f4ecd8,3b4656,b9502f.`,
  );
}

/** The colours of a palette as `readPalette` returns it. */
export function paletteOf(name: string): Palette {
  if (Object.hasOwn(PALETTES, name)) return PALETTES[name as keyof typeof PALETTES];
  const [ground, ...inks] = Array.from(name.matchAll(/.{6}/g), ([color]) => fromHex(`#${color}`));
  return { ground, inks, roads: inks[0] };
}
