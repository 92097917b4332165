import { Bucket, type Buckets, QUAD_WORDS } from './buckets.ts';
import type { MaterialKey } from './materials.ts';

/** One piece's quads in one key's buffer. It has none once the piece is gone. */
export interface Run {
  readonly buffer: KeyBuffer;
  start: number;
  quads: number;
}

/** What is built and replaced as one, such as a cell. */
export interface Piece {
  readonly runs: readonly Run[];
  readonly block: Block;
}

/** Pieces that lie close together, in the order of their runs. */
export interface Block {
  readonly key: number;
  pieces: readonly Piece[];
  /** Goes up whenever a piece comes or goes. */
  revision: number;
  /** It stays in its buffers, and is left out of every picture. */
  isHidden: boolean;
}

/** A buffer's room, as a multiple of its live quads: what it is given, and the range in which it is left as it is. */
const ROOM = { least: 1.12, given: 1.27, most: 1.45 };
/** In quads. Small buffers swing more, as from streets to a park. */
const SPARE = 2048;

/**
 * A key's quads for the whole city, as a list of runs. New runs go at the end and old ones are only left out of the
 * drawing, so a frame's changes are one span. When the room is used up, the live runs slide down.
 */
export class KeyBuffer extends Bucket {
  live = 0;
  /** How many quads the GPU's copy holds. An Apple GPU copies all of them at each upload, so it is kept small. */
  room = SPARE;
  /** The GPU's copy is right up to this quad. The uploader sets it. */
  uploaded = 0;
  /** In order. Dead ones stay until they are slid over. */
  private runs: Run[] = [];

  constructor(key: MaterialKey) {
    super(key);
    this.reserve(this.room);
  }

  append({ words, quads }: Bucket): Run {
    if (this.quads + quads > this.room) this.makeRoom(quads);
    const run = { buffer: this, start: this.quads, quads };
    this.words.set(words.subarray(0, quads * QUAD_WORDS), run.start * QUAD_WORDS);
    this.quads += quads;
    this.live += quads;
    this.runs.push(run);
    return run;
  }

  drop(run: Run): void {
    this.live -= run.quads;
    run.quads = 0;
  }

  /** Slides the live runs down over the dead ones. */
  compact(): void {
    if (this.live === this.quads) return;
    const runs = this.runs.filter(({ quads }) => quads > 0);
    let end = 0;
    for (let i = 0; i < runs.length; ) {
      const [from, to] = [runs[i].start, end];
      for (; runs[i]?.start === from + end - to; i++) {
        runs[i].start = end;
        end += runs[i].quads;
      }
      if (from === to) continue;
      this.words.copyWithin(to * QUAD_WORDS, from * QUAD_WORDS, (from + end - to) * QUAD_WORDS);
      this.uploaded = Math.min(this.uploaded, to);
    }
    this.runs = runs;
    this.quads = end;
    this.uploaded = Math.min(this.uploaded, end);
  }

  private makeRoom(quads: number): void {
    this.compact();
    const roomAt = (share: number) => Math.ceil((this.live + quads) * share);
    if (this.room >= roomAt(ROOM.least) && this.room <= roomAt(ROOM.most) + SPARE) return;
    this.room = roomAt(ROOM.given) + SPARE;
    this.reserve(this.room);
  }
}

/** Geometry, merged by material key. An owner is any number that names a piece. */
export class Merged {
  readonly buffers = new Map<number, KeyBuffer>();
  readonly blocks = new Map<number, Block>();
  private readonly owners = new Map<number, Piece>();

  /** How many quads there are to draw, in all keys. */
  get live(): number {
    let quads = 0;
    for (const buffer of this.buffers.values()) quads += buffer.live;
    return quads;
  }

  /** Pieces with the same `blockKey` are left out of a picture together, before each is looked at. */
  replace(owner: number, buckets: Buckets, blockKey = owner): void {
    this.remove(owner);
    const runs: Run[] = [];
    for (const source of buckets.all) {
      if (source.quads > 0)
        runs.push((this.buffers.get(source.key.index) ?? this.addBuffer(source.key)).append(source));
    }
    if (runs.length === 0) return;
    const block = this.blocks.get(blockKey) ?? this.addBlock(blockKey);
    const piece = { runs, block };
    block.pieces = block.pieces.concat(piece);
    block.revision++;
    this.owners.set(owner, piece);
  }

  /** An owner's quads of one key, until the next change. */
  quadsOf(owner: number, key: MaterialKey): Float32Array | undefined {
    const run = this.owners.get(owner)?.runs.find(({ buffer }) => buffer.key === key);
    return run?.buffer.floats.subarray(run.start * QUAD_WORDS, (run.start + run.quads) * QUAD_WORDS);
  }

  remove(owner: number): void {
    const piece = this.owners.get(owner);
    if (!piece) return;
    const { runs, block } = piece;
    for (const run of runs) run.buffer.drop(run);
    this.owners.delete(owner);
    block.pieces = block.pieces.filter((each) => each !== piece);
    block.revision++;
    if (block.pieces.length === 0) this.blocks.delete(block.key);
  }

  /** Leaves no dead quad in any key. */
  compactAll(): void {
    for (const buffer of this.buffers.values()) buffer.compact();
  }

  private addBlock(key: number): Block {
    const block = { key, pieces: [], revision: 0, isHidden: false };
    this.blocks.set(key, block);
    return block;
  }

  private addBuffer(key: MaterialKey): KeyBuffer {
    const buffer = new KeyBuffer(key);
    this.buffers.set(key.index, buffer);
    return buffer;
  }
}
