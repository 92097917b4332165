import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Sign } from '../kit/declared.ts';
import { inkOf, pictureKey, type Setting, setText } from '../kit/typeset.ts';
import { DataTexture } from './textures.ts';

const WIDTH = 2048;
/** Slots, from the few large ones for signs at arm's length to the many small ones. Each is eight times as wide as high. */
const SIZES = [
  { height: 256, count: 3 },
  { height: 128, count: 12 },
  { height: 64, count: 64 },
  { height: 32, count: 384 },
];
const HEIGHT = SIZES.reduce((sum, { height, count }) => sum + (height * count * height * 8) / WIDTH, 0);
export const MOST_PICTURES = SIZES.reduce((sum, { count }) => sum + count, 0);
/** Each slot is also kept at a half, a quarter and an eighth of its size. */
export const COARSEST_LEVEL = 3;
/** What is drawn is rounded up to this many pixels, so that a row is whole words at every level. */
const GRAIN = 4 << COARSEST_LEVEL;
const MOST_REMEMBERED = 4096;

/** One text as it is set, which many signs may show. */
export interface Picture {
  readonly setting: Setting;
  /** By size: the slots that hold it. */
  readonly slots: (Slot | undefined)[];
}

interface Slot {
  readonly x: number;
  readonly y: number;
  picture?: Picture;
  /** Where the picture lies in the atlas: left, top, width and height, in pixels. */
  place?: readonly number[];
}

const scaleIn = (size: number, { width, height }: Setting) => SIZES[size].height * Math.min(8 / width, 1 / height);

function halved(ink: Uint8Array, width: number): Uint8Array {
  const half = new Uint8Array(ink.length / 4);
  for (let row = 0, to = 0; row < ink.length; row += 2 * width)
    for (let at = row; at < row + width; at += 2)
      half[to++] = (ink[at] + ink[at + 1] + ink[at + width] + ink[at + width + 1] + 2) >> 2;
  return half;
}

/** One texture with the letters of the signs in range, each drawn by the browser about as large as it is seen. */
export class SignAtlas {
  readonly texture: DataTexture;
  private readonly canvas: OffscreenCanvasRenderingContext2D;
  private readonly slots: Slot[][];
  private readonly pictures = new Map<string, Picture>();
  /** By size: the pictures that should have a slot of it. */
  private wanted: Set<Picture>[] = [];
  /** Those of them that have none yet, the most pressing last. */
  private waiting: [Picture, size: number][] = [];

  constructor(engine: Engine) {
    // The texture has no anisotropy, so the shader filters along a glancing view itself.
    this.texture = new DataTexture(engine, 'ink', WIDTH, HEIGHT);
    const canvas = new OffscreenCanvas(WIDTH, SIZES[0].height);
    this.canvas = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    let top = 0;
    this.slots = SIZES.map(({ height, count }) => {
      const inRow = WIDTH / (8 * height);
      const first = top;
      top += (count / inRow) * height;
      return Array.from({ length: count }, (_, i) => ({
        x: (i % inRow) * 8 * height,
        y: first + Math.floor(i / inRow) * height,
      }));
    });
  }

  /** `hasTime` is asked before a text that is new is set. */
  pictureOf(sign: Sign, hasTime: () => boolean): Picture | undefined {
    const key = pictureKey(sign);
    let picture = this.pictures.get(key);
    if (picture || !hasTime()) return picture;
    if (this.pictures.size >= MOST_REMEMBERED)
      for (const [each, { slots }] of this.pictures) if (!slots.some(Boolean)) this.pictures.delete(each);
    picture = { setting: setText(this.canvas, sign), slots: [] };
    this.pictures.set(key, picture);
    return picture;
  }

  /** Shares out the slots. It takes the scale at which each picture is seen, the largest on screen first. */
  want(seen: Iterable<readonly [Picture, scale: number]>): void {
    const wanted = SIZES.map(() => new Set<Picture>());
    this.wanted = wanted;
    this.waiting = [];
    for (const [picture, scale] of seen) {
      if (wanted.some((pictures) => pictures.has(picture))) continue;
      const enough = SIZES.findLastIndex((_, size) => scaleIn(size, picture.setting) >= scale);
      const size = SIZES.findIndex(({ count }, each) => each >= enough && wanted[each].size < count);
      if (size < 0) continue;
      wanted[size].add(picture);
      if (!picture.slots[size]) this.waiting.push([picture, size]);
    }
    this.waiting.reverse();
  }

  /** Draws the next picture that waits for its slot, and says whether there was one. */
  drawNext(): boolean {
    const [picture, size] = this.waiting.pop() ?? [];
    if (!picture || size === undefined) return false;
    const isSpare = (slot: Slot) => !slot.picture || !this.wanted[size].has(slot.picture);
    const isIdle = ({ picture: held }: Slot) => !held || !this.wanted.some((pictures) => pictures.has(held));
    const slot = (this.slots[size].find(isIdle) ?? this.slots[size].find(isSpare)) as Slot;
    if (slot.picture) slot.picture.slots[size] = undefined;
    const { setting } = picture;
    const scale = scaleIn(size, setting);
    Object.assign(slot, { picture, place: [slot.x, slot.y, setting.width * scale, setting.height * scale] });
    picture.slots[size] = slot;

    const [width, height] = [setting.width, setting.height].map(
      (side) => Math.ceil((side * scale - 0.01) / GRAIN) * GRAIN,
    );
    let ink = inkOf(this.canvas, setting, scale, width, height);
    for (let level = 0; level <= COARSEST_LEVEL; level++) {
      if (level > 0) ink = halved(ink, width >> (level - 1));
      this.texture.write(ink, slot.x >> level, slot.y >> level, width >> level, height >> level, level);
    }
    return true;
  }

  /** Where a picture is to be read: at the size that is wanted, or until that is drawn, at any. */
  placeOf(picture: Picture): readonly number[] | undefined {
    const size = this.wanted.findIndex((pictures) => pictures.has(picture));
    return (picture.slots[size] ?? picture.slots.find(Boolean))?.place;
  }

  /** For when the texture has been lost. */
  empty(): void {
    for (const slot of this.slots.flat()) {
      slot.picture?.slots.splice(0);
      slot.picture = undefined;
    }
  }

  dispose(): void {
    this.texture.dispose();
  }
}
