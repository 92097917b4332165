import alea from 'alea';
import { createNoise2D } from 'simplex-noise';
import type { PaletteEntry } from '../../city/city.ts';
import { mix } from '../../city/math.ts';
import type { Side } from '../../city/sides.ts';

/** What a cell is set aside for. A `LOT` is land that has no use yet. */
export const Use = {
  LOT: 0,
  ROAD: 1,
  CROSSWALK: 2,
  SIDEWALK: 3,
  GRASS: 4,
  BUILDING: 5,
  PLAZA: 6,
  WATER: 7,
  BRIDGE: 8,
  LANDMARK: 9,
  SEA: 10,
  PASSAGE: 11,
  PATH: 12,
  POND: 13,
} as const;
export type Use = (typeof Use)[keyof typeof Use];

export const isRoad = (use: number): boolean => use === Use.ROAD || use === Use.CROSSWALK;
export const isPaved = (use: number): boolean => use === Use.SIDEWALK || use === Use.PLAZA || use === Use.BRIDGE;
export const isBuilt = (use: number): boolean => use === Use.BUILDING || use === Use.LANDMARK;
export const isWet = (use: number): boolean => use === Use.WATER || use === Use.SEA;
export const isGreen = (use: number): boolean => use === Use.GRASS || use === Use.PATH || use === Use.POND;

/** The sea, the quay, the ring road and its inner sidewalk, in cells. Every stage may look this far from a lot unchecked. */
export const RIM = 4;
/** The old town lies within this remoteness. */
export const OLD_TOWN = 0.42;
const OUTLINE_NOISE = 0.07;

/** What a cell holds, where that is not the plain thing for its use. */
export interface Piece {
  readonly entry: PaletteEntry;
  readonly rotation?: Side;
  readonly variant?: number;
}

/** Something worth walking to. */
export interface Sight {
  readonly cell: number;
  /** In metres above its ground. */
  readonly height: number;
  /** How much better than a clock tower it carries a picture. */
  readonly fame?: number;
  /** What a tram stop near it is called. */
  readonly stop?: string;
}

/** The ground being laid out. A cell is an index, row by row from the north. */
export interface Zoning {
  readonly width: number;
  readonly height: number;
  readonly uses: Uint8Array;
  /** 1 inside the ring road. */
  readonly inTown: Uint8Array;
  /** The serial number of the building on each cell, from 1. */
  readonly plots: Int32Array;
  readonly pieces: Map<number, Piece>;
  /** The kind of house that is wanted on a cell, where it is not the district's. */
  readonly housing: Map<number, PaletteEntry>;
  readonly sights: Sight[];
  /** In metres above the sea, before streets are graded. */
  readonly ground: Float32Array;
  /** 0 at the centre and about 1 at the middle of each edge, along an uneven outline. An old town on a hill is central too. */
  readonly remoteness: Float32Array;
  /** What to add to a cell to step north, east, south and west. */
  readonly steps: readonly number[];
  readonly axes: readonly [eastward: Axis, southward: Axis];
  random(): number;
  /** From -1 to 1, with features about 1 apart. */
  noise(x: number, z: number): number;
}

/** One way of looking at the zoning, so that streets in both directions share their code: cell = u × along + v × across. */
export interface Axis {
  readonly along: number;
  readonly across: number;
  readonly length: number;
  readonly breadth: number;
}

/** Cells between the places at which a smooth field is worked out. */
const FIELD_PITCH = 4;

/** A value for each cell, of something that changes slowly. */
export function smoothField(width: number, height: number, at: (x: number, z: number) => number): Float32Array {
  const field = new Float32Array(width * height);
  const rowAt = (z: number) =>
    Array.from({ length: Math.floor(width / FIELD_PITCH) + 2 }, (_, i) => at(i * FIELD_PITCH, z));
  for (let z = 0, north = rowAt(0), south = north; z < height; z++) {
    if (z % FIELD_PITCH === 0) [north, south] = [south, rowAt(z + FIELD_PITCH)];
    const line = north.map((value, i) => mix(value, south[i], (z % FIELD_PITCH) / FIELD_PITCH));
    for (let x = 0; x < width; x++) {
      const i = Math.floor(x / FIELD_PITCH);
      field[z * width + x] = mix(line[i], line[i + 1], x / FIELD_PITCH - i);
    }
  }
  return field;
}

export function createZoning(width: number, height: number, seed: string): Zoning {
  const random = alea(seed);
  const noise = createNoise2D(random);
  const size = width * height;
  const remoteness = smoothField(width, height, (column, row) => {
    const [x, z] = [(2 * column + 1) / width - 1, (2 * row + 1) / height - 1];
    return Math.sqrt(x * x + z * z) + OUTLINE_NOISE * noise(2 * x, 2 * z);
  });
  return {
    width,
    height,
    uses: new Uint8Array(size),
    inTown: new Uint8Array(size),
    plots: new Int32Array(size),
    pieces: new Map(),
    housing: new Map(),
    sights: [],
    ground: new Float32Array(size),
    remoteness,
    steps: [-width, 1, width, -1],
    axes: [
      { along: 1, across: width, length: width, breadth: height },
      { along: width, across: 1, length: height, breadth: width },
    ],
    random,
    noise,
  };
}

