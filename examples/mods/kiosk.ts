// A newsstand that turns to the street and keeps late hours. It shows parameters, solids, a light and a note spot.
import {
  AFTER_DARK,
  AROUND,
  BACK,
  BOTTOM,
  type BuildContext,
  brighten,
  type Color,
  defineModule,
  FRONT,
  LAMP,
  LEFT,
  LIT_WINDOW,
  METAL,
  PAVEMENT_LEVEL,
  type Profile,
  pick,
  RIGHT,
  ROOFING,
  SIDES,
  shop,
  TOP,
  WOOD,
} from 'citykit/kit';
import { plaza, sidewalk } from 'citykit/modules';

// In metres. The booth is square, and its front faces +z.
const HALF = 1.15;
const COUNTER = 1.05;
const LINTEL = 2.2;
const EAVES = 2.75;
const AWNING = { reach: 0.75, stripes: 9, high: 2.5, low: 2.22 };
/** Four flat sides, whose corners are this far from the middle. */
const ROOF: Profile = [
  [0, EAVES],
  [1.95, EAVES],
  [2, EAVES + 0.12],
  [1.15, EAVES + 0.42],
  [0.55, EAVES + 0.95],
  [0.08, EAVES + 1.15],
  [0, EAVES + 1.7],
];

const CREAM = 0xeadfc4;
const WARM_LIGHT = 0xffd49a;
const COPPER = 0x5f9484;
const COVERS = [0xd9d2c0, 0xc8503f, 0xe0b04a, 0x4f7fa8, 0x6f9a68, 0xe8e4da];

function booth(ctx: BuildContext, paint: Color): void {
  ctx.use(WOOD, paint).shade(0.65, 1).box(-HALF, HALF, 0, EAVES, -HALF, HALF, AROUND);
  ctx.mass(0.1 - HALF, HALF - 0.1, 0, EAVES, 0.1 - HALF, HALF - 0.1);
  ctx.use(ROOFING, COPPER).shade(0.75, 1).prism(4, ROOF);
  ctx.solid(-HALF, HALF, -HALF, HALF + 0.35, EAVES);
}

function awning(ctx: BuildContext, cloth: Color): void {
  const { reach, stripes, high, low } = AWNING;
  const width = (2 * HALF) / stripes;
  for (let stripe = 0; stripe < stripes; stripe++) {
    const left = stripe * width - HALF;
    ctx.use(WOOD, stripe % 2 ? CREAM : cloth);
    ctx.floor(left, left + width, HALF, HALF + reach, low, high);
    ctx.ceiling(left, left + width, HALF, HALF + reach, low, high);
    ctx.wall(left, left + width, low - 0.14, low, HALF + reach);
  }
}

/** Rows of magazines on the wall that faces +z, from one height up. */
function rack(ctx: BuildContext, label: string, bottom: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    const y = bottom + row * 0.42;
    ctx.use(METAL, 0x2c3138).box(-0.95, 0.95, y, y + 0.04, HALF, HALF + 0.09, FRONT | LEFT | RIGHT | TOP);
    for (let column = 0; column < 6; column++) {
      const x = column * 0.31 - 0.905;
      const cover = pick(COVERS, ctx.cellRandom(label, row * 6 + column));
      ctx.use(WOOD, cover).wall(x, x + 0.26, y + 0.04, y + 0.37, HALF + 0.04);
      ctx.use(WOOD, brighten(cover, 0.45)).wall(x + 0.03, x + 0.23, y + 0.28, y + 0.33, HALF + 0.05);
    }
  }
}

export default defineModule({
  id: 'kiosk',
  category: 'sidewalk',
  params: {
    paint: { color: '#2f5d50' },
    awning: { color: '#b5402f' },
    closesAt: { default: 23, min: 17, max: 24, step: 0.5, unit: 'h' },
    magazines: { default: true },
  },
  build(ctx, cell, _cellSize, neighbours) {
    // A plaza without its fountain is bare cobbles, with the right curbs and ground height.
    ctx.include(plaza, { fountain: false, paving: ctx.paramsOf(sidewalk).paving });

    const street = SIDES.find((side) => neighbours.toward(side).category === 'road') ?? cell.rotation;
    ctx.face(street, 0, PAVEMENT_LEVEL, -0.5);
    booth(ctx, ctx.params.paint);
    if (ctx.detail === 'overview') return;

    // The lowest phases furnish a café; the rest, shelves.
    ctx.use(LIT_WINDOW, WARM_LIGHT, shop(ctx.params.closesAt, 0.5 + ctx.cellRandom('stock') / 2));
    ctx.wall(0.15 - HALF, HALF - 0.15, COUNTER, LINTEL, HALF + 0.02);
    ctx.use(LAMP, WARM_LIGHT, AFTER_DARK);
    ctx.box(-HALF - 0.02, HALF + 0.02, EAVES - 0.17, EAVES - 0.12, -HALF - 0.02, HALF + 0.02, AROUND);
    ctx.light([0, LINTEL, HALF + 1], WARM_LIGHT, 6.5);
    awning(ctx, ctx.params.awning);
    if (ctx.detail !== 'near') return;

    ctx.use(WOOD, 0x9a6a42);
    ctx.box(-HALF, HALF, COUNTER - 0.06, COUNTER, HALF, HALF + 0.35, (AROUND | TOP | BOTTOM) & ~BACK);
    ctx.spot('counter', { x0: -0.9, x1: 0.9, z0: HALF + 0.05, z1: HALF + 0.3, y: COUNTER });
    if (!ctx.params.magazines) return;
    rack(ctx, 'front', 0.12, 2);
    rack(ctx.spin(0.25), 'left', 0.6, 4);
    rack(ctx.spin(0.5), 'right', 0.6, 4);
  },
});
