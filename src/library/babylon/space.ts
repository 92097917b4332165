import type { Camera as Lens } from '@babylonjs/core/Cameras/camera.pure.js';
import type { TargetCamera } from '@babylonjs/core/Cameras/targetCamera.pure.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.pure.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { clamp } from '../../city/math.ts';
import { aimAlong } from '../../city/points.ts';
import { Refusal } from '../../city/refusal.ts';
import type { Point } from '../../kit/declared.ts';
import type { Camera } from '../../world/ports.ts';

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

const DEGREES = 180 / Math.PI;
const MIRROR = Matrix.Scaling(1, 1, -1);
/** A scale at which nothing covers a pixel, and that still has a handedness. */
const VANISHING = 1e-9;

/**
 * The one place that knows a scene's handedness. The city is right-handed, with z south. In a left-handed scene z is
 * north, so that the picture is the same and every sign reads the right way.
 */
export class Space {
  /** The scene's z for a metre south. */
  readonly south: 1 | -1;
  private readonly view = new Matrix();
  private readonly projection = new Matrix();

  constructor(private readonly scene: Scene) {
    this.south = scene.useRightHandedSystem ? 1 : -1;
  }

  toCity({ x, y, z }: Vector): Point {
    if (!Number.isFinite(x + y + z)) throw new Refusal(`(${x}, ${y}, ${z}) is not three numbers.`);
    return [x, y, z * this.south];
  }

  toScene([x, y, z]: Point): Vector3 {
    return new Vector3(x, y, z * this.south);
  }

  /** Where a camera of any kind is, and how it looks. */
  readCamera(lens: Lens): Camera {
    const { m } = lens.getWorldMatrix();
    const spread = lens.getProjectionMatrix().m;
    return {
      x: m[12],
      y: m[13],
      z: m[14] * this.south,
      // A camera looks along its own z in a left-handed scene, and against it in the other.
      ...aimAlong([-m[8] * this.south, -m[9] * this.south, -m[10]]),
      fov: clamp(2 * Math.atan(1 / Math.max(spread[0], spread[5])) * DEGREES, 1, 170),
    };
  }

  placeCamera(lens: TargetCamera, { x, y, z, heading, pitch }: Camera): void {
    lens.position.set(x, y, z * this.south);
    lens.rotation.set((pitch * this.south) / DEGREES, (-heading * this.south) / DEGREES, 0);
  }

  /** Gives a material of the city a right-handed camera, whose picture is the host's to the pixel. */
  adoptMaterial(material: ShaderMaterial): void {
    if (this.south === 1) return;
    const { scene, view, projection } = this;
    // Babylon turns the faces of a mirrored mesh round, and these are drawn as they are.
    material.sideOrientation = 1 - Number(material.sideOrientation);
    material.onBindObservable.add(() => {
      MIRROR.multiplyToRef(scene.getViewMatrix(), view).multiplyToRef(MIRROR, view);
      MIRROR.multiplyToRef(scene.getProjectionMatrix(), projection);
      material.getEffect().setMatrix('view', view).setMatrix('projection', projection);
    });
  }

  /**
   * The city's shaders need no world matrix, but the host's own passes do, such as its glow and its depth. A mesh that
   * only a shader puts in its place, such as the sky or the rain, vanishes from them.
   */
  adoptMesh(mesh: AbstractMesh, isInPlace: boolean): void {
    mesh.scaling.set(1, 1, this.south).scaleInPlace(isInPlace ? 1 : VANISHING);
    mesh.freezeWorldMatrix();
  }
}
