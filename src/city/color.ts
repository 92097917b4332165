import { clamp, mix } from './math.ts';

/** A colour as 0xRRGGBB, in sRGB. */
export type Color = number;

export const HEX_COLOR = /^#[0-9a-f]{6}$/i;

export function fromHex(hex: string): Color {
  return Number.parseInt(hex.slice(1), 16);
}

export function toHex(color: Color): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

export function channels(color: Color): [red: number, green: number, blue: number] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}

/** Packs channels of 0 to 255, rounding and clamping each. */
export function rgb(red: number, green: number, blue: number): Color {
  return (clamp(red + 0.5, 0, 255) << 16) | (clamp(green + 0.5, 0, 255) << 8) | clamp(blue + 0.5, 0, 255);
}

export function brighten(color: Color, factor: number): Color {
  return rgb((color >> 16) * factor, ((color >> 8) & 255) * factor, (color & 255) * factor);
}

export function blend(from: Color, to: Color, amount: number): Color {
  return rgb(
    mix(from >> 16, to >> 16, amount),
    mix((from >> 8) & 255, (to >> 8) & 255, amount),
    mix(from & 255, to & 255, amount),
  );
}
