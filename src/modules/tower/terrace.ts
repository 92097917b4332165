// The terrace on a tower's roof, and the lift that joins it to the street.

import {
  AFTER_DARK,
  BACK,
  type BuildContext,
  EAST,
  FRONT,
  LAMP,
  METAL,
  NORTH,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  SIDE_NAMES,
  type Side,
  SLABS,
  SOUTH,
  STEP_X,
  STEP_Z,
  TOP,
  turn,
  WEST,
} from '../../kit/index.ts';
import type { Entrance } from '../building/entrance.ts';
import { frontOf } from '../building/front.ts';
import type { Wall } from '../building/massing.ts';
import type { Shell } from '../building/shell.ts';
import { bench } from '../parts/bench.ts';
import { railing } from '../parts/ironwork.ts';
import { nameplate } from '../parts/nameplates.ts';
import { highestAt } from '../parts/slope.ts';
import { leftOf, rightOf, xOf, zOf } from '../parts/surroundings.ts';
import { ON_WALL } from '../parts/wall.ts';
import type { Stack } from './tiers.ts';

const STEEL = 0x8d949b;
/** In metres: how far in front of a lift's door one steps out. */
const LANDING = 0.9;
/** In metres: a walk that one can pass a bench on, however the land has squeezed it. */
const ROOMY = 3;

/** A place so far from the core's middle toward a side, in metres east and south of a cell's centre. */
function besideHall({ core, hall }: Stack, { neighbours: { x, z }, half }: Shell, side: Side, out: number) {
  const cellSize = 2 * half;
  const [across, down] = hall.reach as readonly [number, number];
  return [
    (core.x - x - 0.5) * cellSize + STEP_X[side] * (across + out),
    (core.z - z - 0.5) * cellSize + STEP_Z[side] * (down + out),
  ];
}

const inFrame = (side: Side, east: number, y: number, south: number): Point => [
  xOf(side, east, south),
  y,
  zOf(side, east, south),
];

/** The deck, its railing and its spots for notes. `edges` are the whole terrace's, by side. */
export function deck(ctx: BuildContext, walls: Wall[], edges: number[], y: number): void {
  const [x0, x1, z0, z1] = [-walls[WEST].z, walls[EAST].z, -walls[NORTH].z, walls[SOUTH].z];
  ctx.face(SOUTH).use(PAVING, 0xb8b2a6, SLABS).floor(x0, x1, z0, z1, y);
  ctx.deck(x0, x1, z0, z1, y);
  for (const { side, kind, x0: left, x1: right, z } of walls) {
    const from = Math.max(left, 0.135 - edges[leftOf(side)]);
    const to = Math.min(right, edges[rightOf(side)] - 0.065);
    if (kind !== 'open' || to - from < 0.02) continue;
    railing(ctx.face(side).use(METAL, STEEL), { x0: from, x1: to, y, z: z - 0.1, pitch: 1 }, 1.1);
    ctx.box(from, to, y + 0.55, y + 0.58, z - 0.125, z - 0.075, FRONT | BACK | TOP);
    ctx.solid(left, right, z - 0.14, z, y + 1.1, y);
    if (right - left > 1.2)
      ctx.spot(`terrace:${SIDE_NAMES[side]}`, { x0: left + 0.4, x1: right - 0.4, z0: z - 0.9, z1: z - 0.3, y });
  }
}

/** The lift's door in the hall, toward the side of the street door, and benches against the other walls. */
export function furnish(ctx: BuildContext, shell: Shell, stack: Stack, door: Entrance): void {
  const { neighbours: cell, half, base } = shell;
  const y = stack.terrace.y1;
  for (const side of [NORTH, EAST, SOUTH, WEST] as const) {
    const [east, south] = besideHall(stack, shell, side, 0);
    if (east <= -half || east > half || south <= -half || south > half) continue;
    const [x, , z] = inFrame(side, east, y, south);
    ctx
      .face(side)
      .use(LAMP, 0xffd9a0, AFTER_DARK)
      .shade(0.6)
      .box(x - 0.35, x + 0.35, y + 2.5, y + 2.6, z, z + 0.12, ON_WALL);
    ctx.light([x, y + 2.5, z + 0.8], 0xb89468, 7);
    if (side !== door.side) {
      // A narrow walk has one only at the back, so that wherever one stands, no bench is in the way to the door.
      if (side === turn(door.side, 2) || stack.walk > ROOMY)
        bench(ctx.move(x, y, z + 0.36), `bench:${SIDE_NAMES[side]}`);
      continue;
    }
    ctx.use(METAL, 0x3a3f46).box(x - 0.75, x + 0.75, y, y + 2.35, z, z + 0.05, ON_WALL);
    ctx.use(METAL, 0xc2c7cc).shade(0.7, 1);
    for (const left of [x - 0.62, x + 0.01]) ctx.wall(left, left + 0.61, y, y + 2.2, z + 0.07);
    const street = highestAt(door.cell) - base + PAVEMENT_LEVEL;
    const [doorX, , doorZ] = inFrame(side, (door.cell.x - cell.x) * 2 * half, 0, (door.cell.z - cell.z) * 2 * half);
    const outside = (out: number): Point => [doorX - half / 2, street, doorZ + half + out];
    ctx.lift('Take the lift down', [x, y + 1.4, z], outside(LANDING), outside(2 * LANDING));
  }
}

/** Makes a door at the street the lift's, and says so on a plate beside it. */
export function lobbyDoor(ctx: BuildContext, shell: Shell, stack: Stack, main: Entrance, wall: Wall): void {
  const { side, x0, z, bayWidth, verge } = frontOf(shell, wall);
  const x = x0 + bayWidth / 2;
  const y = verge.at(x);
  const onTerrace = (out: number) => {
    const [east, south] = besideHall(stack, shell, main.side, out);
    return inFrame(side, east, stack.terrace.y1, south);
  };
  ctx.face(side).lift('Take the lift to the roof', [x, y + 1.4, z], onTerrace(LANDING), onTerrace(2 * LANDING));
  nameplate(ctx, { x0: x0 + 0.01, x1: x0 + 0.29, y0: y + 1.4, y1: y + 1.75, z }, '▲');
}
