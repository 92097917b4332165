import type { MaterialKey } from './materials.ts';

/** A vertex is x, y and z as float32, an RGBA8 tint whose alpha is baked light, a behaviour, and the height of the ground beneath it. */
export const VERTEX_WORDS = 6;
export const GROUND_WORD = 5;
/** Everything is a quad, so index buffers never change. A triangle repeats its last corner. */
export const QUAD_WORDS = 4 * VERTEX_WORDS;

const FIRST_CAPACITY = 1024;
/** Memory costs nothing until it is written to, and copying into new memory costs much. So a bucket grows seldom. */
const GROWTH = 4;

/** A growing array of quads that share a material key. */
export class Bucket {
  quads = 0;
  words = new Int32Array(FIRST_CAPACITY * QUAD_WORDS);
  floats = new Float32Array(this.words.buffer);

  constructor(readonly key: MaterialKey) {}

  get capacity(): number {
    return this.words.length / QUAD_WORDS;
  }

  /** Makes room for this many quads in all. */
  reserve(quads: number): void {
    if (quads > this.capacity) this.resize(Math.max(quads, this.capacity * GROWTH));
  }

  private resize(capacity: number): void {
    const words = new Int32Array(capacity * QUAD_WORDS);
    words.set(this.words.subarray(0, this.quads * QUAD_WORDS));
    this.words = words;
    this.floats = new Float32Array(words.buffer);
  }

  isTriangle(quad: number): boolean {
    const { words } = this;
    const third = quad * QUAD_WORDS + 2 * VERTEX_WORDS;
    const fourth = third + VERTEX_WORDS;
    return (
      words[third] === words[fourth] && words[third + 1] === words[fourth + 1] && words[third + 2] === words[fourth + 2]
    );
  }
}

/** What `build` rules draw into: one bucket for each key that they have used. */
export class Buckets {
  readonly all: Bucket[] = [];
  private readonly byIndex: (Bucket | undefined)[] = [];

  of(key: MaterialKey): Bucket {
    let bucket = this.byIndex[key.index];
    if (!bucket) {
      bucket = new Bucket(key);
      this.byIndex[key.index] = bucket;
      this.all.push(bucket);
    }
    return bucket;
  }

  /** The buckets that hold part of the model, in an order that is the same in every run. */
  surfaces(): Bucket[] {
    return this.all
      .filter(({ key, quads }) => key.role === 'surface' && quads > 0)
      .sort((a, b) => (a.key.code < b.key.code ? -1 : 1));
  }

  /** For faces that were drawn in true metres, and so were not carried onto the land. */
  setGround(height: number): void {
    for (const { floats, quads } of this.all) {
      for (let at = GROUND_WORD; at < quads * QUAD_WORDS; at += VERTEX_WORDS) floats[at] = height;
    }
  }

  clear(): void {
    for (const bucket of this.all) bucket.quads = 0;
  }
}
