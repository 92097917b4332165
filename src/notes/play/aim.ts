import { keyOf, xOfKey, zOfKey } from '../../city/grid.ts';
import { STRETCH } from '../../city/land.ts';
import { between, dot, lengthOf, moved, unit } from '../../city/points.ts';
import type { Point, Solid } from '../../kit/declared.ts';
import { distanceTo, isInside } from '../../kit/outline.ts';
import { declaredAt, spotsAt } from '../../world/cells.ts';
import type { Ray } from '../../world/rays.ts';
import { Surroundings } from '../../world/surroundings.ts';
import type { BuiltCity } from '../../world/world.ts';
import type { Anchor } from '../note.ts';
import { type Face, faceOf, nearestOn, ontoLand } from '../resolve-spot.ts';
import type { Notes } from './notes.ts';

/** In metres from the eye: how far a note can be left or read. */
const REACH = 5;
/** A note goes to the nearest spot within this many metres of what the player points at. */
const SNAP = 2.2;
/** A spot may lie this deep in its wall, as a door does. */
const DEEPEST_RECESS = 0.25;
/** In metres: how finely a gaze is followed to the floor. */
const FLOOR_STEP = 0.04;
const DECIMALS = 3;

function cellsInReach({ city: { grid, cellSize }, survey }: BuiltCity, eye: Point): number[] {
  const { x, z } = survey.lie.toCells({ x: eye[0], z: eye[2] });
  const reach = REACH / cellSize / (grid.land ? STRETCH.least : 1);
  const cells: number[] = [];
  for (let row = Math.floor(z - reach); row <= z + reach; row++) {
    for (let column = Math.floor(x - reach); column <= x + reach; column++) cells.push(keyOf(column, row));
  }
  return cells;
}

function solidsInReach(world: BuiltCity, eye: Point): Solid[] {
  return cellsInReach(world, eye).flatMap((cell) => declaredAt(world, xOfKey(cell), zOfKey(cell)).solids);
}

/** Whether a point on a surface shows. The solid that holds it, such as a bench, does not hide it. */
export function canSee(world: BuiltCity, eye: Point, { origin, normal }: Pick<Face, 'origin' | 'normal'>): boolean {
  if (dot(between(origin, eye), normal) <= 0) return false;
  const before = moved(origin, normal, DEEPEST_RECESS);
  const way = between(eye, before);
  return solidsInReach(world, eye).every(
    (solid) => isInside(solid, before) || distanceTo(solid, eye, unit(way)) > lengthOf(way),
  );
}

/** How far a gaze runs before it falls through the ground or a deck. */
function distanceToFloor(world: BuiltCity, { from, along }: Ray): number {
  const around = new Surroundings(world, { x: from[0], z: from[2] });
  for (let distance = 0; distance <= REACH; distance += FLOOR_STEP) {
    const [x, y, z] = moved(from, along, distance);
    if (around.levelsAt(x, z).some((level) => Math.abs(level.y - y) < FLOOR_STEP)) return distance;
  }
  return Infinity;
}

/** The first solid or floor within reach that a gaze meets. */
function pointUnder(world: BuiltCity, gaze: Ray): Point | undefined {
  const { from, along } = gaze;
  const toSolids = solidsInReach(world, from).map((solid) => distanceTo(solid, from, along));
  const distance = Math.min(distanceToFloor(world, gaze), ...toSolids);
  return distance <= REACH ? moved(from, along, distance) : undefined;
}

/** Where a note would go: the place in plain sight that is nearest to what a gaze meets. */
export function anchorUnder(world: BuiltCity, gaze: Ray): Anchor | undefined {
  const target = pointUnder(world, gaze);
  if (!target) return undefined;
  const [nearest] = cellsInReach(world, gaze.from)
    .flatMap((cell) =>
      spotsAt(world, xOfKey(cell), zOfKey(cell)).map((spot) => {
        const flat = nearestOn(spot, target);
        const place = { ...flat, point: ontoLand(world.survey.lie, spot, flat.point) };
        return { cell, spot, ...place, off: lengthOf(between(place.point, target)) };
      }),
    )
    .filter(({ off, point, spot }) => off <= SNAP && canSee(world, gaze.from, { ...faceOf(spot), origin: point }))
    .sort((a, b) => a.off - b.off);
  if (!nearest) return undefined;
  const [u, v] = [nearest.u, nearest.v].map((share) => Number(share.toFixed(DECIMALS)));
  return { x: xOfKey(nearest.cell), z: zOfKey(nearest.cell), spot: nearest.spot.name, u, v };
}

/** The note in plain sight whose sheet is nearest to a gaze, and no more than so many metres beside it. */
export function noteUnder(
  world: BuiltCity,
  notes: Notes,
  { from, along }: Ray,
  slack: number,
  plaqueSlack = slack,
): number | undefined {
  const near: { entity: number; sheet: Face; off: number }[] = [];
  for (const cell of cellsInReach(world, from)) {
    for (const [entity, sheet] of notes.sheets.get(cell) ?? []) {
      const way = between(from, sheet.origin);
      const ahead = dot(way, along);
      const off = lengthOf(moved(way, along, -ahead));
      const { status, ofCity } = notes.Note.value[entity];
      if (ahead > 0 && ahead <= REACH && off <= (ofCity ? plaqueSlack : slack) && status !== 'ghost')
        near.push({ entity, sheet, off });
    }
  }
  return near.sort((a, b) => a.off - b.off).find(({ sheet }) => canSee(world, from, sheet))?.entity;
}
