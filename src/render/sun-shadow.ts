import { Constants } from '@babylonjs/core/Engines/constants.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { xOfKey, zOfKey } from '../city/grid.ts';
import { FOLIAGE, MASONRY, type MaterialKey, METAL, OCCLUDER, ROOFING, WOOD } from '../kit/materials.ts';
import { CHUNK } from '../world/chunks.ts';
import type { Mover } from '../world/movers.ts';
import type { Camera } from '../world/ports.ts';
import type { World } from '../world/world.ts';
import type { CityMeshes } from './city-meshes.ts';
import type { Thrift } from './culling.ts';
import { SHADOW_SIZES } from './frame.ts';
import type { Materials } from './materials.ts';
import { type Part, Pass } from './pass.ts';
import { dueOf, type Framing, framingsOf, stepsBehind } from './shadow-framing.ts';

/** In metres: half the depth along the sun's rays, and how far a surface must lie behind a caster. */
const DEPTH = 600;
const BIAS = 0.02;
/** A caster is pushed back by what its depth changes over this many texels, so that it does not shade itself. */
const SLOPE_BIAS = 2;
/** What the near map draws: these keys, so many metres from the eye, and about so many triangles. */
const NEAR = { keys: [MASONRY, METAL, WOOD, FOLIAGE, ROOFING], metres: 50, triangles: 45_000 };

/** The depth of some keys as the sun sees it. It is kept from frame to frame. */
class ShadowMap {
  readonly pass: Pass;
  drawn: Framing | undefined;
  /** For how many frames something in it has changed. */
  waiting = 0;
  private readonly matrix = Matrix.Identity();

  constructor(
    scene: Scene,
    name: string,
    private readonly size: number,
    private readonly thrift: Thrift & { keys: readonly MaterialKey[] },
    private readonly materials: Materials,
    private readonly city: CityMeshes,
  ) {
    this.pass = new Pass(scene, name, size, { generateDepthBuffer: false, format: Constants.TEXTUREFORMAT_R });
    const { target } = this.pass;
    target.createDepthStencilTexture(Constants.LEQUAL, true);
    target.refreshRate = 0;
    city.cullForSun(target, this.matrix, thrift);
  }

  /** Hands its pass the casters, and the movers' mesh if it takes them. */
  cast(movers?: Mesh): void {
    const material = (key?: MaterialKey) => () => {
      const made = this.materials.shadow(!key).setMatrix('sunView', this.matrix);
      // Masonry casts with the faces that are turned from the sun. They need no bias, so a sill's shadow stays on it.
      if (key === MASONRY) Object.assign(made, { backFaceCulling: true, cullBackFaces: false });
      else made.zOffset = SLOPE_BIAS;
      return made;
    };
    this.pass.draws([
      ...this.thrift.keys.map((key): Part => [this.city.meshOf(key), material(key)]),
      [movers, material()],
    ]);
  }

  rest(): void {
    this.pass.draws([]);
    this.drawn = undefined;
  }

  drawFor(framing: Framing): void {
    const { toSun, reach } = framing;
    const view = Matrix.LookAtRH(Vector3.FromArray(toSun), Vector3.Zero(), Vector3.Up());
    // Whole texels from a point nearby, so that shadows neither crawl as the walker moves nor shiver as the sun does.
    const wanted = new Vector3(framing.x, framing.y, framing.z);
    const middle = Vector3.TransformCoordinates(wanted, view);
    const anchor = Vector3.TransformCoordinates(
      wanted
        .scale(1 / reach)
        .floor()
        .scale(reach),
      view,
    );
    const texel = (2 * reach) / this.size;
    const [left, bottom] = (['x', 'y'] as const).map(
      (axis) => anchor[axis] + Math.round((middle[axis] - anchor[axis]) / texel) * texel - reach,
    );
    const box = Matrix.OrthoOffCenterRH(
      left,
      left + 2 * reach,
      bottom,
      bottom + 2 * reach,
      -middle.z - DEPTH,
      DEPTH - middle.z,
    );
    view.multiplyToRef(box, this.matrix);
    this.drawn = framing;
    this.waiting = 0;
    this.pass.target.resetRefreshCounter();
  }

  /** Three rows that lead from the eye to a place in the map and its depth. */
  rowsFrom({ x, y, z }: Camera): number[] {
    const { m } = this.matrix;
    return [0, 1, 2].flatMap((i) => {
      const last = m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] + 1 - (i === 2 ? BIAS / DEPTH : 0);
      return [m[i] / 2, m[4 + i] / 2, m[8 + i] / 2, last / 2];
    });
  }
}

/** The sun's shadows: a fine map of all that is near, and a wide one of the masses. Each is drawn only when it must be. */
export class SunShadow {
  readonly near: ShadowMap;
  readonly far: ShadowMap;
  /** Where the movers in the near map were. */
  private poses = '';

  constructor(
    private readonly scene: Scene,
    materials: Materials,
    city: CityMeshes,
  ) {
    this.near = new ShadowMap(scene, 'Sun shadow nearby', SHADOW_SIZES.near, NEAR, materials, city);
    this.far = new ShadowMap(scene, 'Sun shadow', SHADOW_SIZES.far, { keys: [OCCLUDER] }, materials, city);
    scene.getEngine().onContextRestoredObservable.add(this.forget);
  }

  /** Has both maps drawn again. */
  readonly forget = () => {
    this.near.rest();
    this.far.rest();
  };

  /** `strengths` are those of the near and the far map. */
  update(
    world: World,
    toSun: readonly number[],
    strengths: readonly number[],
    movers: readonly Mover[],
    mesh?: Mesh,
  ): void {
    const framings = framingsOf(world, toSun);
    const poses = movers
      .filter(
        ({ origin: [x, , z], body }) => Math.hypot(x - framings[0].x, z - framings[0].z) < NEAR.metres + body.radius,
      )
      .map(({ origin, angles }) => [origin, angles])
      .join();
    const maps = [this.near, this.far];
    const steps = maps.map((map, i) => {
      if (strengths[i] === 0) {
        map.rest();
        return 0;
      }
      map.cast(map === this.near ? mesh : undefined);
      if (map.waiting > 0 || wasBuiltIn(world, framings[i]) || (map === this.near && poses !== this.poses))
        map.waiting++;
      return Math.max(map.waiting, stepsBehind(map.drawn, framings[i]));
    });
    this.poses = poses;
    dueOf(steps).forEach((isDue, i) => void (isDue && maps[i].drawFor(framings[i])));
  }

  dispose(): void {
    this.scene.getEngine().onContextRestoredObservable.removeCallback(this.forget);
    this.near.pass.dispose();
    this.far.pass.dispose();
  }
}

function wasBuiltIn({ streaming, city }: World, { x, z, reach }: Framing): boolean {
  const size = CHUNK * city.cellSize;
  return [...streaming.relit].some(
    (key) => Math.hypot((xOfKey(key) + 0.5) * size - x, (zOfKey(key) + 0.5) * size - z) < reach + size,
  );
}
