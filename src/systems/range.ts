import { CELL_SIZE } from '../city/city.ts';
import { clamp } from '../city/math.ts';
import { WALKING_RANGE, type World } from '../components/world.ts';
import { glows } from '../kit/materials.ts';
import type { Merged } from '../kit/merged.ts';

/** What the range aims to stay under, which leaves room below the limit of 700,000 for streaming's ups and downs. */
const TRIANGLE_BUDGET = 620_000;
const SHORTEST_REACH = 0.4;
/** The share of the range that is gained or lost in a second, at most: slow enough to pass for drifting fog. */
const GAIN = 0.01;
const LOSS = 0.12;

/** All passes together: emissive keys are drawn again for glow, and the occluder for glow and for shadows. */
export function trianglesPerFrame(merged: Merged): number {
  let quads = 0;
  for (const { key, quads: own } of merged.buffers.values())
    quads += glows(key) || key.role === 'occluder' ? 2 * own : own;
  return 2 * quads;
}

/** Sets how far detail reaches around a walker. Where a city is unusually dense, it draws in to keep the triangle budget. */
export function RangeSystem({ mode, focus, streaming, merged, city, time }: World): void {
  if (mode !== 'walk') return;
  const spare = 1 - trianglesPerFrame(merged) / TRIANGLE_BUDGET;
  streaming.reach = clamp(streaming.reach + clamp(spare, -LOSS, GAIN) * Math.min(time.delta, 0.5), SHORTEST_REACH, 1);
  // Smaller cells put more of them in a metre.
  const scale = streaming.reach * Math.min(1, city.cellSize / CELL_SIZE.default);
  focus.near = WALKING_RANGE.near * Math.sqrt(scale);
  focus.far = WALKING_RANGE.far * scale;
  focus.overview = WALKING_RANGE.overview;
}