export const alongOf = (axis: Axis, cell: number): number => Math.floor(cell / axis.along) % axis.length;
export const acrossOf = (axis: Axis, cell: number): number => Math.floor(cell / axis.across) % axis.breadth;

/** A whole number from `min` to `max`, both included. */
export function between(zoning: Zoning, min: number, max: number): number {
  return min + Math.floor(zoning.random() * (max - min + 1));
}

/** A rectangle of cells, by its first cell and its extent along and across an axis. */
export interface Strip {
  readonly axis: Axis;
  readonly first: number;
  readonly length: number;
  readonly width: number;
}

export function cellsOf({ axis, first, length, width }: Strip): number[] {
  const cells: number[] = [];
  for (let u = 0; u < length; u++) {
    for (let v = 0; v < width; v++) cells.push(first + u * axis.along + v * axis.across);
  }
  return cells;
}

export function assign(zoning: Zoning, cells: readonly number[], use: Use): void {
  for (const cell of cells) zoning.uses[cell] = use;
}

export function put(zoning: Zoning, cells: readonly number[], use: Use, piece: Piece): void {
  assign(zoning, cells, use);
  for (const cell of cells) zoning.pieces.set(cell, piece);
}

/** The same things in a random order. */
export function shuffled<Thing>(zoning: Zoning, things: readonly Thing[]): Thing[] {
  const all = [...things];
  for (let i = all.length - 1; i > 0; i--) {
    const other = between(zoning, 0, i);
    const thing = all[i];
    all[i] = all[other];
    all[other] = thing;
  }
  return all;
}

/** The cells within some cells of one, east and west and north and south, as far as the zoning goes. */
export function around({ width, height }: Zoning, cell: number, radius: number): number[] {
  const x = cell % width;
  const z = Math.floor(cell / width);
  const cells: number[] = [];
  for (let row = Math.max(0, z - radius); row <= Math.min(height - 1, z + radius); row++) {
    for (let column = Math.max(0, x - radius); column <= Math.min(width - 1, x + radius); column++)
      cells.push(row * width + column);
  }
  return cells;
}

/** How many cells that pass a test follow a cell in one direction, up to a limit. */
export function reach(cell: number, step: number, passes: (cell: number) => boolean, limit = Infinity): number {
  let count = 0;
  while (count < limit && passes(cell + (count + 1) * step)) count++;
  return count;
}

/** The connected groups of cells that pass a test, which no cell of the outermost ring may pass. */
export function patches(zoning: Zoning, passes: (cell: number) => boolean): number[][] {
  const seen = new Uint8Array(zoning.uses.length);
  const found: number[][] = [];
  for (let first = 0; first < seen.length; first++) {
    if (seen[first] || !passes(first)) continue;
    const cells = [first];
    seen[first] = 1;
    for (let i = 0; i < cells.length; i++) {
      for (const step of zoning.steps) {
        const next = cells[i] + step;
        if (seen[next] || !passes(next)) continue;
        seen[next] = 1;
        cells.push(next);
      }
    }
    found.push(cells);
  }
  return found;
}

/** The smallest eastward strip that holds some cells. */
export function boxOf(zoning: Zoning, cells: readonly number[]): Strip {
  let [west, east, first, last] = [zoning.width, 0, Infinity, 0];
  for (const cell of cells) {
    west = Math.min(west, cell % zoning.width);
    east = Math.max(east, cell % zoning.width);
    first = Math.min(first, cell);
    last = Math.max(last, cell);
  }
  const north = Math.floor(first / zoning.width);
  const width = Math.floor(last / zoning.width) - north + 1;
  return { axis: zoning.axes[0], first: north * zoning.width + west, length: east - west + 1, width };
}

export function middleOf({ axis, first, length, width }: Strip): number {
  return first + (length >> 1) * axis.along + (width >> 1) * axis.across;
}

/** In cells, as the crow flies. */
export function distance({ width }: Zoning, from: number, to: number): number {
  const x = (to % width) - (from % width);
  const z = Math.floor(to / width) - Math.floor(from / width);
  return Math.sqrt(x * x + z * z);
}

/** Lowers each value until it is no more than the cell's rise above its neighbours. Each round sweeps there and back. */
export function wearDown({ width }: Zoning, values: Float32Array, rises: Float32Array, rounds = 1): void {
  for (let sweep = 0; sweep < 2 * rounds; sweep++) sweepOver(values, rises, width, sweep % 2 ? -1 : 1);
}

function sweepOver(values: Float32Array, rises: Float32Array, width: number, way: number): void {
  for (let i = width + 1; i < values.length; i++) {
    const cell = way > 0 ? i : values.length - 1 - i;
    const behind = cell - way * width;
    const straight = Math.min(values[cell - way], values[behind]) + rises[cell];
    const slanting = Math.min(values[behind - 1], values[behind + 1]) + rises[cell] * Math.SQRT2;
    values[cell] = Math.min(values[cell], straight, slanting);
  }
}

/** For each cell, about how far it is from the nearest of some uses. */
export function distancesFrom(zoning: Zoning, passes: (use: number) => boolean): Float32Array {
  const { uses, width, height } = zoning;
  const distances = new Float32Array(uses.length);
  for (let cell = 0; cell < uses.length; cell++) if (!passes(uses[cell])) distances[cell] = width + height;
  wearDown(zoning, distances, new Float32Array(uses.length).fill(1));
  return distances;
}
