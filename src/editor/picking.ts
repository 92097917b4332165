import { contains } from '../city/grid.ts';
import { cosTurns, sinTurns } from '../city/math.ts';
import type { Position } from '../components/collision.ts';
import type { Camera } from '../components/ports.ts';
import type { World } from '../components/world.ts';
import { PAVEMENT_LEVEL, type Point } from '../kit/site.ts';

/** No module is looked for above this many metres, nor for more than this many cells along a ray. */
const TALLEST = 260;
const LONGEST_SEARCH = 200;
/** A ray at the sky counts as one that falls this gently, and so lands far away. */
const GENTLEST_FALL = 0.02;

export interface Ray {
  readonly from: Point;
  readonly along: Point;
}

/** Through a point of the picture, where x runs from -1 on the left to 1, and y from -1 at the bottom to 1. */
export function rayThrough(camera: Camera, x: number, y: number, aspect: number): Ray {
  const spread = Math.tan((camera.fov * Math.PI) / 360);
  const right = x * spread * Math.max(1, aspect);
  const up = (y * spread) / Math.min(1, aspect);
  const [sinPitch, cosPitch] = [sinTurns(camera.pitch / 360), cosTurns(camera.pitch / 360)];
  const [sin, cos] = [sinTurns(camera.heading / 360), cosTurns(camera.heading / 360)];
  const ahead = cosPitch - up * sinPitch;
  return {
    from: [camera.x, camera.y, camera.z],
    along: [ahead * sin + right * cos, sinPitch + up * cosPitch, right * sin - ahead * cos],
  };
}

/** Where a ray meets the pavement's level, in metres, whatever stands in its way. */
export function groundUnder({ from, along }: Ray): Position {
  const reach = (from[1] - PAVEMENT_LEVEL) / Math.max(GENTLEST_FALL, -along[1]);
  return { x: from[0] + along[0] * reach, z: from[2] + along[2] * reach };
}

/** The first cell of the city whose mass or ground a ray meets. */
export function pickCell({ city, builder }: World, { from, along }: Ray): Position | undefined {
  const { grid, cellSize } = city;
  const skipped = along[1] < 0 ? Math.max(0, (TALLEST - from[1]) / along[1]) : 0;
  let x = Math.floor((from[0] + along[0] * skipped) / cellSize);
  let z = Math.floor((from[2] + along[2] * skipped) / cellSize);
  const leaves = (cell: number, axis: 0 | 2) =>
    along[axis] === 0 ? Infinity : ((cell + Number(along[axis] > 0)) * cellSize - from[axis]) / along[axis];

  for (let step = 0, entered = skipped; step < LONGEST_SEARCH; step++) {
    const left = Math.min(leaves(x, 0), leaves(z, 2));
    const lowest = from[1] + along[1] * (along[1] < 0 ? left : entered);
    builder.buckets.clear();
    if (contains(grid, x, z) && lowest <= Math.max(PAVEMENT_LEVEL, builder.build(x, z, 'far').top)) return { x, z };
    if (lowest <= PAVEMENT_LEVEL) break;
    if (left === leaves(x, 0)) x += Math.sign(along[0]);
    else z += Math.sign(along[2]);
    entered = left;
  }
  return undefined;
}
