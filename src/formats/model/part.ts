import { areaOf, overlap } from '../../city/bounds.ts';
import type { City } from '../../city/city.ts';
import { applyEdit } from '../../city/edits.ts';
import { type Bounds, forEachCell } from '../../city/grid.ts';
import { Refusal } from '../../city/refusal.ts';
import { type Bucket, QUAD_WORDS } from '../../kit/buckets.ts';
import type { Builder } from '../../kit/builder.ts';
import type { Declared } from '../../kit/declared.ts';
import { bandsOf } from '../bands.ts';
import { unfoldCurtains } from './curtains.ts';

export interface PartOptions {
  /** In cells. The whole city by default. */
  area?: Bounds;
  /** `far` has masses, lit panes, lamps, trees and ground, and no solids or signs. */
  detail?: 'near' | 'far';
}

/** Faces are handed on once there are this many, which keeps both the pieces and their number small. */
const BATCH_QUADS = 1 << 13;

/** A copy, so that later edits change nothing; cut to the area, so that its edges are closed with walls. */
export function partOf(city: City, area: Bounds = city.grid): City {
  const { grid } = city;
  const bounds = overlap(area, grid);
  if (areaOf(bounds) === 0) {
    throw new Refusal(
      `The area lies outside the city, whose cells run from (${grid.x}, ${grid.z}) to (${grid.x + grid.width - 1}, ${grid.z + grid.height - 1}).`,
    );
  }
  const copy = { ...city };
  applyEdit(copy, { kind: 'resize', bounds });
  return copy;
}

/** A view, which lasts until the bucket is drawn into again. */
export const quadsIn = ({ words, quads }: Bucket): Int32Array => words.subarray(0, quads * QUAD_WORDS);

/** Builds some cells, and gives their faces a batch at a time, with the share of the cells that is done. */
export function* batchesOf(
  builder: Builder,
  cells: Bounds,
  detail: 'near' | 'far',
  hear: (declared: Declared, x: number, z: number) => void,
): Generator<{ surfaces: Bucket[]; share: number }> {
  const { buckets } = builder;
  buckets.clear();
  for (const { band, share } of bandsOf(cells)) {
    forEachCell(band, (x, z) => hear(builder.build(x, z, detail), x, z));
    if (share < 1 && buckets.all.reduce((quads, bucket) => quads + bucket.quads, 0) < BATCH_QUADS) continue;
    yield { surfaces: unfoldCurtains(buckets).surfaces(), share };
    buckets.clear();
  }
}
