import { addComponents, addEntity, createWorld } from 'bitecs';
import { ATMOSPHERE, type Atmosphere } from '../city/atmosphere.ts';
import type { City } from '../city/city.ts';
import { resolveParams } from '../city/params.ts';
import { Builder } from '../kit/builder.ts';
import { Merged } from '../kit/merged.ts';
import { Survey } from '../kit/neighbours.ts';
import type { Registry } from '../kit/registry.ts';
import type { Chunk } from './chunks.ts';
import { createComponents, type ModuleComponent } from './components.ts';
import type { Camera, Controls, Focus, Preferences, Sky } from './ports.ts';

export type System = (world: World) => void;

/** How far detail reaches around a walking player, in metres at the default cell size. */
export const WALKING_RANGE = { near: 70, far: 330, overview: 0 };
export const DEFAULT_FOV = 62;

/** The grid is the truth; the world holds what is in play. */
export interface World {
  /** Always the same object. Change it through `editCity` alone. */
  readonly city: City;
  /** Goes up with every edit. */
  revision: number;
  atmosphere: Atmosphere;
  readonly survey: Survey;
  readonly builder: Builder;
  /** Owners are cells (`keyOf`), overview chunks (negative), and whatever else takes a number from 2^28 up. */
  readonly merged: Merged;

  readonly components: ReturnType<typeof createComponents>;
  readonly moduleComponents: Map<string, ModuleComponent>;
  readonly player: number;

  /** By `chunkKeyOf`. */
  readonly chunks: Map<number, Chunk>;
  readonly streaming: {
    /** Chunks whose detail has to change, the nearest last. */
    queue: number[];
    /** The focus for which the queue was made; none when it has to be made again. */
    plannedFor: Focus | undefined;
    /** The share of the walking range that the triangle budget allows. */
    reach: number;
    /** Dirty cells that are built in this frame, whatever the budget. */
    readonly urgent: number[];
  };
  /** The cells (`keyOf`) that were built in this frame. */
  readonly rebuilt: number[];
  /** Chunks whose lights have changed. The renderer empties it. */
  readonly relit: Set<number>;

  /** While painting, the editor's systems set the camera and the focus, and the player stands still. */
  mode: 'walk' | 'paint';
  readonly camera: Camera;
  readonly focus: Focus;
  readonly sky: Sky;
  readonly preferences: Preferences;
  readonly time: {
    /** Seconds since the last frame, and in all. */
    delta: number;
    elapsed: number;
    /** When building has to stop for this frame, on the clock of `now`. */
    deadline: number;
    /** In milliseconds. */
    readonly now: () => number;
  };
  controls: Controls | undefined;
  /** Systems that load on demand. Each list joins the schedule at one named place. */
  readonly joined: Record<'editor' | 'notes' | 'presentation', System[]>;
}

export function createCityWorld(city: City, registry: Registry, now: () => number): World {
  const survey = new Survey(city, registry);
  const atmosphere = resolveParams(ATMOSPHERE, city.atmosphere);
  const ecs = createWorld();
  const components = createComponents();
  const player = addEntity(ecs);
  for (const component of [components.Pose, components.Intent, components.Walker]) {
    addComponents(ecs, player, component);
    for (const field of Object.values(component)) field[player] = 0;
  }
  return Object.assign(ecs, {
    city,
    revision: 1,
    atmosphere,
    survey,
    builder: new Builder(survey),
    merged: new Merged(),
    components,
    moduleComponents: new Map(),
    player,
    chunks: new Map(),
    streaming: { queue: [], plannedFor: undefined, reach: 1, urgent: [] },
    rebuilt: [],
    relit: new Set(),
    mode: 'walk',
    camera: { x: 0, y: 0, z: 0, heading: 0, pitch: 0, fov: DEFAULT_FOV },
    focus: { x: 0, z: 0, ...WALKING_RANGE },
    sky: { hour: atmosphere.hour, weather: atmosphere.weather, mist: 0, rain: 0, wet: 0, spells: 0 },
    preferences: { fov: DEFAULT_FOV, headBob: false, reducedMotion: false },
    time: { delta: 0, elapsed: 0, deadline: 0, now },
    controls: undefined,
    joined: { editor: [], notes: [], presentation: [] },
  } satisfies World);
}

/** A module gets its component when it is first asked for, so a mod can arrive at any time. */
export function componentOf(world: World, moduleId: string): ModuleComponent {
  const component = world.moduleComponents.get(moduleId) ?? { state: [] };
  world.moduleComponents.set(moduleId, component);
  return component;
}
