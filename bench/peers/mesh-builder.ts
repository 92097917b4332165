import { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateLathe } from '@babylonjs/core/Meshes/Builders/latheBuilder.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { channels } from '../../src/city/color.ts';
import { forEachCell } from '../../src/city/grid.ts';
import { Builder } from '../../src/kit/builder.ts';
import { Survey } from '../../src/kit/neighbours.ts';
import { registry } from '../../tests/support/built.ts';
import { time } from '../measure.ts';

/** Runs the city's own rules, but makes each piece a tinted mesh. A box has all six faces, and they all count. */
class PieceByPiece extends Builder {
  scene = new Scene(new NullEngine());
  pieces = new Map();

  use(key, tint = 0xffffff) {
    this.key = key;
    this.color = [...channels(tint).map((channel) => channel / 255), 1];
    return this;
  }

  place(mesh, x, y, z) {
    const colors = new Float32Array(mesh.getTotalVertices() * 4);
    for (let at = 0; at < colors.length; at += 4) colors.set(this.color, at);
    mesh.setVerticesData(VertexBuffer.ColorKind, colors);
    mesh.position.fromArray(this.toWorld(x, y, z));
    mesh.rotation.y = Math.atan2(-this.sin, this.cos);
    if (!this.pieces.has(this.key)) this.pieces.set(this.key, []);
    this.pieces.get(this.key).push(mesh);
    return this;
  }

  box(x0, x1, y0, y1, z0, z1) {
    const box = CreateBox('', { width: x1 - x0, height: y1 - y0, depth: z1 - z0 }, this.scene);
    return this.place(box, (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  }

  upright(x0, z0, x1, z1, y0, y1) {
    const plane = CreatePlane('', { width: Math.hypot(x1 - x0, z1 - z0), height: y1 - y0 }, this.scene);
    return this.place(plane, (x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  }

  floor(x0, x1, z0, z1, y) {
    const plane = CreatePlane('', { width: x1 - x0, height: z1 - z0 }, this.scene);
    plane.rotation.x = Math.PI / 2;
    return this.place(plane, (x0 + x1) / 2, y, (z0 + z1) / 2);
  }

  prism(sides, profile, scale = 1) {
    const shape = profile.map(([radius, y]) => new Vector3(radius * scale, y * scale, 0));
    return this.place(CreateLathe('', { shape, tessellation: sides }, this.scene), 0, 0, 0);
  }
}

async function merged(scene, makePieces) {
  let triangles = 0;
  const took = await time(() => {
    for (const pieces of makePieces()) triangles += Mesh.MergeMeshes(pieces, true, true).getTotalIndices() / 3;
  });
  scene.dispose();
  return { triangles, took };
}

/** The same job: 5 × 5 cells from the middle of a city, merged by material. Free-form quads and letters are left out. */
export function mergedCity(city) {
  const builder = new PieceByPiece(new Survey(city, registry));
  const patch = { x: city.grid.width >> 1, z: city.grid.height >> 1, width: 5, height: 5 };
  return merged(builder.scene, () => {
    forEachCell(patch, (x, z) => builder.build(x, z, 'near'));
    if (builder.faults.size > 0) throw new Error([...builder.faults.values()][0].message);
    return builder.pieces.values();
  });
}

/** The peer's best case, which is no city: plain boxes, twelve triangles a mesh, with no rules and no tints. */
export function mergedBoxes() {
  const scene = new Scene(new NullEngine());
  return merged(scene, () => [
    Array.from({ length: 2000 }, (_, i) => {
      const box = CreateBox('', { width: 1 + (i % 5), height: 3, depth: 0.3 }, scene);
      box.position.set(i % 50, 0, i / 50);
      return box;
    }),
  ]);
}
