import type { Color } from '../city/color.ts';
import { cosTurns, sinTurns } from '../city/math.ts';
import { type Side, STEP_X, STEP_Z } from '../city/sides.ts';
import { type Behaviour, STILL } from './behaviours.ts';
import { type Bucket, type Buckets, QUAD_WORDS } from './buckets.ts';
import type { Point } from './declared.ts';
import { MASONRY, type MaterialKey } from './materials.ts';
import type { Path } from './path.ts';

/** The faces of a box, to be combined with `|`. The front is toward +z. */
export const FRONT = 1;
export const BACK = 2;
export const LEFT = 4;
export const RIGHT = 8;
export const TOP = 16;
export const BOTTOM = 32;
export const AROUND = FRONT | BACK | LEFT | RIGHT;
export const ALL_FACES = AROUND | TOP | BOTTOM;

/** The outline of a prism, from the bottom up. A radius of 0 closes it. */
export type Profile = readonly (readonly [radius: number, y: number])[];

/** Quads in a plane, four corners each, anticlockwise. */
export type Shape = readonly (readonly [x: number, y: number])[];

/** A colour as a vertex keeps it, in full light. */
export const tintOf = (color: Color): number => (255 << 24) | ((color & 255) << 16) | (color & 0xff00) | (color >> 16);

const circles: Float64Array[] = [];

/** Cosine and sine in turn for each corner, and the first again. A flat side faces +z. */
function circle(sides: number): Float64Array {
  circles[sides] ??= Float64Array.from({ length: 2 * sides + 2 }, (_, i) =>
    (i % 2 ? sinTurns : cosTurns)((((i >> 1) % sides) + 0.5) / sides + 0.25),
  );
  return circles[sides];
}

/** How far a line runs along an axis at one of its points. At an end it is taken from three, so that two curves meet squarely. */
function directionAt(points: readonly Point[], index: number, axis: number): number {
  const last = points.length - 1;
  if (index > 0 && index < last) return points[index + 1][axis] - points[index - 1][axis];
  if (last < 2) return points[last][axis] - points[0][axis];
  const inward = index === 0 ? 1 : -1;
  return (4 * points[index + inward][axis] - 3 * points[index][axis] - points[index + 2 * inward][axis]) * inward;
}

/**
 * Draws faces in a cell's local space: metres from its centre, y up. Until `face` turns the frame,
 * x runs east and z south. Ranges come axis by axis, low to high: x, then y, then z.
 */
export class Pen {
  protected centreX = 0;
  protected centreZ = 0;
  /** The sum of the coordinates drawn: not finite as soon as one of them is not. */
  protected checksum = 0;
  private originX = 0;
  protected originY = 0;
  private originZ = 0;
  private cos = 1;
  private sin = 0;
  private bucket: Bucket;
  private behaviour = STILL;
  /** The tints of a quad's first two and last two corners. */
  private lowTint = -1;
  private highTint = -1;

  constructor(readonly buckets: Buckets) {
    this.bucket = buckets.of(MASONRY);
  }

  /**
   * Turns the frame so that +z points toward a side and +x to the right of someone who looks in from there,
   * then moves its origin to (x, y, z) in that frame. Facing south at (0, 0, 0) is where every cell starts.
   */
  face(side: Side, x = 0, y = 0, z = 0): this {
    this.cos = STEP_Z[side];
    this.sin = -STEP_X[side];
    this.originX = this.centreX;
    this.originY = 0;
    this.originZ = this.centreZ;
    return this.move(x, y, z);
  }

  /** Moves the frame's origin along its own axes. */
  move(x: number, y: number, z: number): this {
    this.originX += x * this.cos - z * this.sin;
    this.checksum += x + y + z;
    this.originY += y;
    this.originZ += x * this.sin + z * this.cos;
    return this;
  }

  /** Turns the frame further about its origin, clockwise from above, by a share of a whole turn. */
  spin(turns: number): this {
    const cos = cosTurns(turns);
    const sin = sinTurns(turns);
    const before = this.cos;
    this.checksum += turns;
    this.cos = before * cos - this.sin * sin;
    this.sin = this.sin * cos + before * sin;
    return this;
  }

  /** Chooses what the next faces are made of. */
  use(key: MaterialKey, tint: Color = 0xffffff, behaviour: Behaviour = STILL): this {
    this.bucket = this.buckets.of(key);
    this.behaviour = behaviour;
    this.lowTint = tintOf(tint);
    this.highTint = this.lowTint;
    return this;
  }

