import { addEntry, type City, CROSSWALK, type PaletteEntry, plainEntry, ROAD, SIDEWALK } from '../../city/city.ts';
import { type PackedCell, packCell } from '../../city/grid.ts';
import { clamp } from '../../city/math.ts';
import { type Params, resolveParams, type Shifts, shiftBetween, type Values } from '../../city/params.ts';
import { EAST, NORTH } from '../../city/sides.ts';
import { Cover, type Raster } from './raster.ts';

const ROAD_CELLS = new Map<number, PackedCell>([
  [Cover.ROAD, packCell(ROAD)],
  [Cover.CROSSWALK_NORTH_SOUTH, packCell(CROSSWALK, NORTH)],
  [Cover.CROSSWALK_EAST_WEST, packCell(CROSSWALK, EAST)],
]);
/** Pavement has no trees, benches or fountains but those of the map. */
export const GROUND_ENTRIES: Record<number, PaletteEntry> = {
  // Sparse and dull, so that the parks stand out.
  [Cover.OPEN]: {
    name: 'Open land',
    module: 'grass',
    shifts: { lawn: [14, 0, 10], treeChance: -0.5, flowerChance: -0.2 },
  },
  [Cover.PARK]: { ...plainEntry('grass'), name: 'Park' },
  [Cover.PAVING]: { ...plainEntry('sidewalk'), shifts: { holds: 'lamps' } },
  [Cover.SQUARE]: { ...plainEntry('plaza'), shifts: { holds: 'lamps' } },
  [Cover.WATER]: plainEntry('water'),
  [Cover.BRIDGE]: plainEntry('bridge'),
};

/** An entry that gives a module some values, each within its range. */
export function entryOf<P extends Params>(
  name: string,
  { id, params }: { id: string; params: P },
  values: Partial<Values<P>>,
  more: Shifts = {},
): PaletteEntry {
  const usual: Values = resolveParams(params);
  const shifts = Object.entries(values as Partial<Values>).flatMap(([key, value]) => {
    if (value === undefined || value === usual[key]) return [];
    const param = params[key];
    return [
      [key, shiftBetween(param, usual[key], 'min' in param ? clamp(value as number, param.min, param.max) : value)],
    ];
  });
  return { name, module: id, shifts: { ...Object.fromEntries(shifts), ...more } };
}

/** Adds entries to a city's palette as they are first used. Entries with the same name are the same. */
export class Palette {
  readonly #indices: Map<string, number>;

  constructor(private readonly city: City) {
    city.palette = city.palette.with(SIDEWALK, GROUND_ENTRIES[Cover.PAVING]);
    this.#indices = new Map(city.palette.map(({ name }, index) => [name, index]));
  }

  cell(entry: PaletteEntry, rotation = 0, variant = 0): PackedCell {
    if (!this.#indices.has(entry.name)) this.#indices.set(entry.name, addEntry(this.city, entry));
    return packCell(this.#indices.get(entry.name) as number, rotation, variant);
  }

  /** Writes the city's cells: each one's look, or else the usual one for its cover. */
  write({ cover, looks }: Raster): void {
    const usual: PackedCell[] = [];
    for (let cell = 0; cell < cover.length; cell++) {
      if (!looks[cell]) usual[cover[cell]] ??= ROAD_CELLS.get(cover[cell]) ?? this.cell(GROUND_ENTRIES[cover[cell]]);
      this.city.grid.cells[cell] = looks[cell] || usual[cover[cell]];
    }
  }
}
