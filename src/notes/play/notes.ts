import { addComponent, addComponents, addEntity, hasComponent, removeComponent, removeEntity } from 'bitecs';
import { keyOf } from '../../city/grid.ts';
import { createNoteComponents, type ShownNote } from '../../components/note.ts';
import type { Entities } from '../../world/world.ts';
import type { Rest } from '../resolve.ts';
import type { Face } from '../resolve-spot.ts';
import type { Guide } from './guide.ts';

/** Entities by cell (`keyOf`). */
class CellIndex extends Map<number, Set<number>> {
  put(cell: number, entity: number): void {
    this.set(cell, (this.get(cell) ?? new Set<number>()).add(entity));
  }

  take(cell: number, entity: number): void {
    this.get(cell)?.delete(entity);
    if (this.get(cell)?.size === 0) this.delete(cell);
  }
}

/** The notes of one world: their components, and the indexes and queues of their systems. */
export function createNotes() {
  return {
    ...createNoteComponents(),

    byId: new Map<string, number>(),
    anchoredIn: new CellIndex(),
    restingIn: new CellIndex(),
    /** Cells whose sheets have to be drawn again, also those that have lost their last note. */
    undrawn: new Set<number>(),
    /** The sheets that are drawn, by cell and entity. */
    sheets: new Map<number, Map<number, Face>>(),

    inView: undefined as number | undefined,
    /** The note that the player was last taken to. It is drawn under any flood, and is in view until they stir. */
    sought: undefined as { id: string; pose: string } | undefined,
    /** What is leading the player to a note, and the id of the last one that it brought them to, while they stay by it. */
    guide: undefined as Guide | undefined,
    reached: undefined as string | undefined,
  };
}

export type Notes = ReturnType<typeof createNotes>;

export function restOf(world: Entities, { Placed }: Notes, entity: number): Rest | undefined {
  return hasComponent(world, entity, Placed) ? Placed.rest[entity] : undefined;
}

/** Moves a note to where it now rests, or out of sight. */
export function placeNote(world: Entities, notes: Notes, entity: number, rest: Rest | undefined): void {
  const before = restOf(world, notes, entity);
  if (before) {
    notes.restingIn.take(keyOf(before.x, before.z), entity);
    notes.sheets.get(keyOf(before.x, before.z))?.delete(entity);
    notes.undrawn.add(keyOf(before.x, before.z));
  }
  (rest ? addComponent : removeComponent)(world, entity, notes.Placed);
  if (!rest) return;
  notes.Placed.rest[entity] = rest;
  notes.restingIn.put(keyOf(rest.x, rest.z), entity);
  notes.undrawn.add(keyOf(rest.x, rest.z));
}

function addNote(world: Entities, notes: Notes, note: ShownNote): void {
  const entity = addEntity(world);
  const cell = keyOf(note.anchor.x, note.anchor.z);
  addComponents(world, entity, notes.Note, notes.Anchor, notes.Unresolved);
  notes.Note.value[entity] = note;
  notes.Anchor.cell[entity] = cell;
  notes.byId.set(note.id, entity);
  notes.anchoredIn.put(cell, entity);
}

function removeNote(world: Entities, notes: Notes, entity: number): void {
  placeNote(world, notes, entity, undefined);
  notes.anchoredIn.take(notes.Anchor.cell[entity], entity);
  notes.byId.delete(notes.Note.value[entity].id);
  if (notes.inView === entity) notes.inView = undefined;
  removeEntity(world, entity);
}

/** Makes these the notes in play, by id. Those that are unchanged keep their entities. */
export function showNotes(world: Entities, notes: Notes, wanted: ReadonlyMap<string, ShownNote>): void {
  for (const [id, entity] of notes.byId) {
    const note = wanted.get(id);
    if (!note || note.status !== notes.Note.value[entity].status) removeNote(world, notes, entity);
    else if (note.ofCity) notes.Note.value[entity] = note;
  }
  for (const [id, note] of wanted) if (!notes.byId.has(id)) addNote(world, notes, note);
}

/** The notes that rest on a spot, oldest first. */
export function pileOn(notes: Notes, { x, z, spot }: Rest): number[] {
  const { value } = notes.Note;
  return [...(notes.restingIn.get(keyOf(x, z)) ?? [])]
    .filter((entity) => notes.Placed.rest[entity].spot.name === spot.name)
    .sort((a, b) => value[a].createdAt - value[b].createdAt || (value[a].id < value[b].id ? -1 : 1));
}
