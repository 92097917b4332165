import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.pure.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { clamp, mix, smoothstep } from '../city/math.ts';
import type { Light } from '../kit/declared.ts';
import {
  FOLIAGE,
  LAMP,
  LIT_WINDOW,
  MASONRY,
  type MaterialKey,
  OCCLUDER,
  ROOFING,
  SKYLINE,
  WATER,
} from '../kit/materials.ts';
import type { World } from '../world/world.ts';
import { type CityMeshes, UNSEEN } from './city-meshes.ts';
import type { Effects } from './frame.ts';
import type { Materials } from './materials.ts';
import { type Part, Pass } from './pass.ts';
import { fixedMesh, setQuads } from './quad-mesh.ts';
import streakVertex from './shaders/streak.vertex.glsl?raw';
import { STREAKS, streakValues } from './streaks.ts';
import { waterInView } from './water-in-view.ts';

const SIZE = 512;
/** What it always draws. The masses stand in for dark windows, and for roofs and trees when those are left out. */
const KEYS = [OCCLUDER, LIT_WINDOW, LAMP, MASONRY];
const STREAK_FRAGMENT = `varying vec2 vQuad;
varying vec3 vTint;
void main() {
  vec2 body = 1. - vQuad * vQuad;
  gl_FragColor = vec4(vTint * body.x * body.x * body.x * body.y * body.y, 1);
}`;
/** In steradians: water starts to mirror the city when it fills this much of the view, and does so in full at this. */
const WORTH = [0.002, 0.005] as const;
/** In metres above the water: wet streets share its mirror up to the first height, and have their own from the second. */
const WATERSIDE = [4, 8] as const;
/** Seconds for the mirror to come, go or move. */
const EASE = 0.25;
/** About how many triangles it draws: alone, and in a frame that may also draw a map of shadows. */
const TRIANGLES = { alone: 80_000, withShadows: 35_000 };

/** The city upside down, for water and wet streets to show. */
export class Mirror {
  readonly pass: Pass;
  /** The water's level; how far the mirror is at that level and not on the ground beneath each thing; and its strength. */
  readonly plane = { level: 0, share: 1, strength: 0 };
  private readonly streaks: Mesh;
  private lamps: Float32Array = new Float32Array(STREAKS * 8);
  private readonly thrift = { keys: KEYS, triangles: TRIANGLES.alone };

  constructor(
    scene: Scene,
    private readonly world: World,
    private readonly materials: Materials,
    private readonly city: CityMeshes,
  ) {
    const hasRange = scene.getEngine().getCaps().textureHalfFloatRender;
    this.pass = new Pass(scene, 'Mirror', SIZE, {
      type: hasRange ? Constants.TEXTURETYPE_HALF_FLOAT : Constants.TEXTURETYPE_UNSIGNED_BYTE,
      samplingMode: Constants.TEXTURE_BILINEAR_SAMPLINGMODE,
    });
    const { target } = this.pass;
    target.clearColor = new Color4(0, 0, 0, 0);
    target.wrapU = target.wrapV = Constants.TEXTURE_CLAMP_ADDRESSMODE;
    city.cullForMirror(target, () => this.upsideDown(), this.thrift);

    const material = materials.create('Streaks', {
      vertex: streakVertex,
      fragment: [STREAK_FRAGMENT],
      attributes: ['position'],
      defines: [`#define STREAKS ${STREAKS}`],
      translucent: true,
    });
    material.alphaMode = Constants.ALPHA_ADD;
    material.backFaceCulling = false;
    material.onBindObservable.add(() => material.getEffect().setFloatArray4('lamps', this.lamps));
    this.streaks = setQuads(fixedMesh('Streaks', scene, material), new Float32Array(STREAKS * 12));
    this.streaks.layerMask = UNSEEN;
  }

  update(effects: Effects, moving: readonly Light[], signs: Part, movers: Part): void {
    const { world, city, materials, streaks, thrift } = this;
    this.followWater();
    if (this.plane.strength === 0) {
      this.pass.draws([]);
      return;
    }
    // Halos take the draw calls of roofs, trees and movers, and raindrops that of the skyline.
    const isLean = effects.halos > 0 || effects.share === 0;
    thrift.keys = [...KEYS, ...(world.sky.rain > 0 ? [] : [SKYLINE]), ...(isLean ? [] : [ROOFING, FOLIAGE])];
    thrift.triangles = effects.farShadows > 0 ? TRIANGLES.withShadows : TRIANGLES.alone;
    const materialOf = (key: MaterialKey) => (key === SKYLINE && city.skyline?.mirrored()) || materials.mirrored(key);
    const parts = [...thrift.keys.map((key): Part => [city.meshOf(key), () => materialOf(key)]), signs];
    if (!isLean) parts.push(movers);
    if (effects.streaks > 0) {
      this.lamps = streakValues(world, moving, effects.streaks);
      parts.push([streaks, () => streaks.material as Material]);
    }
    this.pass.draws(parts);
  }

  dispose(): void {
    this.pass.dispose();
    this.streaks.dispose();
  }

  private followWater(): void {
    const { world, plane } = this;
    const { camera, sky, time, survey } = world;
    const { level, angle } = waterInView(world, ...this.city.seenOf(WATER));
    const water = smoothstep(...WORTH, angle);
    const wet = Math.min(1, sky.wet * 5);
    const waterside = water * (1 - smoothstep(...WATERSIDE, survey.lie.heightAt(camera) - level));
    const strength = world.mode === 'walk' ? Math.max(water, wet) : 0;
    // A frame that takes no time shows how things are, not how they were.
    const ease = time.delta > 0 ? Math.min(1, time.delta / EASE) : 1;
    plane.level = level;
    plane.share = mix(plane.share, mix(1, waterside, wet), ease);
    plane.strength += clamp(strength - plane.strength, -ease, ease);
  }

  private upsideDown(): Matrix {
    const { world, plane, city } = this;
    const height = mix(world.survey.lie.heightAt(world.camera), plane.level, plane.share);
    return Matrix.Scaling(1, -1, 1)
      .multiply(Matrix.Translation(0, 2 * height, 0))
      .multiply(city.view);
  }
}
