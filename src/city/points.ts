// Points and directions in space: x east, y up, z south.
import type { Position } from './lie.ts';
import { wrap } from './math.ts';

export type Point = readonly [x: number, y: number, z: number];

const DEGREES = 180 / Math.PI;

export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const lengthOf = (way: Point): number => Math.sqrt(dot(way, way));

export const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** The way from one point to another. */
export const between = (from: Point, to: Point): Point => [to[0] - from[0], to[1] - from[1], to[2] - from[2]];

/** `from + way * amount` */
export function moved(from: Point, way: Point, amount: number): Point {
  return [from[0] + way[0] * amount, from[1] + way[1] * amount, from[2] + way[2] * amount];
}

/** The same way, a metre long. One of no length stays so. */
export function unit(way: Point): Point {
  const length = lengthOf(way) || 1;
  return [way[0] / length, way[1] / length, way[2] / length];
}

/** Where a way points, in degrees: clockwise from north, from 0 to 360, and above the horizon. */
export function aimAlong([east, up, south]: Point): { heading: number; pitch: number } {
  return {
    heading: wrap(Math.atan2(east, -south) * DEGREES, 360),
    pitch: Math.atan2(up, Math.hypot(east, south)) * DEGREES,
  };
}

export const positionOf = ([x, , z]: Point): Position => ({ x, z });

/** The heading from one place to another. */
export const bearingOf = (from: Position, to: Position): number => aimAlong([to.x - from.x, 0, to.z - from.z]).heading;
