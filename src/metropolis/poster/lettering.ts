import { cosTurns, mix, sinTurns } from '../../city/math.ts';
import type { Line } from './drawing.ts';

const ARC_STEPS = 32;
/** In letter heights. */
const TRACKING = 0.62;
const SPACE = 0.5;

/** Part of an ellipse, in turns clockwise from east. */
function arc([x, y]: Line, [across, down = across]: Line, [from, to]: Line = [0, 1]): Line {
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) => mix(from, to, step / ARC_STEPS)).flatMap((turns) => [
    x + across * cosTurns(turns),
    y + down * sinTurns(turns),
  ]);
}

const BOWL = [0, 1, 0, 0, ...arc([0.28, 0.28], [0.28], [-0.25, 0.25]), 0, 0.56];

/** Single strokes, one unit high: they need no font, look the same everywhere, and a plotter can draw them. */
// biome-ignore format: one glyph a line
const GLYPHS: Readonly<Record<string, Line[]>> = {
  A: [[0, 1, 0.42, 0, 0.84, 1], [0.14, 0.68, 0.7, 0.68]],
  B: [[0, 1, 0, 0, ...arc([0.26, 0.235], [0.235], [-0.25, 0.25]), 0, 0.47, ...arc([0.3, 0.735], [0.265], [-0.25, 0.25]), 0, 1]],
  C: [arc([0.5, 0.5], [0.5], [0.13, 0.87])],
  D: [[0, 1, 0, 0, ...arc([0.28, 0.5], [0.5], [-0.25, 0.25]), 0, 1]],
  E: [[0.54, 0, 0, 0, 0, 1, 0.54, 1], [0, 0.48, 0.48, 0.48]],
  F: [[0.52, 0, 0, 0, 0, 1], [0, 0.48, 0.46, 0.48]],
  G: [[...arc([0.5, 0.5], [0.5], [0.88, 0.01]), 0.58, 0.53]],
  H: [[0, 0, 0, 1], [0.7, 0, 0.7, 1], [0, 0.48, 0.7, 0.48]],
  I: [[0, 0, 0, 1]],
  J: [[0.4, 0, ...arc([0.18, 0.78], [0.22], [0, 0.4])]],
  K: [[0, 0, 0, 1], [0.56, 0, 0.04, 0.48, 0.6, 1]],
  L: [[0, 0, 0, 1, 0.5, 1]],
  M: [[0, 1, 0.1, 0, 0.5, 0.95, 0.9, 0, 1, 1]],
  N: [[0, 1, 0, 0, 0.74, 1, 0.74, 0]],
  O: [arc([0.5, 0.5], [0.5])],
  P: [BOWL],
  Q: [arc([0.5, 0.5], [0.5]), [0.6, 0.66, 1, 1.04]],
  R: [BOWL, [0.26, 0.56, 0.6, 1]],
  S: [[...arc([0.3, 0.24], [0.27, 0.24], [-0.08, -0.7]), ...arc([0.3, 0.74], [0.3, 0.26], [-0.2, 0.44])]],
  T: [[0, 0, 0.68, 0], [0.34, 0, 0.34, 1]],
  U: [[0.7, 0, ...arc([0.35, 0.65], [0.35], [0, 0.5]), 0, 0]],
  V: [[0, 0, 0.4, 1, 0.8, 0]],
  W: [[0, 0, 0.3, 1, 0.62, 0.05, 0.94, 1, 1.24, 0]],
  X: [[0, 0, 0.7, 1], [0.7, 0, 0, 1]],
  Y: [[0, 0, 0.36, 0.56, 0.72, 0], [0.36, 0.56, 0.36, 1]],
  Z: [[0.04, 0, 0.66, 0, 0, 1, 0.66, 1]],
  0: [arc([0.34, 0.5], [0.34, 0.5])],
  1: [[0, 0.16, 0.22, 0, 0.22, 1]],
  2: [[...arc([0.3, 0.28], [0.28], [-0.48, 0.1]), 0, 1, 0.6, 1]],
  3: [[0.04, 0, 0.56, 0, ...arc([0.29, 0.69], [0.31], [-0.27, 0.43])]],
  4: [[0.54, 1, 0.54, 0, 0, 0.74, 0.7, 0.74]],
  5: [[0.56, 0, 0.14, 0, ...arc([0.28, 0.68], [0.32], [-0.36, 0.41])]],
  6: [[0.44, 0, ...arc([0.31, 0.69], [0.31], [0.59, -0.41])]],
  7: [[0, 0, 0.6, 0, 0.16, 1]],
  8: [arc([0.29, 0.23], [0.25, 0.23]), arc([0.29, 0.73], [0.29, 0.27])],
  9: [[0.18, 1, ...arc([0.31, 0.31], [0.31], [0.09, -0.91])]],
  '©': [arc([0.55, 0.5], [0.55]), arc([0.55, 0.5], [0.27], [0.13, 0.87])],
  '.': [[0, 0.97, 0, 1]],
  ',': [[0.08, 0.9, 0, 1.14]],
  '-': [[0, 0.56, 0.34, 0.56]],
  '/': [[0, 1, 0.4, 0]],
};

const capitalsOf = (text: string) => [...text.normalize('NFD').replace(/\p{M}/gu, '').toUpperCase()];

/** Whether there is something to letter, and a glyph for all of it. */
export function canLetter(text: string): boolean {
  return text.trim() !== '' && capitalsOf(text).every((character) => character === ' ' || character in GLYPHS);
}

/** A line of capitals whose middle is at (x, y). What has no glyph leaves a space. */
export function lettering(text: string, [x, y]: Line, height: number): Line[] {
  const lines: Line[] = [];
  let width = -TRACKING;
  for (const character of capitalsOf(text)) {
    const glyph = GLYPHS[character] ?? [];
    const left = width + TRACKING;
    lines.push(...glyph.map((line) => line.map((value, i) => (i % 2 === 0 ? value + left : value))));
    width = left + (glyph.length > 0 ? Math.max(...glyph.flat().filter((_, i) => i % 2 === 0)) : SPACE);
  }
  return lines.map((line) =>
    line.map((value, i) => (i % 2 === 0 ? x + (value - width / 2) * height : y + (value - 0.5) * height)),
  );
}
