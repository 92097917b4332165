import { addComponent, removeComponent } from 'bitecs';
import type { Place } from '../city/city.ts';
import { contains } from '../city/grid.ts';
import type { Position } from '../city/lie.ts';
import { clamp, wrap } from '../city/math.ts';
import { positionOf } from '../city/points.ts';
import { STEP } from '../kit/declared.ts';
import { standAt } from './collision.ts';
import { Mover } from './movers.ts';
import { cellsOutwardFrom, entriesWhere, isWalkable } from './open-ground.ts';
import { type Stance, Surroundings } from './surroundings.ts';
import type { BuiltCity, Entities } from './world.ts';

/** In degrees: how far up or down the player can look. */
export const MAX_PITCH = 85;
/** In metres above the feet. */
export const EYE_HEIGHT = 1.65;
/** In metres: beyond any city. */
const FURTHEST = 1e6;
/** Places tried in a cell, as shares of it, from its centre outward. */
const FOOTHOLDS = [0.5, 0.3, 0.7, 0.12, 0.88];

/** A place with the tilt in degrees, and the height of the feet where there are several levels. */
export interface Viewpoint extends Place {
  readonly pitch?: number;
  readonly y?: number;
}

export function placeOf({ components: { Pose }, player }: Entities): Place {
  return { x: Pose.x[player], z: Pose.z[player], heading: Pose.heading[player] };
}

/** What brings someone else to see what the player sees. */
export function viewpointOf(world: BuiltCity): Viewpoint & { readonly pitch: number } {
  const { Pose } = world.components;
  const place = placeOf(world);
  const feet = Pose.y[world.player];
  const isAbove = new Surroundings(world, place).levelsAt(place.x, place.z).some(({ y }) => y < feet - STEP);
  return { ...place, pitch: Pose.pitch[world.player], y: isAbove ? feet : undefined };
}

/** Puts a walker's feet down. On a mover, they ride it from now on. */
export function stand(
  world: Entities,
  walker: number,
  { x, y, z, mover }: Pick<Stance, 'x' | 'y' | 'z' | 'mover'>,
): void {
  const { Pose, Riding } = world.components;
  [Pose.x[walker], Pose.y[walker], Pose.z[walker]] = [x, y, z];
  (mover === undefined ? removeComponent : addComponent)(world, walker, Riding);
  if (mover === undefined) return;
  Riding.mover[walker] = mover;
  Riding.heading[walker] = Pose.heading[mover];
  [Riding.x[walker], Riding.y[walker], Riding.z[walker]] = new Mover(world, mover).toBody([x, y, z]);
}

/** The nearest place that is in the city. */
function withinBounds({ city: { grid }, survey: { lie } }: BuiltCity, { x, z }: Position): Position {
  const at = lie.toCells({ x: clamp(x, -FURTHEST, FURTHEST), z: clamp(z, -FURTHEST, FURTHEST) });
  if (contains(grid, at.x, at.z)) return { x, z };
  return positionOf(lie.toMetres(clamp(at.x, grid.x, grid.x + grid.width), clamp(at.z, grid.z, grid.z + grid.height)));
}

function footholdNear(
  world: BuiltCity,
  place: Position,
  accepts: (x: number, z: number) => boolean,
): Stance | undefined {
  const { lie } = world.survey;
  const first = lie.cellAt(place);
  for (const [x, z] of cellsOutwardFrom(world.city.grid, first.x, first.z, entriesWhere(world.survey, isWalkable))) {
    if (!accepts(x, z)) continue;
    const tried = FOOTHOLDS.flatMap((south) => FOOTHOLDS.map((east) => positionOf(lie.toMetres(x + east, z + south))));
    const around = new Surroundings(world, tried[0]);
    for (const position of tried) {
      const stance = standAt(world, position, undefined, around);
      if (stance) return stance;
    }
  }
  return undefined;
}

/** Where someone stands at a place, or the nearest open ground if there is no room there or, with `leaveYard`, no way out. */
export function stanceNear(world: BuiltCity, place: Position & { y?: number }, leaveYard: boolean): Stance | undefined {
  const { openGround } = world;
  const inBounds = withinBounds(world, place);
  const there = standAt(world, inBounds, place.y);
  if (there && (!leaveYard || !there.onGround || openGround.reaches(there))) return there;
  return (
    footholdNear(world, inBounds, (x, z) => !leaveYard || openGround.has(x, z)) ??
    there ??
    footholdNear(world, inBounds, () => true)
  );
}

/** Puts the player at a place, or as near as there is room. A designer need not leave a closed yard. */
export function travel(world: BuiltCity, place: Viewpoint, leaveYard = true): void {
  const { components, player } = world;
  const { Pose, Walker } = components;
  const inBounds = withinBounds(world, place);
  stand(world, player, stanceNear(world, place, leaveYard) ?? { ...inBounds, y: world.survey.lie.heightAt(inBounds) });
  Pose.heading[player] = wrap(place.heading, 360);
  if (place.pitch !== undefined) Pose.pitch[player] = clamp(place.pitch, -MAX_PITCH, MAX_PITCH);
  Walker.east[player] = Walker.south[player] = Walker.eyeLag[player] = 0;
}
