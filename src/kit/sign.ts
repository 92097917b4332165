import { WORD_LIMITS } from '../city/words.ts';
import { checkChoice, STILL } from './behaviours.ts';
import { type Manner, type Point, SIGN_FONTS, type Sign } from './declared.ts';

/** In metres: letters float this far before their area, so that they never flicker against a board. */
const LIFT = 0.012;

/** From the corners of its area, anticlockwise from the bottom left. There is no sign without a text or room for one. */
export function signOf(corners: readonly Point[], ground: number, given: unknown, manner: Manner): Sign | undefined {
  const { color = 0xffffff, font = 'sans', glow = STILL, downward = false } = manner;
  checkChoice(font, SIGN_FONTS);
  if (typeof given !== 'string' && typeof given !== 'number') throw new Error('a sign needs a text');
  const text = String(given)
    .replace(/[^\S\u3000\u00a0]+/g, ' ')
    .trim();
  if (text.length > WORD_LIMITS.name && [...text].length > WORD_LIMITS.name)
    throw new Error(`a sign holds at most ${WORD_LIMITS.name} characters`);
  const [left, right, top] = corners;
  const [east, south] = [right[0] - left[0], right[2] - left[2]];
  const width = Math.sqrt(east * east + south * south);
  const whole = top[1] - right[1];
  if (text === '' || !(width > 0 && whole > 0)) return undefined;
  return {
    text,
    color,
    font,
    glow,
    downward,
    middle: [
      (left[0] + right[0]) / 2 - (south / width) * LIFT,
      (left[1] + top[1]) / 2,
      (left[2] + right[2]) / 2 + (east / width) * LIFT,
    ],
    across: [east / width, 0, south / width],
    up: [0, 1, 0],
    width,
    // The letters stay level in an area that follows a slope.
    height: Math.max(whole - Math.abs(right[1] - left[1]), whole / 2),
    ground,
  };
}
