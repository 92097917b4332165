import {
  AROUND,
  BRICKS,
  type BuildContext,
  brighten,
  clamp,
  defineModule,
  type FootprintView,
  MASONRY,
  type Neighbours,
  PAVEMENT_LEVEL,
  type Params,
  SIDE_NAMES,
  SIDES,
  type Side,
  SOUTH,
  STEP_X,
  STEP_Z,
  turn,
  type Values,
  WATER_LEVEL,
  WEST,
} from '../../kit/index.ts';
import { lowestAt } from '../parts/slope.ts';
import { isBuilding, isWater, sideWhere } from '../parts/surroundings.ts';
import { ON_WALL } from '../parts/wall.ts';
import { type Hall, pitchedRoof, roofAt } from './halls.ts';
import { CANDLE, lancet, portal, type Stonework } from './openings.ts';
import {
  type Block,
  blocksOf,
  covers,
  extentOf,
  isHere,
  isOpenToward,
  reliefOf,
  runsToward,
  sideFrom,
} from './plot.ts';
import { about, turned } from './shapes.ts';
import { bellcote, dome, stage, steeple } from './steeple.ts';

const params = {
  form: { default: 'spire', options: ['spire', 'tower', 'dome', 'chapel'] },
  height: { default: 48, min: 20, max: 90, step: 1, unit: 'm' },
  stone: { color: '#bcae94' },
  roofColor: { color: '#566470' },
} as const satisfies Params;

type Context = BuildContext<Values<typeof params>>;

/** One cell of a church. Heights count from `base`, the highest ground under any of it. */
interface Bay extends Stonework {
  readonly cell: Neighbours;
  readonly size: number;
  readonly halls: readonly Hall[];
  readonly base: number;
  readonly foot: number;
}

/** In metres: how far the front stands out from the nave. */
const PORCH = 0.5;

const isAtDoor = (nave: Block, cell: Neighbours, side: Side) => {
  const { x, z1 } = extentOf(nave, cell, side);
  return z1 === 0.5 && Math.abs(x) <= 0.5;
};

/** The nave comes first, and its axis points to its front. A wide one has aisles, and whatever is left over is a lower wing. */
function hallsOf(footprint: FootprintView, isDomed: boolean): Hall[] {
  const [main, ...wings] = blocksOf(footprint);
  const { rotation } = footprint.cells[0].own;
  const isEnd = (side: Side) => runsToward(main, side);
  const hasWayIn = (side: Side) =>
    footprint.cells.every((cell) => !isAtDoor(main, cell, side) || isOpenToward(cell, side));
  const axis = sideFrom(sideFrom(rotation, isEnd), (side) => isEnd(side) && hasWayIn(side));
  const across = Math.min(main.width, main.height);
  const pitch = isDomed ? 1.2 : 3.4;
  const eaves = Math.min(4.5 + across * 3, isDomed ? 12 : 17);
  const hasAisles = across > 2 && !isDomed;
  const strip = (from: number, cells: number) =>
    axis % 2 ? { ...main, z: main.z + from, height: cells } : { ...main, x: main.x + from, width: cells };
  const span = hasAisles ? across - 2 : across;
  const halls = [{ ...strip(Number(hasAisles), span), axis, eaves, rise: Math.min(span * pitch, 9) + 0.5, lean: 0 }];
  // An aisle leans toward the nave, which is on its right or its left as the frame turns.
  const way = axis === SOUTH || axis === WEST ? 1 : -1;
  if (hasAisles)
    for (const lean of [way, -way])
      halls.push({ ...strip(lean === way ? 0 : across - 1, 1), axis, eaves: 7, rise: 2.4, lean });
  wings.forEach((wing, i) => {
    const isInLine = Math.abs(extentOf(main, wing, axis).x) < across / 2;
    const ridge = sideFrom(isInLine ? axis : turn(axis, 1), (side) => runsToward(wing, side));
    const width = Math.min(wing.width, wing.height, 2);
    halls.push({ ...wing, axis: ridge, eaves: 5.2 + width - (i % 4) * 0.2, rise: width * pitch * 0.8, lean: 0 });
  });
  return halls;
}

