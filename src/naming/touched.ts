import type { City } from '../city/city.ts';
import type { Edit } from '../city/edits.ts';
import { cellAt, type Grid, keyOf, type PackedCell, xOfKey, zOfKey } from '../city/grid.ts';
import { changeOf } from '../city/name-index.ts';
import type { WordLists } from '../city/word-lists.ts';
import type { Area, Name } from '../city/words.ts';
import { BLOCK } from './districts.ts';
import { GROUND_REACH } from './ground.ts';

/** What an edit has changed that may bear on names. */
export class Touched {
  /** By the `keyOf` of a block's own coordinates. */
  readonly blocks = new Set<number>();
  /** Names that the edit itself has put where they are. */
  placed: ReadonlySet<Name> = new Set();
  /** Those that the city had, if the edit replaced them. */
  lists: WordLists | undefined;

  /** What each cell that was painted had been, and the grid that the others were in if it was swapped. */
  private readonly painted = new Map<number, PackedCell>();
  private grid: Grid | undefined;

  constructor(private readonly city: City) {}

  get hasPaint(): boolean {
    return this.painted.size > 0 || this.grid !== undefined;
  }

  /** What a cell was before the edit. */
  before(x: number, z: number): PackedCell {
    return this.painted.get(keyOf(x, z)) ?? cellAt(this.grid ?? this.city.grid, x, z);
  }

  addAll(): this {
    const { x, z, width, height } = this.city.grid;
    return this.add([x, z, width, height]);
  }

  /** Takes in what an edit changed, from the edit that would undo it. Its later steps lead further back. */
  addUndoneBy(inverse: Edit): this {
    const { city } = this;
    if (inverse.kind === 'batch') for (const step of inverse.edits) this.addUndoneBy(step);
    if (inverse.kind === 'cells')
      for (let i = 0; i < inverse.keys.length; i++)
        this.paint(xOfKey(inverse.keys[i]), zOfKey(inverse.keys[i]), inverse.cells[i]);
    if (inverse.kind === 'grid') {
      this.painted.clear();
      this.grid = inverse.grid;
      this.addAll();
    }
    if (inverse.kind !== 'properties') return this;
    const { names, wordLists, palette } = inverse.set;
    this.lists = wordLists ?? this.lists;
    if (wordLists || palette?.some(({ module }, index) => module !== (city.palette[index]?.module ?? module)))
      this.addAll();
    if (!names) return this;
    const { gone, come } = changeOf(names, city.names);
    this.placed = come;
    for (const { cells } of [...gone, ...come]) for (const area of cells) this.add(area);
    return this;
  }

  private paint(x: number, z: number, before: PackedCell): void {
    this.painted.set(keyOf(x, z), before);
    if (before === cellAt(this.city.grid, x, z)) return;
    this.add([x - GROUND_REACH, z - GROUND_REACH, 2 * GROUND_REACH + 1, 2 * GROUND_REACH + 1]);
  }

  private add([x, z, width, height]: Area): this {
    for (let row = Math.floor(z / BLOCK); row * BLOCK < z + height; row++)
      for (let column = Math.floor(x / BLOCK); column * BLOCK < x + width; column++)
        this.blocks.add(keyOf(column, row));
    return this;
  }
}