  /** Bakes light, from 0 to 1, into the bottom and the top of the next faces (the front and the back of a floor). */
  shade(low: number, high = low): this {
    this.lowTint = (this.lowTint & 0xffffff) | ((low * 255) << 24);
    this.highTint = (this.highTint & 0xffffff) | ((high * 255) << 24);
    return this;
  }

  /** An upright rectangle that faces +z. */
  wall(x0: number, x1: number, y0: number, y1: number, z: number): this {
    return this.upright(x0, z, x1, z, y0, y1);
  }

  /** An upright rectangle from one place to another, seen from the side where it runs left to right. */
  upright(x0: number, z0: number, x1: number, z1: number, y0: number, y1: number): this {
    const at = this.nextQuad();
    const { floats } = this.bucket;
    const { originX, originY, originZ, cos, sin } = this;
    floats[at] = floats[at + 18] = originX + x0 * cos - z0 * sin;
    floats[at + 2] = floats[at + 20] = originZ + x0 * sin + z0 * cos;
    floats[at + 6] = floats[at + 12] = originX + x1 * cos - z1 * sin;
    floats[at + 8] = floats[at + 14] = originZ + x1 * sin + z1 * cos;
    floats[at + 1] = floats[at + 7] = originY + y0;
    floats[at + 13] = floats[at + 19] = originY + y1;
    this.checksum += x0 + z0 + x1 + z1 + y0 + y1;
    return this;
  }

  /** A rectangle that faces up, level unless its back (z0) is given another height. */
  floor(x0: number, x1: number, z0: number, z1: number, y: number, backY = y): this {
    const at = this.nextQuad();
    const { floats } = this.bucket;
    const { originX, originY, originZ, cos, sin } = this;
    const leftX = originX + x0 * cos;
    const leftZ = originZ + x0 * sin;
    const rightX = originX + x1 * cos;
    const rightZ = originZ + x1 * sin;
    floats[at] = leftX - z1 * sin;
    floats[at + 2] = leftZ + z1 * cos;
    floats[at + 6] = rightX - z1 * sin;
    floats[at + 8] = rightZ + z1 * cos;
    floats[at + 12] = rightX - z0 * sin;
    floats[at + 14] = rightZ + z0 * cos;
    floats[at + 18] = leftX - z0 * sin;
    floats[at + 20] = leftZ + z0 * cos;
    floats[at + 1] = floats[at + 7] = originY + y;
    floats[at + 13] = floats[at + 19] = originY + backY;
    this.checksum += x0 + x1 + z0 + z1 + y + backY;
    return this;
  }

  /** A rectangle that faces down. */
  ceiling(x0: number, x1: number, z0: number, z1: number, y: number, backY = y): this {
    return this.floor(x1, x0, z0, z1, y, backY);
  }

  /** Leave out the faces that nobody can see. */
  box(x0: number, x1: number, y0: number, y1: number, z0: number, z1: number, faces = ALL_FACES): this {
    if (faces & FRONT) this.upright(x0, z1, x1, z1, y0, y1);
    if (faces & BACK) this.upright(x1, z0, x0, z0, y0, y1);
    if (faces & LEFT) this.upright(x0, z0, x0, z1, y0, y1);
    if (faces & RIGHT) this.upright(x1, z1, x1, z0, y0, y1);
    const { lowTint, highTint } = this;
    this.lowTint = highTint;
    if (faces & TOP) this.floor(x0, x1, z0, z1, y1);
    this.lowTint = this.highTint = lowTint;
    if (faces & BOTTOM) this.floor(x1, x0, z0, z1, y0);
    this.highTint = highTint;
    return this;
  }

  /** Corners run anticlockwise, seen from the front. */
  quad(a: Point, b: Point, c: Point, d: Point): this {
    const at = this.nextQuad();
    this.corner(at, a[0], a[1], a[2]);
    this.corner(at + 6, b[0], b[1], b[2]);
    this.corner(at + 12, c[0], c[1], c[2]);
    this.corner(at + 18, d[0], d[1], d[2]);
    return this;
  }

  triangle(a: Point, b: Point, c: Point): this {
    return this.quad(a, b, c, c);
  }

  /** A flat shape that faces +z, scaled and moved to (x, y, z). */
  stencil(shape: Shape, x: number, y: number, z: number, scale = 1): this {
    for (let first = 0; first < shape.length; first += 4) {
      const at = this.nextQuad();
      for (let i = 0; i < 4; i++)
        this.corner(at + 6 * i, x + shape[first + i][0] * scale, y + shape[first + i][1] * scale, z);
    }
    return this;
  }

