import { blend, brighten, type Color } from '../../city/color.ts';
import { clamp, mix } from '../../city/math.ts';
import { moved } from '../../city/points.ts';
import { draw } from '../../city/random.ts';
import type { ShownNote } from '../../components/note.ts';
import { AFTER_DARK, room } from '../../kit/behaviours.ts';
import type { Point, Spot } from '../../kit/declared.ts';
import { LIT_WINDOW, materialKey } from '../../kit/materials.ts';
import type { Pen } from '../../kit/pen.ts';
import { type Face, faceOf, isLevel, pointOn } from '../resolve-spot.ts';

/** Every note is in this one mesh. It gives a little light of its own, so that it shows in the darkest alley. */
export const PAPER = materialKey({ name: 'Notes', emission: [0.46, 0.44, 0.4] });

const FRESH = 0xfffdf6;
const YELLOWED = 0xe0bf80;
const WAITING = 0xbcd4f2;
const INK = 0x4a4658;
const SHADOW = 0x2a241f;
const MARKER = 0xffc170;
const PINS = [0xe0402f, 0x2f7fd0, 0x35a065, 0xe8a020];
const HOUR_MS = 3_600_000;
/** Paper yellows fast at first, and no further after this many hours. */
const OLDEST_HOURS = 24 * 90;

/** In metres from a sheet's middle. */
const HALF_WIDTH = 0.105;
const HALF_HEIGHT = 0.125;
const DOG_EAR = 0.045;
const MARGIN = 0.022;
/** Metres out from the surface: at the foot, the crease and the head. On the ground, the fold shows from afar. */
const FOLDS = { pinned: [0.03, 0.006, 0.004], lying: [0.012, 0.085, 0.012] };
/** How far above its middle each line of writing is. None crosses the crease. */
const LINES = [0.06, 0.02, -0.025, -0.062];
const CHARACTERS_A_LINE = 14;
const STROKE = 0.008;
const COAT = 0.0006;

const WINDOW = { color: 0xffcf8c, from: 16.5, until: 8 };
/** The sides of a window's recess, in metres. From down the street they are all that shows of it. */
const JAMB = { depth: 0.17, inset: 0.01, color: 0xffd9a2 };
/** At far detail a wall has no recesses and its panes float before it, so this one comes this many metres forward. */
const DISTANT_LIFT = 0.28;

/** A colour that tells a note's age. */
export function paperColor(ageMs: number): Color {
  const hours = clamp(ageMs / HOUR_MS, 0, OLDEST_HOURS);
  return blend(FRESH, YELLOWED, (Math.log1p(hours) / Math.log1p(OLDEST_HOURS)) ** 1.5);
}

/** Returns what draws a rectangle that follows a sheet's fold, some coats above the paper. */
function patchesOn(pen: Pen, sheet: Face) {
  const [foot, crease, head] = isLevel(sheet) ? FOLDS.lying : FOLDS.pinned;
  const at = (x: number, y: number, coats: number) =>
    pointOn(sheet, x, y, mix(crease, y < 0 ? foot : head, Math.abs(y) / HALF_HEIGHT) + coats * COAT);
  const patch = (x0: number, x1: number, y0: number, y1: number, coats = 0) =>
    pen.quad(at(x0, y0, coats), at(x1, y0, coats), at(x1, y1, coats), at(x0, y1, coats));
  return { at, patch };
}

/** A creased scrap with a turned corner, some lines of writing and, on a wall, a pin. */
export function drawSheet(pen: Pen, sheet: Face, note: ShownNote, now: number): void {
  const { at, patch } = patchesOn(pen, sheet);
  const color = note.status === 'pending' ? WAITING : paperColor(now - note.createdAt);
  const [left, right, foot, head] = [-HALF_WIDTH, HALF_WIDTH, -HALF_HEIGHT, HALF_HEIGHT];
  const [earX, earY] = [right - DOG_EAR, foot + DOG_EAR];

  pen.use(PAPER, color).shade(0.9, 1);
  patch(left, right, 0, head);
  pen.shade(0.8);
  patch(left, right, earY, 0);
  pen.quad(at(left, foot, 0), at(earX, foot, 0), at(right, earY, 0), at(left, earY, 0));
  pen.use(PAPER, brighten(color, 0.72)).triangle(at(earX, foot, 1), at(right, earY, 1), at(earX, earY, 12));

  pen.use(PAPER, blend(color, INK, 0.62));
  LINES.slice(0, Math.ceil(note.text.length / CHARACTERS_A_LINE)).forEach((y, line) => {
    const end = mix(0, (y < earY + STROKE * 3 ? earX : right) - MARGIN / 2, draw(line, note.id));
    patch(left + MARGIN, end, y, y + STROKE, 1);
  });
  if (isLevel(sheet)) return;
  pen.use(PAPER, PINS[Math.floor(draw(LINES.length, note.id) * PINS.length)]);
  const [pinY, pin] = [head - MARGIN, 0.015];
  pen.quad(at(0, pinY - pin, 4), at(pin, pinY, 4), at(0, pinY + pin, 4), at(-pin, pinY, 4));
  // Its shadow sets it off from a pale wall.
  const under = (x: number, y: number) => pointOn(sheet, x + STROKE, y - MARGIN);
  pen.use(PAPER, SHADOW).quad(under(left, foot), under(right, earY - STROKE), under(right, head), under(left, head));
}

/** Four corners around a sheet: the ghost of a note, and the mark of the one in view. */
export function drawCorners(pen: Pen, sheet: Face): void {
  const [x, y, arm] = [HALF_WIDTH + MARGIN, HALF_HEIGHT + MARGIN, DOG_EAR];
  const bar = (x0: number, x1: number, y0: number, y1: number) => {
    const at = (across: number, up: number) => pointOn(sheet, across, up, FOLDS.pinned[0]);
    pen.quad(at(x0, y0), at(x1, y0), at(x1, y1), at(x0, y1));
  };
  pen.use(PAPER, MARKER);
  for (const [armX, edgeX] of [
    [-x, -x - STROKE],
    [x - arm, x],
  ]) {
    for (const [armY, edgeY] of [
      [-y, -y - STROKE],
      [y - arm, y],
    ]) {
      bar(Math.min(armX, edgeX), Math.max(armX + arm, edgeX + STROKE), edgeY, edgeY + STROKE);
      bar(edgeX, edgeX + STROKE, armY, armY + arm);
    }
  }
}

/** Keeps the window above a spot lit from before dusk until after dawn. */
export function lightWindow(pen: Pen, spot: Spot, distant: boolean): void {
  if (!spot.window) return;
  const { normal, right } = faceOf(spot);
  const [a, b, c, d] = spot.window.map((corner) => moved(corner, normal, distant ? DISTANT_LIFT : 0));
  const furnishing = draw(Math.round(spot.origin[0]), spot.name, Math.round(spot.origin[2]));
  pen.use(LIT_WINDOW, WINDOW.color, room(WINDOW.from, WINDOW.until, furnishing)).quad(a, b, c, d);
  if (distant) return;
  const at = (corner: Point, side: number, out: number) =>
    moved(moved(corner, right, side * JAMB.inset), normal, out * JAMB.depth);
  pen.use(PAPER, JAMB.color, AFTER_DARK);
  pen.quad(at(a, 1, 1), at(a, 1, 0), at(d, 1, 0), at(d, 1, 1));
  pen.quad(at(b, -1, 0), at(b, -1, 1), at(c, -1, 1), at(c, -1, 0));
}
