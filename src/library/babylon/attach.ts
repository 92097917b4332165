import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import type { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { ATMOSPHERE, type Weather } from '../../city/atmosphere.ts';
import type { City } from '../../city/city.ts';
import { copyOfGrid } from '../../city/edits.ts';
import { checkSettings } from '../../city/params.ts';
import { Refusal } from '../../city/refusal.ts';
import { startOf } from '../../formats/model/places.ts';
import { checkCity } from '../../kit/registry.ts';
import { allNames, renamingAfter } from '../../naming/name-city.ts';
import { RunningCity } from '../../runtime/running-city.ts';
import { AtmosphereSystem } from '../../systems/atmosphere.ts';
import { loadSystems, runFrame, settle } from '../../systems/schedule.ts';
import { editCity } from '../../world/edit-city.ts';
import { EYE_HEIGHT, travel } from '../../world/player.ts';
import { gazeOf } from '../../world/rays.ts';
import { createCityWorld } from '../../world/world.ts';
import { type CityEdit, makeEdit } from '../edit.ts';
import { type ModOptions, problemsOf, registryWith } from '../mods.ts';
import { Picture } from './picture.ts';
import { addPlaques } from './plaques.ts';
import { Queries } from './queries.ts';
import { Space } from './space.ts';
import { addWalker, putPlayerUnder, removeWalker, type Steering } from './walker.ts';

export interface AttachOptions extends ModOptions {
  /** The sky and the open sea, fog, and the halos of lights. Each is on unless it is false. */
  sky?: boolean;
  fog?: boolean;
  glow?: boolean;
  /** The city's sound, from the page's first gesture: true, or a volume up to 1. Off by default. */
  sound?: boolean | number;
  /** Lets the city's own walker move the active camera. It is asked for the controls once a frame. */
  walker?: () => Steering;
  /** As `setHour` and `setWeather` take them. */
  hour?: number;
  weather?: Weather;
}

/** A camera that has come further than this many metres in a frame has arrived, and gets this many milliseconds of building. */
const ARRIVAL = { metres: 40, budget: 150 };

/** `Scene.FOGMODE_EXP`. */
const EXPONENTIAL = 1;

/** A city that lives in a scene. Every place that it takes or gives is in that scene's own space. */
export class AttachedCity extends Queries {
  /** Where a visit starts: the feet, the eye above them, and a metre ahead. */
  readonly start: { readonly position: Vector3; readonly eye: Vector3; readonly forward: Vector3 };
  /** Resolves once halos, signs, weather, the skyline and sound have loaded. The city shows before that. */
  readonly ready: Promise<void>;
  private readonly picture: Picture | undefined;
  private readonly hasWalker: boolean;
  /** What `dispose` does. It is empty once that has been done. */
  private readonly endings: (() => void)[] = [];
  private builtAround = { x: Infinity, z: Infinity };

  constructor(
    private readonly scene: Scene,
    given: City,
    { mods, sky, fog, glow, sound, walker, hour, weather }: AttachOptions,
  ) {
    const registry = registryWith(mods);
    checkCity(given, registry);
    checkSky(hour, weather);
    const city = { ...given, grid: copyOfGrid(given.grid), names: allNames(given, registry) };
    const ownFog = { fogEnabled: fog ?? true, fogMode: EXPONENTIAL, fogDensity: 0, fogColor: Color3.White() };
    const running = canDraw(scene) ? new RunningCity(scene, city, registry, { sky, glow, fog: ownFog }) : undefined;
    super(running?.world ?? createCityWorld(city, registry, () => performance.now()), new Space(scene));
    const { world, space } = this;
    this.picture = running && new Picture(running, space);
    if (running) addPlaques(world);
    this.setHour(hour);
    this.setWeather(weather);

    const start = startOf(world.survey);
    const { along } = gazeOf({ ...world.camera, heading: start.heading });
    const [position, eye] = [0, EYE_HEIGHT].map((up) => space.toScene([start.x, start.y + up, start.z]));
    this.start = { position, eye, forward: space.toScene(along) };
    this.hasWalker = walker !== undefined;
    if (walker) {
      addWalker(world, walker);
      travel(world, start);
    } else removeWalker(world);

    this.followScene();
    this.ready = Promise.all([this.picture?.loadRest(), sound && running && this.addSound(Number(sound))]).then();
  }

  /** The city with the edits made so far, for `writeCity`. The one that was attached is never changed. */
  get city(): City {
    return this.world.city;
  }

  get hour(): number {
    return this.world.sky.hour;
  }

  get weather(): Weather {
    return this.world.sky.weather;
  }

  /** A sentence for each module that is missing or that has failed. Placeholders stand in its cells. */
  get problems(): string[] {
    return problemsOf(this.world.builder);
  }

  /** Holds the clock at an hour from 0 to 24. With none, it runs on from there at the city's own pace. */
  setHour(hour?: number): void {
    checkSky(hour, undefined);
    this.world.sky.fixedHour = hour;
    this.followSky();
  }

  /** Holds the weather. With none, it is the city's own again. */
  setWeather(weather?: Weather): void {
    checkSky(undefined, weather);
    this.world.sky.fixedWeather = weather;
    this.followSky();
  }

  /** Changes the city, which shows from the next frame. Returns the edit that takes the change back. */
  edit(edit: CityEdit): CityEdit {
    const { world } = this;
    const { registry } = world.survey;
    return makeEdit(world.city, registry, edit, (checked) => {
      const inverse = editCity(world, checked);
      const renaming = renamingAfter(world.city, registry, inverse);
      return renaming ? { kind: 'batch', edits: [editCity(world, renaming), inverse] } : inverse;
    });
  }

  /** Lets one of the host's materials, standard or PBR, take the city's daylight, lamplight and fog. */
  light(material: Material): void {
    if (this.endings.length > 0) this.picture?.light(material);
  }

  /** Builds all that is in range of the camera at once, as behind a loading screen, and not over the next frames. */
  settle(): void {
    if (this.endings.length === 0) return;
    this.advance(() => settle(this.world));
    this.draw();
  }

  /** Takes out all that the city put into the scene and the page. Disposing of the scene does it too. */
  dispose(): void {
    for (const end of this.endings.splice(0)) end();
  }

  /**
   * The city moves before the host's own code runs, so that this sees a tram where it will be drawn. The picture is
   * made ready after it, as that code may move the camera.
   */
  private followScene(): void {
    const { scene, world } = this;
    let isDrawn = true;
    const observers = [
      scene.onBeforeRenderObservable.add(
        () => {
          const seconds = scene.getEngine().getDeltaTime() / 1000;
          this.advance((hasArrived) => runFrame(world, seconds, hasArrived ? ARRIVAL.budget : undefined));
          isDrawn = false;
        },
        undefined,
        true,
      ),
      // It comes again for each camera.
      scene.onBeforeRenderTargetsRenderObservable.add(() => {
        if (!isDrawn) this.draw();
        isDrawn = true;
      }),
      scene.onDisposeObservable.add(() => this.dispose()),
    ];
    this.endings.push(...observers.map((observer) => () => observer.remove()), () => this.picture?.dispose());
  }

  private advance(run: (hasArrived: boolean) => void): void {
    const { world, builtAround } = this;
    if (!this.hasWalker) this.followCamera();
    const { x, z } = world.focus;
    run(Math.hypot(x - builtAround.x, z - builtAround.z) > ARRIVAL.metres);
    this.builtAround = { x: world.focus.x, z: world.focus.z };
    this.caster.forgetRebuilt();
    const lens = this.scene.activeCamera;
    if (this.hasWalker && lens && 'rotation' in lens) this.space.placeCamera(lens as TargetCamera, world.camera);
  }

  private draw(): void {
    this.followCamera();
    this.picture?.update();
  }

  private followCamera(): void {
    const { world } = this;
    const lens = this.scene.activeCamera;
    if (!lens) return;
    const { x, z } = Object.assign(world.camera, this.space.readCamera(lens));
    Object.assign(world.focus, { x, z });
    if (!this.hasWalker) putPlayerUnder(world, world.camera);
  }

  private followSky(): void {
    AtmosphereSystem({ ...this.world, time: { ...this.world.time, delta: 0 } });
  }

  private async addSound(volume: number): Promise<void> {
    const [{ Loudspeaker }, { createSoundSystem }] = await Promise.all([
      import('../../audio/loudspeaker.ts'),
      import('../../systems/sound.ts'),
    ]);
    if (this.endings.length === 0) return;
    const speaker = new Loudspeaker();
    speaker.setVolume(Math.min(volume, 1));
    loadSystems(this.world, { SoundSystem: createSoundSystem(speaker) });
    this.endings.push(() => speaker.dispose());
  }
}

function checkSky(hour: number | undefined, weather: Weather | undefined): void {
  checkSettings(
    ATMOSPHERE,
    { ...(hour !== undefined && { hour }), ...(weather !== undefined && { weather }) },
    'The sky',
  );
}

/** Under a NullEngine, as on a server, the city lives and answers, and nothing is drawn. */
function canDraw(scene: Scene): boolean {
  const engine = scene.getEngine() as Engine;
  if (engine.isWebGPU || (engine._gl && engine.webGLVersion < 2))
    throw new Refusal('CityKit draws with WebGL2, and this scene has another engine.');
  return Boolean(engine._gl);
}

/** Puts a copy of a city into a scene. It streams around the scene's active camera from the next frame on. */
export function attachCity(scene: Scene, city: City, options: AttachOptions = {}): AttachedCity {
  return new AttachedCity(scene, city, options);
}
