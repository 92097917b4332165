import { GROUND_WORD, QUAD_WORDS, VERTEX_WORDS } from '../kit/buckets.ts';
import type { Block, KeyBuffer, Piece, Run } from '../kit/merged.ts';

/** An upright box, in metres: x, y and z of its middle, and then half of each side. */
export type Box = readonly number[];
export const BOX_SIZE = 6;

/** Quads that follow one another in a buffer. They still do when its runs have slid down. */
export interface Span {
  readonly buffer: KeyBuffer;
  readonly first: Run;
  quads: number;
}

/** Where a piece or a whole block is, what it draws, and the walls in it that hide all behind and below their top. */
export class Extent {
  readonly box: Box;
  /** Culling's own notes: metres from the eye, the last picture that it was in, and the next extent in its queue. */
  gap = 0.5;
  seenIn = 0;
  next: Extent | undefined;

  constructor(
    [west, east, low, high, north, south]: Limits,
    readonly spans: readonly Span[],
    /** For each wall in turn: x and z of its left end, of its right end, and its top. */
    readonly walls: readonly number[],
    /** A block's pieces. A piece has none. */
    readonly pieces: readonly Extent[] = [],
  ) {
    this.box = [
      (west + east) / 2,
      (low + high) / 2,
      (north + south) / 2,
      (east - west) / 2,
      (high - low) / 2,
      (south - north) / 2,
    ];
  }
}

export interface Measured {
  readonly whole: Extent;
  readonly ofPieces: ReadonlyMap<Piece, Extent | undefined>;
  /** What is in the air is moved far by its shader, so it counts toward no box. */
  readonly air: readonly Span[];
}

/** In metres: how far wind and waves move a corner. */
const STIRRING = 0.5;
/** In metres: a wall hides things if its foot is no higher than this above the ground, and it is this tall. */
const WALL = { foot: 0.3, height: 3 };

type Limits = [west: number, east: number, low: number, high: number, north: number, south: number];
const nowhere = (): Limits => [Infinity, -Infinity, Infinity, -Infinity, Infinity, -Infinity];

function widen(limits: Limits, x: number, y: number, z: number): void {
  if (x < limits[0]) limits[0] = x;
  if (x > limits[1]) limits[1] = x;
  if (y < limits[2]) limits[2] = y;
  if (y > limits[3]) limits[3] = y;
  if (z < limits[4]) limits[4] = z;
  if (z > limits[5]) limits[5] = z;
}

/** The upright faces of masses that stand on the ground. An arch's and a tree's do not. */
function addWalls(walls: number[], { buffer: { floats }, start, quads }: Run): void {
  for (let a = start * QUAD_WORDS; a < (start + quads) * QUAD_WORDS; a += QUAD_WORDS) {
    const [b, c, d] = [a + VERTEX_WORDS, a + 2 * VERTEX_WORDS, a + 3 * VERTEX_WORDS];
    const top = Math.min(floats[c + 1], floats[d + 1]);
    const isUpright = floats[a] === floats[d] && floats[a + 2] === floats[d + 2] && floats[b] === floats[c];
    const stands = Math.max(floats[a + 1] - floats[a + GROUND_WORD], floats[b + 1] - floats[b + GROUND_WORD]);
    if (isUpright && stands <= WALL.foot && top - floats[a + 1] >= WALL.height)
      walls.push(floats[a], floats[a + 2], floats[b], floats[b + 2], top);
  }
}

const isAir = ({ buffer }: Run) => buffer.key.role === 'steam';
const spanOf = (first: Run): Span => ({ buffer: first.buffer, first, quads: first.quads });

function measure(piece: Piece): Extent | undefined {
  const runs = piece.runs.filter((run) => !isAir(run));
  if (runs.length === 0) return undefined;
  const limits = nowhere();
  const walls: number[] = [];
  for (const run of runs) {
    const { floats, key } = run.buffer;
    if (key.role === 'occluder') addWalls(walls, run);
    const end = (run.start + run.quads) * QUAD_WORDS;
    for (let at = run.start * QUAD_WORDS; at < end; at += VERTEX_WORDS)
      widen(limits, floats[at], floats[at + 1], floats[at + 2]);
  }
  for (let i = 0; i < limits.length; i++) limits[i] += i & 1 ? STIRRING : -STIRRING;
  return new Extent(limits, runs.map(spanOf), walls);
}

function joined(pieces: Extent[]): Extent {
  const limits = nowhere();
  const spans: Span[] = [];
  const walls: number[] = [];
  for (const piece of pieces) {
    const [x, y, z, halfX, halfY, halfZ] = piece.box;
    widen(limits, x - halfX, y - halfY, z - halfZ);
    widen(limits, x + halfX, y + halfY, z + halfZ);
    for (const value of piece.walls) walls.push(value);
    for (const { buffer, first, quads } of piece.spans) {
      const last = spans.findLast((span) => span.buffer === buffer);
      if (last && last.first.start + last.quads === first.start) last.quads += quads;
      else spans.push({ buffer, first, quads });
    }
  }
  return new Extent(limits, spans, walls, pieces);
}

/** Pieces that the block had before are not measured again. */
export function measureBlock(block: Block, before: Measured | undefined): Measured {
  const ofPieces = new Map<Piece, Extent | undefined>();
  const air: Span[] = [];
  for (const piece of block.pieces) {
    ofPieces.set(piece, before?.ofPieces.get(piece) ?? measure(piece));
    for (const run of piece.runs) if (isAir(run)) air.push(spanOf(run));
  }
  const whole = joined([...ofPieces.values()].filter((extent) => extent !== undefined));
  return { whole, ofPieces, air };
}
