import type { CityNote } from '../../city/words.ts';
import type { Point } from '../../kit/declared.ts';
import { cityNotesOf } from '../../notes/play/city-notes.ts';
import { createNotes, showNotes } from '../../notes/play/notes.ts';
import { createResolver } from '../../notes/play/terrain.ts';
import { faceOf, pointAt, sheetOntoLand } from '../../notes/resolve-spot.ts';
import { createNoteAnchorSystem } from '../../systems/note-anchor.ts';
import { createNotePaperSystem } from '../../systems/note-paper.ts';
import { loadSystems } from '../../systems/schedule.ts';
import type { World } from '../../world/world.ts';

/** Draws the city's own notes as the game does. Reading them is left to the host. */
export function addPlaques(world: World): void {
  const notes = createNotes();
  let shown: readonly CityNote[] | undefined;
  loadSystems(world, {
    NoteStreamSystem() {
      if (shown !== world.city.notes) showNotes(world, notes, cityNotesOf(world.city.notes).byId);
      shown = world.city.notes;
    },
    NoteAnchorSystem: createNoteAnchorSystem(notes),
    NotePaperSystem: createNotePaperSystem(notes),
  });
}

/** Where each of the city's own notes rests. A city with no ground at all has no place for one. */
export function restingPlaces(world: World): [CityNote, Point][] {
  const resolve = createResolver(world);
  return world.city.notes.flatMap((note) => {
    const spot = resolve(note.anchor)?.spot;
    if (!spot) return [];
    const sheet = { ...faceOf(spot), origin: pointAt(spot, note.anchor) };
    return [[note, sheetOntoLand(world.survey.lie, spot, sheet).origin]];
  });
}
