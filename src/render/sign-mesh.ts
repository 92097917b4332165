import { type Buffer, VertexBuffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { VERTEX_WORDS } from '../kit/buckets.ts';
import type { Point, Sign } from '../kit/declared.ts';
import { tintOf } from '../kit/pen.ts';
import { cornersOf, metresOf } from '../kit/typeset.ts';
import type { Mover } from '../world/movers.ts';
import type { Camera } from '../world/ports.ts';
import { signsInRange } from '../world/signs.ts';
import type { World } from '../world/world.ts';
import type { CityMeshes } from './city-meshes.ts';
import type { Materials } from './materials.ts';
import type { Use } from './programs.ts';
import { CITY_ATTRIBUTES, fixedMesh, setVertices } from './quad-mesh.ts';
import letters from './shaders/letters.glsl?raw';
import { COARSEST_LEVEL, MOST_PICTURES, type Picture, SignAtlas } from './sign-atlas.ts';

/** Of more signs than this, the largest on screen are drawn. Several may share a picture. */
const MOST_SIGNS = 2 * MOST_PICTURES;
/** The city's vertex, and then where the sign's picture lies in the atlas. */
const WORDS = VERTEX_WORDS + 4;
const ATTRIBUTES = [
  ...CITY_ATTRIBUTES,
  { kind: 'picture', offset: 4 * VERTEX_WORDS, size: 4, type: VertexBuffer.FLOAT, normalized: false },
];
/** The eye moves this many metres before signs are ranked again. */
const RANK_AFTER = 0.5;
/** In pixels: a sign that is lower than this on screen is not drawn, unless it shines. The shader has faded it by then. */
const UNREADABLE = 1.5;
/** A frame sets this many new texts, and draws one picture, even when its budget is spent. */
const ALWAYS_SET = 4;

/** A sign whose text has been set. */
interface Lettered {
  readonly sign: Sign;
  readonly picture: Picture;
  readonly corners: readonly Point[];
}

interface Ranking {
  readonly signs: readonly Sign[];
  readonly eye: Camera;
  /** Pixels to a metre, one metre from the eye. */
  readonly sharpness: number;
  readonly shown: readonly Lettered[];
}

/** All signs in range as one mesh, whose letters come from one atlas. */
export class SignMesh {
  private readonly engine: Engine;
  private readonly atlas: SignAtlas;
  readonly mesh: Mesh;
  private readonly floats = new Float32Array(MOST_SIGNS * 4 * WORDS);
  private readonly words = new Int32Array(this.floats.buffer);
  private readonly buffer: Buffer;
  private readonly lettered = new WeakMap<Sign, Lettered>();
  /** None when it has to be made again. */
  private ranking: Ranking | undefined;
  private quads = 0;

  constructor(
    scene: Scene,
    private readonly materials: Materials,
    city: CityMeshes,
  ) {
    this.engine = scene.getEngine() as Engine;
    this.atlas = new SignAtlas(this.engine);
    this.mesh = fixedMesh('Signs', scene, this.material('picture'));
    // Before steam and rain, which drift in front of them.
    this.mesh.alphaIndex = 0;
    this.mesh.isVisible = false;
    this.buffer = setVertices(this.mesh, this.floats, WORDS, ATTRIBUTES);
    city.addToGlow(this.mesh, this.material('glow'));
    this.engine.onContextRestoredObservable.add(this.forget);
  }

  material(use: Use): Material {
    const material = this.materials.signs(`#define COARSEST_LEVEL ${COARSEST_LEVEL}.\n${letters}`, use);
    material.onBindObservable.add(() => material.getEffect().setTexture('letters', this.atlas.texture));
    return material;
  }

  private readonly forget = () => {
    this.atlas.empty();
    this.ranking = undefined;
  };

  update(world: World, movers: readonly Mover[]): void {
    const { camera, time } = world;
    const signs = signsInRange(world, movers);
    const shorterSide = Math.min(this.engine.getRenderWidth(), this.engine.getRenderHeight());
    const sharpness = shorterSide / 2 / Math.tan((camera.fov * Math.PI) / 360);
    let { ranking } = this;
    const isCurrent =
      ranking?.sharpness === sharpness &&
      Math.hypot(camera.x - ranking.eye.x, camera.y - ranking.eye.y, camera.z - ranking.eye.z) < RANK_AFTER &&
      signs.length === ranking.signs.length &&
      ranking.signs.every((sign, i) => sign === signs[i]);
    if (!isCurrent || !ranking) ranking = this.rank(world, signs, sharpness);
    let drawn = 0;
    while ((drawn === 0 || time.now() < time.deadline) && this.atlas.drawNext()) drawn++;
    if (!isCurrent || drawn > 0) this.upload(ranking);
  }

  dispose(): void {
    this.engine.onContextRestoredObservable.removeCallback(this.forget);
    for (const part of [this.mesh, this.buffer, this.atlas]) part.dispose();
  }

  private rank({ camera, time }: World, signs: readonly Sign[], sharpness: number): Ranking {
    const seen = signs
      .map((sign) => {
        const [x, y, z] = sign.middle;
        // To its nearer end, where it is seen largest.
        const distance = Math.hypot(x - camera.x, y - camera.y, z - camera.z) - Math.max(sign.width, sign.height) / 3;
        const pixels = sharpness / Math.max(distance, 0.5);
        return { sign, pixels, size: pixels * Math.min(sign.width, sign.height) };
      })
      .filter(({ sign, size }) => size > UNREADABLE || sign.glow)
      .sort((a, b) => b.size - a.size)
      .slice(0, MOST_SIGNS);
    let set = 0;
    const hasTime = () => set++ < ALWAYS_SET || time.now() < time.deadline;
    const shown: Lettered[] = [];
    const scales: [Picture, number][] = [];
    for (const { sign, pixels } of seen) {
      const lettered = this.lettered.get(sign) ?? this.letter(sign, hasTime);
      if (!lettered) continue;
      shown.push(lettered);
      scales.push([lettered.picture, pixels * metresOf(sign, lettered.picture.setting)]);
    }
    this.atlas.want(scales);
    const ranking = { signs, eye: { ...camera }, sharpness, shown };
    this.ranking = shown.length === seen.length ? ranking : undefined;
    return ranking;
  }

  private letter(sign: Sign, hasTime: () => boolean): Lettered | undefined {
    const picture = this.atlas.pictureOf(sign, hasTime);
    if (picture) this.lettered.set(sign, { sign, picture, corners: cornersOf(sign, picture.setting) });
    return this.lettered.get(sign);
  }

  private upload({ shown }: Ranking): void {
    const { floats, words, mesh } = this;
    let at = 0;
    for (const { sign, picture, corners } of shown) {
      const place = this.atlas.placeOf(picture);
      if (!place) continue;
      for (const corner of corners) {
        floats.set(corner, at);
        words[at + 3] = tintOf(sign.color);
        words[at + 4] = sign.glow;
        floats[at + 5] = sign.ground;
        floats.set(place, at + VERTEX_WORDS);
        at += WORDS;
      }
    }
    const quads = at / WORDS / 4;
    const gpu = this.buffer.getBuffer();
    if (gpu && quads > 0) this.engine.updateDynamicVertexBuffer(gpu, floats.subarray(0, at), 0);
    mesh.subMeshes[0].indexCount = quads * 6;
    // Only on a change, so that hiding the mesh in the Inspector holds.
    if (quads > 0 !== this.quads > 0) mesh.isVisible = quads > 0;
    this.quads = quads;
  }
}
