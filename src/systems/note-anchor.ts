import { type Notes, placeNote, restOf } from '../components/notes.ts';
import { createResolver } from '../components/notes-terrain.ts';
import type { System } from '../components/world.ts';
import type { Rest } from '../notes/resolve.ts';
import { drain } from './note-budget.ts';

/** Equal for spots that a rebuild has left as they were. */
const shapes = new WeakMap<object, string>();

function shapeOf(rest: Rest | undefined): string | undefined {
  if (!rest) return undefined;
  if (!shapes.has(rest.spot)) shapes.set(rest.spot, JSON.stringify(rest.spot));
  return shapes.get(rest.spot);
}

/** Resolves the anchors of new notes, of cells that were built, and after an edit all of them: any may have to fall. */
export function createNoteAnchorSystem(notes: Notes): System {
  const { anchoredIn, unresolved } = notes;
  let revision = 0;
  return function NoteAnchorSystem(world) {
    for (const cell of world.rebuilt) if (anchoredIn.has(cell)) unresolved.add(cell);
    if (world.revision !== revision) for (const cell of anchoredIn.keys()) unresolved.add(cell);
    revision = world.revision;
    if (unresolved.size === 0) return;

    const resolve = createResolver(world);
    drain(world, unresolved, (cell) => {
      for (const entity of anchoredIn.get(cell) ?? []) {
        const rest = resolve(notes.Note.value[entity].anchor);
        const before = restOf(world, notes, entity);
        if (shapeOf(rest) !== shapeOf(before) || rest?.fallen !== before?.fallen) placeNote(world, notes, entity, rest);
      }
    });
  };
}
