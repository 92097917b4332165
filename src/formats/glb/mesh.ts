import { type Bucket, QUAD_WORDS, VERTEX_WORDS } from '../../kit/buckets.ts';
import type { MaterialKey } from '../../kit/materials.ts';
import type { GlowTexture } from './glow-texture.ts';

/** A float32 position and a 16-bit colour: eight bits of linear light would band the dark tints. */
const VERTEX_BYTES = 12 + 8;
const GLOW_PLACE_BYTES = 4;
const TRIANGLE_BYTES = 3 * 4;

/** glTF's colours are linear; tints and keys are sRGB. Indexed by a channel's byte. */
export const LINEAR = Float64Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);
const toSrgb = (linear: number) => (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);

function sizeOf(bucket: Bucket): { vertices: number; triangles: number } {
  let single = 0;
  for (let quad = 0; quad < bucket.quads; quad++) if (bucket.isTriangle(quad)) single++;
  return { vertices: 4 * bucket.quads - single, triangles: 2 * bucket.quads - single };
}

/** What a bucket's faces take in the file. */
export function bytesOf(bucket: Bucket): number {
  const { vertices, triangles } = sizeOf(bucket);
  return vertices * (VERTEX_BYTES + (bucket.key.emission ? GLOW_PLACE_BYTES : 0)) + triangles * TRIANGLE_BYTES;
}

/** One key's faces as glTF wants them, in pieces, so that no array has to grow or be copied. */
export class Mesh {
  readonly positions: Float32Array[] = [];
  readonly colors: Uint16Array[] = [];
  /** For emissive keys alone. */
  readonly glowPlaces: Int32Array[] = [];
  readonly indices: Uint32Array[] = [];
  readonly min = [Infinity, Infinity, Infinity];
  readonly max = [-Infinity, -Infinity, -Infinity];
  vertices = 0;
  triangles = 0;

  constructor(readonly key: MaterialKey) {}

  add(bucket: Bucket, glow: GlowTexture): void {
    const { vertices, triangles } = sizeOf(bucket);
    const positions = new Float32Array(vertices * 3);
    const colors = new Uint16Array(vertices * 4);
    const indices = new Uint32Array(triangles * 3);
    const { words, floats } = bucket;
    for (let quad = 0, vertex = 0, index = 0; quad < bucket.quads; quad++) {
      const corners = bucket.isTriangle(quad) ? 3 : 4;
      const first = this.vertices + vertex;
      for (let corner = 2; corner < corners; corner++) {
        indices[index++] = first;
        indices[index++] = first + corner - 1;
        indices[index++] = first + corner;
      }
      for (let corner = 0, at = quad * QUAD_WORDS; corner < corners; corner++, vertex++, at += VERTEX_WORDS) {
        const tint = words[at + 3];
        const light = (tint >>> 24) * 257;
        for (let axis = 0; axis < 3; axis++) {
          positions[vertex * 3 + axis] = floats[at + axis];
          colors[vertex * 4 + axis] = LINEAR[(tint >> (8 * axis)) & 255] * light + 0.5;
        }
        colors[vertex * 4 + 3] = 0xffff;
      }
    }
    this.positions.push(positions);
    this.colors.push(colors);
    this.indices.push(indices);
    if (this.key.emission) this.glowPlaces.push(glowPlacesOf(bucket, vertices, glow));
    this.enclose(positions);
    this.vertices += vertices;
    this.triangles += triangles;
  }

  private enclose(positions: Float32Array): void {
    for (let axis = 0; axis < 3; axis++) {
      let low = this.min[axis];
      let high = this.max[axis];
      for (let at = axis; at < positions.length; at += 3) {
        if (positions[at] < low) low = positions[at];
        if (positions[at] > high) high = positions[at];
      }
      this.min[axis] = low;
      this.max[axis] = high;
    }
  }
}

/** A face glows in one colour, with the mean of its baked light: between two texels would lie other faces' colours. */
function glowPlacesOf(bucket: Bucket, vertices: number, glow: GlowTexture): Int32Array {
  const places = new Int32Array(vertices);
  for (let quad = 0, vertex = 0; quad < bucket.quads; quad++) {
    const low = bucket.words[quad * QUAD_WORDS + 3];
    const high = bucket.words[quad * QUAD_WORDS + 2 * VERTEX_WORDS + 3];
    const light = ((low >>> 24) + (high >>> 24)) / 510;
    const place = glow.placeOf([0, 8, 16].map((shift) => toSrgb(LINEAR[(low >> shift) & 255] * light)));
    for (let corner = bucket.isTriangle(quad) ? 3 : 4; corner > 0; corner--) places[vertex++] = place;
  }
  return places;
}
