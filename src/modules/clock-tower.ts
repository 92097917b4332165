import {
  AFTER_DARK,
  AROUND,
  BOTTOM,
  BRICKS,
  type BuildContext,
  blink,
  brighten,
  type Color,
  DIAL,
  defineModule,
  GLASS,
  LAMP,
  MASONRY,
  METAL,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  ROOFING,
  SIDE_NAMES,
  SIDES,
  type Side,
  SLABS,
  SOUTH,
  TOP,
  turn,
  WOOD,
} from '../kit/index.ts';
import { bench } from './parts/bench.ts';
import { quayWalls, roadSteps } from './parts/edges.ts';
import { IRON, railing } from './parts/ironwork.ts';
import { wallLamp } from './parts/lamps.ts';
import { isLevel, paveVerge, type Verge, vergesOf, walkOnVerges } from './parts/site.ts';
import { highestAt, isCliffToward } from './parts/slope.ts';
import { doorsteps } from './parts/steps.ts';
import { isBuilding } from './parts/surroundings.ts';
import sidewalk from './sidewalk/index.ts';

/** Heights in metres. The base stands on the ground, and the rest is measured down from the eaves. */
const BASE = 4.2;
const CLOCK_STAGE = 5;
const BELFRY = 4.2;
const LEDGE = 0.35;
const DOOR_REACH = 0.65;
/** The width of the walk round the belfry. */
const GALLERY = 1.6;

function stage(ctx: BuildContext, reach: number, y0: number, y1: number, stone: Color, ledge = reach + 0.25): void {
  ctx
    .use(MASONRY, stone, BRICKS)
    .shade(0.75, 1)
    .box(-reach, reach, y0, y1 - LEDGE, -reach, reach, AROUND);
  ctx
    .use(MASONRY, brighten(stone, 1.15))
    .shade(0.7, 1)
    .box(-ledge, ledge, y1 - LEDGE, y1, -ledge, ledge, AROUND | TOP | BOTTOM);
}

/** The paving around the base. */
function apron(ctx: BuildContext, verges: readonly Verge[], reach: number, color: Color): void {
  const { half, left } = verges[SOUTH];
  if (isLevel(verges)) ctx.face(SOUTH).use(PAVING, color, SLABS).shade(0.8).floor(-half, half, -half, half, left);
  else for (const side of SIDES) paveVerge(ctx.face(side), verges[side], { x0: -reach, x1: reach, z: reach }, color);
}

/** A door in the middle of a wall at `z`, with a lamp over it and a spot for notes. */
function doorway(ctx: BuildContext, side: Side, verge: Verge, z: number, colors: { stone: Color; lamp: Color }): void {
  const sill = verge.highest(-DOOR_REACH, DOOR_REACH);
  const lift = sill - PAVEMENT_LEVEL;
  ctx
    .use(WOOD, 0x4a3526)
    .shade(0.6, 1)
    .wall(-DOOR_REACH, DOOR_REACH, sill, 2.7 + lift, z + 0.04);
  wallLamp(ctx, { x: 0, y: 3 + lift, z }, colors.lamp);
  ctx.spot(`wall:${SIDE_NAMES[side]}:0:0`, { x0: -0.5, x1: 0.5, y0: 1.1 + lift, y1: 2 + lift, z: z + 0.04 });
  doorsteps(ctx, colors.stone, verge, { x0: -DOOR_REACH, x1: DOOR_REACH, y: sill, z });
}

/** One side of the gallery, whose floor is the frame's origin: its railing, and a door, a bench or nothing against the belfry. */
function gallery(ctx: BuildContext, side: Side, shaft: number, edge: number, has: 'door' | 'bench' | undefined): void {
  ctx.deck(-edge, shaft, shaft - 0.1, edge, 0);
  railing(ctx.use(METAL, IRON), { x0: 0.14 - edge, x1: edge - 0.065, y: 0, z: edge - 0.1 }, 1.1);
  ctx.solid(-edge, edge, edge - 0.14, edge, 1.1, 0);
  ctx.spot(`terrace:${SIDE_NAMES[side]}`, { x0: -shaft, x1: shaft, z0: edge - 0.8, z1: edge - 0.3, y: 0 });
  if (has === 'door')
    ctx
      .use(WOOD, 0x4a3526)
      .shade(0.7, 1)
      .wall(-0.5, 0.5, 0, 2.1, shaft + 0.1);
  if (has === 'bench') bench(ctx.move(0, 0, shaft + 0.36));
}

