import { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.pure.js';
import type { Effect } from '@babylonjs/core/Materials/effect.pure.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { Scene } from '@babylonjs/core/scene.pure.js';
import type { Atmosphere } from '../city/atmosphere.ts';
import { toHex } from '../city/color.ts';
import { clamp } from '../city/math.ts';
import type { World } from '../components/world.ts';
import { CityMeshes } from './city-meshes.ts';
import { createEngine } from './engine.ts';
import { frameValues, lightingOf } from './frame.ts';
import { LightPools } from './light-pools.ts';
import { Materials } from './materials.ts';
import { fixedMesh, setQuads } from './quad-mesh.ts';
import { streakValues } from './streaks.ts';
import { SunShadow } from './sun-shadow.ts';
import type { Weather } from './weather.ts';

const RADIANS = Math.PI / 180;
const WHOLE_SCREEN = Float32Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0);

/** The picture. Its scene is right-handed and in metres, and its camera follows `world.camera`. */
export class Stage {
  readonly scene: Scene;
  /** The share of the screen's own resolution that is drawn, up to 1. */
  resolution = 1;
  /** Whether the sun casts shadows and lights have halos. */
  effects = true;
  private readonly camera: TargetCamera;
  private readonly materials: Materials;
  private readonly city: CityMeshes;
  private readonly pools: LightPools;
  private readonly shadow: SunShadow;
  private weather: Weather | undefined;
  private atmosphere: Atmosphere | undefined;
  private frame: number[] = [];
  private lamps: Float32Array = new Float32Array();
  private shown = false;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly world: World,
  ) {
    const engine = createEngine(canvas);
    const scene = new Scene(engine);
    scene.useRightHandedSystem = true;
    scene.fogMode = Scene.FOGMODE_EXP;
    scene.detachControl();
    scene.setRenderingOrder(0, (a, b) => a.getMesh().alphaIndex - b.getMesh().alphaIndex);
    this.scene = scene;
    this.camera = new TargetCamera('Eye', Vector3.Zero(), scene);
    this.pools = new LightPools(engine);
    this.shadow = new SunShadow(scene);
    this.materials = new Materials(scene, (effect) => this.bindFrame(effect));
    this.city = new CityMeshes(scene, this.materials);
    setQuads(fixedMesh('Sky and sea', scene, this.materials.sky()), WHOLE_SCREEN);
  }

  async loadWeather(): Promise<void> {
    this.weather = (await import('./weather.ts')).createWeather(this.scene, this.materials);
    this.city.steam = this.weather.steam;
  }

  /** Uploads what has changed, and draws a frame. Returns whether the city has been seen: shaders take a moment to compile. */
  draw(): boolean {
    const { world, scene, city, pools, shadow } = this;
    const engine = scene.getEngine();
    this.followCanvas();
    this.followCamera();
    this.followAtmosphere();
    city.upload(world.merged);
    pools.update(world);

    const lighting = lightingOf(world, scene);
    shadow.update(world, lighting.key, this.effects && lighting.castsShadows ? city.occluder : undefined);
    this.frame = frameValues(world, scene, lighting, { pool: pools.scale(world), shadow: shadow.blur });
    this.lamps = streakValues(world);
    city.glow.isEnabled = this.effects;
    this.weather?.rain.setEnabled(world.mode === 'walk' && world.sky.rain > 0 && !world.preferences.reducedMotion);

    this.shown ||= scene.isReady();
    if (!this.shown) return false;
    engine.beginFrame();
    scene.render();
    engine.endFrame();
    return true;
  }

  private bindFrame(effect: Effect): void {
    effect
      .setFloatArray4('frame', this.frame)
      .setFloatArray4('lamps', this.lamps)
      .setMatrix('sunView', this.shadow.matrix);
    effect.setTexture('pools', this.pools.texture);
    if (effect.getSamplers().includes('shadows')) effect.setDepthStencilTexture('shadows', this.shadow.map);
  }

  /** One pixel drawn for each of the screen's own, whatever the zoom or the monitor. */
  private followCanvas(): void {
    const pixels = (cssPixels: number) => Math.max(1, Math.round(cssPixels * devicePixelRatio * this.resolution));
    this.scene.getEngine().setSize(pixels(this.canvas.clientWidth), pixels(this.canvas.clientHeight));
  }

  private followCamera(): void {
    const { camera, canvas } = this;
    const { x, y, z, heading, pitch, fov } = this.world.camera;
    camera.position.set(x, y, z);
    camera.rotation.set(pitch * RADIANS, -heading * RADIANS, 0);
    camera.fov = fov * RADIANS;
    camera.fovMode =
      canvas.width < canvas.height ? TargetCamera.FOVMODE_HORIZONTAL_FIXED : TargetCamera.FOVMODE_VERTICAL_FIXED;
    camera.minZ = this.world.mode === 'walk' ? 0.16 : clamp((y - 40) * 0.4, 0.5, 2000);
    camera.maxZ = 1500 + y * 12;
  }

  /** Only when it changes, so that the Inspector's own fog and glow controls hold as previews. */
  private followAtmosphere(): void {
    if (this.atmosphere === this.world.atmosphere) return;
    this.atmosphere = this.world.atmosphere;
    this.scene.fogDensity = this.atmosphere.fogDensity;
    this.scene.fogColor = Color3.FromHexString(toHex(this.atmosphere.skyTint));
    this.city.glow.intensity = this.atmosphere.glow;
  }
}
