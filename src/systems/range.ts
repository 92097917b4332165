import { CELL_SIZE } from '../city/city.ts';
import { clamp } from '../city/math.ts';
import { WALKING_RANGE, type World } from '../components/world.ts';
import { glows } from '../kit/materials.ts';
import type { Merged } from '../kit/merged.ts';
import { dropOutOfRange } from './streaming.ts';

/** No frame at street level draws more of the city. With the sky and the rain, that is under 700,000. */
const TRIANGLE_LIMIT = 690_000;
/** What the range aims to stay under, which leaves room for streaming's ups and downs. */
const TRIANGLE_BUDGET = 620_000;
const SHORTEST_REACH = 0.3;
/** The share of the range that is gained or lost in a second, at most: slow enough to pass for drifting fog. */
const GAIN = 0.01;
const LOSS = 0.12;
/** The share that is lost at once, as often as it takes, when a frame would pass the limit. */
const CUT = 0.03;

/**
 * All passes together: emissive keys are drawn again for glow, and the occluder for glow and for shadows.
 * Blank quads are drawn too, until they are compacted away; `live` leaves them out.
 */
export function trianglesPerFrame(merged: Merged, count: 'quads' | 'live' = 'quads'): number {
  let quads = 0;
  for (const buffer of merged.buffers.values())
    quads += buffer[count] * (glows(buffer.key) || buffer.key.role === 'occluder' ? 2 : 1);
  return 2 * quads;
}

function changeReach({ focus, streaming, city }: World, change: number): void {
  streaming.reach = clamp(streaming.reach + change, SHORTEST_REACH, 1);
  // Smaller cells put more of them in a metre.
  const scale = streaming.reach * Math.min(1, city.cellSize / CELL_SIZE.default);
  focus.near = WALKING_RANGE.near * Math.sqrt(scale);
  focus.far = WALKING_RANGE.far * scale;
  focus.overview = WALKING_RANGE.overview;
}

/** Sets how far detail reaches around a walker. Where a city is dense, it draws in to keep the triangle budget. */
export function RangeSystem(world: World): void {
  if (world.mode !== 'walk') return;
  const spare = 1 - trianglesPerFrame(world.merged) / TRIANGLE_BUDGET;
  changeReach(world, clamp(spare, -LOSS, GAIN) * Math.min(world.time.delta, 0.5));
}

/** An arrival, a journey or a restyle can outrun the range. Then the furthest chunks go before the frame is drawn. */
export function TriangleLimitSystem(world: World): void {
  const { merged, streaming } = world;
  if (world.mode !== 'walk' || trianglesPerFrame(merged) <= TRIANGLE_LIMIT) return;
  dropOutOfRange(world);
  while (trianglesPerFrame(merged, 'live') > TRIANGLE_BUDGET && streaming.reach > SHORTEST_REACH) {
    changeReach(world, -CUT);
    dropOutOfRange(world);
  }
  merged.compactAll();
}
