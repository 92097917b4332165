import {
  type BuildContext,
  defineModule,
  EAST,
  type FootprintView,
  type Neighbours,
  PAVEMENT_LEVEL,
  SIDE_NAMES,
  type Side,
  SOUTH,
  STEP_X,
  STEP_Z,
  turn,
} from '../../kit/index.ts';
import { stoneOf } from '../building/basement.ts';
import { designOf } from '../building/design.ts';
import { designHere } from '../building/for-mods.ts';
import { frontOf } from '../building/front.ts';
import { headOf, windowBay } from '../building/ground-floor.ts';
import { hostInSight, hostOf } from '../building/host.ts';
import { house } from '../building/house.ts';
import type { Wall } from '../building/massing.ts';
import { pitchOf } from '../building/roof.ts';
import { closedWall, declareBody, distantWall, roof, type Shell, shellOf, upperFloors } from '../building/shell.ts';
import { cobbles, pavement } from '../parts/pavement.ts';
import { highestAt, isCliffToward, risesOf } from '../parts/slope.ts';
import type { Look } from '../parts/wall.ts';
import sidewalk from '../sidewalk/index.ts';
import { archway, DRESSING, dressing, flank, hangingLantern, pier, spandrels, tunnel, type Vault } from './vault.ts';

/** In metres: the least masonry beside an arch, and its greatest height and rise. */
const ARCH = { pier: 0.9, height: 3.9, rise: 1.5 };

/** Whether stairs here would climb along the wall toward a side. A handrail on any others would bar the way. */
function climbsAlong(neighbours: Neighbours, side: Side): boolean {
  const [east, south] = risesOf(neighbours.cornerHeights());
  return Math.abs(east) > Math.abs(south) === (STEP_X[side] === 0);
}

/** Each cell's vault is level, and clears its highest ground, so a passage that climbs has a flight of arches. */
function vaultOf({ design, half, verges }: Shell, width: number): Vault {
  const ground = verges.map(({ left }) => left);
  const reach = Math.min(half - ARCH.pier, half * width);
  const crown = Math.max(...ground) + Math.min(design.floorHeight + 0.4, ARCH.height);
  return { reach, foot: Math.min(...ground) - PAVEMENT_LEVEL, spring: crown - Math.min(reach, ARCH.rise), crown };
}

/** Which way the eaves face if the house ends where the passage does, so that one ridge can run over both. */
function eavesOf(footprint: FootprintView): Side | undefined {
  const { x, z, width, height } = footprint;
  const seen = footprint.cells.flatMap((cell) =>
    hostInSight(cell).map(({ east, south }) => ({ column: cell.x + east - x, row: cell.z + south - z })),
  );
  if (seen.every(({ row }) => row >= 0 && row < height)) return SOUTH;
  return seen.every(({ column }) => column >= 0 && column < width) ? EAST : undefined;
}

/** A wall with an arch in it. If it is open, it has the floors of the house above. */
function mouth(ctx: BuildContext, shell: Shell, wall: Wall, vault: Vault, look: Look): void {
  const { design } = shell;
  const { x0, x1, z } = wall;
  const head = headOf(design, vault.crown + DRESSING.width + 0.15);
  archway(ctx, look, vault, { x0, x1, y0: vault.foot, y1: head, z });
  if (wall.kind !== 'open') {
    closedWall(ctx, shell, wall, head);
    return;
  }
  if (ctx.detail === 'near') dressing(ctx, look.trim, vault, z);
  else distantWall(ctx, shell, wall, head);
  if (ctx.detail === 'overview') return;
  const front = frontOf(shell, wall);
  for (let bay = 0; head < design.firstFloor && bay < front.bays; bay++)
    windowBay(ctx, design, front, bay, { over: head, ends: 0 });
  upperFloors(ctx, shell, front);
}

/** A place for notes on the inside of the wall toward a side: in its middle, or beside the arch if it has one. */
function noteSpot(ctx: BuildContext, { walls, base }: Shell, { reach }: Vault, side: Side, isClosed: boolean): void {
  const end = walls[turn(side, 1)].z;
  const [x0, x1] = isClosed ? [-0.6, 0.6] : [reach + 0.05, Math.min(end - 0.05, reach + 0.9)];
  ctx.face(turn(side, 2));
  const y0 = ctx.heightAt((x0 + x1) / 2, -reach) - base + PAVEMENT_LEVEL + 1.1;
  ctx.spot(`wall:${SIDE_NAMES[side]}:0:0`, { x0, x1, y0, y1: y0 + 0.55, z: -reach });
}

/** Adds to one side of the way, in the frame of `ctx.face(wall.side)`. */
type Lining = (wall: Wall, isClosed: boolean, shell: Shell, vault: Vault) => void;

/** A vaulted way under a house, whose arches take a share of the cell's width. */
export function wayThrough(
  ctx: BuildContext,
  cellSize: number,
  neighbours: Neighbours,
  width: number,
  lining?: Lining,
): void {
  const half = cellSize / 2;
  // With no house beside it, it is a gatehouse in the city's style.
  const design = neighbours.footprint.once(hostOf)?.once(designOf) ?? designHere(ctx);
  const eaves = neighbours.footprint.once(eavesOf);
  const pitch = eaves === undefined ? undefined : pitchOf(design, neighbours, cellSize, eaves);
  const shell = shellOf(ctx, design, neighbours, half, pitch);
  if (neighbours.isCliff()) {
    // Nobody could walk through, so it is walled up.
    house(ctx, shell, () => ({ door: false, shop: false }));
    return;
  }
  const vault = vaultOf(shell, width);
  const look = vault.crown < PAVEMENT_LEVEL ? stoneOf(design) : design.base;
  const street = ctx.paramsOf(sidewalk);
  const isClosed = ({ side, kind }: Wall) =>
    kind !== 'open' &&
    (isCliffToward(neighbours, side) || (kind === 'party' && !neighbours.toward(side).module.passable));

  const closed = shell.walls.filter(isClosed);
  const handrail = closed.filter(({ side }) => climbsAlong(neighbours, side)).length === 2;
  pavement(ctx.follow(), cellSize, neighbours, cobbles(street, handrail));
  declareBody(ctx.level(shell.base), shell, vault.crown + 0.05);
  for (const wall of shell.walls) {
    const { side, z } = wall;
    pier(ctx.face(side), vault, isClosed(wall) ? -vault.reach : vault.reach, wall.x1, z);
    if (isClosed(wall)) flank(ctx, look, vault);
    else tunnel(ctx, look, vault, z);
    if (wall.kind === 'inner' || isClosed(wall)) closedWall(ctx, shell, wall);
    else mouth(ctx, shell, wall, vault, look);
    if (
      wall.kind === 'inner' &&
      !isClosed(wall) &&
      highestAt(neighbours, STEP_X[side], STEP_Z[side]) > highestAt(neighbours)
    )
      spandrels(ctx, look, vault, design.firstFloor, z);
    lining?.(wall, isClosed(wall), shell, vault);
  }
  for (const { side } of closed) noteSpot(ctx, shell, vault, side, true);
  if (closed.length === 0) noteSpot(ctx, shell, vault, SOUTH, false);
  if (ctx.detail !== 'overview') hangingLantern(ctx, vault, street.lampColor);
  roof(ctx, shell);
}

export default defineModule({
  id: 'passage',
  category: 'building',
  joins: true,
  fitsLand: true,
  passable: true,
  params: {
    width: { default: 0.6, min: 0.45, max: 0.85 },
  },
  build(ctx, _cell, cellSize, neighbours) {
    wayThrough(ctx, cellSize, neighbours, ctx.params.width);
  },
});
