import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import type { Atmosphere } from '../city/atmosphere.ts';
import { toHex } from '../city/color.ts';
import type { World } from '../world/world.ts';
import { CityMeshes } from './city-meshes.ts';
import type { Finery } from './finery.ts';
import { effectsOf, type Fog, frameValues, lightingOf } from './frame.ts';
import { GroundMaps } from './ground-maps.ts';
import { Materials } from './materials.ts';
import { MoverMeshes, moversInSight } from './mover-meshes.ts';
import { lightsOf, movingLightValues } from './moving-lights.ts';
import { fixedMesh, setQuads } from './quad-mesh.ts';
import { type DataTexture, grainTexture } from './textures.ts';

const WHOLE_SCREEN = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);

/** What a scene's owner can leave out. */
export interface Extras {
  readonly sky?: boolean;
  readonly glow?: boolean;
  /** Where the fog's settings are kept. The scene's own by default. */
  readonly fog?: Fog;
}

/** Keeps a world's meshes, light and weather in a scene that it is handed. The scene's camera is at `world.camera`. */
export class Renderer {
  /** Whether the sun casts shadows and lights have halos. */
  effects = true;
  readonly materials: Materials;
  readonly city: CityMeshes;
  /** Once it has loaded. */
  finery: Finery | undefined;
  private readonly fog: Fog;
  private readonly sky: Mesh;
  private readonly ground: GroundMaps;
  private readonly grain: DataTexture;
  /** Made when the first mover comes into sight. */
  private movers: MoverMeshes | undefined;
  private atmosphere: Atmosphere | undefined;
  private frame: Float32Array = new Float32Array();
  private movingLights: Float32Array = new Float32Array();

  constructor(
    readonly scene: Scene,
    private readonly world: World,
    private readonly extras: Extras = {},
  ) {
    this.fog = extras.fog ?? scene;
    this.ground = new GroundMaps(scene.getEngine() as Engine);
    this.grain = grainTexture(scene.getEngine() as Engine);
    this.materials = new Materials(scene, (effect) => this.bindFrame(effect));
    this.city = new CityMeshes(scene, world, this.materials);
    this.sky = setQuads(fixedMesh('Sky and sea', scene, this.materials.sky()), WHOLE_SCREEN);
    this.sky.setEnabled(extras.sky ?? true);
  }

  get isDisposed(): boolean {
    return this.sky.isDisposed();
  }

  /** Loads what the first frame can do without. */
  async loadRest(): Promise<void> {
    const [{ Finery }] = await Promise.all([import('./finery.ts'), this.materials.prepareForRain()]);
    if (!this.isDisposed) this.finery = new Finery(this.scene, this.world, this.materials, this.city, this.extras.glow);
  }

  /** Uploads what has changed, so that the scene shows the world as it is now. */
  update(): void {
    const { world, scene, city, ground, materials, finery } = this;
    this.followAtmosphere();
    ground.update(world);
    city.update();
    materials.wetten(world.mode === 'walk' && world.sky.wet > 0);
    const movers = moversInSight(world);
    if (movers.length > 0) this.movers ??= new MoverMeshes(scene, materials, city);
    this.movers?.update(movers, world.survey.lie);

    const lighting = lightingOf(world, this.fog);
    const effects = effectsOf(world, lighting, this.effects ? (finery?.arrival ?? 0) : 0);
    const lights = lightsOf(movers);
    finery?.update(lighting, effects, { movers, lights, mesh: this.movers?.plain });
    this.frame = frameValues(world, this.fog, lighting, effects, ground.scale(world), finery?.mirror.plane);
    this.movingLights = movingLightValues(lights, world.camera);
    world.streaming.relit.clear();
  }

  dispose(): void {
    for (const part of [this.finery, this.sky, this.movers, this.city, this.ground, this.grain, this.materials])
      part?.dispose();
  }

  /** Gives a shader what it needs to know of this frame. */
  bindFrame(effect: Effect): void {
    effect.setFloatArray4('frame', this.frame).setFloatArray4('movingLights', this.movingLights);
    effect.setTexture('pools', this.ground.pools);
    effect.setTexture('shade', this.ground.shade);
    effect.setTexture('grain', this.grain);
    if (this.movers) effect.setTexture('poses', this.movers.texture);
    this.finery?.bind(effect);
    if (this.finery) return;
    // Babylon leaves a sampler with no texture on unit 0, and WebGL refuses two kinds of sampler on one unit.
    effect.getSamplers().forEach((name, unit) => {
      if (/Shadows|mirror/.test(name)) effect.setInt(name, unit).setTexture(name, null);
    });
  }

  /** Only when it changes, so that the Inspector's own fog controls hold as previews. */
  private followAtmosphere(): void {
    if (this.atmosphere === this.world.atmosphere) return;
    this.atmosphere = this.world.atmosphere;
    this.fog.fogDensity = this.atmosphere.fogDensity;
    this.fog.fogColor = Color3.FromHexString(toHex(this.atmosphere.skyTint));
  }
}
