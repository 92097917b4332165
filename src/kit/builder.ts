import { cellAt, moduleIndexOf, variantOf } from '../city/grid.ts';
import type { Params, Values } from '../city/params.ts';
import { draw, hash } from '../city/random.ts';
import { messageOf, quote } from '../city/refusal.ts';
import { type Side, SOUTH } from '../city/sides.ts';
import type { WordLists } from '../city/word-lists.ts';
import type { NameKind } from '../city/words.ts';
import { AIRS, type Air, type AirOptions } from './air.ts';
import { airborne } from './behaviours.ts';
import { bodyOf } from './body.ts';
import type { BuildContext, NameHere } from './context.ts';
import { type Body, bitOf, type Declared, nothingDeclared, type Point, type Spot } from './declared.ts';
import { DeclaringPen } from './declaring-pen.ts';
import { MASONRY, STEAM } from './materials.ts';
import type { Detail, Module } from './module.ts';
import { type Cell, Neighbour, Neighbours, type Survey } from './neighbours.ts';
import { placeholder } from './registry.ts';
import type { Fields } from './system.ts';
import { hillside, plinth } from './underpinning.ts';
import { Wording } from './wording.ts';

/** A module that failed in a cell. A placeholder stands there instead. */
export interface Fault {
  readonly module: string;
  /** None for a mover's body. */
  readonly x?: number;
  readonly z?: number;
  readonly message: string;
}

export function describeFault({ module, x, z, message }: Fault): string {
  return `The module "${module}" failed${x === undefined ? '' : ` in cell (${x}, ${z})`}: ${message}.`;
}

/** What a module's system has set for a cell. */
export interface CellState {
  readonly state: number;
  readonly fields: Readonly<Fields> | undefined;
}

const NO_FIELDS = Object.freeze({});
const MOST_PARTICLES = 64;
/** What shows from beyond the near detail. */
const AIRS_AT = { far: ['smoke', 'birds', 'beam'], overview: ['beam'] };

/** Runs modules' rules. Their faces add up in `buckets` until the caller clears them. */
export class Builder extends DeclaringPen implements BuildContext {
  params: Values = {};
  state = 0;
  fields: Readonly<Fields> = NO_FIELDS;
  /** The first fault of each module. */
  readonly faults = new Map<string, Fault>();
  private seed = 0;
  private cellSeed = 0;
  /** How full each bucket was before this cell, to take back what a failing module drew. */
  private readonly marks: number[] = [];
  private readonly wording: Wording;

  constructor(survey: Survey) {
    super(survey);
    this.wording = new Wording(survey);
  }

  build(x: number, z: number, detail: Detail, live?: CellState): Declared {
    const { cellSize } = this.survey.city;
    const { module, params, rotation, seed, packed } = this.survey.at(x, z);
    this.cell = { x, z, moduleIndex: moduleIndexOf(packed), rotation, variant: variantOf(packed) };
    this.seed = seed;
    this.cellSeed = hash(seed, hash(x, z));
    this.centreX = (x + 0.5) * cellSize;
    this.centreZ = (z + 0.5) * cellSize;
    this.detail = detail;
    this.state = live?.state ?? 0;
    this.fields = live?.fields ?? module.fields ?? NO_FIELDS;

    const { all } = this.buckets;
    for (let i = 0; i < all.length; i++) this.marks[i] = all[i].quads;
    try {
      this.buildCell(module, params);
    } catch (error) {
      if (!this.faults.has(module.id))
        this.faults.set(module.id, { module: module.id, x, z, message: messageOf(error) });
      for (let i = 0; i < all.length; i++) all[i].quads = this.marks[i] ?? 0;
      this.buildCell(placeholder, {});
    }
    return this.declared;
  }

  /** Builds a cell for its spots. Few cells have notes, and to keep every cell's spots would burden the collector. */
  spotsOf(x: number, z: number, live?: CellState): Spot[] {
    const spots: Spot[] = [];
    this.spots = spots;
    this.build(x, z, 'near', live);
    this.spots = undefined;
    return spots;
  }

