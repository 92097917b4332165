import type { Buffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { QUAD_WORDS, VERTEX_WORDS } from '../kit/buckets.ts';
import type { KeyBuffer } from '../kit/merged.ts';
import { CITY_ATTRIBUTES, setVertices } from './quad-mesh.ts';

/** `Material.TriangleFillMode`. */
const FILLED = 0;
const QUAD_INDICES = 6;
const INDEX_BYTES = 4;

/** The ranges of the draw in hand: how many indices each has, and where they start, in bytes. */
let counts = new Int32Array(0);
let offsets = new Int32Array(0);

/** A mesh that is equal to one key's buffer, and draws the ranges of it that the pass in hand can show. */
export class KeyMesh extends Mesh {
  private buffer: Buffer | undefined;
  private floats: Float32Array | undefined;
  private wasEmpty = false;

  constructor(
    scene: Scene,
    readonly quads: KeyBuffer,
    private readonly rangesNow: () => readonly number[],
  ) {
    super(quads.key.name, scene);
  }

  /** At most one call, as an Apple GPU copies the whole buffer at each. */
  upload(): void {
    const { floats, room, uploaded, quads, live } = this.quads;
    const gpu = this.buffer?.getBuffer();
    if (!gpu || this.floats?.buffer !== floats.buffer || this.floats.length !== room * QUAD_WORDS) {
      const before = this.buffer;
      this.floats = floats.subarray(0, room * QUAD_WORDS);
      this.buffer = setVertices(this, this.floats, VERTEX_WORDS, CITY_ATTRIBUTES);
      before?.dispose();
    } else if (uploaded < quads) {
      // Through the engine, as Buffer.updateDirectly would drop the copy that restores a lost context.
      const span = floats.subarray(uploaded * QUAD_WORDS, quads * QUAD_WORDS);
      this.getEngine().updateDynamicVertexBuffer(gpu, span, uploaded * QUAD_WORDS * 4);
    }
    this.quads.uploaded = quads;
    // Only on a change, so that hiding a mesh in the Inspector holds.
    if (this.wasEmpty !== (live === 0)) this.isVisible = live > 0;
    this.wasEmpty = live === 0;
  }

  override _draw(subMesh: SubMesh, fillMode: number): Mesh {
    const ranges = this.rangesNow();
    if (ranges.length === 0) return this;
    const engine = this.getEngine() as Engine;
    const perQuad = fillMode === FILLED ? QUAD_INDICES : 2 * QUAD_INDICES;
    const count = ranges.length / 2;
    if (counts.length < count) [counts, offsets] = [new Int32Array(2 * count), new Int32Array(2 * count)];
    let indices = 0;
    for (let i = 0; i < count; i++) {
      offsets[i] = ranges[2 * i] * perQuad * INDEX_BYTES;
      counts[i] = (ranges[2 * i + 1] - ranges[2 * i]) * perQuad;
      indices += counts[i];
    }
    this.getScene()._activeIndices.addCount(indices - subMesh.indexCount, false);
    // Firefox has no multi-draw.
    const multi = fillMode === FILLED && engine._gl.getExtension('WEBGL_multi_draw');
    if (multi) {
      engine.applyStates();
      engine._drawCalls.addCount(1, false);
      multi.multiDrawElementsWEBGL(engine._gl.TRIANGLES, counts, 0, engine._gl.UNSIGNED_INT, offsets, 0, count);
    } else for (let i = 0; i < count; i++) engine.drawElementsType(fillMode, offsets[i] / INDEX_BYTES, counts[i]);
    return this;
  }

  override dispose(): void {
    super.dispose();
    this.buffer?.dispose();
  }
}
