import { BRICKS, type BuildContext, blend, MASONRY, mix, PAVEMENT_LEVEL, type Upright } from '../../kit/index.ts';
import { type Look, varied } from '../parts/wall.ts';
import { window } from '../parts/windows.ts';
import type { Design } from './design.ts';
import type { Front } from './front.ts';

const STONE = 0x8a857c;
/** Further down a cliff, the wall only holds the house up. */
const MOST_STOREYS = 8;
/** In metres. `head` is below the floor above, and `clearance` above whatever is under the sill. */
const WINDOW = { reach: 0.5, height: 1.5, least: 0.45, head: 0.45, clearance: 0.35 };
/** The foot of a wall is darker for this many metres. */
const CONTACT = { light: 0.62, height: 4 };

export function stoneOf({ base }: Design): Look {
  const wall = blend(base.wall, STONE, 0.62);
  return varied(base, { wall, pattern: BRICKS, windowShape: 'square', litChance: base.litChance * 0.7 });
}

/** A bay's windows below the ground floor, from the top down. The last is a cellar's slit if it has no more room above `clear`. */
export function basementOpenings(design: Design, { x0, z, bayWidth }: Front, bay: number, clear: number): Upright[] {
  const middle = x0 + (bay + 0.5) * bayWidth;
  const reach = Math.min(WINDOW.reach, bayWidth * 0.21);
  const openings: Upright[] = [];
  for (let storey = 0; storey < MOST_STOREYS; storey++) {
    const y1 = PAVEMENT_LEVEL - storey * design.floorHeight - WINDOW.head;
    const y0 = Math.max(y1 - WINDOW.height, clear + WINDOW.clearance);
    if (y1 - y0 < WINDOW.least) break;
    openings.push({ x0: middle - reach, x1: middle + reach, y0, y1, z });
  }
  return openings;
}

/** The stone wall of a bay, from `y0` up to the ground floor, with its windows. From afar the caller draws the wall. */
export function basement(
  ctx: BuildContext,
  design: Design,
  front: Front,
  { bay, y0, openings }: { bay: number; y0: number; openings: readonly Upright[] },
): void {
  const { side, bayWidth, z, verge } = front;
  const look = stoneOf(design);
  for (const [storey, opening] of openings.entries())
    window(ctx, look, opening, { side, floor: -1 - storey, bay, bayWidth });
  if (ctx.detail !== 'near') return;

  const x0 = front.x0 + bay * bayWidth;
  const x1 = x0 + bayWidth;
  const lightAt = (y: number) =>
    mix(CONTACT.light, 1, (y - verge.lowest) / Math.max(CONTACT.height, PAVEMENT_LEVEL - verge.lowest));
  const piece = (left: number, right: number, low: number, high: number) =>
    ctx.shade(lightAt(low), lightAt(high)).wall(left, right, low, high, z);
  ctx.use(MASONRY, look.wall, look.pattern);
  if (openings.length === 0) {
    piece(x0, x1, y0, PAVEMENT_LEVEL);
    return;
  }
  const { x0: left, x1: right } = openings[0];
  piece(x0, left, y0, PAVEMENT_LEVEL);
  piece(right, x1, y0, PAVEMENT_LEVEL);
  let top = PAVEMENT_LEVEL;
  for (const opening of openings) {
    piece(left, right, opening.y1, top);
    top = opening.y0;
  }
  piece(left, right, y0, top);
}
