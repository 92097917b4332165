import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import { keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { CHUNK } from '../world/chunks.ts';
import type { World } from '../world/world.ts';
import { groundTile } from './ground-tile.ts';
import { TILE } from './mass-map.ts';
import { DataTexture } from './textures.ts';

/** Tiles along the textures, which wrap around as the player moves. */
const TILES = 16;
const NO_CHUNK = -1;
/** Tile offsets from the focus, nearest first. */
const ORDER = Array.from({ length: TILES * TILES }, (_, i) => [
  (i % TILES) - TILES / 2,
  Math.floor(i / TILES) - TILES / 2,
]).sort(([a, b], [c, d]) => Math.hypot(a + 0.5, b + 0.5) - Math.hypot(c + 0.5, d + 0.5));
/** The tiles that meet at the corner nearest to the focus. */
const UNDERFOOT = 4;
/** After this many frames with no time to spare, a tile is painted all the same. */
const PATIENCE = 5;

const tileOf = (x: number, z: number) => (z & (TILES - 1)) * TILES + (x & (TILES - 1));

/** Two small top-down pictures around the focus, of lamplight and of shade: hundreds of lamps and walls for two look-ups. */
export class GroundMaps {
  readonly pools: DataTexture;
  readonly shade: DataTexture;
  /** The square of the map that each tile shows, and whether that has changed since. */
  private readonly shown = new Int32Array(TILES * TILES).fill(NO_CHUNK);
  private readonly stale = new Uint8Array(TILES * TILES);

  /** The frames in which a tile was painted, and those since the last of them. */
  private turns = 0;
  private waited = 0;
  private leftOff = 0;

  constructor(private readonly engine: Engine) {
    this.pools = new DataTexture(engine, 'picture', TILE * TILES, TILE * TILES);
    this.shade = new DataTexture(engine, 'picture', TILE * TILES, TILE * TILES);
    engine.onContextRestoredObservable.add(this.forget);
  }

  private readonly forget = () => this.shown.fill(NO_CHUNK);

  dispose(): void {
    this.engine.onContextRestoredObservable.removeCallback(this.forget);
    this.pools.dispose();
    this.shade.dispose();
  }

  /** Texture widths in a metre. */
  scale({ city }: World): number {
    return 1 / (city.cellSize * CHUNK * TILES);
  }

  /** Paints the tiles that are out of date, nearest first, while the frame's budget lasts. */
  update(world: World): void {
    const { shown, stale } = this;
    const { focus, time } = world;
    for (const key of world.streaming.relit) {
      for (let i = 0; i < 9; i++) stale[tileOf(xOfKey(key) + (i % 3) - 1, zOfKey(key) + Math.floor(i / 3) - 1)] = 1;
    }
    const size = world.city.cellSize * CHUNK;
    const [middleX, middleZ] = [Math.round(focus.x / size), Math.round(focus.z / size)];
    this.waited++;
    const hasJumped = shown[tileOf(middleX, middleZ)] !== keyOf(middleX, middleZ);
    // After a jump, the ground underfoot is lit at once. A brush, too, is seen to light what it paints.
    let owed = hasJumped ? UNDERFOOT : Number(this.waited > PATIENCE || world.mode === 'paint');
    // Every other turn goes on from where it left off, so that a cell which never stops changing holds no tile up.
    const resumes = this.turns % 2 === 1 && !hasJumped;
    const first = resumes ? this.leftOff : 0;
    for (let i = 0; i < ORDER.length; i++) {
      const turn = (first + i) % ORDER.length;
      const x = middleX + ORDER[turn][0];
      const z = middleZ + ORDER[turn][1];
      const tile = tileOf(x, z);
      if (shown[tile] === keyOf(x, z) && !stale[tile]) continue;
      if (owed-- <= 0 && time.now() > time.deadline) return;
      if (this.waited > 0) this.turns++;
      this.waited = 0;
      if (resumes) this.leftOff = turn + 1;
      const texels = groundTile(world, x, z);
      for (const layer of ['pools', 'shade'] as const)
        this[layer].write(texels[layer], (tile % TILES) * TILE, Math.floor(tile / TILES) * TILE, TILE, TILE);
      shown[tile] = keyOf(x, z);
      stale[tile] = 0;
    }
    this.waited = 0;
  }
}
