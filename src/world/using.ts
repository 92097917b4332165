import { addComponent, hasComponent } from 'bitecs';
import { aimAlong, between, dot, lengthOf, unit } from '../city/points.ts';
import type { Action, Point } from '../kit/declared.ts';
import { chunkKeyOf, slotOf } from './chunks.ts';
import { roomNear } from './collision.ts';
import { Mover, moversNear } from './movers.ts';
import { stand, travel } from './player.ts';
import type { Camera } from './ports.ts';
import type { Ray } from './rays.ts';
import { Surroundings } from './surroundings.ts';
import type { BuiltCity, Entities, World } from './world.ts';

/** In metres from the eye. */
const REACH = 3.5;
/** The cosine of the widest angle between the gaze and what it chooses. */
const AIM = 0.8;
/** In metres: a cushion above the floor, and an eye above the cushion. */
const SEAT_HEIGHT = 0.45;
const SEATED_EYE = 0.82;

/** An action that a mod offers, and the cell or the mover that has it. */
export interface Usable extends Action {
  readonly entity: number;
}

function* actionsNear(world: BuiltCity, [x, , z]: Point): Generator<Usable> {
  const middle = world.survey.lie.cellAt({ x, z });
  for (let i = 0; i < 9; i++) {
    const [cellX, cellZ] = [middle.x + (i % 3) - 1, middle.z + Math.floor(i / 3) - 1];
    const chunk = world.chunks.get(chunkKeyOf(cellX, cellZ));
    const slot = slotOf(cellX, cellZ);
    for (const action of chunk?.declared[slot]?.actions ?? [])
      yield { ...action, entity: chunk?.entities[slot] as number };
  }
  for (const { body, toWorld, entity } of moversNear(world, x, z, REACH)) {
    for (const { label, at, facing } of body.actions)
      yield { label, at: toWorld(at), facing: facing && toWorld(facing), entity };
  }
}

/** The action within reach that is nearest to a gaze or a tap. Someone who sits is offered no other seat. */
export function usableUnder(world: BuiltCity, { from, along }: Ray): Usable | undefined {
  const offered: { usable: Usable; aim: number; distance: number }[] = [];
  for (const usable of actionsNear(world, from)) {
    if (usable.facing && hasComponent(world, world.player, world.components.Seated)) continue;
    const way = between(from, usable.at);
    const [aim, distance] = [dot(unit(way), along), lengthOf(way)];
    if (distance <= REACH && aim > AIM) offered.push({ usable, aim, distance });
  }
  const [best] = offered.sort((a, b) => b.aim - a.aim);
  // A lift's door hides what is behind it.
  return (offered.find(({ usable, distance }) => usable.exit && distance < best.distance) ?? best)?.usable;
}

/** Eases a walker's eye from where it has been to wherever it is next. */
export function settleFrom(world: Entities, walker: number, { x, y, z, heading, pitch }: Camera): void {
  const { Settling } = world.components;
  addComponent(world, walker, Settling);
  Settling.from[walker] = { x, y, z, heading, pitch };
  Settling.seconds[walker] = 0;
}

/** The feet go to the nearest room beside the seat, where they can get up again. */
function sit(world: World, { entity, at: [x, y, z] }: Usable, facing: Point): void {
  const { player, components } = world;
  const { Pose, Seated, Walker, Body } = components;
  const mover = hasComponent(world, entity, Body) ? entity : undefined;
  const place = roomNear(new Surroundings(world, { x, z }), { x, z }, y - SEAT_HEIGHT, (room) => room.mover === mover);
  if (!place) return;
  stand(world, player, place);
  Pose.heading[player] = aimAlong(between([x, y, z], facing)).heading;
  Pose.pitch[player] = Walker.east[player] = Walker.south[player] = 0;
  const eye: Point = [x, y + SEATED_EYE, z];
  addComponent(world, player, Seated);
  Seated.mover[player] = mover;
  Seated.eye[player] = mover === undefined ? eye : new Mover(world, mover).toBody(eye);
  settleFrom(world, player, world.camera);
}

/** The module's system hears of it in the next frame. */
export function use(world: World, usable: Usable): void {
  const { entity, label, at, facing, exit } = usable;
  if (facing) sit(world, usable, facing);
  // Someone who has come up looks down on the city.
  const pitch = exit && exit[0][1] > at[1] ? -12 : 0;
  // Where there is no room at the far door, or no way on from it, travel finds the nearest place that has.
  if (exit)
    travel(world, { x: exit[0][0], y: exit[0][1], z: exit[0][2], heading: aimAlong(between(...exit)).heading, pitch });
  addComponent(world, entity, world.components.Used);
  world.components.Used.label[entity] = label;
}
