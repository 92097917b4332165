import {
  BOTTOM,
  type BuildContext,
  blend,
  FRONT,
  LEFT,
  MASONRY,
  PAVEMENT_LEVEL,
  RIGHT,
  SIDE_NAMES,
  TOP,
  type Upright,
} from '../../kit/index.ts';
import { door, doorLevel } from '../parts/door.ts';
import { SHOP_DOOR, SHOP_GLASS_DEPTH, shopfront } from '../parts/shopfront.ts';
import { doorsteps } from '../parts/steps.ts';
import { ON_WALL, RECESS, surround } from '../parts/wall.ts';
import { paneOf, window } from '../parts/windows.ts';
import { basement, basementOpenings, stoneOf } from './basement.ts';
import type { Design } from './design.ts';
import { type Front, firstFloorOpening, hiddenUpTo } from './front.ts';
import { GATE_DEPTH, gateWall, pediment, portico } from './gates.ts';
import { lobby } from './lobby.ts';

/** A plinth goes down to ground that is within `deepest` of the floor. Above lower ground it is a course on a basement. */
const PLINTH = { top: 0.7, depth: 0.07, deepest: 0.6 };
/** The highest that a note is pinned, under a ground floor's sill. */
const UNDER_SILL = 1.22;
/** In metres: the lowest window, and the wall between its sill and a door or shop beneath it. */
const MEZZANINE = { least: 0.7, clearance: 0.4 };
const DOORWAY_HEIGHT = 3.2;
/** On a steeper street, a lobby is one bay wide. */
const LOBBY_GRADE = 0.1;
/** The ground falls along one shop by no more than `fall`. The course above the ground floor closes its `last` height. */
const SHOP = { fall: 1.1, height: 3.7, last: 0.12 };
/** In metres: how far a shop's steps reach past each side of its door. */
const STEP_MARGIN = 0.1;
/** A note's band of wall, above the pavement; and how far the pavement may fall along it. */
const HAND = { highest: 1.7, usual: 1.45, band: 0.32, fall: 0.4 };

/** By side and bay, for more bays than the widest cell has. */
const SPOT_NAMES = SIDE_NAMES.map((side) => Array.from({ length: 16 }, (_, bay) => `wall:${side}:0:${bay}`));

const leftOfBay = (front: Front, bay: number) => front.x0 + bay * front.bayWidth;
const windowHead = (design: Design) => design.firstFloor - 0.75;

/** A place for notes on a bay, which keep the window `above` them lit: by default, the first floor's. */
function noteSpot(ctx: BuildContext, design: Design, front: Front, bay: number, area: Upright, above?: Upright): void {
  const opening = above ?? (design.bodyFloors > 1 ? firstFloorOpening(design, front, bay) : undefined);
  ctx.spot(SPOT_NAMES[front.side][bay], area, opening && paneOf(opening));
}

/** The top of a doorway, a shop or an arch. It goes on up to the first floor unless a window fits above it. */
export function headOf(design: Design, top: number): number {
  return top + MEZZANINE.clearance + MEZZANINE.least > windowHead(design) ? design.firstFloor : top;
}

/** A band of bare wall at a hand's height: under the window, on the plinth, or on the basement beside any window there. */
function noteArea({ verge, z }: Front, x0: number, x1: number, openings: readonly Upright[]): Upright {
  const middle = (x0 + x1) / 2;
  const inset = Math.max(0.2, (x1 - x0 - Math.max(0.45, HAND.fall / Math.abs(verge.grade))) / 2);
  const [left, right] = [x0 + inset, x1 - inset];
  const within = verge.at(middle) + HAND.highest;
  if (UNDER_SILL <= within) return { x0: left, x1: right, y0: PLINTH.top + 0.2, y1: UNDER_SILL, z };
  const onPlinth = PLINTH.top - 0.1;
  if (onPlinth <= within) return { x0: left, x1: right, y0: onPlinth - HAND.band, y1: onPlinth, z: z + PLINTH.depth };
  const bandOn = (from: number, to: number): Upright => {
    const y1 = Math.min(PAVEMENT_LEVEL - 0.1, verge.at((from + to) / 2) + HAND.usual);
    return { x0: from, x1: to, y0: y1 - HAND.band, y1, z };
  };
  const band = bandOn(left, right);
  const inTheWay = openings.find(({ y0, y1 }) => y0 - 0.2 < band.y1 && y1 + 0.3 > band.y0);
  return inTheWay ? bandOn(inTheWay.x1 + 0.12, Math.min(x1 - 0.02, inTheWay.x1 + 0.62)) : band;
}

