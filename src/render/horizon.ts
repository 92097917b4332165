import type { Box } from './extents.ts';

export interface Eye {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Rays around the eye, at most a fifth of a degree apart. They cross a diamond at even steps, so no angle is needed. */
const RAYS = 2048;
const QUARTER = RAYS / 4;

function rayAt(east: number, south: number): number {
  const share = south / (Math.abs(east) + Math.abs(south));
  return (east < 0 ? 2 - share : share) * QUARTER;
}

const EAST = new Float32Array(RAYS);
const SOUTH = new Float32Array(RAYS);
for (let ray = -QUARTER; ray < RAYS - QUARTER; ray++) {
  const south = ray < QUARTER ? ray : 2 * QUARTER - ray;
  const east = (QUARTER - Math.abs(south)) * (ray < QUARTER ? 1 : -1);
  EAST[ray & (RAYS - 1)] = east / Math.hypot(east, south);
  SOUTH[ray & (RAYS - 1)] = south / Math.hypot(east, south);
}

/** How high some walls reach on each side of an eye. Ask only about what lies beyond all of them. */
export class Horizon {
  /** For each ray, the metres up for each metre out below which all is hidden. */
  private readonly slopes = new Float32Array(RAYS);
  private eye: Eye = { x: 0, y: 0, z: 0 };

  clear(eye: Eye): void {
    this.eye = eye;
    this.slopes.fill(-Infinity);
  }

  /** Takes in those of an extent's walls that face the eye. */
  raise(walls: readonly number[]): void {
    const { slopes, eye } = this;
    for (let i = 0; i < walls.length; i += 5) {
      const leftX = walls[i] - eye.x;
      const leftZ = walls[i + 1] - eye.z;
      const rightX = walls[i + 2] - eye.x;
      const rightZ = walls[i + 3] - eye.z;
      const facing = leftX * rightZ - leftZ * rightX;
      if (facing <= 0) continue;
      const rise = (walls[i + 4] - eye.y) / facing;
      const first = rayAt(leftX, leftZ);
      const right = rayAt(rightX, rightZ);
      const last = Math.floor(right < first ? right + RAYS : right) | 0;
      for (let ray = Math.ceil(first) | 0; ray <= last; ray++) {
        const at = ray & (RAYS - 1);
        const slope = rise * (EAST[at] * (rightZ - leftZ) - SOUTH[at] * (rightX - leftX));
        if (slope > slopes[at]) slopes[at] = slope;
      }
    }
  }

  hides(box: Box): boolean {
    const { eye, slopes } = this;
    const east = box[0] - eye.x;
    const south = box[2] - eye.z;
    const halfX = box[3];
    const halfZ = box[5];
    const distance = Math.sqrt(east * east + south * south);
    const radius = Math.sqrt(halfX * halfX + halfZ * halfZ);
    if (distance <= radius) return false;
    const rise = box[1] + box[4] - eye.y;
    const slope = rise / (rise > 0 ? distance - radius : distance + radius);
    const middle = rayAt(east, south);
    if (slopes[middle & (RAYS - 1)] < slope) return false;
    // The corners that are furthest to the left and to the right of the middle.
    let left = 0;
    let right = 0;
    for (let corner = 0; corner < 4; corner++) {
      const off = rayAt(east + (corner & 1 ? halfX : -halfX), south + (corner & 2 ? halfZ : -halfZ)) - middle;
      const aside = off > RAYS / 2 ? off - RAYS : off < -RAYS / 2 ? off + RAYS : off;
      if (aside < left) left = aside;
      if (aside > right) right = aside;
    }
    const last = Math.ceil(middle + right) | 0;
    for (let ray = Math.floor(middle + left) | 0; ray <= last; ray++)
      if (slopes[ray & (RAYS - 1)] < slope) return false;
    return true;
  }
}