const domedHalls = (footprint: FootprintView) => hallsOf(footprint, true);
const steepHalls = (footprint: FootprintView) => hallsOf(footprint, false);

/** The height of the pavement before a wall at `z`, where it is highest within a door's width. */
const sillAt = (ctx: BuildContext, { base }: Bay, z: number) =>
  Math.max(ctx.heightAt(-1, z), ctx.heightAt(1, z)) - base + PAVEMENT_LEVEL;

/** The wall toward a side, with windows as far as nothing covers it, and buttresses where there is room. */
function wall(ctx: Context, bay: Bay, hall: Hall, side: Side): void {
  const { cell, size, halls, foot, stone } = bay;
  const half = size / 2;
  const tops = [-0.5, 0, 0.5].map((x) => roofAt(hall, cell, side, x, 0.5));
  ctx.face(side).use(MASONRY, stone, BRICKS).shade(0.7, 1);
  for (const i of [0, 1]) {
    const [x0, x1] = [(i - 1) * half, i * half];
    // Its foot is a hair in, so as not to lie in the plane of the stairs beside it.
    ctx.quad([x0, foot, half - 0.02], [x1, foot, half - 0.02], [x1, tops[i + 1], half], [x0, tops[i], half]);
  }
  const beside = halls.find((each) => covers(each, cell.x + STEP_X[side], cell.z + STEP_Z[side]));
  if (ctx.detail === 'overview' || (!beside && isBuilding(cell.toward(side)))) return;
  const y0 = beside ? Math.max(...[-0.5, 0, 0.5].map((x) => roofAt(beside, cell, side, x, 0.5))) + 0.6 : 2.9;
  const y1 = Math.min(...tops) - 0.9;
  const reach = clamp((y1 - y0) * 0.13, 0.35, half * 0.22);
  if (y1 - y0 > 1.4) for (const x of [-0.4, 0.4]) lancet(ctx, bay, [x * half, reach, y0, y1, half]);
  if (beside) return;

  const sill = sillAt(ctx, bay, half);
  ctx.light([0, sill + 3, half + 1], brighten(CANDLE, 0.55), 6);
  ctx.spot(`wall:${SIDE_NAMES[side]}:0:0`, { x0: -0.6, x1: 0.6, y0: sill + 1.1, y1: sill + 1.9, z: half });
  if (ctx.detail === 'near')
    ctx.use(MASONRY, brighten(stone, 1.12)).box(0.3 - half, half - 0.3, 2.3, 2.45, half, half + 0.1, ON_WALL);
  if (cell.toward(side).category === 'road') return;
  ctx.use(MASONRY, brighten(stone, 1.08), BRICKS).shade(0.65, 1);
  for (const x of [-half, half - 0.35]) {
    if (isBuilding(cell.toward(side, 1, Math.sign(x)))) continue;
    const knee = bay.round ? foot : hall.eaves * 0.45;
    if (knee > foot) ctx.box(x, x + 0.35, foot, knee, half, half + 0.42, ON_WALL);
    ctx.box(x, x + 0.35, knee, hall.eaves - 0.6, half, half + 0.22, ON_WALL);
    ctx.solid(x, x + 0.35, half, half + 0.42, hall.eaves);
  }
}

