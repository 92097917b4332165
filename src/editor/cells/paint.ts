import { addEntry, type City, type PaletteEntry, plainEntry } from '../../city/city.ts';
import type { Side } from '../../city/sides.ts';
import type { Survey } from '../../kit/neighbours.ts';

/** What is to be written where. */
export interface Cells {
  readonly keys: ArrayLike<number>;
  readonly cells: ArrayLike<number>;
}

export const NO_CELLS: Cells = { keys: [], cells: [] };

export const cellsOf = (written: ReadonlyMap<number, number>): Cells => ({
  keys: [...written.keys()],
  cells: [...written.values()],
});

/** How a stroke becomes buildings: as varied plots, as one that joins what it touches, or as one of its own. */
export const GROUPINGS = ['plots', 'one', 'separate'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/** What one stroke paints with. */
export interface Paint {
  /** Of a copy of the city as it was before the stroke. Its palette takes whatever entries the stroke needs. */
  readonly survey: Survey;
  /** The void erases. */
  readonly moduleIndex: number;
  readonly rotation: Side;
  readonly grouping: Grouping;
  /** Decides the plots and their variants, so the cursor shows the very building that will appear. */
  readonly seed: number;
  /** The building last painted, which a click joins before any other. */
  readonly recent: number;
}

/** The `moduleIndex` of a module's first entry, which is added to a copy's palette if there is none. */
export function entryOn(copy: City, module: string): number {
  const index = copy.palette.findIndex((entry) => entry.module === module);
  return index >= 0 ? index : addEntry(copy, plainEntry(module));
}

/** The same for an entry that may come from another city. */
export function entryLike(copy: City, entry: PaletteEntry): number {
  const same = copy.palette.indexOf(entry);
  const index = same >= 0 ? same : copy.palette.findIndex((each) => JSON.stringify(each) === JSON.stringify(entry));
  return index >= 0 ? index : addEntry(copy, entry);
}
