import type { Patch } from '../city/lie.ts';
import { KINDS } from './behaviours.ts';
import { type Bucket, type Buckets, QUAD_WORDS } from './buckets.ts';
import { foldAtCrease, foldOverCells } from './crease.ts';
import { type Point, WATER_LEVEL } from './declared.ts';
import type { Survey } from './neighbours.ts';

/** A prop is moved and turned as one piece: from a place in the square grid to a point in true metres. */
interface Rigid {
  readonly kind: 'rigid';
  readonly from: Point;
  readonly to: Point;
  readonly ground: number;
  readonly cos: number;
  readonly sin: number;
}

/** How what a rule draws is set on the land. */
export type Seating =
  /** Its heights are above the ground beneath each point. */
  | { readonly kind: 'following' }
  /** Its heights are above one level. */
  | { readonly kind: 'level'; readonly base: number }
  | Rigid;

export const FOLLOWING: Seating = { kind: 'following' };

/** In metres: a twist that is smaller than this is no crease. */
const FLAT_ENOUGH = 0.003;
/** As a share of a cell: a point on the edge still belongs to the cell that drew it. */
const EDGE = 1e-4;
const AT_WATER = WATER_LEVEL + EDGE;
/** Every pattern repeats after this many metres, and its shift is kept in steps, so many to a metre, in 12 bits. */
const PATTERN_PERIOD = 6;
export const PATTERN_STEPS = 128;
/** By kind of behaviour, whether it is a pattern that runs along the street. */
const FOLLOWS_STREET = new Uint8Array(256);
for (const kind of [KINDS.SLABS, KINDS.COBBLES, KINDS.BRICKS, KINDS.TILES]) FOLLOWS_STREET[kind] = 1;

const wholePeriods = (shift: number) => Math.round(shift / PATTERN_PERIOD) * PATTERN_PERIOD;

function steps(metres: number): number {
  const count = Math.floor(metres * PATTERN_STEPS + 0.5) | 0;
  return (count < -2048 ? -2048 : Math.min(count, 2047)) & 0xfff;
}

/** A pattern has no arguments, so their bytes tell the shader how far the land has moved it, beyond whole periods. */
const shifted = (pattern: number, east: number, south: number) => pattern | (steps(east) << 8) | (steps(south) << 20);

const isWithin = (share: number) => Math.abs(share - 0.5) <= 0.5 + EDGE;

/** A wall that follows the land and reaches down to the water still does so on high ground. */
const groundFollowed = (land: number, y: number, waterLift: number) => (y <= AT_WATER ? waterLift : land);

/** What stands level and lies below the land, as a canal does, is its own ground. */
const groundUnder = (land: number, y: number, base: number) => (y < land ? Math.min(land, Math.max(base, y)) : land);

const isLevelAt = (cells: Patch[], level: number) =>
  cells.every(({ heights }) => heights.every((height) => height === level));

/** Carries what a rule draws and declares in its square to where the cell lies on the land. Without land it does nothing. */
export class Carrier {
  seating = FOLLOWING;
  /** None where there is no land to carry anything to. */
  private patch: Patch | undefined;
  /** How many quads of each bucket have been carried. */
  private readonly done: number[] = [];
  /** How far the land has moved the cell, in whole periods of the patterns. */
  private shiftEast = 0;
  private shiftSouth = 0;
  private waterLift = 0;
  /** The height of the ground beneath the last point that was carried. */
  private ground = 0;

  constructor(
    private readonly survey: Survey,
    private readonly buckets: Buckets,
  ) {}

  get isCarrying(): boolean {
    return this.patch !== undefined;
  }

  /** Starts on a cell, or on a mover's body, which lies on no land. */
  begin(cell?: { x: number; z: number }): void {
    this.seating = FOLLOWING;
    this.patch = undefined;
    if (cell && this.survey.city.grid.land) this.startCarrying(cell);
  }

