import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import type { RenderTargetTexture } from '@babylonjs/core/Materials/Textures/renderTargetTexture.pure.js';
import { Matrix } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { glows, MASONRY, type MaterialKey, OCCLUDER } from '../kit/materials.ts';
import type { KeyBuffer } from '../kit/merged.ts';
import type { World } from '../world/world.ts';
import { cull, type Ranges, type Thrift } from './culling.ts';
import { KeyMesh } from './key-mesh.ts';
import type { Materials } from './materials.ts';
import { fixed } from './quad-mesh.ts';
import { Frustum, type Sight, sightOf } from './sight.ts';
import type { SkylineLook } from './skyline.ts';

/** A layer that the camera lacks. */
export const UNSEEN = 0x10000000;

/** One mesh for each material key. Each pass draws only the ranges of them that it can show. */
export class CityMeshes {
  /** Each mesh that gives a halo or hides one, and the material that draws it so. */
  readonly glowing = new Map<Mesh, Material>();
  /** The steam key has no mesh until its material has loaded. */
  steam: Material | undefined;
  /** Once it has loaded. */
  skyline: SkylineLook | undefined;
  /** From the city's metres to the camera's picture. */
  view = Matrix.Identity();
  private readonly meshes = new Map<MaterialKey, KeyMesh>();
  /** The other pictures that are seen from the eye, and what any of them or the camera may show. */
  private readonly reflections: (() => Matrix)[] = [];
  private sight: Sight = { extents: [], air: [] };
  /** What the camera sees, and what the pass in hand draws instead. */
  private seen: Ranges = new Map();
  private ofPass: Ranges | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly world: World,
    private readonly materials: Materials,
  ) {}

  /** A key's quads, and the ranges of them that the camera sees. */
  seenOf(key: MaterialKey): [floats: ArrayLike<number>, ranges: readonly number[]] {
    const buffer = this.meshes.get(key)?.quads;
    return [buffer?.floats ?? [], (buffer && this.seen.get(buffer)) ?? []];
  }

  meshOf(key: MaterialKey): Mesh | undefined {
    return this.meshes.get(key);
  }

  /** Uploads what has changed, and finds what the scene's camera can see. */
  update(): void {
    const { merged, camera } = this.world;
    for (const buffer of merged.buffers.values()) {
      if (buffer.key.role !== 'steam' || this.steam) this.upload(buffer, () => this.materialFor(buffer.key));
    }
    const { skyline } = this;
    skyline?.upload();
    if (skyline) for (const buffer of skyline.merged.buffers.values()) this.upload(buffer, () => skyline.material);
    const lens = this.scene.activeCamera;
    if (!lens) return;
    this.view = Matrix.Scaling(1, 1, this.scene.useRightHandedSystem ? 1 : -1)
      .multiply(lens.getViewMatrix())
      .multiply(lens.getProjectionMatrix());
    const frustums = [this.view, ...this.reflections.map((matrixOf) => matrixOf())].map(({ m }) => new Frustum(m));
    this.sight = sightOf(skyline ? [merged, skyline.merged] : [merged], { eye: camera, frustums, isFromEye: true });
    this.seen = cull(this.sight, frustums[0]);
  }

  /** A mirror draws what lies within its own matrix, and is not hidden from the eye. */
  cullForMirror(target: RenderTargetTexture, matrixOf: () => Matrix, thrift: Thrift): void {
    this.reflections.push(matrixOf);
    this.drawInto(target, () => cull(this.sight, new Frustum(matrixOf().m), thrift));
  }

  /** A map of shadows draws all that lies within its matrix, hidden or not. */
  cullForSun(target: RenderTargetTexture, matrix: Matrix, thrift: Thrift): void {
    const { merged, camera } = this.world;
    this.drawInto(target, () => {
      const frustum = new Frustum(matrix.m);
      return cull(sightOf([merged], { eye: camera, frustums: [frustum], isFromEye: false }), frustum, thrift);
    });
  }

  /** The mesh gives a halo, or hides one, as this material draws it. */
  addToGlow(mesh: Mesh, material: Material): void {
    this.glowing.set(mesh, material);
  }

  dispose(): void {
    for (const mesh of this.meshes.values()) mesh.dispose();
    this.skyline?.dispose();
  }

  private drawInto(target: RenderTargetTexture, rangesOf: () => Ranges): void {
    target.onBeforeRenderObservable.add(() => {
      this.ofPass = rangesOf();
    });
    target.onAfterRenderObservable.add(() => {
      this.ofPass = undefined;
    });
  }

  private upload(buffer: KeyBuffer, materialOf: () => Material): void {
    if (!this.meshes.has(buffer.key)) this.meshes.set(buffer.key, this.createMesh(buffer, materialOf()));
    this.meshes.get(buffer.key)?.upload();
  }

  private createMesh(buffer: KeyBuffer, material: Material): KeyMesh {
    const { key } = buffer;
    const mesh = fixed(new KeyMesh(this.scene, buffer, () => (this.ofPass ?? this.seen).get(buffer) ?? []), material);
    // Walls first, as they hide the most, and the skyline after all that can hide it.
    mesh.alphaIndex = key === MASONRY ? 0 : key.role === 'skyline' ? 2 : 1;
    if (key === OCCLUDER) mesh.layerMask = UNSEEN;
    if (key === OCCLUDER || glows(key)) this.addToGlow(mesh, this.materials.glow(key));
    return mesh;
  }

  private materialFor(key: MaterialKey): Material {
    if (key.role === 'steam') return this.steam as Material;
    return key.role === 'surface' ? this.materials.surface(key) : this.materials.shadow();
  }
}
