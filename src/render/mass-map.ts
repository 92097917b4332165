import { mix } from '../city/math.ts';
import { GROUND_WORD, QUAD_WORDS, VERTEX_WORDS } from '../kit/buckets.ts';

/** Texels along a tile, and those around it whose masses shade it or hide its lamps. */
export const TILE = 64;
export const MARGIN = 14;
export const SIDE = TILE + 2 * MARGIN;
/** In metres above the ground: a wall stops lamplight if it spans these two heights. */
const WALL = { foot: 1.5, top: 2.2 };
/** Quads are sampled this many texels apart, so that no texel is skipped. */
const STRIDE = 0.7;

const texelAt = (column: number, row: number) =>
  column >= 0 && row >= 0 && column < SIDE && row < SIDE ? (row | 0) * SIDE + (column | 0) : -1;

/** The corners of the quad in hand, in texels. */
const [columns, rows] = [new Float64Array(4), new Float64Array(4)];
const isOffMap = (at: Float64Array) =>
  Math.max(at[0], at[1], at[2], at[3]) < 0 || Math.min(at[0], at[1], at[2], at[3]) >= SIDE;

/** From its first corner to another. */
function stridesTo(corner: number): number {
  const east = columns[corner] - columns[0];
  const south = rows[corner] - rows[0];
  return Math.ceil(Math.sqrt(east * east + south * south) / STRIDE) | 0;
}

/** The masses in and around a tile, seen from above. Heights are in metres above the ground. */
export class MassMap {
  /** The north-west corner of the margin, and the size of a texel, in metres. */
  west = 0;
  north = 0;
  texel = 1;
  /** The top of the highest body. */
  readonly tops = new Float32Array(SIDE * SIDE);
  /** The top of what hangs over the ground, such as a tree's crown. */
  readonly canopies = new Float32Array(SIDE * SIDE);
  /** 1 along the walls, in lines with no diagonal gap. */
  readonly walls = new Uint8Array(SIDE * SIDE);

  clear(tileX: number, tileZ: number, texel: number): void {
    this.west = (tileX * TILE - MARGIN) * texel;
    this.north = (tileZ * TILE - MARGIN) * texel;
    this.texel = texel;
    for (const layer of [this.tops, this.canopies, this.walls]) layer.fill(0);
  }

  /** The texel at a place in metres, or -1 off the map. */
  indexOf(x: number, z: number): number {
    return texelAt((x - this.west) / this.texel, (z - this.north) / this.texel);
  }

  /** Takes quads of the occluder key. */
  add(floats: Float32Array): void {
    const { tops, canopies, walls, west, north, texel } = this;
    for (let a = 0; a < floats.length; a += QUAD_WORDS) {
      const foot = floats[a + 1] - floats[a + GROUND_WORD];
      const top = floats[a + 2 * VERTEX_WORDS + 1] - floats[a + 2 * VERTEX_WORDS + GROUND_WORD];
      if (top < WALL.foot) continue;
      for (let corner = 0; corner < 4; corner++) {
        columns[corner] = (floats[a + corner * VERTEX_WORDS] - west) / texel;
        rows[corner] = (floats[a + corner * VERTEX_WORDS + 2] - north) / texel;
      }
      if (isOffMap(columns) || isOffMap(rows)) continue;
      const along = stridesTo(1);
      const across = stridesTo(3);
      const isWall = across === 0 && foot < WALL.foot && top > WALL.top;
      const isRoof = across > 0 && Math.abs(floats[a + 2 * VERTEX_WORDS + 1] - floats[a + 1]) < 0.01;
      const layer = isWall || isRoof ? tops : canopies;
      for (let j = 0; j <= across; j++) {
        const v = j / (across || 1);
        const x = mix(columns[0], columns[3], v);
        const z = mix(rows[0], rows[3], v);
        const stepX = (mix(columns[1], columns[2], v) - x) / (along || 1);
        const stepZ = (mix(rows[1], rows[2], v) - z) / (along || 1);
        for (let i = 0; i <= along; i++) {
          const at = texelAt(x + stepX * i, z + stepZ * i);
          if (at < 0) continue;
          if (top > layer[at]) layer[at] = top;
          if (!isWall) continue;
          walls[at] = 1;
          if (i > 0) walls[Math.max(0, texelAt(x + stepX * (i - 1), z + stepZ * i))] = 1;
        }
      }
    }
  }
}
