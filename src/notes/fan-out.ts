import { clamp, cosTurns, sinTurns } from '../city/math.ts';
import { lengthOf, moved } from '../city/points.ts';
import { draw } from '../city/random.ts';
import type { Point, Spot } from '../kit/declared.ts';
import type { Note } from './note.ts';
import { type Face, faceOf, isLevel, pointOn } from './resolve-spot.ts';

/** Metres between the middles of two sheets that do not hide each other. */
const SPACING = 0.26;
/** A plaque of the city's needs this many metres more than a sheet, on every side. */
const PLAQUE_ROOM = 0.17;
/** In metres: clear of the surface, and then each sheet over the one before, so that none flickers through another. */
const LIFT = 0.012;
const THICKNESS = 0.0008;
/** In turns, either way, for a pinned sheet. */
const CROOKEDNESS = 0.03;
const GOLDEN_TURN = 0.381966;

/** Where a sheet is tried: at its anchor, then in a spiral that widens until it can leave a fountain. */
const TRIES = Array.from({ length: 64 }, (_, i) => {
  const radius = SPACING * (0.5 * Math.sqrt(i) + (i / 25) ** 3);
  return { right: radius * cosTurns(i * GOLDEN_TURN), up: radius * sinTurns(i * GOLDEN_TURN) };
});

/**
 * Lays notes out on a spot, each as near its anchor as those before it allow. Where the spot is full, a sheet takes
 * the widest gap. Returns a face for each, with its origin in the middle of the sheet.
 */
export function fanOut(
  spot: Spot,
  notes: readonly (Note & { ofCity?: unknown })[],
  isCovered: (point: Point) => boolean,
): Face[] {
  const face = faceOf(spot);
  const [width, height] = [lengthOf(spot.across), lengthOf(spot.up)];
  const taken: { x: number; y: number; margin: number }[] = [];

  return notes.map(({ anchor, id, ofCity }, index) => {
    const margin = ofCity ? PLAQUE_ROOM : 0;
    let best = { x: anchor.u * width, y: anchor.v * height, room: -Infinity };
    for (const { right, up } of TRIES) {
      const x = clamp(anchor.u * width + right, 0, width);
      const y = clamp(anchor.v * height + up, 0, height);
      let room = SPACING;
      for (let at = 0; at < taken.length && room > best.room; at++) {
        const other = taken[at];
        room = Math.min(room, Math.sqrt((other.x - x) ** 2 + (other.y - y) ** 2) - other.margin - margin);
      }
      if (room <= best.room || isCovered(pointOn(face, x, y))) continue;
      best = { x, y, room };
      if (room === SPACING) break;
    }
    taken.push({ x: best.x, y: best.y, margin });

    const turns = ofCity ? 0 : (draw(0, id) * 2 - 1) * (isLevel(face) ? 0.5 : CROOKEDNESS);
    const turned = (by: number) => moved(moved([0, 0, 0], face.right, cosTurns(by)), face.up, sinTurns(by));
    const origin = pointOn(face, best.x, best.y, LIFT + index * THICKNESS);
    return { origin, right: turned(turns), up: turned(turns + 0.25), normal: face.normal };
  });
}
