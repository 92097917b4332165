import { type BuildContext, PAVING, type Side, SLABS } from '../../kit/index.ts';
import { quayWalls, roadSteps } from '../parts/edges.ts';
import { closeVerge, isLevel, paveVerge, walkOnVerges } from '../parts/site.ts';
import { isCliffToward } from '../parts/slope.ts';
import { beatAlong, isWay, leftOf, rightOf } from '../parts/surroundings.ts';
import sidewalk from '../sidewalk/index.ts';
import { outlookOf } from './entrance.ts';
import { fittings } from './fittings.ts';
import { frontOf } from './front.ts';
import type { Frontage } from './frontage.ts';
import { groundFloor } from './ground-floor.ts';
import { isHouse, isPassage } from './host.ts';
import type { Wall } from './massing.ts';
import { closedWall, declareBody, distantWall, roof, type Shell, upperFloors } from './shell.ts';
import { hasNamedShop, wallNames } from './wall-names.ts';

/** Whether the building toward a side has ground that follows the land. A house has a strip instead, and a plinth has none. */
function hasSlopingGround({ neighbours, walls }: Shell, side: Side): boolean {
  const beside = neighbours.toward(side);
  if (isPassage(beside)) return !isCliffToward(neighbours, side);
  return walls[side].kind === 'party' && beside.module.fitsLand === true && !isHouse(beside);
}

/** The strip of pavement between an open wall and the edge of its cell. */
function strip(ctx: BuildContext, shell: Shell, wall: Wall): void {
  const { half, verges } = shell;
  const { paving } = ctx.paramsOf(sidewalk);
  const { side, x0, z } = wall;
  if (isLevel(verges)) {
    ctx.use(PAVING, paving, SLABS).shade(0.95, 0.5).floor(x0, half, z, half, verges[side].left);
    return;
  }
  const { left, right } = verges[side];
  if (ctx.detail === 'near') paveVerge(ctx, verges[side], wall, paving);
  else
    ctx
      .use(PAVING, paving, SLABS)
      .shade(0.95, 0.5)
      .quad([-half, left, half], [half, right, half], [wall.x1, right, z], [x0, left, z]);
  for (const end of [leftOf(side), rightOf(side)])
    if (hasSlopingGround(shell, end)) closeVerge(ctx, verges, side, end, z, paving);
}

/** The door of a shed or a garage is a gate. A works has some beside its door, toward ground that is paved. */
function hasGate(ctx: BuildContext, { design, neighbours }: Shell, { side }: Wall, door: boolean): boolean {
  if (design.kind !== 'works') return door && design.traits.gate !== undefined;
  const isPaved = isWay(neighbours.toward(side)) && !isCliffToward(neighbours, side);
  return !door && isPaved && ctx.cellRandom('gate', side) < 0.4;
}

function openWall(ctx: BuildContext, shell: Shell, wall: Wall, frontage: Frontage): void {
  const { design, neighbours } = shell;
  const front = frontOf(shell, wall);
  const outlook = () => outlookOf(neighbours, wall.side);
  const has = frontage(wall);
  const { door } = has;
  const shop = has.shop || (hasNamedShop(ctx, front, outlook) && !isCliffToward(neighbours, wall.side));
  const gate = !shop && hasGate(ctx, shell, wall, door);
  groundFloor(ctx, design, front, { door, shop, gate, along: beatAlong(neighbours, wall.side) });
  upperFloors(ctx, shell, front);
  if (ctx.detail !== 'near') return;
  const isNumbered = wallNames(ctx, design, front, door, outlook);
  fittings(ctx, design, front, outlook() === 'alley', shop || isNumbered);
}

/** One cell of a house, from the ground to the roof. It leaves the pen at the house's level, for a mod to add to it. */
export function house(ctx: BuildContext, shell: Shell, frontage: Frontage): void {
  const { base, half, neighbours } = shell;
  walkOnVerges(ctx.level(base), shell.verges);
  declareBody(ctx, shell);
  for (const wall of shell.walls) {
    ctx.face(wall.side);
    if (wall.kind !== 'open') {
      closedWall(ctx, shell, wall);
      continue;
    }
    strip(ctx, shell, wall);
    if (ctx.detail !== 'near') distantWall(ctx, shell, wall);
    if (ctx.detail !== 'overview') openWall(ctx, shell, wall, frontage);
  }
  roadSteps(ctx.follow(), half, neighbours);
  quayWalls(ctx, half, neighbours);
  roof(ctx.level(base), shell);
}
