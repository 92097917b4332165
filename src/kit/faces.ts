import { addTo } from '../city/lists.ts';
import { between, cross, dot, lengthOf } from '../city/points.ts';
import { type Buckets, QUAD_WORDS, VERTEX_WORDS } from './buckets.ts';
import type { Point } from './declared.ts';
import type { MaterialKey } from './materials.ts';

/** A flat, convex triangle or quad. */
export interface Polygon {
  readonly corners: readonly Point[];
  readonly low: Point;
  readonly high: Point;
  /** Of unit length. */
  readonly normal: Point;
  readonly area: number;
}

/** A drawn face, unpacked for checking. */
export interface Face extends Polygon {
  readonly key: MaterialKey;
  /** The first corner's, as packed. */
  readonly tint: number;
  readonly behaviour: number;
}

/** In square metres: a smaller face counts as having no area. */
export const SMALLEST_FACE = 1e-5;

export const perAxis = (value: (axis: number) => number): Point => [value(0), value(1), value(2)];

export function polygonOf(corners: readonly Point[]): Polygon {
  const [a, b, c, d = c] = corners;
  const across = cross(between(a, c), between(b, d));
  const length = lengthOf(across);
  return {
    corners,
    low: [Math.min(a[0], b[0], c[0], d[0]), Math.min(a[1], b[1], c[1], d[1]), Math.min(a[2], b[2], c[2], d[2])],
    high: [Math.max(a[0], b[0], c[0], d[0]), Math.max(a[1], b[1], c[1], d[1]), Math.max(a[2], b[2], c[2], d[2])],
    normal: [across[0] / length, across[1] / length, across[2] / length],
    area: length / 2,
  };
}

export function facesOf(buckets: Pick<Buckets, 'surfaces'>): Face[] {
  const faces: Face[] = [];
  for (const bucket of buckets.surfaces()) {
    const { key, words, floats } = bucket;
    for (let quad = 0; quad < bucket.quads; quad++) {
      const first = quad * QUAD_WORDS;
      const end = first + (bucket.isTriangle(quad) ? 3 : 4) * VERTEX_WORDS;
      const corners: Point[] = [];
      for (let at = first; at < end; at += VERTEX_WORDS) corners.push([floats[at], floats[at + 1], floats[at + 2]]);
      const { low, high, normal, area } = polygonOf(corners);
      faces.push({ key, corners, low, high, normal, area, tint: words[first + 3], behaviour: words[first + 4] });
    }
  }
  return faces;
}

/** In metres: faces nearer than this lie in one plane, and an overlap thinner than this is rounding. */
const TOLERANCE = 0.002;

const isBeyond = (low: Point, high: Point) => low[0] > high[0] || low[1] > high[1] || low[2] > high[2];

/** Whether some edge of one convex face has all of another face in its plane on the outside. */
function hasSeparatingEdge({ corners, normal }: Polygon, other: Polygon): boolean {
  return corners.some((from, i) => {
    const edge = between(from, corners[(i + 1) % corners.length]);
    const inward = cross(normal, edge);
    const margin = TOLERANCE * Math.hypot(...edge);
    return margin > 0 && other.corners.every((corner) => dot(corner, inward) - dot(from, inward) < margin);
  });
}

const rounded = (value: number) => Math.round(value / TOLERANCE);

/** The same for faces that look the same way. A normal's axes are each within 2^9 steps of 0. */
const bearingOf = ({ normal }: Polygon) => (rounded(normal[0]) * 1024 + rounded(normal[1])) * 1024 + rounded(normal[2]);

/** Pairs of faces that overlap in one plane and look the same way, and so would flicker. */
export function coincidentFaces<F extends Polygon>(faces: readonly F[]): [F, F][] {
  /** By bearing, and then by distance from the origin. */
  const planes = new Map<number, Map<number, F[]>>();
  const pairs: [F, F][] = [];
  for (const face of faces) {
    const bearing = bearingOf(face);
    const distance = rounded(dot(face.normal, face.corners[0]));
    const parallel = planes.get(bearing) ?? new Map<number, F[]>();
    for (const other of parallel.get(distance) ?? []) {
      const apart = isBeyond(face.low, other.high) || isBeyond(other.low, face.high);
      if (!apart && !hasSeparatingEdge(face, other) && !hasSeparatingEdge(other, face)) pairs.push([other, face]);
    }
    addTo(parallel, distance, face);
    planes.set(bearing, parallel);
  }
  return pairs;
}
