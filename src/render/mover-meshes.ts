import { type Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { channels } from '../city/color.ts';
import type { Lie } from '../city/lie.ts';
import { VERTEX_WORDS } from '../kit/buckets.ts';
import type { Body } from '../kit/declared.ts';
import { type Mover, moversNear } from '../world/movers.ts';
import type { World } from '../world/world.ts';
import type { CityMeshes } from './city-meshes.ts';
import type { Materials } from './materials.ts';
import { CITY_ATTRIBUTES, fixedMesh, setVertices } from './quad-mesh.ts';
import { DataTexture } from './textures.ts';

/** A mover's row in the texture of poses is one byte. */
const MOST_MOVERS = 256;
const POSE_FLOATS = 8;
/** The city's vertex, then its key's colour and smoothness, then its key's emission and its mover's row. */
const MOVER_WORDS = VERTEX_WORDS + 2;
const BYTES = { size: 4, type: VertexBuffer.UNSIGNED_BYTE };
const ATTRIBUTES = [
  ...CITY_ATTRIBUTES,
  { kind: 'keySurface', offset: 24, ...BYTES, normalized: true },
  { kind: 'keyEmission', offset: 28, ...BYTES, normalized: false },
];

function packed(color: number, last: number): number {
  const [red, green, blue] = channels(color);
  return red | (green << 8) | (blue << 16) | (last << 24);
}

function verticesOf(bodies: readonly Body[], emissive: boolean): Int32Array {
  const parts = bodies.flatMap(({ parts }, row) =>
    parts.filter(({ key }) => key.emission > 0 === emissive).map((part) => ({ ...part, row })),
  );
  const vertices = new Int32Array(
    parts.reduce((sum, { words }) => sum + (words.length / VERTEX_WORDS) * MOVER_WORDS, 0),
  );
  let at = 0;
  for (const { key, words, row } of parts) {
    const [surface, emission] = [packed(key.color, key.smoothness), packed(key.emission, row)];
    for (let from = 0; from < words.length; ) {
      for (let word = 0; word < VERTEX_WORDS; word++) vertices[at++] = words[from++];
      vertices[at++] = surface;
      vertices[at++] = emission;
    }
  }
  return vertices;
}

/** The movers in sight; of more than can be drawn, the nearest. */
export function moversInSight(world: World): Mover[] {
  const { x, z, far } = world.focus;
  const movers = moversNear(world, x, z, far);
  if (movers.length <= MOST_MOVERS) return movers;
  const distance = ({ origin }: Mover) => Math.hypot(origin[0] - x, origin[2] - z);
  return movers
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, MOST_MOVERS)
    .sort((a, b) => a.entity - b.entity);
}

/** All movers in two meshes: what emits, and what does not. A frame uploads their poses, and nothing else. */
export class MoverMeshes {
  readonly plain: Mesh;
  private readonly meshes: { mesh: Mesh; emissive: boolean; buffer?: Buffer }[];
  private readonly poses = new Float32Array(MOST_MOVERS * POSE_FLOATS);
  readonly texture: DataTexture;
  private bodies: readonly Body[] = [];

  constructor(scene: Scene, materials: Materials, city: CityMeshes) {
    this.texture = new DataTexture(scene.getEngine() as Engine, 'floats', POSE_FLOATS / 4, MOST_MOVERS, this.poses);
    this.meshes = [false, true].map((emissive) => {
      const name = emissive ? 'Movers’ lights' : 'Movers';
      const mesh = fixedMesh(name, scene, materials.movers(name, emissive));
      mesh.alphaIndex = 1;
      mesh.isVisible = false;
      city.addToGlow(mesh, materials.movers(name, emissive, 'glow'));
      return { mesh, emissive };
    });
    this.plain = this.meshes[0].mesh;
  }

  update(movers: readonly Mover[], lie: Lie): void {
    if (movers.length !== this.bodies.length || movers.some(({ body }, row) => body !== this.bodies[row])) {
      this.bodies = movers.map(({ body }) => body);
      this.uploadBodies();
    }
    if (movers.length === 0) return;
    movers.forEach(({ origin, angles }, row) => {
      this.poses.set([...origin, lie.heightAt({ x: origin[0], z: origin[2] }), ...angles], row * POSE_FLOATS);
    });
    this.texture.write(this.poses, 0, 0, POSE_FLOATS / 4, movers.length);
  }

  dispose(): void {
    this.texture.dispose();
    for (const { mesh, buffer } of this.meshes) {
      mesh.dispose();
      buffer?.dispose();
    }
  }

  private uploadBodies(): void {
    for (const each of this.meshes) {
      const vertices = verticesOf(this.bodies, each.emissive);
      each.mesh.isVisible = vertices.length > 0;
      if (vertices.length === 0) continue;
      const before = each.buffer;
      each.buffer = setVertices(each.mesh, new Float32Array(vertices.buffer), MOVER_WORDS, ATTRIBUTES);
      before?.dispose();
    }
  }
}
