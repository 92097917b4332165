import '@babylonjs/core/Materials/Textures/renderTargetTexture.js';
import '@babylonjs/core/Engines/Extensions/engine.renderTarget.js';
import '@babylonjs/core/Engines/Extensions/engine.renderTargetTexture.js';
import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import {
  RenderTargetTexture,
  type RenderTargetTextureOptions,
} from '@babylonjs/core/Materials/Textures/renderTargetTexture.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';

/** A mesh, if the city has it yet, and how to make the material that a pass draws it with. */
export type Part = readonly [mesh: Mesh | undefined, material: () => Material];

/** Some of the city's meshes, drawn into a texture ahead of the picture. */
export class Pass {
  readonly target: RenderTargetTexture;
  private readonly dressed = new WeakSet<Mesh>();

  constructor(
    private readonly scene: Scene,
    name: string,
    size: number,
    options: RenderTargetTextureOptions,
  ) {
    this.target = new RenderTargetTexture(name, size, scene, options);
    // As for a `DataTexture`.
    this.target.anisotropicFilteringLevel = 1;
    this.target.renderParticles = false;
  }

  /** Says what the coming frames draw. With nothing, the pass is left out of them. */
  draws(parts: readonly Part[]): void {
    const { scene, target, dressed } = this;
    const meshes = parts.flatMap(([mesh, material]) => {
      if (!mesh?.isVisible) return [];
      if (!dressed.has(mesh)) target.setMaterialForRendering(mesh, material());
      dressed.add(mesh);
      return mesh;
    });
    const before = target.renderList ?? [];
    if (meshes.length === before.length && meshes.every((mesh, i) => mesh === before[i])) return;
    target.renderList = meshes;
    const others = scene.customRenderTargets.filter((other) => other !== target);
    scene.customRenderTargets = meshes.length > 0 ? [...others, target] : others;
  }

  dispose(): void {
    this.draws([]);
    this.target.dispose();
  }
}
