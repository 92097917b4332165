import { keyOf } from '../../city/grid.ts';
import { cosTurns, sinTurns } from '../../city/math.ts';
import { aimAlong, between, dot, unit } from '../../city/points.ts';
import type { ShownNote } from '../../components/note.ts';
import type { Point } from '../../kit/declared.ts';
import { standAt } from '../../world/collision.ts';
import { EYE_HEIGHT, MAX_PITCH, travel } from '../../world/player.ts';
import { gazeOf } from '../../world/rays.ts';
import type { BuiltCity, World } from '../../world/world.ts';
import type { Anchor } from '../note.ts';
import { faceOf, isLevel, pointAt } from '../resolve-spot.ts';
import { canSee } from './aim.ts';
import type { Notes } from './notes.ts';
import { plaqueAt } from './plaque.ts';
import { createResolver } from './terrain.ts';

/** In metres: how far from a note a reader stands, by preference. */
const DISTANCES = [2.2, 1.4, 3, 0.8];
/** In turns from straight in front. */
const BEARINGS = [0, 0.125, -0.125, 0.25, -0.25, 0.375, -0.375, 0.5];
/** A place counts as in the picture within this share of the field of view from its middle. */
const WELL_INSIDE = 0.4;

/** Changes when the player moves or looks elsewhere. */
export function poseOf({ components: { Pose }, player }: BuiltCity): string {
  return [Pose.x, Pose.z, Pose.heading, Pose.pitch].map((field) => field[player].toFixed(2)).join();
}

function lookAlong({ components: { Pose }, player }: BuiltCity, way: Point): void {
  const { heading, pitch } = aimAlong(way);
  Pose.heading[player] = heading;
  Pose.pitch[player] = Math.max(-MAX_PITCH, pitch);
}

/** A note goes to the nearest spot, which may lie outside the picture. Turns the player's head to it if so. */
export function bringIntoView(world: World, anchor: Anchor): void {
  const spot = createResolver(world)(anchor)?.spot;
  if (!spot) return;
  const { from, along } = gazeOf(world.camera);
  const way = unit(between(from, pointAt(spot, anchor)));
  if (dot(way, along) <= cosTurns((world.camera.fov * WELL_INSIDE) / 360)) lookAlong(world, way);
}

/** Stands the player before a note, looking at it. Returns false when it has nowhere to rest. */
export function visitNote(world: BuiltCity, notes: Notes, { id, anchor, ofCity }: ShownNote): boolean {
  const rest = createResolver(world)(anchor);
  if (!rest) return false;
  const { spot } = rest;
  const { normal, up } = faceOf(spot);
  const cell = keyOf(rest.x, rest.z);
  const drawn = notes.sheets.get(cell)?.get(notes.byId.get(id) ?? -1);
  const sheet = { ...faceOf(spot), origin: pointAt(spot, anchor) };
  const { origin } = drawn ?? (ofCity ? plaqueAt(spot, sheet) : sheet);
  // Out from a wall; from the near edge of a bench or the ground.
  const front = Math.atan2(normal[0] - up[0], normal[2] - up[2]) / (2 * Math.PI);
  const stands = DISTANCES.flatMap((distance) =>
    BEARINGS.map((turns) => ({
      x: origin[0] + sinTurns(front + turns) * distance,
      z: origin[2] + cosTurns(front + turns) * distance,
    })),
  );
  const feet = pointAt(spot, anchor)[1] - (isLevel(faceOf(spot)) ? 0 : EYE_HEIGHT);
  const stand = stands
    .map((at) => standAt(world, at, feet))
    .find(
      (at) =>
        at &&
        (!at.onGround || world.openGround.reaches(at)) &&
        canSee(world, [at.x, at.y + EYE_HEIGHT, at.z], { origin, normal }),
    );
  travel(world, { ...(stand ?? stands[0]), heading: 0 });

  const { Pose } = world.components;
  const { player } = world;
  lookAlong(world, between([Pose.x[player], Pose.y[player] + EYE_HEIGHT, Pose.z[player]], origin));
  notes.sought = { id, pose: poseOf(world) };
  notes.undrawn.add(cell);
  return true;
}
