// A visit starts with one of the city's own notes in sight.

import type { Place } from '../city/city.ts';
import { keyOf } from '../city/grid.ts';
import type { Position } from '../city/lie.ts';
import { clamp, cosTurns, sinTurns, wrap } from '../city/math.ts';
import { bearingOf, between, dot, lengthOf, moved, positionOf, unit } from '../city/points.ts';
import type { Side } from '../city/sides.ts';
import type { Anchor } from '../city/words.ts';
import { Builder } from '../kit/builder.ts';
import type { Point, Solid } from '../kit/declared.ts';
import type { Survey } from '../kit/neighbours.ts';
import { distanceTo, isInside, offsetFrom } from '../kit/outline.ts';
import { faceOf, isLevel, pointAt } from '../notes/resolve-spot.ts';
import { OpenGround } from './open-ground.ts';
import { EYE_HEIGHT } from './player.ts';

/** In metres: how far off a note still catches the eye, and from how far it is first seen. It is then too far to read. */
const NEAR = 30;
const DISTANCES = [7, 5.5, 3.5, 2];
/** In degrees: a note is in the picture within this of its middle, on any screen. */
const IN_PICTURE = 18;
const BEARINGS = 16;
/** Finding a note's place builds its cell, so only this many are tried. */
const MOST_TRIED = 8;
/** In metres: the room around someone who arrives. */
const ELBOW = 0.6;

/** Answers what can be seen from where, in a city of which nothing is in range yet. */
function sightsOf(survey: Survey) {
  const { lie } = survey;
  const builder = new Builder(survey);
  const known = new Map<number, Solid[]>();
  const solidsAt = (place: Position) => {
    const { x, z } = lie.cellAt(place);
    builder.buckets.clear();
    if (!known.has(keyOf(x, z))) known.set(keyOf(x, z), builder.build(x, z, 'near').solids);
    return known.get(keyOf(x, z)) as Solid[];
  };

  /** A point just clear of a note, and the way that the note faces. None if its spot is gone. */
  function noteAt(anchor: Anchor): { point: Point; normal: Point } | undefined {
    const spots = builder.spotsOf(anchor.x, anchor.z);
    const spot = spots.find(({ name }) => name === anchor.spot) ?? spots[0];
    if (!spot) return undefined;
    const face = faceOf(spot);
    return { point: moved(pointAt(spot, anchor), face.normal, isLevel(face) ? 0.7 : 0.3), normal: face.normal };
  }

  function sees(place: Position, { point, normal }: { point: Point; normal: Point }): boolean {
    const eye: Point = [place.x, lie.heightAt(place) + EYE_HEIGHT, place.z];
    const [way, length] = [unit(between(eye, point)), lengthOf(between(eye, point))];
    // Edge on, a plaque on a wall is only a line.
    if (length > NEAR || (normal[1] < 0.5 && dot(way, normal) > -0.3)) return false;
    for (let along = 0; along < length + 1; along++) {
      const [x, y, z] = moved(eye, way, Math.min(along, length));
      const hides = (solid: Solid) => !isInside(solid, point) && distanceTo(solid, eye, way) < length;
      if (y < lie.heightAt({ x, z }) || solidsAt({ x, z }).some(hides)) return false;
    }
    return true;
  }

  const hasRoom = (place: Position) =>
    solidsAt(place).every((solid) => offsetFrom(solid, place.x, place.z).length > solid.radius + ELBOW);
  return { noteAt, sees, hasRoom };
}

/** A place turned as little as will bring a note into the picture, if one can be seen from there. */
export function turnedToNote(survey: Survey, start: Place): Place {
  const metresTo = ({ x, z }: Anchor) => {
    const [east, , south] = survey.lie.toMetres(x + 0.5, z + 0.5);
    return Math.hypot(east - start.x, south - start.z);
  };
  const near = survey.city.notes
    .map(({ anchor }) => anchor)
    .filter((anchor) => metresTo(anchor) < NEAR + survey.city.cellSize);
  if (near.length === 0) return start;
  const { noteAt, sees } = sightsOf(survey);
  const turns = near
    .sort((a, b) => metresTo(a) - metresTo(b))
    .slice(0, MOST_TRIED)
    .flatMap((anchor) => {
      const note = noteAt(anchor);
      if (!note || !sees(start, note)) return [];
      const off = wrap(bearingOf(start, positionOf(note.point)) - start.heading + 180, 360) - 180;
      return [off - clamp(off, -IN_PICTURE, IN_PICTURE)];
    });
  const [least = 0] = turns.sort((a, b) => Math.abs(a) - Math.abs(b));
  return least === 0 ? start : { ...start, heading: wrap(start.heading + least, 360) };
}

/** A place a few steps from the first of the city's notes that can be walked up to, with the best view past it. */
export function placeBeforeNote(
  survey: Survey,
  viewScore: (survey: Survey, x: number, z: number, side: Side) => number,
): Place | undefined {
  const { lie, city } = survey;
  if (city.notes.length === 0) return undefined;
  const { noteAt, sees, hasRoom } = sightsOf(survey);
  const openGround = new OpenGround(survey);
  for (const { anchor } of city.notes.slice(0, MOST_TRIED)) {
    const note = noteAt(anchor);
    for (const distance of note ? DISTANCES : []) {
      let best: (Place & { score: number }) | undefined;
      for (let turns = 0; note && turns < 1; turns += 1 / BEARINGS) {
        const place = { x: note.point[0] + sinTurns(turns) * distance, z: note.point[2] + cosTurns(turns) * distance };
        const { x, z } = lie.cellAt(place);
        if (!openGround.has(x, z) || !hasRoom(place) || !sees(place, note)) continue;
        // The view turns from the note toward the way that the street runs.
        const [toNote, grid] = [bearingOf(place, positionOf(note.point)), lie.degreesAt(x + 0.5, z + 0.5)];
        const quarters = Math.round((toNote - grid) / 90);
        const heading = toNote + clamp(quarters * 90 + grid - toNote, -IN_PICTURE, IN_PICTURE);
        const score = viewScore(survey, x, z, wrap(quarters, 4) as Side) + Number(survey.at(x, z).category !== 'road');
        if (!best || score > best.score) best = { ...place, heading, score };
      }
      if (best) return { x: best.x, z: best.z, heading: best.heading };
    }
  }
  return undefined;
}