  /** A strip that faces up and follows a path, between two distances to the right of it, `y` above it. */
  ribbon({ points }: Pick<Path, 'points'>, left: number, right: number, y = 0): this {
    const edges = points.map((point, i): Point[] => {
      const east = directionAt(points, i, 0);
      const south = directionAt(points, i, 2);
      const length = Math.sqrt(east * east + south * south);
      const at = (out: number): Point => [
        point[0] - (south / length) * out,
        point[1] + y,
        point[2] + (east / length) * out,
      ];
      return [at(left), at(right)];
    });
    for (let i = 1; i < edges.length; i++) this.quad(edges[i - 1][0], edges[i - 1][1], edges[i][1], edges[i][0]);
    return this;
  }

  /** A post, a cone, a crown or a basin: a profile turned about the frame's origin. */
  prism(sides: number, profile: Profile, scale = 1): this {
    const around = circle(sides);
    const { originX, originY, originZ, cos, sin, lowTint, highTint } = this;
    const lightStep = ((highTint >>> 24) - (lowTint >>> 24)) / (profile.length - 1);
    for (let ring = 1; ring < profile.length; ring++) {
      const r0 = profile[ring - 1][0] * scale;
      const y0 = profile[ring - 1][1] * scale;
      const r1 = profile[ring][0] * scale;
      const y1 = profile[ring][1] * scale;
      const below = (lowTint + ((lightStep * (ring - 1)) << 24)) | 0;
      const above = (lowTint + ((lightStep * ring) << 24)) | 0;
      // A triangle repeats its last corner, so a ring that starts from a point is drawn from the top.
      const lower = r0 === 0 ? 12 : 0;
      const upper = 12 - lower;
      this.lowTint = lower ? above : below;
      this.highTint = lower ? below : above;
      this.checksum += r0 + y0 + r1 + y1 + around[0];
      for (let i = 0; i < 2 * sides; i += 2) {
        const at = this.nextQuad();
        const { floats } = this.bucket;
        const fromX = around[i];
        const fromZ = around[i + 1];
        const toX = around[i + 2];
        const toZ = around[i + 3];
        floats[at + lower] = originX + toX * r0 * cos - toZ * r0 * sin;
        floats[at + lower + 2] = originZ + toX * r0 * sin + toZ * r0 * cos;
        floats[at + lower + 6] = originX + fromX * r0 * cos - fromZ * r0 * sin;
        floats[at + lower + 8] = originZ + fromX * r0 * sin + fromZ * r0 * cos;
        floats[at + upper] = originX + fromX * r1 * cos - fromZ * r1 * sin;
        floats[at + upper + 2] = originZ + fromX * r1 * sin + fromZ * r1 * cos;
        floats[at + upper + 6] = originX + toX * r1 * cos - toZ * r1 * sin;
        floats[at + upper + 8] = originZ + toX * r1 * sin + toZ * r1 * cos;
        floats[at + lower + 1] = floats[at + lower + 7] = originY + y0;
        floats[at + upper + 1] = floats[at + upper + 7] = originY + y1;
      }
    }
    this.lowTint = lowTint;
    this.highTint = highTint;
    return this;
  }

  /** In metres on the square grid, before the land has moved it. */
  protected toGrid(x: number, y: number, z: number): Point {
    const point: Point = [
      this.originX + x * this.cos - z * this.sin,
      this.originY + y,
      this.originZ + x * this.sin + z * this.cos,
    ];
    this.checksum += point[0] + point[1];
    return point;
  }

  /** Adds a quad with its tints and behaviour, and returns where its positions go. */
  private nextQuad(): number {
    const { bucket } = this;
    const at = bucket.quads * QUAD_WORDS;
    if (at === bucket.words.length) bucket.reserve(bucket.quads + 1);
    bucket.quads++;
    const { words } = bucket;
    words[at + 3] = words[at + 9] = this.lowTint;
    words[at + 15] = words[at + 21] = this.highTint;
    words[at + 4] = words[at + 10] = words[at + 16] = words[at + 22] = this.behaviour;
    words[at + 5] = words[at + 11] = words[at + 17] = words[at + 23] = 0;
    return at;
  }

  private corner(at: number, x: number, y: number, z: number): void {
    const { floats } = this.bucket;
    floats[at] = this.originX + x * this.cos - z * this.sin;
    floats[at + 1] = this.originY + y;
    floats[at + 2] = this.originZ + x * this.sin + z * this.cos;
    this.checksum += x + y + z;
  }
}
