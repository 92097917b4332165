import { type BoxIndex, GridIndex } from './box-index.ts';
import { type Districts, settleDistricts } from './districts.ts';
import { growLanes } from './lanes.ts';
import { firstHeading, growMainRoads } from './main-roads.ts';
import { Network } from './network.ts';
import type { Growth } from './settings.ts';
import { checkGrowth, expectedPoints } from './spacing.ts';

const INDEX_CELL = 1.5;

/** A grown city. Points are in the order of growth, and each but the first ends a step from its parent. */
export interface Metropolis extends Districts {
  readonly growth: Growth;
  readonly count: number;
  /** The main roads' points come first; this many. */
  readonly roadPoints: number;
  /** East and south of the field's north-west corner, in edge spacings. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly parent: Int32Array;
  /** 1 for the first road, and one more for each turn into a side street. */
  readonly level: Int32Array;
  /** 1 where a street stops against another or at the field's edge. */
  readonly stop: Uint8Array;
  readonly spacing: Float64Array;
}

/** Grows the same city from the same settings, in every JavaScript engine. */
export function grow(growth: Growth, index?: BoxIndex): Metropolis {
  checkGrowth(growth);
  const steps = index ?? new GridIndex(growth.width, growth.height, INDEX_CELL);
  const network = new Network(growth, steps, firstHeading(growth.seed, growth.axisPull));
  growMainRoads(network);
  const single = growth.districts === 1;
  const districtSize = single ? Infinity : Math.max(1, expectedPoints(growth) / growth.districts);
  const starts = growLanes(network, districtSize);
  const leastSize = single ? Infinity : (districtSize * growth.smallestDistrict) / 100;
  const { count, roadPoints } = network;
  return {
    ...settleDistricts(network, starts, leastSize),
    growth,
    count,
    roadPoints,
    x: network.x.subarray(0, count),
    y: network.y.subarray(0, count),
    parent: network.parent.subarray(0, count),
    level: network.level.subarray(0, count),
    stop: network.stop.subarray(0, count),
    spacing: network.spacing.subarray(0, count),
  };
}
