import { cosTurns, sinTurns } from '../city/math.ts';
import { unit } from '../city/points.ts';
import type { Point } from '../kit/declared.ts';
import type { Camera } from './ports.ts';

/** A line of sight. `along` is a metre long. */
export interface Ray {
  readonly from: Point;
  readonly along: Point;
}

/** A point of the picture: x runs from -1 on the left to 1, and y from -1 at the bottom to 1. */
export interface ScreenPoint {
  readonly x: number;
  readonly y: number;
}

/** It strays by so many metres to the right and upward for each metre ahead. */
function rayFrom({ x, y, z, heading, pitch }: Camera, right: number, up: number): Ray {
  const [sinPitch, cosPitch] = [sinTurns(pitch / 360), cosTurns(pitch / 360)];
  const [sin, cos] = [sinTurns(heading / 360), cosTurns(heading / 360)];
  const ahead = cosPitch - up * sinPitch;
  return {
    from: [x, y, z],
    along: unit([ahead * sin + right * cos, sinPitch + up * cosPitch, right * sin - ahead * cos]),
  };
}

/** Through the middle of the picture. */
export const gazeOf = (camera: Camera): Ray => rayFrom(camera, 0, 0);

/** `aspect` is the picture's width over its height. */
export function rayThrough(camera: Camera, { x, y }: ScreenPoint, aspect: number): Ray {
  const spread = Math.tan((camera.fov * Math.PI) / 360);
  return rayFrom(camera, x * spread * Math.max(1, aspect), (y * spread) / Math.min(1, aspect));
}
