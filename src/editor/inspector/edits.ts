import { ATMOSPHERE } from '../../city/atmosphere.ts';
import { addEntry, type City, type CityProperties, type PaletteEntry } from '../../city/city.ts';
import { copyOfGrid, type Edit } from '../../city/edits.ts';
import { type Grid, moduleIndexOf, packCell, rotationOf, VOID, variantOf } from '../../city/grid.ts';
import { clamp } from '../../city/math.ts';
import {
  defaultSetting,
  type Param,
  resolveParams,
  type Setting,
  type Settings,
  shiftBetween,
} from '../../city/params.ts';
import { MAX_NAME } from '../../formats/properties.ts';
import { asideName, endPassed, following, paletteUnder } from '../../formats/restyling.ts';
import type { Module } from '../../kit/module.ts';

// What each control of the City pane does to a city, as an edit.

const setting = (set: Partial<CityProperties>): Edit => ({ kind: 'properties', set });

/** `undefined` takes the name out. */
function withValue<T>(values: Readonly<Record<string, T>>, name: string, value: T | undefined): Record<string, T> {
  const { [name]: _before, ...others } = values;
  return value === undefined ? others : { ...others, [name]: value };
}

/** A city saves only where it departs from a default. */
function withSetting(settings: Settings, name: string, param: Param, value: Setting): Settings {
  return withValue(settings, name, value === defaultSetting(param) ? undefined : value);
}

const within = (param: Param, value: Setting): Setting =>
  'min' in param ? clamp(Number(value), param.min, param.max) : value;

export function setAtmosphere(city: City, name: string, value: Setting): Edit {
  return setting({
    atmosphere: withSetting(city.atmosphere, name, ATMOSPHERE[name as keyof typeof ATMOSPHERE], value),
  });
}

/** `names` are the parameters that were chosen. Left out, all were. */
export function setModuleSettings(city: City, module: Module, settings: Settings, names?: string[]): Edit {
  return setting({
    modules: withValue(city.modules, module.id, Object.keys(settings).length > 0 ? settings : undefined),
    palette: paletteUnder(city.palette, module, settings, names),
  });
}

/** One end of a range pushes the other along. */
export function setModuleParam(city: City, module: Module, name: string, value: Setting): Edit {
  const { id, params } = module;
  const passed = endPassed(params, resolveParams(params, city.modules[id]), name, value);
  let settings = withSetting(city.modules[id] ?? {}, name, params[name], value);
  if (passed) settings = withSetting(settings, passed, params[passed], within(params[passed], value));
  return setModuleSettings(city, module, settings, [name]);
}

/** The entries that hide one of their module's choices behind their own. */
export const entriesWithOwn = ({ palette }: City, { id, params }: Module, name: string): number =>
  'options' in params[name]
    ? palette.filter(({ module, shifts }) => module === id && Object.hasOwn(shifts, name)).length
    : 0;

export function followModule({ palette }: City, { id }: Module, name: string): Edit {
  return setting({ palette: following(palette, id, name, true) });
}

/** The starting place and the place on the globe are in metres, so they move with their cells. */
export function setCellSize({ cellSize: before, start, geo }: City, cellSize: number): Edit {
  const scaled = (metres: number) => (metres / before) * cellSize;
  return setting({
    cellSize,
    start: start && { ...start, x: scaled(start.x), z: scaled(start.z) },
    geo: geo && { ...geo, scale: scaled(geo.scale ?? 1) },
  });
}

export function setEntry({ palette }: City, moduleIndex: number, changes: Partial<PaletteEntry>): Edit {
  return setting({ palette: palette.with(moduleIndex, { ...palette[moduleIndex], ...changes }) });
}

/** Gives one entry a value, by the shift that leads there from its module's. `undefined` follows the module again. */
export function setEntryParam(city: City, moduleIndex: number, module: Module, name: string, value?: Setting): Edit {
  const { id, params } = module;
  const base = resolveParams(params, city.modules[id]);
  const shiftTo = (each: string, wanted: Setting | undefined) => {
    const to =
      wanted === undefined ? base[each] : resolveParams(params, { [each]: within(params[each], wanted) })[each];
    return to === base[each] ? undefined : shiftBetween(params[each], base[each], to);
  };
  const own = withValue(city.palette[moduleIndex].shifts, asideName(name), undefined);
  const shifts = withValue(own, name, shiftTo(name, value));
  const values = resolveParams(params, city.modules[id], shifts);
  const passed = endPassed(params, values, name, values[name]);
  return setEntry(city, moduleIndex, {
    shifts: passed ? withValue(shifts, passed, shiftTo(passed, values[name])) : shifts,
  });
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
    edits: [
      { kind: 'grid', grid: { ...copyOfGrid(grid), cells } },
      setting({ palette: palette.toSpliced(removed, 1) }),
    ],
  };
}

export function cellsUsing({ cells }: Grid, moduleIndex: number): number {
  let count = 0;
  for (let i = 0; i < cells.length; i++) if (moduleIndexOf(cells[i]) === moduleIndex) count++;
  return count;
}
