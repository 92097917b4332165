import type { Notes } from '../components/notes.ts';
import type { System } from '../components/world.ts';
import { createNoteAnchorSystem } from './note-anchor.ts';
import { createNoteFocusSystem } from './note-focus.ts';
import { createNotePaperSystem } from './note-paper.ts';

/** What notes add to a frame, in order, after the city is built. */
export function noteSystems(notes: Notes): System[] {
  return [createNoteAnchorSystem(notes), createNotePaperSystem(notes), createNoteFocusSystem(notes)];
}
