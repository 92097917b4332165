import { clamp, mix, wrap } from '../city/math.ts';
import { aimAlong, between, lengthOf } from '../city/points.ts';
import type { Point } from './declared.ts';

/** In metres, and degrees clockwise from north and above the horizon. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly heading: number;
  readonly pitch: number;
}

/** By default a pose looks from this many metres behind to as many ahead, as a carriage does between its wheels. */
const HALF_WHEELBASE = 0.8;
const CURVE_SEGMENTS = 8;

const partWay = (a: Point, b: Point, share: number): Point => [
  mix(a[0], b[0], share),
  mix(a[1], b[1], share),
  mix(a[2], b[2], share),
];

/** A line through points. One that `loops` ends on the point where it starts. */
export class Path {
  /** In metres. */
  readonly length: number;
  /** How far along it each point is. */
  readonly reached = [0];

  constructor(
    readonly points: readonly Point[],
    readonly loops = false,
  ) {
    for (let i = 1; i < points.length; i++) {
      this.reached.push(this.reached[i - 1] + lengthOf(between(points[i - 1], points[i])));
    }
    this.length = this.reached[points.length - 1];
  }

  /** So many metres from its start. Past the end of a line is its end. */
  pointAt(metres: number): Point {
    const { points, reached, length } = this;
    const along = this.loops ? wrap(metres, length) : clamp(metres, 0, length);
    let [low, high] = [0, points.length - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (reached[middle] <= along) low = middle;
      else high = middle;
    }
    return partWay(points[low], points[high], (along - reached[low]) / (reached[high] - reached[low] || 1));
  }

  /** Where something is that has run so many metres: round and round a loop, or to and fro on a line, `margin` short of its ends. */
  poseAt(metres: number, margin = 0, halfWheelbase = HALF_WHEELBASE): Pose {
    const span = Math.max(this.length - 2 * margin, Number.EPSILON);
    const along = this.loops ? metres : this.length / 2 + span / 2 - Math.abs(wrap(metres, 2 * span) - span);
    const [x, y, z] = this.pointAt(along);
    const [behind, ahead] = [this.pointAt(along - halfWheelbase), this.pointAt(along + halfWheelbase)];
    return { x, y, z, ...aimAlong(between(behind, ahead)) };
  }
}

/** A smooth curve that leaves one point toward a corner, and comes from that corner to another. */
export function curve(from: Point, corner: Point, to: Point, segments = CURVE_SEGMENTS): Path {
  const points: Point[] = [];
  for (let i = 0; i <= segments; i++)
    points.push(partWay(partWay(from, corner, i / segments), partWay(corner, to, i / segments), i / segments));
  return new Path(points);
}