  /** A rule that stands something on a level of its own needs carrying even in a flat city. */
  startCarrying({ x, z }: { x: number; z: number }): void {
    if (this.patch) return;
    const { city, lie } = this.survey;
    this.patch = lie.patchAt(x, z);
    this.waterLift = lie.waterLift(x, z);
    this.shiftEast = wholePeriods((x + 0.5) * city.cellSize - this.patch.eastAt(0.5, 0.5));
    this.shiftSouth = wholePeriods((z + 0.5) * city.cellSize - this.patch.southAt(0.5, 0.5));
    const { all } = this.buckets;
    for (let i = 0; i < all.length; i++) this.done[i] = all[i].quads;
  }

  /** Carries all that has been drawn so far, and seats what follows in another way. */
  seat(seating: Seating): void {
    if (seating === this.seating) return;
    this.flush();
    this.seating = seating;
  }

  /** The seating of a prop that stands at a point of the square grid. */
  rigidAt(from: Point): Seating {
    const { patch, seating } = this;
    if (!patch || seating.kind === 'rigid') return seating;
    const to = this.carry(from);
    const { cellSize } = this.survey.city;
    const turn = patch.turnAt(from[0] / cellSize - patch.x, from[2] / cellSize - patch.z);
    return { kind: 'rigid', from, to, ground: this.ground, cos: turn[0], sin: turn[1] };
  }

  /** A point that is declared, which loses no precision as a vertex does. */
  carry(point: Point): Point {
    const { patch: own, seating } = this;
    if (!own) return point;
    const x = point[0];
    const y = point[1];
    const z = point[2];
    if (seating.kind === 'rigid')
      return [turnedEast(seating, x, z), seating.to[1] + y - seating.from[1], turnedSouth(seating, x, z)];
    const { cellSize } = this.survey.city;
    const patch = this.patchUnder(own, x / cellSize, z / cellSize);
    const u = x / cellSize - patch.x;
    const v = z / cellSize - patch.z;
    const east = patch.isSquare ? x : patch.eastAt(u, v);
    const south = patch.isSquare ? z : patch.southAt(u, v);
    const land = patch.heightAt(east, south);
    const isLevel = seating.kind === 'level';
    this.ground = isLevel ? groundUnder(land, y + seating.base, seating.base) : groundFollowed(land, y, this.waterLift);
    return [east, y + (isLevel ? seating.base : this.ground), south];
  }

  flush(): void {
    const { patch, done } = this;
    if (!patch) return;
    const { all } = this.buckets;
    for (let i = 0; i < all.length; i++) {
      const first = done[i] ?? 0;
      if (first < all[i].quads) this.carryQuads(patch, all[i], first);
      done[i] = all[i].quads;
    }
  }

  private carryQuads(patch: Patch, bucket: Bucket, first: number): void {
    const { seating } = this;
    if (seating.kind === 'rigid') this.turn(seating, bucket, first);
    else if (seating.kind === 'level') this.lay(patch, bucket, first, true, seating.base);
    else this.drape(patch, bucket, first);
  }

  /** Lays quads on the ground, and cuts those that lie across a crease or the edge of a cell. */
  private drape(patch: Patch, bucket: Bucket, first: number): void {
    const { floats, quads } = bucket;
    let overhangs: Map<number, Patch[]> | undefined;
    for (let quad = first; quad < quads; quad++) {
      const cells = this.cellsUnder(patch, floats, quad * QUAD_WORDS);
      if (cells) overhangs = (overhangs ?? new Map()).set(quad, cells);
    }
    this.lay(patch, bucket, first, false, 0);
    if (patch.twist > FLAT_ENOUGH)
      for (let quad = first; quad < quads; quad++) if (!overhangs?.has(quad)) foldAtCrease(bucket, quad, patch);
    if (overhangs) for (const [quad, cells] of overhangs) foldOverCells(bucket, quad, cells);
  }

  private patchUnder(own: Patch, column: number, row: number): Patch {
    return isWithin(column - own.x) && isWithin(row - own.z)
      ? own
      : this.survey.lie.patchAt(Math.floor(column), Math.floor(row));
  }

