import type { City } from '../city/city.ts';
import { footprintAt } from '../city/footprints.ts';
import {
  type Bounds,
  cellAt,
  contains,
  keyOf,
  moduleIndexOf,
  type PackedCell,
  rotationOf,
  variantOf,
  xOfKey,
  zOfKey,
} from '../city/grid.ts';
import { Lie } from '../city/lie.ts';
import { type Params, resolveParams, type Values } from '../city/params.ts';
import { draw, variantSeed } from '../city/random.ts';
import { type Side, STEP_X, STEP_Z } from '../city/sides.ts';
import type { Category, Module } from './module.ts';
import { moduleFor, type Registry } from './registry.ts';

/** How many cells away a rule may look, which is also how far an edit dirties. */
export const SIGHT = 2;
/** Each cache holds 2 to this power, so that memory stays level however far one walks. */
const CACHE_BITS = 13;
const MOST_ANSWERS = 8;

export interface Cell {
  readonly x: number;
  readonly z: number;
  readonly moduleIndex: number;
  readonly rotation: Side;
  readonly variant: number;
}

/** Keeps the answers to pure questions, as every cell of a building asks the same ones. */
class Remembering {
  /** Questions and their answers in turn. There are only ever a few. */
  private answers: unknown[] | undefined;

  /** `work(this)`, computed once. `work` must be the same function each time, and pure. */
  once<T>(work: (self: this) => T): T {
    this.answers ??= [];
    const { answers } = this;
    for (let i = 0; i < answers.length; i += 2) if (answers[i] === work) return answers[i + 1] as T;
    const answer = work(this);
    // A mod that makes a new function each time must not fill the memory.
    if (answers.length < 2 * MOST_ANSWERS) answers.push(work, answer);
    return answer;
  }
}

/** What stands in a cell, wherever that is. */
export class Neighbour extends Remembering {
  /** The module's id. */
  readonly id: string;
  /** The id of the module that it stands for: `crosswalk` for a crosswalk with track on it. */
  readonly base: string;
  readonly category: Category;
  readonly rotation: Side;
  readonly seed: number;

  constructor(
    readonly packed: PackedCell,
    readonly module: Module,
    readonly params: Values,
  ) {
    super();
    this.id = module.id;
    this.base = module.base ?? module.id;
    this.category = module.category;
    this.rotation = rotationOf(packed);
    this.seed = variantSeed(variantOf(packed), this.rotation);
  }

  /** What `ctx.random` gives in that cell. */
  random(label: string, index = 0): number {
    return draw(this.seed, label, index);
  }
}

/** The cells that make one building, each with its own view of what is around it. */
export class FootprintView extends Remembering implements Bounds {
  readonly x: number;
  readonly z: number;
  readonly width: number;
  readonly height: number;
  /** Row by row from the north. */
  readonly cells: readonly Neighbours[];
  /** For each row, a bit for each of its cells. */
  private readonly rows: number[] = [];

  constructor(survey: Survey, { x, z, width, height }: Bounds, keys: readonly number[]) {
    super();
    this.x = x;
    this.z = z;
    this.width = width;
    this.height = height;
    this.cells = keys.map((key) => new Neighbours(survey, xOfKey(key), zOfKey(key)));
    for (let row = 0; row < height; row++) this.rows.push(0);
    for (const cell of this.cells) this.rows[cell.z - z] |= 1 << (cell.x - x);
  }

  has(x: number, z: number): boolean {
    return contains(this, x, z) && (this.rows[z - this.z] & (1 << (x - this.x))) !== 0;
  }
}

export function checkSight(east: number, south: number): void {
  if (Math.max(Math.abs(east), Math.abs(south)) > SIGHT)
    throw new Error(`a module sees ${SIGHT} cells far, no further`);
}

/** The view from one cell. */
export class Neighbours {
  private joined: FootprintView | undefined;

  constructor(
    private readonly survey: Survey,
    readonly x: number,
    readonly z: number,
    private readonly included?: Neighbour,
  ) {}

  /** The cell itself. To a module that another includes, it is a cell of its own, with the parameters that it was given. */
  get own(): Neighbour {
    return this.included ?? this.survey.at(this.x, this.z);
  }

  /** A single cell, unless the module joins. */
  get footprint(): FootprintView {
    this.joined ??= this.survey.footprintAt(this.x, this.z);
    return this.joined;
  }