  /** Clears the buckets. There is no body for a kind that has no rule for one, or whose rule fails. */
  drawBody(module: Module, kind: string, fields: Readonly<Fields>): Body | undefined {
    const rule = module.entities?.[kind].body;
    if (!rule) return undefined;
    this.buckets.clear();
    this.cell = undefined;
    this.startOnLand();
    this.wording.begin();
    this.centreX = this.centreZ = this.seed = this.cellSeed = this.state = this.checksum = 0;
    Object.assign(this, { detail: 'near', fields, params: this.paramsOf(module), declared: nothingDeclared() });
    try {
      rule(this.face(SOUTH).use(MASONRY));
      this.checkFinite();
      return bodyOf(this.buckets, this.declared);
    } catch (error) {
      this.faults.set(module.id, { module: module.id, message: `the body of ${quote(kind)}: ${messageOf(error)}` });
      return undefined;
    }
  }

  random(label: string, index = 0): number {
    return draw(this.seed, label, index);
  }

  cellRandom(label: string, index = 0): number {
    return draw(this.cellSeed, label, index);
  }

  spread(count: number, side: Side): number {
    return this.wording.spread(count, side);
  }

  namesAt(kind: NameKind, east = 0, south = 0): readonly NameHere[] {
    // An overview is not built again when names change.
    if (this.detail === 'overview') return [];
    this.declared.namesRead |= bitOf(kind);
    return this.wording.namesAt(kind, east, south);
  }

  giveName(name: NameHere): void {
    this.wording.give(name);
  }

  get wordLists(): WordLists {
    return this.survey.city.wordLists;
  }

  steam(at: Point): void {
    this.air('steam', at);
  }

  air(what: Air, at: Point, options: AirOptions = {}): void {
    if (this.detail !== 'near' && !AIRS_AT[this.detail].includes(what)) return;
    // `airborne` refuses a name that is not known.
    const usual = AIRS[what] ?? AIRS.steam;
    const { color = usual.color, count = usual.count, reach = usual.reach } = options;
    const particles = Math.min(count, MOST_PARTICLES);
    for (let i = 0; i < particles; i++)
      this.use(STEAM, color, airborne(what, reach, (i + this.cellRandom(what)) / particles)).quad(at, at, at, at);
    this.use(MASONRY);
  }

  paramsOf<P extends Params>(module: Pick<Module<P>, 'id' | 'params'>): Values<P> {
    return this.survey.paramsOf(module);
  }

  include(module: Module, overrides?: Partial<Values>): void {
    const { params, fields, cell, seating } = this;
    if (!cell) throw new Error('a body cannot include a module');
    this.fields = module.fields ?? NO_FIELDS;
    const values = { ...this.paramsOf(module), ...overrides } as Values;
    const included = new Neighbour(cellAt(this.survey.city.grid, cell.x, cell.z), module, values);
    this.run(module, values, new Neighbours(this.survey, cell.x, cell.z, included));
    this.params = params;
    this.fields = fields;
    // What a mod adds to a house that has set itself on the land belongs at the house's level.
    if (!(module.fitsLand && this.survey.at(cell.x, cell.z).category === 'building')) this.useSeating(seating);
    this.face(SOUTH).use(MASONRY);
  }

  private buildCell(module: Module, params: Values): void {
    const { survey, carrier } = this;
    const cell = this.cell as Cell;
    this.declared = nothingDeclared();
    this.spots?.splice(0);
    this.checksum = 0;
    this.startOnLand();
    this.wording.begin(cell);
    const neighbours = new Neighbours(survey, cell.x, cell.z);
    this.run(module, params, neighbours);
    this.checkFinite();
    if (!carrier.isCarrying) return;

    const half = survey.city.cellSize / 2;
    const base = this.plinthAt;
    this.plinthAt = undefined;
    if (base) plinth(this, half, neighbours, base);
    const isDry = module.category !== 'water' && module.category !== 'void';
    if (isDry && this.detail !== 'overview' && neighbours.cornerHeights().some(Boolean)) hillside(this, half);
    carrier.flush();
  }

  private run(module: Module, params: Values, neighbours: Neighbours): void {
    const { survey } = this;
    const cell = this.cell as Cell;
    this.params = params;
    this.face(SOUTH).use(MASONRY);
    if (survey.city.grid.land) this.seatModule(module, neighbours);
    module.build(this, cell, survey.city.cellSize, neighbours);
  }
}
