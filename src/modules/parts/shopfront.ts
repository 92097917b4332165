import {
  type BuildContext,
  blend,
  brighten,
  type Color,
  FRONT,
  LAMP,
  LEFT,
  LIT_WINDOW,
  METAL,
  mix,
  neon,
  type Point,
  pick,
  RIGHT,
  type Side,
  shop,
  TOP,
  type Upright,
  WARES,
  type Wares,
  WOOD,
  wrap,
} from '../../kit/index.ts';
import { IRON, sheet } from './ironwork.ts';
import { nameOnWall } from './nameplates.ts';
import { neonName, shopName, waresOf } from './shop-names.ts';
import { backing, DISTANT_LIFT, type Look, ON_WALL, requireRoom, type WallArea } from './wall.ts';

export interface Shop {
  /** What it sells, which also chooses its sign. By default, anything. */
  readonly wares?: Wares;
  /** What its sign says, unless the city names it. By default a name is made up, and '' leaves the board bare. */
  readonly sign?: string;
  /** Counts shops along the street, so that neighbours differ in their light and their hours. */
  readonly along?: number;
  /** The height of the wall above it. Given that, a neon shop may hang a sign there. */
  readonly wallTop?: number;
}

export const SHOP_GLASS_DEPTH = 0.16;
const PIER = 0.3;
const RISER = 0.57;
const FASCIA = 0.8;
const AWNING = { chance: 0.45, reach: 1.15, drop: 0.58, stripe: 0.45, valance: 0.16 };
/** In metres: a shop that is wider than `narrowestShop` has a door, between these distances from its right end. */
export const SHOP_DOOR = { from: PIER + 1, to: PIER, narrowestShop: 4.2 };
/** In metres. */
const BLADE = { letter: 0.42, tallest: 5.2 };
const NEONS = [0xff4f7a, 0x4fe0ff, 0xff9a3c, 0x7dff9a, 0xd07bff, 0xff5a45];
const CLOTHS = [0xa33a32, 0x2f6650, 0xc98e32, 0x34517d, 0x7a3552];
const CANVAS = 0xe6dcc6;
const GILT = 0xe8cf94;

function awning(ctx: BuildContext, side: Side, x0: number, x1: number, y: number, z: number): void {
  const cloth = pick(CLOTHS, ctx.cellRandom('cloth', side));
  const striped = ctx.detail === 'near' && ctx.cellRandom('striped', side) < 0.6;
  const strips = striped ? Math.round((x1 - x0) / AWNING.stripe) | 1 : 1;
  const front = z + AWNING.reach;
  const hem = y - AWNING.drop;
  for (let strip = 0; strip < strips; strip++) {
    const left = mix(x0, x1, strip / strips);
    const right = mix(x0, x1, (strip + 1) / strips);
    ctx.use(WOOD, strip % 2 ? CANVAS : cloth).floor(left, right, z, front, hem, y);
    if (ctx.detail === 'near')
      sheet(ctx.ceiling(left, right, z, front, hem, y), left, right, hem - AWNING.valance, hem, front);
  }
  if (ctx.detail !== 'near') return;
  // Its cheeks tie it to the wall for a passer-by, from whom the valance hides the slope.
  for (const x of [x0, x1]) {
    const top: Point = [x, y, z];
    const nose: Point = [x, hem, front];
    const chin: Point = [x, hem - AWNING.valance, front];
    const heel: Point = [x, hem - AWNING.valance, z];
    ctx.use(WOOD, cloth).shade(0.85).quad(top, nose, chin, heel).quad(heel, chin, nose, top);
  }
}

/** A neon name that reads downward, on a blade that stands out from the wall above the shop. */
function bladeSign(
  ctx: BuildContext,
  { side, x1, y1, z }: WallArea,
  wallTop: number,
  color: Color,
  text: string,
): void {
  const y0 = y1 + 0.47;
  const height = Math.min(BLADE.tallest, wallTop - y0 - 0.8, (text.length + 1) * BLADE.letter);
  if (height < 2 * BLADE.letter) return;
  const faulty = ctx.cellRandom('faulty', side) < 0.25;
  const glow = neon(ctx.cellRandom('neon phase', side), faulty);
  const [x, out] = [x1 - 0.16, z + 0.62];
  ctx.move(x, y0, out).light([0, 0, 0.6], color, 6, true);
  if (ctx.detail === 'near')
    ctx
      .use(METAL, brighten(IRON, 0.7))
      .box(-0.07, 0.07, 0, height, -0.3, 0.3)
      .box(-0.03, 0.03, height * 0.45, height * 0.55, -0.62, -0.3, LEFT | RIGHT | TOP);
  for (const turns of [0.25, 0.5]) {
    ctx
      .spin(turns)
      .sign({ x0: -0.29, x1: 0.29, y0: 0.05, y1: height - 0.05, z: 0.07 }, text, { color, glow, downward: true });
    if (ctx.detail !== 'near')
      ctx
        .use(LAMP, color, glow)
        .shade(0.6)
        .wall(-0.14, 0.14, 0.1, height - 0.1, 0.12);
  }
  // Back to the caller's frame.
  ctx.spin(0.25).move(-x, -y0, -out);
}

