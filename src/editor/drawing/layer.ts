import { Buffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.pure.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';

interface Shader {
  readonly vertexSource: string;
  readonly fragmentSource: string;
  /** The floats of each attribute of a vertex, in order. */
  readonly attributes: Readonly<Record<string, number>>;
  readonly uniforms?: string[];
  readonly samplers?: string[];
}

/** Translucent quads over the city, in one draw call. Layers are drawn in the order in which they are made. */
export class Layer {
  readonly mesh: Mesh;
  readonly material: ShaderMaterial;

  constructor(
    name: string,
    scene: Scene,
    private readonly shader: Shader,
  ) {
    const { attributes, uniforms = [], samplers = [] } = shader;
    this.material = new ShaderMaterial(name, scene, shader, {
      attributes: Object.keys(attributes),
      uniforms: ['viewProjection', ...uniforms],
      samplers,
      needAlphaBlending: true,
    });
    this.material.backFaceCulling = false;
    this.mesh = Object.assign(new Mesh(name, scene), {
      material: this.material,
      alwaysSelectAsActiveMesh: true,
      isPickable: false,
    });
    this.mesh.alphaIndex = this.mesh.uniqueId;
  }

  setQuads(floats: readonly number[]): void {
    const attributes = Object.entries(this.shader.attributes);
    const stride = attributes.reduce((sum, [, size]) => sum + size, 0);
    const vertices = floats.length / stride;
    const buffer = new Buffer(this.mesh.getEngine(), new Float32Array(floats), false, stride);
    // The mesh disposes of the vertex buffers that these replace, but not of the buffer that they share.
    const before = this.mesh.getVertexBuffer('position')?.getWrapperBuffer();
    let offset = 0;
    for (const [kind, size] of attributes) {
      this.mesh.setVerticesBuffer(buffer.createVertexBuffer(kind, offset, size), true, vertices);
      offset += size;
    }
    before?.dispose();
    const corners = [0, 1, 2, 0, 2, 3];
    const indices = new Uint32Array((vertices / 4) * 6).map((_, i) => Math.floor(i / 6) * 4 + corners[i % 6]);
    this.mesh.setIndices(indices, vertices);
  }
}
