import { keysIn, padded } from '../../city/bounds.ts';
import type { City, PaletteEntry } from '../../city/city.ts';
import {
  type Bounds,
  cellAt,
  contains,
  forEachCell,
  type Grid,
  indexOf,
  keyOf,
  moduleIndexOf,
  packCell,
  rotationOf,
  VOID,
  variantOf,
} from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { bestOf } from '../../city/lists.ts';
import { clamp } from '../../city/math.ts';
import { SIDES, STEP_X, STEP_Z } from '../../city/sides.ts';
import type { Category } from '../../kit/module.ts';
import type { Survey } from '../../kit/neighbours.ts';
import { moduleFor, type Registry } from '../../kit/registry.ts';
import { type Relief, turnedRelief } from '../../shaping/relief.ts';
import { type Cargo, turnedCargo } from '../words/cargo.ts';
import { type Cells, entryLike, entryOn } from './paint.ts';
import { plotCell } from './plots.ts';

/** A rectangle of cells lifted from a city, with the palette that they point into. */
export interface Patch extends Grid {
  readonly palette: readonly PaletteEntry[];
  /** The land that comes along. */
  readonly relief?: Relief;
  /** And the names, notes and closed areas. */
  readonly cargo?: Cargo;
}

/** In cells: how far the ground that a building stands on is looked for. */
const GROUND_REACH = 4;

/** With `keys`, it takes those cells alone, and is void elsewhere. */
export function lift({ grid, palette }: City, { x, z, width, height }: Bounds, keys?: readonly number[]): Patch {
  const patch = { x, z, width, height, palette, cells: new Uint32Array(width * height) };
  forEachCell(patch, (east, south) => {
    if (!keys || keys.includes(keyOf(east, south)))
      patch.cells[indexOf(patch, east, south)] = cellAt(grid, east, south);
  });
  return patch;
}

/** A quarter turn clockwise about its middle. */
export function turned(patch: Patch, registry: Registry): Patch {
  const { width, height, palette } = patch;
  // A building's rotation is part of what decides its look, and it finds its street by itself.
  const keepsRotation = palette.map(({ module }) => moduleFor(registry, module).joins);
  const cells = patch.cells.map((_, i) => {
    const cell = patch.cells[(height - 1 - (i % height)) * width + Math.floor(i / height)];
    const entry = moduleIndexOf(cell);
    return keepsRotation[entry] ? cell : packCell(entry, rotationOf(cell) + 1, variantOf(cell));
  });
  const shift = Math.trunc((width - height) / 2);
  const relief = patch.relief && turnedRelief(patch.relief, patch);
  const cargo = patch.cargo && turnedCargo(patch.cargo, patch);
  return { x: patch.x + shift, z: patch.z - shift, width: height, height: width, palette, cells, relief, cargo };
}

/** With its north-west cell at a place, or as near as keeps it in the city. One too large for that hangs over. */
export function placed<T extends Bounds>(patch: T, { x, z }: Position, grid: Bounds): T {
  const within = (at: number, first: number, slack: number) =>
    clamp(at, first + Math.min(0, slack), first + Math.max(0, slack));
  return { ...patch, x: within(x, grid.x, grid.width - patch.width), z: within(z, grid.z, grid.height - patch.height) };
}

/** Visits each of a patch's cells with each neighbour that the patch does not cover. */
function forEachEdge(patch: Patch, visit: (inside: Position, outside: Position) => void): void {
  const covers = (x: number, z: number) => cellAt(patch, x, z) !== VOID;
  forEachCell(patch, (x, z) => {
    if (!covers(x, z)) return;
    for (const side of SIDES) {
      if (!covers(x + STEP_X[side], z + STEP_Z[side])) visit({ x, z }, { x: x + STEP_X[side], z: z + STEP_Z[side] });
    }
  });
}

const commonestOf = (entries: number[]): number | undefined => {
  const counts = new Map<number, number>();
  for (const entry of entries) counts.set(entry, (counts.get(entry) ?? 0) + 1);
  return bestOf([...counts], ([, count]) => count)?.[0];
};

/** The `moduleIndex` of the commonest ground around a patch. Among buildings or roads it is the nearest, or else paving. */
function groundAround(survey: Survey, patch: Patch): number {
  const { grid } = survey.city;
  const entriesOf = (cells: Position[], ...categories: Category[]) =>
    cells
      .filter(({ x, z }) => contains(grid, x, z) && categories.includes(survey.at(x, z).category))
      .map(({ x, z }) => moduleIndexOf(cellAt(grid, x, z)));
  const beside: Position[] = [];
  forEachEdge(patch, (_, outside) => beside.push(outside));
  const [sea, land] = [entriesOf(beside, 'void', 'water'), entriesOf(beside, 'sidewalk', 'grass', 'building')];
  if (sea.length > land.length || land.length + entriesOf(beside, 'road').length === 0) return commonestOf(sea) ?? VOID;

  let ground = commonestOf(entriesOf(beside, 'sidewalk', 'grass'));
  for (let reach = 1; ground === undefined && reach <= GROUND_REACH; reach++) {
    const around: Position[] = [];
    forEachCell(padded(patch, reach), (x, z) => !contains(patch, x, z) && around.push({ x, z }));
    ground = commonestOf(entriesOf(around, 'sidewalk', 'grass'));
  }
  return ground ?? entryOn(survey.city, 'sidewalk');
}

/** What a moved patch leaves behind: ground, so that no hole opens in the land. The survey's city is a copy, as for `stamp`. */
export function leftBehind(survey: Survey, patch: Patch): Patch {
  const ground = packCell(groundAround(survey, patch));
  const before = lift(survey.city, patch);
  return { ...before, cells: before.cells.map((cell, i) => (patch.cells[i] === VOID ? cell : ground)) };
}

/**
 * Writes a patch where it lies, in a copy of a city whose palette takes the entries that it lacks.
 * The patch's void lets through what lies beneath. A copy that touches its original stays a building of its own.
 */
export function stamp(survey: Survey, patch: Patch, beneath = lift(survey.city, patch), seed?: number): Cells {
  const { city } = survey;
  const entries: number[] = [];
  const cells = patch.cells.map((cell, i) => {
    if (cell === VOID) return beneath.cells[i];
    const entry = moduleIndexOf(cell);
    entries[entry] ??= entryLike(city, patch.palette[entry]);
    return cell - entry + entries[entry];
  });
  if (seed === undefined) return { keys: keysIn(patch), cells };

  const twins = new Map<number, number>();
  forEachEdge(patch, (inside, { x, z }) => {
    const index = indexOf(patch, inside.x, inside.z);
    const cell = cells[index];
    if (cell !== cellAt(city.grid, x, z) || survey.at(x, z).category !== 'building') return;
    twins.set(cell, plotCell({ moduleIndex: moduleIndexOf(cell), rotation: rotationOf(cell), seed }, index));
  });
  return { keys: keysIn(patch), cells: cells.map((cell, i) => (patch.cells[i] !== VOID && twins.get(cell)) || cell) };
}
