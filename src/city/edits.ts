import type { City, CityProperties } from './city.ts';
import { type Bounds, contains, createGrid, type Grid, indexOf, xOfKey, zOfKey } from './grid.ts';

export type Edit =
  /** Writes `cells[i]` at `keys[i]` (see `keyOf`). Keys out of bounds are ignored. */
  | { readonly kind: 'cells'; readonly keys: ArrayLike<number>; readonly cells: ArrayLike<number> }
  /** Moves the edges. Every cell still in bounds keeps its coordinates. */
  | { readonly kind: 'resize'; readonly bounds: Bounds }
  /** Swaps the whole grid, which then belongs to the city. */
  | { readonly kind: 'grid'; readonly grid: Grid }
  | { readonly kind: 'properties'; readonly set: Partial<CityProperties> }
  | { readonly kind: 'batch'; readonly edits: readonly Edit[] };

/** The only way in which an open city changes. Returns the edit that undoes this one exactly. */
export function applyEdit(city: City, edit: Edit): Edit {
  switch (edit.kind) {
    case 'cells':
      return writeCells(city.grid, edit.keys, edit.cells);
    case 'resize':
      return applyEdit(city, { kind: 'grid', grid: resized(city.grid, edit.bounds) });
    case 'grid': {
      const { grid } = city;
      city.grid = edit.grid;
      return { kind: 'grid', grid };
    }
    case 'properties': {
      const names = Object.keys(edit.set) as (keyof CityProperties)[];
      const before = Object.fromEntries(names.map((name) => [name, city[name]]));
      Object.assign(city, edit.set);
      return { kind: 'properties', set: before };
    }
    case 'batch':
      return { kind: 'batch', edits: edit.edits.map((step) => applyEdit(city, step)).reverse() };
  }
}

/** The inverse lists only the cells that really changed, last first, so a key may come twice. */
function writeCells(grid: Grid, keys: ArrayLike<number>, cells: ArrayLike<number>): Edit {
  const changed = new Uint32Array(keys.length);
  const before = new Uint32Array(keys.length);
  let first = keys.length;
  for (let i = 0; i < keys.length; i++) {
    const x = xOfKey(keys[i]);
    const z = zOfKey(keys[i]);
    const index = indexOf(grid, x, z);
    if (!contains(grid, x, z) || grid.cells[index] === cells[i]) continue;
    changed[--first] = keys[i];
    before[first] = grid.cells[index];
    grid.cells[index] = cells[i];
  }
  return { kind: 'cells', keys: changed.slice(first), cells: before.slice(first) };
}

function resized(from: Grid, bounds: Bounds): Grid {
  const to = createGrid(bounds);
  const west = Math.max(from.x, to.x);
  const width = Math.min(from.x + from.width, to.x + to.width) - west;
  const south = Math.min(from.z + from.height, to.z + to.height);
  for (let z = Math.max(from.z, to.z); z < south && width > 0; z++) {
    const start = indexOf(from, west, z);
    to.cells.set(from.cells.subarray(start, start + width), indexOf(to, west, z));
  }
  return to;
}