/**
 * A bay of windows up to the first floor: from the ground, with a spot for notes, or from the top of something `over` it.
 * Returns its lowest window.
 */
export function windowBay(
  ctx: BuildContext,
  design: Design,
  front: Front,
  bay: number,
  { over, ends = LEFT | RIGHT }: { over?: number; ends?: number },
): Upright | undefined {
  const { side, bayWidth, z, verge } = front;
  const { base, firstFloor } = design;
  const x0 = leftOfBay(front, bay);
  const x1 = x0 + bayWidth;
  const foot = over ?? verge.lowest;
  const above = firstFloorOpening(design, front, bay);
  const hidden = over ?? hiddenUpTo(front, x0, x1);
  const sill = Math.max(design.traits.sill, hidden + MEZZANINE.clearance);
  const opening = { x0: above.x0, x1: above.x1, y0: sill, y1: windowHead(design), z };
  const { glazed } = design.traits;
  const hasWindow =
    headOf(design, hidden) < firstFloor && (glazed === 1 || ctx.cellRandom('glazed', side * 16 + bay) < glazed);
  if (hasWindow) window(ctx, base, opening, { side, floor: 0, bay, bayWidth });
  const hasBasement = foot < PAVEMENT_LEVEL - (over === undefined ? PLINTH.deepest : 0.01);
  const openings = hasBasement ? basementOpenings(design, front, bay, hidden) : [];
  if (hasBasement) basement(ctx, design, front, { bay, y0: foot, openings });
  const own = hasWindow ? opening : undefined;
  const lowest = openings.at(-1) ?? own;
  if (ctx.detail !== 'near') return lowest;

  if (over === undefined) {
    const area = noteArea(front, x0, x1, openings);
    noteSpot(ctx, design, front, bay, area, openings.findLast(({ y1 }) => y1 > area.y1) ?? own);
  }
  const y0 = hasBasement ? PAVEMENT_LEVEL : foot;
  if (hasWindow) surround(ctx, base, { x0, x1, y0, y1: firstFloor, z }, opening);
  else ctx.use(MASONRY, base.wall, base.pattern).shade(0.6, 1).wall(x0, x1, y0, firstFloor, z);
  if (over !== undefined && !hasBasement) return lowest;
  ctx.use(MASONRY, blend(base.wall, 0x55534f, 0.6)).shade(hasBasement ? 0.8 : 0.55, 0.9);
  ctx.box(x0, x1, y0, PLINTH.top, z, z + PLINTH.depth, FRONT | TOP | ends | (hasBasement ? BOTTOM : 0));
  return lowest;
}

/** What stands in a bay at the street: where it meets the ground, where it ends above, and how far in its face lies. */
interface Entry {
  readonly y0: number;
  readonly y1: number;
  readonly depth: number;
}

/** The spot on a bay's door or shop window, and the windows between that and the first floor. */
function finishBay(
  ctx: BuildContext,
  design: Design,
  front: Front,
  bay: number,
  { y0, y1, depth }: Entry,
  ends = 0,
): void {
  const above = y1 < design.firstFloor ? windowBay(ctx, design, front, bay, { over: y1, ends }) : undefined;
  if (ctx.detail !== 'near') return;
  const x0 = leftOfBay(front, bay);
  const middle = (x0 + (x0 + front.bayWidth)) / 2;
  const lift = Math.max(front.verge.at(middle), y0 - 0.6) - PAVEMENT_LEVEL;
  const area = { x0: middle - 0.35, x1: middle + 0.35, y0: 1.45 + lift, y1: 2.05 + lift, z: front.z - depth };
  noteSpot(ctx, design, front, bay, area, above);
}

function doorBay(ctx: BuildContext, design: Design, front: Front, bay: number): void {
  const { side, z, verge } = front;
  const x0 = leftOfBay(front, bay);
  const x1 = x0 + front.bayWidth;
  const y0 = doorLevel(verge, (x0 + x1) / 2);
  const y1 = headOf(design, y0 + DOORWAY_HEIGHT);
  const look = y1 < PLINTH.top ? stoneOf(design) : design.base;
  door(ctx, look, { side, x0, x1, y0, y1, z, backed: true, foot: verge.lowest });
  finishBay(ctx, design, front, bay, { y0, y1, depth: RECESS - 0.03 }, LEFT | RIGHT);
}

