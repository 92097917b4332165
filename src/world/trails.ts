import { xOfKey, zOfKey } from '../city/grid.ts';
import type { Position } from '../city/lie.ts';
import { addTo } from '../city/lists.ts';
import type { CityNote } from '../city/words.ts';
import type { Survey } from '../kit/neighbours.ts';
import { doorstepOf, findFootway } from './footways.ts';
import { OpenGround } from './open-ground.ts';
import type { Work } from './search.ts';

/** The stops of each trail, in order, by the trail's name. */
export function trailsOf(notes: readonly CityNote[]): Map<string, CityNote[]> {
  const trails = new Map<string, CityNote[]>();
  for (const note of notes) if (note.trail) addTo(trails, note.trail, note);
  return trails;
}

/** A trail as a map draws it. Places are in cells, with fractions: `survey.lie.toMetres` puts them on the land. */
export interface TracedTrail {
  readonly name: string;
  /** In order, each in the middle of the cell from which it is read. */
  readonly stops: readonly (Position & { readonly note: CityNote })[];
  /** From each stop to the next, a point for each cell. A leg that nobody can walk is empty. */
  readonly legs: readonly (readonly Position[])[];
}

const middleOf = (cell: number): Position => ({ x: xOfKey(cell) + 0.5, z: zOfKey(cell) + 0.5 });

/** A city's trails, with their ways on foot. `finish(traceTrails(survey))` gives them at once. */
export function* traceTrails(survey: Survey): Work<TracedTrail[]> {
  const openGround = new OpenGround(survey);
  const traced: TracedTrail[] = [];
  for (const [name, notes] of trailsOf(survey.city.notes)) {
    const cells = notes.map(({ anchor }) => doorstepOf(survey, openGround, anchor));
    const stops = notes.map((note, at) => {
      const cell = cells[at];
      return { note, ...(cell === undefined ? { x: note.anchor.x + 0.5, z: note.anchor.z + 0.5 } : middleOf(cell)) };
    });
    const legs: Position[][] = [];
    for (let at = 1; at < cells.length; at++) {
      const [from, to] = [cells[at - 1], cells[at]];
      const way = from === undefined || to === undefined ? [] : yield* findFootway(survey, from, new Set([to]));
      legs.push(way?.map(middleOf) ?? []);
      yield;
    }
    traced.push({ name, stops, legs });
  }
  return traced;
}
