import { contains, forEachCell, keyOf } from '../../city/grid.ts';
import { between, moved, unit } from '../../city/points.ts';
import { quadsIn } from '../../formats/model/part.ts';
import { QUAD_WORDS, VERTEX_WORDS } from '../../kit/buckets.ts';
import type { Point } from '../../kit/declared.ts';
import type { MaterialKey } from '../../kit/materials.ts';
import { stateAt } from '../../world/cells.ts';
import { moversNear } from '../../world/movers.ts';
import type { Ray } from '../../world/rays.ts';
import type { BuiltCity } from '../../world/world.ts';

export interface Struck {
  readonly distance: number;
  readonly normal: Point;
  readonly key: MaterialKey;
}

type Parts = readonly { readonly key: MaterialKey; readonly words: Int32Array }[];

/** A few megabytes of faces. */
const MOST_KEPT = 512;
/** In metres: above any tower on any hill. */
const HIGHEST = 2000;
/** As a share of a face: so that a ray does not slip between two faces that meet. */
const SEAM = 1e-6;

/** Where a ray meets the front of the triangle at three words, if that is nearer than `nearest`. */
function strike(floats: Float32Array, a: number, b: number, c: number, { from, along }: Ray, nearest: number) {
  const [ux, uy, uz] = [floats[b] - floats[a], floats[b + 1] - floats[a + 1], floats[b + 2] - floats[a + 2]];
  const [vx, vy, vz] = [floats[c] - floats[a], floats[c + 1] - floats[a + 1], floats[c + 2] - floats[a + 2]];
  const [nx, ny, nz] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  const closing = -(along[0] * nx + along[1] * ny + along[2] * nz);
  if (closing <= 0) return undefined;
  const [tx, ty, tz] = [from[0] - floats[a], from[1] - floats[a + 1], from[2] - floats[a + 2]];
  const distance = (tx * nx + ty * ny + tz * nz) / closing;
  if (distance < 0 || distance > nearest) return undefined;
  const [wx, wy, wz] = [ty * along[2] - tz * along[1], tz * along[0] - tx * along[2], tx * along[1] - ty * along[0]];
  const towardB = (vx * wx + vy * wy + vz * wz) / closing;
  const towardC = -(ux * wx + uy * wy + uz * wz) / closing;
  const isInside = towardB >= -SEAM && towardC >= -SEAM && towardB + towardC <= 1 + SEAM;
  return isInside ? { distance, normal: unit([nx, ny, nz]) } : undefined;
}

function firstIn(parts: Parts, ray: Ray, reach: number): Struck | undefined {
  let first: Struck | undefined;
  for (const { key, words } of parts) {
    const floats = new Float32Array(words.buffer, words.byteOffset, words.length);
    for (let at = 0; at < words.length; at += QUAD_WORDS) {
      for (let corner = at + VERTEX_WORDS; corner < at + 3 * VERTEX_WORDS; corner += VERTEX_WORDS) {
        const hit = strike(floats, at, corner, corner + VERTEX_WORDS, ray, first?.distance ?? reach);
        if (hit) first = { ...hit, key };
      }
    }
  }
  return first;
}

/** Casts rays against the faces that the rules draw from close by, whether or not they are in range. */
export class Caster {
  private readonly kept = new Map<number, Parts>();
  private revision = 0;

  constructor(private readonly world: BuiltCity) {}

  /** Once a frame: a mod's system may have changed a cell. */
  forgetRebuilt(): void {
    for (const cell of this.world.streaming.rebuilt) this.kept.delete(cell);
  }

  cast(ray: Ray, length: number): Struck | undefined {
    const { city, survey } = this.world;
    const { grid, cellSize } = city;
    const { from, along } = ray;
    // Only the part of the ray that is near the city is followed.
    const [middleX, , middleZ] = survey.lie.toMetres(grid.x + grid.width / 2, grid.z + grid.height / 2);
    const away = Math.hypot(from[0] - middleX, from[1], from[2] - middleZ);
    const radius = (grid.width + grid.height) * cellSize + HIGHEST;
    const reach = Math.min(length, away + radius);
    let first = this.onMovers(ray, reach);
    const tried = new Set<number>();
    // A face may stand out from its own cell, so the cells on either side are tried too.
    const stride = cellSize / 2 / Math.hypot(along[0], along[2]);
    for (let gone = Math.max(0, away - radius), isLast = false; !isLast; gone += stride) {
      const end = first?.distance ?? reach;
      isLast = gone >= end;
      const [east, , south] = moved(from, along, Math.min(gone, end));
      const cell = survey.lie.cellAt({ x: east, z: south });
      forEachCell({ x: cell.x - 1, z: cell.z - 1, width: 3, height: 3 }, (x, z) => {
        if (!contains(grid, x, z) || tried.has(keyOf(x, z))) return;
        tried.add(keyOf(x, z));
        first = firstIn(this.partsOf(x, z), ray, first?.distance ?? reach) ?? first;
      });
    }
    return first;
  }

  private onMovers({ from, along }: Ray, reach: number): Struck | undefined {
    let first: Struck | undefined;
    for (const mover of moversNear(this.world, from[0], from[2], reach)) {
      const start = mover.toBody(from);
      const inBody = { from: start, along: between(start, mover.toBody(moved(from, along, 1))) };
      const hit = firstIn(mover.body.parts, inBody, first?.distance ?? reach);
      if (hit) first = { ...hit, normal: between(mover.origin, mover.toWorld(hit.normal)) };
    }
    return first;
  }

  private partsOf(x: number, z: number): Parts {
    const { world, kept } = this;
    if (this.revision !== world.revision || kept.size > MOST_KEPT) kept.clear();
    this.revision = world.revision;
    let parts = kept.get(keyOf(x, z));
    if (!parts) {
      const { builder } = world;
      builder.buckets.clear();
      builder.build(x, z, 'near', stateAt(world, x, z));
      parts = builder.buckets.surfaces().map((bucket) => ({ key: bucket.key, words: quadsIn(bucket).slice() }));
      kept.set(keyOf(x, z), parts);
    }
    return parts;
  }
}