  /** The cells under a quad of the square grid, if it reaches past its own onto land that is not level. */
  private cellsUnder(own: Patch, floats: Float32Array, at: number): Patch[] | undefined {
    const { city, lie } = this.survey;
    const { cellSize } = city;
    const west = Math.floor(Math.min(floats[at], floats[at + 6], floats[at + 12], floats[at + 18]) / cellSize + EDGE);
    const east = Math.floor(Math.max(floats[at], floats[at + 6], floats[at + 12], floats[at + 18]) / cellSize - EDGE);
    const north = Math.floor(
      Math.min(floats[at + 2], floats[at + 8], floats[at + 14], floats[at + 20]) / cellSize + EDGE,
    );
    const south = Math.floor(
      Math.max(floats[at + 2], floats[at + 8], floats[at + 14], floats[at + 20]) / cellSize - EDGE,
    );
    if (west >= own.x && east <= own.x && north >= own.z && south <= own.z) return undefined;
    // A rule keeps within the cells that touch its own.
    if (west < own.x - 1 || east > own.x + 1 || north < own.z - 1 || south > own.z + 1) return undefined;
    const cells: Patch[] = [];
    for (let z = Math.min(north, south); z <= Math.max(north, south); z++)
      for (let x = Math.min(west, east); x <= Math.max(west, east); x++) cells.push(lie.patchAt(x, z));
    return isLevelAt(cells, own.heights[0]) ? undefined : cells;
  }

  // Every vertex of the city passes through one of the next two loops. They spell out the offsets of its six words.

  private turn(seating: Rigid, { floats, words, quads }: Bucket, first: number): void {
    const { from, to, ground } = seating;
    for (let at = first * 24; at < quads * 24; at += 6) {
      const x = floats[at];
      const z = floats[at + 2];
      const east = turnedEast(seating, x, z);
      const south = turnedSouth(seating, x, z);
      const kind = words[at + 4] & 255;
      if (FOLLOWS_STREET[kind]) words[at + 4] = shifted(kind, x - east - this.shiftEast, z - south - this.shiftSouth);
      floats[at] = east;
      floats[at + 1] = to[1] + floats[at + 1] - from[1];
      floats[at + 2] = south;
      floats[at + 5] = ground;
    }
  }

  private lay(own: Patch, { floats, words, quads }: Bucket, first: number, isLevel: boolean, base: number): void {
    const { cellSize } = this.survey.city;
    // The sign tells the engine that it is a number, which it would otherwise put in an object for each vertex.
    const waterLift = +this.waterLift;
    for (let quad = first * 24; quad < quads * 24; quad += 24) {
      // Most faces are upright. Their last two corners go to the same places as their first two.
      const isUpright =
        floats[quad] === floats[quad + 18] &&
        floats[quad + 2] === floats[quad + 20] &&
        floats[quad + 6] === floats[quad + 12] &&
        floats[quad + 8] === floats[quad + 14];
      const drawn = words[quad + 4];
      const kind = drawn & 255;
      for (let corner = 0; corner < (isUpright ? 12 : 24); corner += 6) {
        const x = floats[quad + corner];
        const z = floats[quad + corner + 2];
        const column = x / cellSize;
        const row = z / cellSize;
        const patch = this.patchUnder(own, column, row);
        const east = patch.isSquare ? x : patch.eastAt(column - patch.x, row - patch.z);
        const south = patch.isSquare ? z : patch.southAt(column - patch.x, row - patch.z);
        const land = patch.heightAt(east, south);
        const behaviour = FOLLOWS_STREET[kind]
          ? shifted(kind, x - east - this.shiftEast, z - south - this.shiftSouth)
          : drawn;
        const last = quad + (isUpright ? 18 - corner : corner);
        for (let at = quad + corner; ; at = last) {
          const y = floats[at + 1];
          const ground = isLevel ? groundUnder(land, y + base, base) : groundFollowed(land, y, waterLift);
          floats[at] = east;
          floats[at + 1] = y + (isLevel ? base : ground);
          floats[at + 2] = south;
          words[at + 4] = behaviour;
          floats[at + 5] = ground;
          if (at === last) break;
        }
      }
    }
  }
}

const turnedEast = ({ from, to, cos, sin }: Rigid, x: number, z: number) =>
  to[0] + (x - from[0]) * cos - (z - from[2]) * sin;
const turnedSouth = ({ from, to, cos, sin }: Rigid, x: number, z: number) =>
  to[2] + (x - from[0]) * sin + (z - from[2]) * cos;
