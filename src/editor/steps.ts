import type { City, CityProperties } from '../city/city.ts';
import type { Edit } from '../city/edits.ts';

function flatten(edit: Edit): Edit[] {
  return edit.kind === 'batch' ? edit.edits.flatMap(flatten) : [edit];
}

function concatenated(parts: ArrayLike<number>[]): Uint32Array {
  const whole = new Uint32Array(parts.reduce((sum, part) => sum + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}

function joinRun(run: Edit[]): Edit[] {
  if (run.length === 1) return run;
  if (run.every((edit) => edit.kind === 'properties'))
    return [{ kind: 'properties', set: Object.assign({}, ...run.map(({ set }) => set)) }];
  if (!run.every((edit) => edit.kind === 'cells')) return run;
  const keys = concatenated(run.map((edit) => edit.keys));
  return [{ kind: 'cells', keys, cells: concatenated(run.map((edit) => edit.cells)) }];
}

/** One edit that does what these do in turn. Neighbours of a kind become one, so that a long gesture is undone at once. */
export function joinEdits(edits: readonly Edit[]): Edit {
  const runs: Edit[][] = [];
  for (const edit of edits.flatMap(flatten)) {
    const run = runs.at(-1);
    if (run?.[0].kind === edit.kind) run.push(edit);
    else runs.push([edit]);
  }
  return { kind: 'batch', edits: runs.flatMap(joinRun) };
}

/** Whether applying an inverse would leave the city as it is. */
export function changesNothing(city: City, inverse: Edit): boolean {
  return flatten(inverse).every((edit) => {
    if (edit.kind === 'cells') return edit.keys.length === 0;
    if (edit.kind !== 'properties') return false;
    const names = Object.keys(edit.set) as (keyof CityProperties)[];
    return names.every((name) => JSON.stringify(city[name]) === JSON.stringify(edit.set[name]));
  });
}

/** About how much memory an inverse holds. */
export function bytesOf(inverse: Edit): number {
  const bytes = (edit: Edit) =>
    edit.kind === 'cells' ? edit.keys.length * 8 : edit.kind === 'grid' ? edit.grid.cells.byteLength : 1024;
  return flatten(inverse).reduce((sum, edit) => sum + bytes(edit), 0);
}
