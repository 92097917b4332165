import {
  BACK,
  BOTTOM,
  type BuildContext,
  defineModule,
  LEFT,
  MASONRY,
  type Neighbour,
  type Neighbours,
  PAVEMENT_LEVEL,
  RIGHT,
  ROOFING,
  SIDE_NAMES,
  SIDES,
  type Side,
  turn,
} from '../../kit/index.ts';
import { designOf } from '../building/design.ts';
import { designHere } from '../building/for-mods.ts';
import { isHouse } from '../building/host.ts';
import building from '../building/index.ts';
import { WALL_INSET } from '../building/massing.ts';
import { washing } from '../parts/cloth.ts';
import { door } from '../parts/door.ts';
import { facade } from '../parts/facade.ts';
import { wallLamp } from '../parts/lamps.ts';
import { cobbles, pavement } from '../parts/pavement.ts';
import { highestAt, lowestAt } from '../parts/slope.ts';
import { isBuilding, leftOf, rightOf } from '../parts/surroundings.ts';
import sidewalk from '../sidewalk/index.ts';

/** In metres: the ground floor's height, and how far the floors above it stand out. */
const GROUND_FLOOR = 3.5;
const JETTY = 0.3;
const DOOR_BAY = 2;
const ROOF_RISE = 0.9;

const isWall = (cell: Neighbour) => isBuilding(cell) && !cell.module.passable;

/** The part of the house toward a side that stands in this cell, in the frame that looks away from that house. */
function wing(ctx: BuildContext, cell: Neighbours, side: Side, half: number, reach: number, base: number): void {
  const house = cell.toward(side);
  const design = isHouse(house) ? house.once(designOf) : designHere(ctx);
  const front = turn(side, 2);
  const floors = Math.max(1, Math.min(3, design.bodyFloors - 1) - Number(ctx.cellRandom('lower', side) < 0.3));
  const top = GROUND_FLOOR + floors * design.floorHeight;
  const foot = lowestAt(cell) - base - 0.3;
  // At a corner, one wing runs through and the other stops against it.
  const [before, after] = [cell.toward(leftOf(front)), cell.toward(rightOf(front))];
  const x0 = isWall(before) ? -reach : isBuilding(before) ? -half : WALL_INSET - half;
  const x1 = isBuilding(after) ? half : half - WALL_INSET;
  const z = -reach;
  const ends = (isWall(before) ? 0 : LEFT) | RIGHT | BACK;
  const { look } = design;
  ctx.face(front).solid(x0, x1, -half, z, top);
  ctx.mass(x0 + 0.05, x1 - 0.05, foot, top, 0.05 - half, z - 0.3);
  ctx.use(MASONRY, design.base.wall, look.pattern).shade(0.6, 1).box(x0, x1, foot, GROUND_FLOOR, -half, z, ends);

  const groundAt = (x: number) => ctx.heightAt(x, z) - base + PAVEMENT_LEVEL;
  const hasDoor = x1 - x0 > 2 * DOOR_BAY && !isWall(after) && ctx.cellRandom('door', side) < 0.5;
  const split = hasDoor ? x0 + DOOR_BAY : x0;
  const doorway = { side: front, x0, x1: split, y0: groundAt(x0 + DOOR_BAY / 2), y1: GROUND_FLOOR, z, foot };
  if (hasDoor) door(ctx, design.base, doorway);
  else if (ctx.detail !== 'overview' && side < front)
    wallLamp(ctx, { x: x0 + 0.3, y: GROUND_FLOOR - 0.7, z }, look.windowLight);
  const level = Math.max(groundAt(split), groundAt(x1));
  const lower = { side: front, x0: split, x1, y0: foot, y1: GROUND_FLOOR, z };
  facade(ctx, design.base, lower, { floors: 1, bays: 1, level, floorHeight: 3, first: 0 });
  ctx.spot(`wall:${SIDE_NAMES[side]}:0:0`, { x0: split + 0.1, x1: split + 0.8, y0: level + 1.1, y1: level + 1.7, z });

  const upper = { side: front, x0: isWall(before) ? x0 + JETTY : x0, x1, y0: GROUND_FLOOR, y1: top, z: z + JETTY };
  ctx.use(MASONRY, look.wall, look.pattern).box(upper.x0, x1, GROUND_FLOOR, top, -half, upper.z, ends | BOTTOM);
  facade(ctx, look, upper, { floors });
  const ridge = top + ROOF_RISE;
  const [left, right] = [upper.x0, x1].map(
    (x) =>
      [
        [x, top, upper.z],
        [x, top, -half],
        [x, ridge, -half],
      ] as const,
  );
  ctx
    .use(MASONRY, look.wall)
    .triangle(left[1], left[0], left[2])
    .triangle(...right)
    .quad(right[1], left[1], left[2], right[2]);
  ctx.use(ROOFING, ctx.paramsOf(building).roofColor).quad(left[0], right[0], right[2], left[2]);
}

/** A way that is narrower than its cell: the houses beside it each put a wing into it. */
export default defineModule({
  id: 'alley',
  base: 'sidewalk',
  category: 'sidewalk',
  passable: true,
  params: { width: { default: 0.42, min: 0.4, max: 0.7 } },
  build(ctx, _cell, cellSize, cell) {
    const half = cellSize / 2;
    const reach = Math.max(1, half * ctx.params.width);
    if (pavement(ctx, cellSize, cell, cobbles(ctx.paramsOf(sidewalk), false)) === 'wall') return;
    const base = highestAt(cell);
    const sides = SIDES.filter((side) => isWall(cell.toward(side)));
    for (const side of sides) wing(ctx.level(base), cell, side, half, reach, base);
    const isStraight = sides.length === 2 && sides[1] - sides[0] === 2;
    if (isStraight && ctx.detail === 'near' && ctx.cellRandom('washing') < 0.3)
      washing(ctx.face(leftOf(sides[0])), JETTY - reach, reach - JETTY, GROUND_FLOOR + 2.4, 0);
  },
});
