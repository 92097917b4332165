import type { Place } from '../city/city.ts';
import type { Edit } from '../city/edits.ts';
import { cellAt, type Grid, keyOf, moduleIndexOf } from '../city/grid.ts';
import type { Lie } from '../city/lie.ts';
import { wrap } from '../city/math.ts';
import type { Survey } from '../kit/neighbours.ts';
import { moduleFor } from '../kit/registry.ts';
import { renamingAfter } from '../naming/name-city.ts';
import { cellsAround, editsOf } from '../shaping/reshaping.ts';
import { levelWater, type Wetness } from '../shaping/water-levels.ts';
import { editCity } from '../world/edit-city.ts';
import type { World } from '../world/world.ts';
import { flatten, joinEdits } from './steps.ts';

/** By `moduleIndex`. */
const wetnessOfEntries = ({ city, registry }: Survey): ReturnType<Wetness>[] =>
  city.palette.map(({ module }) => {
    const { id, base = id, category } = moduleFor(registry, module);
    return category === 'void' ? 'sea' : category === 'water' ? 'water' : base === 'bridge' ? 'bridge' : undefined;
  });

/** The cells that hold water, or still have the level of water that they held. */
function wateryCells({ x, z, width, cells, land }: Grid, wetness: ReturnType<Wetness>[]): number[] {
  const isWet = wetness.map((each) => each === 'water' || each === 'bridge');
  const keys: number[] = [];
  for (let i = 0; land && i < cells.length; i++)
    if (isWet[moduleIndexOf(cells[i])] || land.water.values[i] !== 0)
      keys.push(keyOf(x + (i % width), z + Math.floor(i / width)));
  return keys;
}

/** The cells at which an edit may have changed water or its shore, going by its inverse. */
function* cellsChangedBy(inverse: Edit, grid: Grid, wetness: ReturnType<Wetness>[]): Iterable<number> {
  for (const edit of flatten(inverse)) {
    if (edit.kind === 'grid') yield* wateryCells(grid, wetness);
    if (edit.kind === 'cells') yield* Array.from(edit.keys);
    if (edit.kind !== 'land' || edit.layer !== 'heights') continue;
    for (const corner of Array.from(edit.keys)) yield* cellsAround(corner);
  }
}

/** A place in true metres as a place in cells, with its heading from the grid's north. */
export function inCells(lie: Lie, place: Place): Place {
  const { x, z } = lie.toCells(place);
  return { x, z, heading: place.heading - lie.degreesAt(x, z) };
}

function inMetres(lie: Lie, at: Place): Place {
  const [x, , z] = lie.toMetres(at.x, at.z);
  const rounded = (value: number) => Number(value.toFixed(3));
  return { x: rounded(x), z: rounded(z), heading: wrap(rounded(at.heading + lie.degreesAt(at.x, at.z)), 360) };
}

const bends = (edit: Edit) => edit.kind === 'land' && (edit.layer === 'east' || edit.layer === 'south');

/**
 * Applies a designer's edit with what follows from it: water finds its level, and the starting place stays in its cell.
 * Returns the inverses, in the order in which they were made.
 */
export function editWithUpkeep(world: World, edit: Edit): Edit[] {
  const { city, survey } = world;
  const start = city.start && flatten(edit).some(bends) && inCells(survey.lie, city.start);
  const inverse = editCity(world, edit);
  const { grid } = city;
  const wetness = wetnessOfEntries(survey);
  const wetnessAt: Wetness = (x, z) => wetness[moduleIndexOf(cellAt(grid, x, z))];
  const upkeep = editsOf(grid, levelWater(grid, wetnessAt, cellsChangedBy(inverse, grid, wetness)));
  if (start) upkeep.push({ kind: 'properties', set: { start: inMetres(survey.lie, start) } });
  return [inverse, ...upkeep.map((each) => editCity(world, each))];
}

/** Names what a whole step has made, and takes names off what it has removed. Returns the inverse of both. */
export function keepNamesUp(world: World, inverse: Edit): Edit {
  const renaming = renamingAfter(world.city, world.survey.registry, inverse);
  return renaming ? joinEdits([editCity(world, renaming), inverse]) : inverse;
}
