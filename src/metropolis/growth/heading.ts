/**
 * A unit vector. Angles are never used: `sin` and `cos` differ between JavaScript engines, and one
 * different bit grows another city.
 */
export interface Heading {
  readonly x: number;
  readonly y: number;
}

export const RADIANS_PER_DEGREE = Math.PI / 180;

export function toward(x: number, y: number): Heading {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

/** Turned clockwise by a small angle, in radians. */
export function turned({ x, y }: Heading, angle: number): Heading {
  return toward(x - angle * y, y + angle * x);
}

/** A quarter turn: clockwise for 1, the other way for -1. */
export function sideways({ x, y }: Heading, side: number): Heading {
  return { x: -y * side, y: x * side };
}

/** The sine of the least turn that lines a heading up with an axis, or with the perpendicular to it. */
export function turnToAlign(heading: Heading, axis: Heading): number {
  const along = heading.x * axis.x + heading.y * axis.y;
  const across = heading.x * axis.y - heading.y * axis.x;
  return Math.abs(along) > Math.abs(across) ? across * Math.sign(along) : -along * Math.sign(across);
}
