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
  C: [arc([0.5, 0.5], [0.5], [0.13, 0.87])],
  E: [[0.54, 0, 0, 0, 0, 1, 0.54, 1], [0, 0.48, 0.48, 0.48]],
  I: [[0, 0, 0, 1]],
  K: [[0, 0, 0, 1], [0.56, 0, 0.04, 0.48, 0.6, 1]],
  L: [[0, 0, 0, 1, 0.5, 1]],
  M: [[0, 1, 0.1, 0, 0.5, 0.95, 0.9, 0, 1, 1]],
  O: [arc([0.5, 0.5], [0.5])],
  P: [BOWL],
  R: [BOWL, [0.26, 0.56, 0.6, 1]],
  S: [[...arc([0.3, 0.24], [0.27, 0.24], [-0.08, -0.7]), ...arc([0.3, 0.74], [0.3, 0.26], [-0.2, 0.44])]],
  T: [[0, 0, 0.68, 0], [0.34, 0, 0.34, 1]],
  Y: [[0, 0, 0.36, 0.56, 0.72, 0], [0.36, 0.56, 0.36, 1]],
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
};

/** A line of text whose middle is at (x, y). It knows the digits and the letters of the two titles. */
export function lettering(text: string, [x, y]: Line, height: number): Line[] {
  const lines: Line[] = [];
  let width = -TRACKING;
  for (const character of text.toUpperCase()) {
    const glyph = GLYPHS[character] ?? [];
    const left = width + TRACKING;
    lines.push(...glyph.map((line) => line.map((value, i) => (i % 2 === 0 ? value + left : value))));
    width = left + (glyph.length > 0 ? Math.max(...glyph.flat().filter((_, i) => i % 2 === 0)) : SPACE);
  }
  return lines.map((line) =>
    line.map((value, i) => (i % 2 === 0 ? x + (value - width / 2) * height : y + (value - 0.5) * height)),
  );
}
