import { addEntry, type City, type CityProperties, plainEntry } from '../city/city.ts';
import { applyEdit, type Edit } from '../city/edits.ts';
import {
  type Bounds,
  forEachCell,
  keyOf,
  moduleIndexOf,
  packCell,
  cellAt as packedAt,
  rotationOf,
  variantOf,
} from '../city/grid.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { clipAreas } from '../city/words.ts';
import { object, text, whole } from '../formats/json.ts';
import { MAX_NAME, readProperties, writeProperties } from '../formats/properties.ts';
import { checkCity, type Registry } from '../kit/registry.ts';
import { type ModOptions, registryWith } from './mods.ts';

/** Fills a rectangle of cells. What lies outside the city is left out. */
interface Paint {
  readonly kind: 'paint';
  /** A palette entry's name, or a module's id. `void` erases. */
  readonly entry: string;
  readonly x: number;
  readonly z: number;
  /** 1 by default. */
  readonly width?: number;
  readonly height?: number;
  /** Quarter turns, from 0 to 3. */
  readonly rotation?: number;
  /** From 0 to 65,535. Touching cells with the same entry, rotation and variant are one building. */
  readonly variant?: number;
}

/** What takes an edit back. Its insides are not part of the interface. */
interface Undo {
  readonly kind: 'undo';
  readonly inverse: Edit;
}

export type CityEdit =
  | Paint
  | { readonly kind: 'properties'; readonly set: Partial<Omit<CityProperties, 'palette'>> }
  | { readonly kind: 'resize'; readonly bounds: Bounds }
  | Undo;

/** Far past any city's edge. */
const FURTHEST = 1_000_000;
const [place, length] = [whole(-FURTHEST, FURTHEST), whole(1, FURTHEST)];

function painting(city: City, registry: Registry, paint: Paint): Edit {
  const entry = text(MAX_NAME)(paint.entry, 'entry');
  const { width = 1, height = 1, rotation = 0, variant = 0 } = paint;
  const area = [place(paint.x, 'x'), place(paint.z, 'z'), length(width, 'width'), length(height, 'height')] as const;
  const copy = { ...city };
  let index = city.palette.findIndex(({ name }) => name === entry);
  if (index < 0) index = city.palette.findIndex(({ module }) => module === entry);
  if (index < 0 && registry.has(entry)) index = addEntry(copy, plainEntry(entry));
  if (index < 0) throw new Refusal(`${quote(entry)} is neither a palette entry nor an installed module.`);

  const cell = packCell(index, whole(0, 3)(rotation, 'rotation'), whole(0, 0xffff)(variant, 'variant'));
  const keys: number[] = [];
  for (const [x, z, width, height] of clipAreas([area], city.grid))
    forEachCell({ x, z, width, height }, (column, row) => keys.push(keyOf(column, row)));
  const cells: Edit = { kind: 'cells', keys, cells: keys.map(() => cell) };
  if (copy.palette === city.palette) return cells;
  return { kind: 'batch', edits: [{ kind: 'properties', set: { palette: copy.palette } }, cells] };
}

/** Refuses what a city file would not open with. */
function setting(city: City, registry: Registry, set: Partial<CityProperties>): Edit {
  const stranger = Object.keys(object(set, 'set')).find(
    (name) => ['grid', 'palette'].includes(name) || !Object.hasOwn(city, name),
  );
  if (stranger) throw new Refusal(`${quote(stranger)} is not a property of a city that can be set.`);
  const read = readProperties({ ...writeProperties(city), ...set });
  checkCity(read, registry);
  const names = Object.keys(set) as (keyof CityProperties)[];
  return { kind: 'properties', set: Object.fromEntries(names.map((name) => [name, read[name]])) };
}

function resizing(bounds: Bounds): Edit {
  const fields = object(bounds, 'bounds');
  const [x, z, width, height] = ['x', 'z', 'width', 'height'].map((name) => place(fields[name], `bounds.${name}`));
  return { kind: 'resize', bounds: { x, z, width, height } };
}

/** Checks an edit, makes it through `apply`, and returns what takes it back. A refused edit changes nothing. */
export function makeEdit(city: City, registry: Registry, edit: CityEdit, apply: (edit: Edit) => Edit): CityEdit {
  const undoable = (checked: Edit): Undo => ({ kind: 'undo', inverse: apply(checked) });
  switch (edit?.kind) {
    case 'paint':
      return undoable(painting(city, registry, edit));
    case 'properties':
      return undoable(setting(city, registry, edit.set));
    case 'resize':
      return undoable(resizing(edit.bounds));
    case 'undo':
      return undoable(edit.inverse);
    default:
      throw new Refusal('An edit’s kind must be paint, properties or resize.');
  }
}

/** Changes a city in place, and returns the edit that takes the change back. */
export function editCity(city: City, edit: CityEdit, { mods }: ModOptions = {}): CityEdit {
  return makeEdit(city, registryWith(mods), edit, (checked) => applyEdit(city, checked));
}

/** What is painted in a cell. Outside the city, the module is `void`. */
export function cellAt(
  city: City,
  x: number,
  z: number,
): { entry: string; module: string; rotation: number; variant: number } {
  const cell = packedAt(city.grid, Math.floor(x), Math.floor(z));
  const { name, module } = city.palette[moduleIndexOf(cell)];
  return { entry: name, module, rotation: rotationOf(cell), variant: variantOf(cell) };
}