/** A glazed door, laid over the shop's window. */
function shopDoor(ctx: BuildContext, look: Look, { x0, x1, y0, y1, z }: Upright): void {
  const stile = 0.14;
  const panel = y0 + 1;
  ctx
    .use(WOOD, brighten(look.paint, 1.25))
    .shade(0.65, 1)
    .wall(x0, x1, y0, panel, z + 0.05)
    .shade(1);
  ctx
    .wall(x0, x0 + stile, panel, y1, z + 0.05)
    .wall(x1 - stile, x1, panel, y1, z + 0.05)
    .wall(x0 + stile, x1 - stile, y1 - stile, y1, z + 0.05);
  ctx.use(METAL, GILT).box(x0 + 0.05, x0 + 0.09, y0 + 0.9, y0 + 1.25, z + 0.05, z + 0.11, ON_WALL);
}

/** Painted timber around a lit window, under a fascia with its name. */
export function shopfront(ctx: BuildContext, look: Look, area: WallArea, options: Shop = {}): void {
  requireRoom('a shopfront', area, 0.9, 3.2);
  backing(ctx, look, area, area.backed);
  if (ctx.detail === 'overview') return;
  const { side, x0, x1, y0, y1, z } = area;
  const { along = 0, wallTop = y1 } = options;
  const sill = y0 + RISER;
  const near = ctx.detail === 'near';
  const head = y1 - FASCIA;
  const left = x0 + PIER;
  const right = x1 - PIER;
  const middle = (x0 + x1) / 2;
  // Each cell along a street steps well through the moods, so neighbours never share one.
  const mood = wrap(ctx.random('trade', side) + along * 0.382 + ctx.cellRandom('shop', side) * 0.2, 1);
  if (options.wares && !WARES.includes(options.wares)) throw new Error(`no shop sells "${options.wares}"`);
  const named = nameOnWall(ctx, 'shop', side);
  const madeUp = shopName(ctx, side, waresOf(named) ?? options.wares);
  const given = named ? (named.leads ? named.name : '') : options.sign;
  const { wares } = madeUp;
  const light = blend(look.windowLight, mood < 0.85 ? 0xffe9c4 : 0xdcf0e0, mood);
  const neonColor =
    ctx.cellRandom('neon', side) < look.neonChance ? pick(NEONS, ctx.cellRandom('neon color', side)) : undefined;

  const glass = near ? z - SHOP_GLASS_DEPTH : z + DISTANT_LIFT;
  ctx.use(LIT_WINDOW, light, shop(mix(22, 28, wrap(mood * 31, 1)), mood, wares)).wall(left, right, sill, head, glass);
  ctx.light([middle, y0 + 1.65, z + 1.1], brighten(light, 0.72), 3.5 + (x1 - x0) * 0.4);
  if (ctx.cellRandom('awning', side) < AWNING.chance) awning(ctx, side, left, right, head + 0.05, z + 0.1);
  if (neonColor !== undefined && ctx.cellRandom('blade', side) < 0.55)
    bladeSign(ctx, area, wallTop, neonColor, given ?? neonName(ctx, side));
  if (!near) return;

  ctx.use(WOOD, look.paint).shade(0.6, 1);
  ctx.box(x0, left, y0, head, glass, z + 0.06, FRONT | RIGHT).box(right, x1, y0, head, glass, z + 0.06, FRONT | LEFT);
  ctx.box(x0, x1, y0, head, z, z + 0.06, LEFT | RIGHT);
  const pane = x1 - x0 > SHOP_DOOR.narrowestShop ? x1 - SHOP_DOOR.from : right;
  ctx.box(left, pane, y0, sill, glass, z, FRONT | TOP | (pane < right ? RIGHT : 0));
  ctx
    .shade(0.85)
    .box(x0, x1, head, y1, z, z + 0.1, ON_WALL & ~TOP)
    .ceiling(left, right, glass, z, head);
  const lights = Math.max(1, Math.round((pane - left) / 1.9));
  for (let joint = 1; joint < lights; joint++) {
    const x = mix(left, pane, joint / lights);
    ctx.box(x - 0.035, x + 0.035, sill, head, glass, glass + 0.06, FRONT | LEFT | RIGHT);
  }
  ctx.wall(left, right, head - 0.52, head - 0.46, glass + 0.04);
  if (pane < right)
    shopDoor(ctx.floor(pane, right, glass, z, y0 + 0.02), look, { x0: pane, x1: right, y0, y1: head - 0.52, z: glass });

  const manner =
    neonColor === undefined ? ({ color: GILT, font: 'serif' } as const) : { color: neonColor, glow: neon(mood) };
  ctx.sign({ x0: left, x1: right, y0: head + 0.11, y1: y1 - 0.04, z: z + 0.1 }, given ?? madeUp.name, manner);
}
