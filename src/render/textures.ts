import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { ThinTexture } from '@babylonjs/core/Materials/Textures/thinTexture.js';
import { mix, smoothstep } from '../city/math.ts';
import { hash } from '../city/random.ts';

const { TEXTUREFORMAT_RGBA: RGBA, TEXTURETYPE_UNSIGNED_BYTE: BYTE, TEXTURE_NEAREST_SAMPLINGMODE: NEAREST } = Constants;
const KINDS = {
  /** RGBA bytes that are filtered. */
  picture: { format: RGBA, type: BYTE, sampling: Constants.TEXTURE_BILINEAR_SAMPLINGMODE },
  /** One byte a texel, also kept at coarser levels. */
  ink: { format: Constants.TEXTUREFORMAT_R, type: BYTE, sampling: Constants.TEXTURE_TRILINEAR_SAMPLINGMODE },
  /** Four numbers a texel, which are read as they are. */
  bytes: { format: RGBA, type: BYTE, sampling: NEAREST },
  floats: { format: RGBA, type: Constants.TEXTURETYPE_FLOAT, sampling: NEAREST },
};

/** A texture that repeats, and that the game fills itself. A lost context is restored from `texels`. */
export class DataTexture extends ThinTexture {
  constructor(
    private readonly engine: Engine,
    kind: keyof typeof KINDS,
    width: number,
    height: number,
    texels: ArrayBufferView | null = null,
  ) {
    const { format, type, sampling } = KINDS[kind];
    super(engine.createRawTexture(texels, width, height, format, kind === 'ink', false, sampling, null, type));
    this.wrapU = this.wrapV = Constants.TEXTURE_WRAP_ADDRESSMODE;
    // Babylon's default of 4 makes Firefox hang on Mesa's software renderer, and gains nothing here.
    this.anisotropicFilteringLevel = 1;
  }

  write(texels: ArrayBufferView, x: number, y: number, width: number, height: number, level = 0): void {
    this.engine.updateTextureData(this.getInternalTexture() as InternalTexture, texels, x, y, width, height, 0, level);
  }
}

const GRAIN = 256;
/** The channel, the blots along a side, and the weight of each layer of noise: clouds and puddles, grit, and two of ripples. */
const LAYERS = [
  [0, 16, 0.62],
  [0, 43, 0.26],
  [0, 112, 0.12],
  [1, 128, 1],
  [2, 45, 1],
  [3, 51, 1],
];

/** Smooth noise, so that a shader has several layers of it for one look-up. */
export function grainTexture(engine: Engine): DataTexture {
  const texels = new Uint8Array(GRAIN * GRAIN * 4);
  for (const [channel, blots, weight] of LAYERS) {
    const values = new Float32Array(blots * blots).map((_, i) => (hash(blots, i) >>> 24) * weight);
    const before = new Int32Array(GRAIN).map((_, i) => (i * blots) / GRAIN);
    const eased = new Float32Array(GRAIN).map((_, i) => smoothstep(0, 1, (i * blots) / GRAIN - before[i]));
    for (let row = 0, at = channel; row < GRAIN; row++) {
      const north = before[row] * blots;
      const south = (north + blots) % values.length;
      const line = values.slice(0, blots).map((_, i) => mix(values[north + i], values[south + i], eased[row]));
      for (let i = 0; i < GRAIN; i++, at += 4)
        texels[at] += mix(line[before[i]], line[(before[i] + 1) % blots], eased[i]);
    }
  }
  return new DataTexture(engine, 'picture', GRAIN, GRAIN, texels);
}
