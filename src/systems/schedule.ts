import { clamp } from '../city/math.ts';
import type { System, World } from '../world/world.ts';
import { AtmosphereSystem } from './atmosphere.ts';
import { BodySystem } from './bodies.ts';
import { CityRebuildSystem } from './city-rebuild.ts';
import { EyeSystem } from './eye.ts';
import { GiveWaySystem } from './give-way.ts';
import { ModSystem } from './mods.ts';
import { RangeSystem } from './range.ts';
import { RideSystem } from './ride.ts';
import { StreamingSystem } from './streaming.ts';
import { WalkSystem } from './walk.ts';

/** Every system of a frame, in order. One that stands here as a name loads on demand, and is skipped until then. */
const SCHEDULE = [
  'InputSystem',
  // Movers move first, so that a rider and the eye are where the mover is drawn.
  ModSystem,
  BodySystem,
  RideSystem,
  GiveWaySystem,
  WalkSystem,
  EyeSystem,
  'SeatSystem',
  RangeSystem,

  // The editor, whose edits are then built in the same frame.
  'DraftSystem',
  'DraftNoticeSystem',
  'SteeringSystem',
  'ViewSystem',
  'SelectionSystem',
  'StrokeSystem',
  'CursorSystem',
  'OverlaySystem',
  'PanelSystem',

  'NamingSystem',
  StreamingSystem,
  CityRebuildSystem,
  'SkylineSystem',

  'NoteStreamSystem',
  'NoteAnchorSystem',
  'NotePaperSystem',
  'NoteFocusSystem',
  'NoteGlanceSystem',
  'NoteGuideSystem',
  'TrailSystem',
  'UsePromptSystem',

  AtmosphereSystem,

  // The page around the picture.
  'ModeSystem',
  'HintSystem',
  'NoticeSystem',
  'TitleSystem',
  'PlaceNameSystem',
  'SoundSystem',
  'ResolutionSystem',
  'InspectorRefreshSystem',
  'InspectorOutlineSystem',
] as const;

export type OnDemandSystems = Partial<Record<Extract<(typeof SCHEDULE)[number], string>, System>>;

/** Puts systems in their places in the schedule. Returns what takes them out again. */
export function loadSystems({ loaded }: World, systems: OnDemandSystems): () => void {
  for (const [name, system] of Object.entries(systems)) loaded.set(name, system);
  return () => {
    for (const name of Object.keys(systems)) loaded.delete(name);
  };
}

/** Milliseconds of building in a frame: enough to keep ahead of a runner, and more to catch up, as after a journey. */
const BUDGET = { calm: 0.9, hurried: 2.5, most: 60 };
/** More chunks than this never wait for someone on foot. */
const FAR_BEHIND = 16;
/** A frame that is longer than at 60 a second gives building this share of the excess. */
const SLOW_FRAME_SHARE = 0.1;

function budgetOf({ mode, streaming }: World, seconds: number): number {
  const least = mode === 'paint' || streaming.queue.length > FAR_BEHIND ? BUDGET.hurried : BUDGET.calm;
  return clamp(least + (seconds - 1 / 60) * 1000 * SLOW_FRAME_SHARE, least, BUDGET.most);
}

export function runFrame(world: World, seconds: number, budget = budgetOf(world, seconds)): void {
  world.time.delta = seconds;
  world.time.elapsed += seconds;
  world.time.deadline = world.time.now() + budget;
  for (const system of SCHEDULE) (typeof system === 'string' ? world.loaded.get(system) : system)?.(world);
}

/** Builds all that is in range, in a frame that takes no time. */
export function settle(world: World): void {
  runFrame(world, 0, Number.POSITIVE_INFINITY);
  world.merged.compactAll();
}
