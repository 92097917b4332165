import { ATMOSPHERE } from '../../city/atmosphere.ts';
import { addEntry, type City, type CityProperties, type PaletteEntry } from '../../city/city.ts';
import type { Edit } from '../../city/edits.ts';
import { type Grid, moduleIndexOf, packCell, rotationOf, VOID, variantOf } from '../../city/grid.ts';
import { type Param, resolveParams, type Setting, type Settings, shiftBetween } from '../../city/params.ts';
import { MAX_NAME } from '../../formats/properties.ts';
import type { Module } from '../../kit/module.ts';

// What each control of the City pane does to a city, as an edit.

const setting = (set: Partial<CityProperties>): Edit => ({ kind: 'properties', set });

export const defaultOf = (param: Param): Setting => ('color' in param ? param.color : param.default);

/** `undefined` takes the name out. */
function withValue<T>(values: Readonly<Record<string, T>>, name: string, value: T | undefined): Record<string, T> {
  const { [name]: _before, ...others } = values;
  return value === undefined ? others : { ...others, [name]: value };
}

/** A city saves only where it departs from a default. */
function withSetting(settings: Settings, name: string, param: Param, value: Setting): Settings {
  return withValue(settings, name, value === defaultOf(param) ? undefined : value);
}

export function setAtmosphere(city: City, name: string, value: Setting): Edit {
  return setting({
    atmosphere: withSetting(city.atmosphere, name, ATMOSPHERE[name as keyof typeof ATMOSPHERE], value),
  });
}

export function setModuleSettings(city: City, id: string, settings: Settings): Edit {
  return setting({ modules: withValue(city.modules, id, Object.keys(settings).length > 0 ? settings : undefined) });
}

export function setModuleParam(city: City, { id, params }: Module, name: string, value: Setting): Edit {
  return setModuleSettings(city, id, withSetting(city.modules[id] ?? {}, name, params[name], value));
}

/** The starting place is in metres, so it moves with its cell. */
export function setCellSize({ cellSize: before, start }: City, cellSize: number): Edit {
  const scaled = (metres: number) => (metres / before) * cellSize;
  return setting({ cellSize, start: start && { ...start, x: scaled(start.x), z: scaled(start.z) } });
}

export function setEntry({ palette }: City, moduleIndex: number, changes: Partial<PaletteEntry>): Edit {
  return setting({ palette: palette.with(moduleIndex, { ...palette[moduleIndex], ...changes }) });
}

/** Gives one entry a value, by the shift that leads there from its module's. `undefined` follows the module again. */
export function setEntryParam(city: City, moduleIndex: number, module: Module, name: string, value?: Setting): Edit {
  const from = resolveParams(module.params, city.modules[module.id])[name];
  const to = value === undefined ? from : resolveParams(module.params, { [name]: value })[name];
  const shift = to === from ? undefined : shiftBetween(module.params[name], from, to);
  return setEntry(city, moduleIndex, { shifts: withValue(city.palette[moduleIndex].shifts, name, shift) });
}

/** At the palette's end, so that no other entry's key changes, and under a name that none has. */
export function appendEntry(city: City, entry: PaletteEntry): Edit {
  const taken = new Set(city.palette.map(({ name }) => name));
  let { name } = entry;
  const stem = name.replace(/ \d+$/, '').slice(0, MAX_NAME - ' 255'.length);
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
  const draft = { ...city };
  addEntry(draft, { ...entry, name });
  return setting({ palette: draft.palette });
}

/** Where an entry stands in the palette once another has been removed. */
export const indexAfterRemoval = (moduleIndex: number, removed: number): number =>
  moduleIndex - Number(moduleIndex > removed);

/** Its cells pass to the entry `heir`, keeping their rotation and variant, or are erased when that is the void. */
export function removeEntry({ grid, palette }: City, removed: number, heir = VOID): Edit {
  const cells = grid.cells.map((cell) => {
    const moduleIndex = moduleIndexOf(cell) === removed ? heir : moduleIndexOf(cell);
    return packCell(indexAfterRemoval(moduleIndex, removed), rotationOf(cell), variantOf(cell));
  });
  return {
    kind: 'batch',
    edits: [{ kind: 'grid', grid: { ...grid, cells } }, setting({ palette: palette.toSpliced(removed, 1) })],
  };
}

export function cellsUsing({ cells }: Grid, moduleIndex: number): number {
  let count = 0;
  for (let i = 0; i < cells.length; i++) if (moduleIndexOf(cells[i]) === moduleIndex) count++;
  return count;
}
