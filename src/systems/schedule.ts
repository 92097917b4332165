import { clamp } from '../city/math.ts';
import type { System, World } from '../components/world.ts';
import { AtmosphereSystem } from './atmosphere.ts';
import { CityRebuildSystem } from './city-rebuild.ts';
import { EyeSystem } from './eye.ts';
import { InputSystem } from './input.ts';
import { ModSystem } from './mods.ts';
import { RangeSystem, TriangleLimitSystem } from './range.ts';
import { StreamingSystem } from './streaming.ts';
import { WalkSystem } from './walk.ts';

const joined =
  (place: keyof World['joined']): System =>
  (world) => {
    for (const system of world.joined[place]) system(world);
  };

const schedule: readonly System[] = [
  InputSystem,
  WalkSystem,
  EyeSystem,
  RangeSystem,
  joined('editor'),
  ModSystem,
  StreamingSystem,
  CityRebuildSystem,
  joined('notes'),
  TriangleLimitSystem,
  AtmosphereSystem,
  joined('presentation'),
];

/** Milliseconds of building in a frame. A machine that draws slowly gets a share of its longer frame instead. */
const BUDGET = 1.6;
const SLOW_FRAME_SHARE = 0.09;
const LARGEST_BUDGET = 60;

export function runFrame(
  world: World,
  seconds: number,
  budget = clamp(seconds * 1000 * SLOW_FRAME_SHARE, BUDGET, LARGEST_BUDGET),
): void {
  world.time.delta = seconds;
  world.time.elapsed += seconds;
  world.time.deadline = world.time.now() + budget;
  for (const system of schedule) system(world);
}

/** Builds all that is in range, in a frame that takes no time. */
export function settle(world: World): void {
  runFrame(world, 0, Number.POSITIVE_INFINITY);
  world.merged.compactAll();
}
