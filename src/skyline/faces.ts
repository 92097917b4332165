import { type Bucket, QUAD_WORDS, VERTEX_WORDS } from '../kit/buckets.ts';

/** How the skyline's shader treats a face, or a cell of its map. It is given these names and numbers. */
export const SURFACES = { UNBUILT: 0, PLAIN: 1, STREET: 2, POND: 3, WINDOWS: 4, SHINING: 5, MAPPED: 6 } as const;
export type Surface = (typeof SURFACES)[keyof typeof SURFACES];

/** In metres: from one made-up window to the next. */
const BAY = 2.7;

/** The behaviour of a skyline's vertex: its surface, its tile's slot, and two bytes that the surface reads. */
export const tagOf = (surface: Surface, slot: number, a = 0, b = 0): number =>
  surface | (slot << 3) | (a << 16) | (b << 24);

/** A quad's area, and how much of that faces up, from -1 to 1. */
export function measureQuad({ floats }: Bucket, quad: number): [area: number, up: number] {
  const first = quad * QUAD_WORDS;
  const diagonal = (corner: number, axis: number) =>
    floats[first + (corner + 2) * VERTEX_WORDS + axis] - floats[first + corner * VERTEX_WORDS + axis];
  const x = diagonal(0, 1) * diagonal(1, 2) - diagonal(0, 2) * diagonal(1, 1);
  const y = diagonal(0, 2) * diagonal(1, 0) - diagonal(0, 0) * diagonal(1, 2);
  const z = diagonal(0, 0) * diagonal(1, 1) - diagonal(0, 1) * diagonal(1, 0);
  const twice = Math.sqrt(x * x + y * y + z * z);
  return [twice / 2, y / (twice || 1)];
}

/** A vertex's tint with its key's colour in it. */
export function paintOf({ key: { color } }: Bucket, tint: number): number {
  const channel = (shift: number) =>
    Math.round((((tint >> shift) & 255) * ((color >> (16 - shift)) & 255)) / 255) << shift;
  return color === 0xffffff ? tint : (tint & 0xff000000) | channel(0) | channel(8) | channel(16);
}

/** Gives a wall windows, of which a share is lit. The seed, from 0 to 1, chooses which. */
export function glaze({ floats, words }: Bucket, quad: number, slot: number, lit: number, seed: number): void {
  const at = quad * QUAD_WORDS;
  const width = Math.hypot(floats[at + VERTEX_WORDS] - floats[at], floats[at + VERTEX_WORDS + 2] - floats[at + 2]);
  const bays = Math.min(Math.max(1, Math.round(width / BAY)), 127);
  const first = Math.floor(seed * 128);
  for (let corner = 0; corner < 4; corner++) {
    const bay = corner === 1 || corner === 2 ? first + bays : first;
    words[at + corner * VERTEX_WORDS + 4] = tagOf(SURFACES.WINDOWS, slot, bay, Math.round(lit * 255));
  }
}