/** A lobby in the first so many bays. Its floor meets the pavement at its doors. */
function lobbyBays(ctx: BuildContext, design: Design, front: Front, bays: number): void {
  const { x0, z, verge } = front;
  const y0 = verge.highest(x0, x0 + front.bayWidth);
  const y1 = headOf(design, y0 + SHOP.height + SHOP.last);
  lobby(ctx, design, front, { x0, x1: leftOfBay(front, bays), y0, y1, z });
  for (let bay = 0; bay < bays; bay++) finishBay(ctx, design, front, bay, { y0, y1, depth: RECESS - 0.12 });
}

/** One shop from a bay to the wall's right end. Its floor is level with the highest pavement in front of it. */
function shopBays(ctx: BuildContext, design: Design, front: Front, first: number, along: number): void {
  const { side, x1, z, verge } = front;
  const x0 = leftOfBay(front, first);
  const y0 = verge.highest(x0, x1);
  const head = headOf(design, y0 + SHOP.height + SHOP.last);
  const y1 = head - SHOP.last;
  shopfront(ctx, design.base, { side, x0, x1, y0, y1, z, backed: true }, { along, wallTop: design.top });
  for (let bay = first; bay < front.bays; bay++)
    finishBay(ctx, design, front, bay, { y0, y1: head, depth: SHOP_GLASS_DEPTH - 0.07 });
  if (ctx.detail !== 'near') return;
  if (head < design.firstFloor)
    ctx
      .use(MASONRY, design.base.trim)
      .shade(0.6, 1)
      .box(x0, x1, y1, head, z, z + 0.16, ON_WALL);
  if (y0 - verge.lowest < 0.005) return;
  const stone = stoneOf(design);
  ctx.use(MASONRY, stone.wall, stone.pattern).shade(0.6, 0.85);
  ctx
    .box(x0, x1, verge.lowest, y0, z, z + 0.06, FRONT | LEFT | RIGHT)
    .floor(x0, x1, z - SHOP_GLASS_DEPTH, z + 0.06, y0);
  if (x1 - x0 <= SHOP_DOOR.narrowestShop) return;
  const [left, right] = [x1 - SHOP_DOOR.from - STEP_MARGIN, x1 - SHOP_DOOR.to + STEP_MARGIN];
  doorsteps(ctx, stone.trim, verge, { x0: left, x1: right, y: y0, z: z + 0.06 });
}

/**
 * All of a wall that is below the first floor. The first bay has the door, if this wall has it; the rest are one
 * shopfront, or windows over a plinth. Doors and shops go down with the street, and a shop is narrower where it is steep.
 */
export function groundFloor(
  ctx: BuildContext,
  design: Design,
  front: Front,
  has: { door: boolean; shop: boolean; gate: boolean; along: number },
): void {
  const { bays, bayWidth, verge } = front;
  if (has.gate) {
    const y0 = gateWall(ctx, design, front);
    for (let bay = 0; bay < bays; bay++)
      finishBay(ctx, design, front, bay, { y0, y1: design.firstFloor, depth: -GATE_DEPTH - 0.04 });
    return;
  }
  const hasLobby = has.door && design.isPodium;
  const first = hasLobby && !has.shop && Math.abs(verge.grade) < LOBBY_GRADE ? bays : Number(has.door);
  const shopWidth = has.shop ? Math.floor(SHOP.fall / Math.abs(verge.grade * bayWidth)) : 0;
  const shop = Math.max(first, bays - shopWidth);
  // A shop that the slope leaves too narrow for a door of its own has one in the bay beside it.
  const hasSideDoor = !has.door && shop > 0 && shop < bays && (bays - shop) * bayWidth <= SHOP_DOOR.narrowestShop;
  const last = shop - 1 - Number(hasSideDoor);
  if (hasLobby) lobbyBays(ctx, design, front, first);
  else if (has.door) doorBay(ctx, design, front, 0);
  if (has.door && design.kind === 'hall') {
    portico(ctx, design, front);
    pediment(ctx, design, front);
  }
  for (let bay = first; bay <= last; bay++)
    windowBay(ctx, design, front, bay, { ends: (bay === first ? LEFT : 0) | (bay === last ? RIGHT : 0) });
  if (hasSideDoor) doorBay(ctx, design, front, shop - 1);
  if (shop < bays) shopBays(ctx, design, front, shop, has.along);
}