export default defineModule({
  id: 'clock-tower',
  category: 'building',
  fitsLand: true,
  landmark: true,
  params: {
    height: { default: 29, min: 20, max: 45, step: 0.5, unit: 'm' },
    stone: { color: '#b3a38a' },
    spireColor: { color: '#4f8578' },
    dialColor: { color: '#ffe6b0' },
  },
  live: () => import('./live/bells.ts'),
  build(ctx, cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const { height, stone, spireColor, dialColor } = ctx.params;
    const { paving, lampColor } = ctx.paramsOf(sidewalk);
    const base = Math.min(half - 0.4, 3);
    const shaft = base * 0.84;
    const clock = height - BELFRY - CLOCK_STAGE;
    // Galleries overhang their cells, so those of two towers side by side must not lie in one plane.
    const odd = 0.02 * ((cell.x & 1) + 2 * (cell.z & 1));
    const belfry = height - BELFRY - odd;
    const edge = shaft + GALLERY + odd;

    const level = highestAt(neighbours);
    const verges = vergesOf(neighbours, half, level);
    const foot = Math.min(...verges.map(({ left }) => left));
    // All above the base is one piece, which the land does not stretch.
    const upright = (side: Side, y = 0) => ctx.face(side, 0, y, 0).prop();

    walkOnVerges(ctx.level(level), verges);
    ctx.solid(-base, base, -base, base, belfry - LEDGE);
    upright(SOUTH).mass(0.1 - shaft, shaft - 0.1, foot - PAVEMENT_LEVEL, height, 0.1 - shaft, shaft - 0.1);
    apron(ctx, verges, base, paving);
    stage(ctx.face(SOUTH), base, foot, BASE, brighten(stone, 0.88));
    stage(upright(SOUTH), shaft, BASE, clock, stone);
    // Where the land squeezes the base, the corners of the shaft stand out over it.
    if (level > 0) ctx.ceiling(-shaft, shaft, -shaft, shaft, BASE);
    stage(ctx, base * 0.95, clock, belfry, stone, edge);
    stage(ctx, shaft, belfry, height, stone);
    ctx.solid(-shaft, shaft, -shaft, shaft, height, belfry);
    const walk = edge - 0.05;
    if (ctx.detail === 'near') ctx.mass(-walk, walk, belfry - LEDGE + 0.05, belfry - 0.05, -walk, walk);
    upright(SOUTH, height)
      .use(ROOFING, spireColor)
      .prism(
        4,
        [
          [1.5, 0],
          [0.75, 1],
          [0.1, 3.6],
          [0, 4.4],
        ],
        shaft,
      );
    upright(SOUTH, height + shaft * 4.4)
      .use(LAMP, 0xff4030, blink(ctx.cellRandom('beacon')))
      .prism(4, [
        [0, 0],
        [0.2, 0.2],
        [0, 0.4],
      ]);
    ctx.air('birds', [0, -shaft * 3, 0]);
    roadSteps(ctx.follow(), half, neighbours);
    quayWalls(ctx, half, neighbours);
    ctx.level(level);
    if (ctx.detail === 'overview') return;

    const doors = SIDES.filter((side) => !isBuilding(neighbours.toward(side)) && !isCliffToward(neighbours, side));
    const [front] = doors;
    for (const side of SIDES) {
      const dial = Math.min(base * 0.72, 1.9);
      const hub = clock + (CLOCK_STAGE - LEDGE) / 2;
      upright(side)
        .use(LAMP, dialColor, DIAL)
        .wall(-dial, dial, hub - dial, hub + dial, base * 0.95 + 0.08);
      ctx.use(LAMP, brighten(lampColor, 0.6), AFTER_DARK).shade(0.9, 0.3);
      const sill = belfry + (side === front ? 2.3 : 1);
      for (const x of [-0.62, 0.14]) ctx.wall(x * shaft, (x + 0.48) * shaft, sill, height - 1, shaft + 0.06);
      ctx.use(GLASS, 0x1c232e);
      for (let y = BASE + 2; y < clock - 3; y += 4.5) ctx.wall(-0.25, 0.25, y, y + 1.7, shaft + 0.06);
      if (doors.includes(side)) doorway(ctx.face(side), side, verges[side], base, { stone, lamp: lampColor });
    }
    if (ctx.detail !== 'near' || front === undefined) return;

    for (const side of SIDES)
      gallery(
        upright(side, belfry),
        side,
        shaft,
        edge,
        side === front ? 'door' : side === turn(front, 2) ? 'bench' : undefined,
      );
    const street = (out: number): Point => [0, verges[front].at(0), half + out];
    upright(front).lift('Go down the stairs', [0, belfry + 1.4, shaft], street(0.9), street(2));
    for (const side of doors) {
      // Each door leads up to the gallery's one.
      const [ahead, right] = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ][(side - front + 4) % 4];
      const landing = (out: number): Point => [right * (shaft + out), belfry, ahead * (shaft + out)];
      upright(side).lift('Climb to the gallery', [0, verges[side].at(0) + 1.4, base], landing(0.75), landing(2));
    }
  },
});