  /** So many cells east and south, two at most. */
  at(east: number, south: number): Neighbour {
    checkSight(east, south);
    return this.survey.at(this.x + east, this.z + south);
  }

  /** The land's heights at that cell's corners, in metres, clockwise from the north-west. */
  cornerHeights(east = 0, south = 0): [number, number, number, number] {
    checkSight(east, south);
    const { lie } = this.survey;
    const x = this.x + east;
    const z = this.z + south;
    return [
      lie.cornerHeight(x, z),
      lie.cornerHeight(x + 1, z),
      lie.cornerHeight(x + 1, z + 1),
      lie.cornerHeight(x, z + 1),
    ];
  }

  /** How many metres that cell's water lies above the sea, which is at `WATER_LEVEL`. */
  waterLift(east = 0, south = 0): number {
    checkSight(east, south);
    return this.survey.lie.waterLift(this.x + east, this.z + south);
  }

  /** Whether that cell is too steep to walk on. Ground that follows the land there bears nobody. */
  isCliff(east = 0, south = 0): boolean {
    checkSight(east, south);
    return this.survey.lie.isCliff(this.x + east, this.z + south);
  }

  /** In the frame of `ctx.face(side)`: so many cells along +z, and along +x. */
  toward(side: Side, ahead = 1, right = 0): Neighbour {
    const east = STEP_X[side];
    const south = STEP_Z[side];
    // Plain multiplication gives -0, which would turn every coordinate after it into a float.
    return this.at(Math.imul(east, ahead) + Math.imul(south, right), Math.imul(south, ahead) - Math.imul(east, right));
  }
}

/** A city as its modules see it. Whoever edits the city calls `forgetCells`, `forgetLand` or `forgetAll`. */
export class Survey {
  readonly lie: Lie;
  /** By `moduleIndex`, and by module id. */
  private readonly params: Values[] = [];
  private readonly moduleParams = new Map<string, Values>();
  /** The cells met lately, each in the slot that it hashes to. */
  private readonly met = new Array<Neighbour | undefined>(2 ** CACHE_BITS).fill(undefined);
  private readonly footprints = new Map<number, FootprintView>();

  constructor(
    readonly city: City,
    public registry: Registry,
  ) {
    this.lie = new Lie(city);
  }

  at(x: number, z: number): Neighbour {
    const cell = cellAt(this.city.grid, x, z);
    const slot = Math.imul(cell, 0x9e3779b1) >>> (32 - CACHE_BITS);
    const known = this.met[slot];
    return known?.packed === cell ? known : this.meet(cell, slot);
  }

  footprintAt(x: number, z: number): FootprintView {
    const known = this.footprints.get(keyOf(x, z));
    if (known) return known;
    if (!this.at(x, z).module.joins) return new FootprintView(this, { x, z, width: 1, height: 1 }, [keyOf(x, z)]);
    if (this.footprints.size > 2 ** CACHE_BITS) this.footprints.clear();
    const footprint = footprintAt(this.city.grid, x, z);
    const view = new FootprintView(this, footprint, footprint.keys);
    for (const key of footprint.keys) this.footprints.set(key, view);
    return view;
  }

  /** A module's parameters in this city, before any palette entry shifts them. */
  paramsOf<P extends Params>(module: Pick<Module<P>, 'id' | 'params'>): Values<P> {
    const known = this.moduleParams.get(module.id);
    if (known) return known as Values<P>;
    const values = resolveParams(module.params, this.city.modules[module.id]);
    this.moduleParams.set(module.id, values);
    return values;
  }

  forgetCells(): void {
    this.footprints.clear();
  }

  forgetLand(): void {
    this.forgetCells();
    this.lie.forget();
  }

  forgetAll(): void {
    this.forgetLand();
    this.params.length = 0;
    this.moduleParams.clear();
    this.met.fill(undefined);
  }

  private meet(cell: PackedCell, slot: number): Neighbour {
    const index = moduleIndexOf(cell);
    const entry = this.city.palette[index];
    const module = moduleFor(this.registry, entry.module);
    this.params[index] ??= resolveParams(module.params, this.city.modules[module.id], entry.shifts);
    const neighbour = new Neighbour(cell, module, this.params[index]);
    this.met[slot] = neighbour;
    return neighbour;
  }
}