/** The tower, or a shallow front, with the door. The frame's origin is on the middle of the nave's end wall. */
function front(ctx: Context, bay: Bay, across: number): void {
  const { form, height, roofColor } = ctx.params;
  const { cell, size, halls, foot, stone } = bay;
  const [{ eaves, rise, axis }] = halls;
  const sill = sillAt(ctx, bay, PORCH);
  const hasTower = form === 'spire' || form === 'tower';
  const reach = size * (form === 'chapel' ? 0.3 : across > 1 || halls[1]?.lean ? 0.56 : 0.44);
  const depth = hasTower ? reach : PORCH;
  const tall = Math.min(height, 16 + cell.footprint.cells.length * 5);
  const top = Math.max(eaves + rise + reach * 2.6, tall * (form === 'spire' ? 0.58 : 0.7));
  const head = hasTower ? top - reach * 3.3 : form === 'dome' ? eaves + 0.4 : eaves + rise + 0.3;
  ctx.move(0, 0, PORCH - depth).solid(-reach, reach, -depth, depth, head);
  if (hasTower)
    steeple(ctx, bay, [reach, foot, top, form === 'spire' ? Math.max(tall, top + reach * 3) : 0], roofColor);
  else stage(ctx, stone, reach, depth, foot, head);
  if (form !== 'chapel') ctx.air('birds', [0, top + 2, 0], { reach: 11 });
  if (form === 'chapel') bellcote(ctx, bay, head, roofColor);
  if (form === 'dome') {
    const apex = head + reach * 0.5;
    for (const hand of [-1, 1]) {
      const [x, z] = [hand * (reach + 0.2), hand * (depth + 0.2)];
      ctx
        .triangle([-x, head, z], [x, head, z], [0, apex, z])
        .quad([x, head, z], [x, head, -z], [0, apex, -z], [0, apex, z]);
    }
    const column = turned(0.36, foot, 0.36, sill + 0.5, 0.28, sill + 0.6, 0.24, head - 0.8, 0.38, head - 0.35);
    for (const x of [-0.88, -0.56, 0.56, 0.88]) about(ctx, x * reach, 0, depth - 0.08, () => ctx.prism(8, column));
  }
  const door = Math.min(1.1, reach * 0.36);
  const low = Math.max(sill, 0) + 3.1 + door * 2;
  if (ctx.detail !== 'overview' && head - low > 2.6)
    lancet(ctx, bay, [0, door * 0.8, low, Math.min(head - 1, low + 5.5, 14), depth]);
  if (isOpenToward(cell, axis)) portal(ctx, bay, [door, foot, sill, depth], 'door');
}

export default defineModule({
  id: 'church',
  category: 'building',
  joins: true,
  fitsLand: true,
  landmark: true,
  params,
  live: () => import('../live/bells.ts'),
  build(ctx, _cell, size, cell) {
    const { form, stone, roofColor } = ctx.params;
    const halls = cell.footprint.once(form === 'dome' ? domedHalls : steepHalls);
    const [, base] = cell.footprint.once(reliefOf);
    const isWet = sideWhere(cell, isWater) !== undefined;
    const foot = (isWet ? WATER_LEVEL : lowestAt(cell) - 0.8) - base;
    const bay = { cell, size, halls, base, foot, stone, round: form === 'dome' };
    const hall = halls.find((each) => covers(each, cell.x, cell.z)) as Hall;
    const { x0, x1, z0, z1 } = extentOf(hall, cell, SOUTH);
    const inside = (bound: number) => clamp(bound * size - Math.sign(bound) * 0.1, -size / 2, size / 2);

    ctx.level(base).solid(-size / 2, size / 2, -size / 2, size / 2, hall.eaves);
    ctx.mass(inside(x0), inside(x1), foot, hall.eaves, inside(z0), inside(z1), AROUND);
    pitchedRoof(ctx, hall, cell, size, roofColor);
    for (const side of SIDES) if (extentOf(hall, cell, side).z1 === 0.5) wall(ctx, bay, hall, side);

    const nave = extentOf(hall, cell, hall.axis);
    if (hall !== halls[0] || !isHere(nave.x)) return;
    if (nave.z1 === 0.5) front(ctx.face(hall.axis, nave.x * size, 0, size / 2).prop(), bay, nave.across);
    if (form !== 'dome' || !isHere(nave.z)) return;
    // A dome is drawn by one cell, and can reach further from the middle of that than from its edge.
    const radius = size * Math.min(nave.across * 0.4, nave.x ? 0.7 : 1.18);
    ctx.face(hall.axis, nave.x * size, 0, radius > size * 0.7 ? 0 : nave.z * size).prop();
    dome(ctx, bay, radius, hall.eaves, hall.eaves + hall.rise);
  },
});
