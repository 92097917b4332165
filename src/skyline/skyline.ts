import { type Bounds, keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { type Block, Merged } from '../kit/merged.ts';
import type { Chunk } from '../world/chunks.ts';
import { metresTo, type Spread, spreadOf } from '../world/reach.ts';
import type { World } from '../world/world.ts';
import { Sketcher } from './sketcher.ts';
import { Covering, cellsOf, distanceTo, handoverReach, idOf, lineOf, type Square, type Standpoint } from './squares.ts';

/** In metres: how far a walker sees. */
const SKYLINE_REACH = 3000;
/** The most tiles at once, those that are fading too. */
export const SLOTS = 4096;
/** In metres: the standpoint changes this much before the city is covered anew. */
const REPLAN_AFTER = 24;
const FADE_SECONDS = 0.9;
/** Past this many quads, further landmarks are drawn as houses are. */
const LANDMARK_QUADS = 24_000;

/** A square that has been drawn. */
interface Tile extends Square {
  /** Its owner in the skyline's buffer, and its place in `slots`. */
  readonly slot: number;
  /** `waiting` for the others that take the same place; `leaving` while they come in. */
  phase: 'waiting' | 'standing' | 'leaving';
  /** From 0 to 1. */
  shown: number;
  /** Whether the chunk's own cells have been built. */
  isCovered: boolean;
  landmarkQuads: number;
  /** Where it lay when it was last drawn. */
  spread: Spread;
}

/** Squares that take the place of some tiles, once all of them are drawn. */
interface Swap {
  readonly coming: Square[];
  readonly going: Tile[];
}

/** The city beyond the cells in range: tiles that grow coarser with distance, and fade into one another. */
export class Skyline {
  readonly merged = new Merged();
  /** For each slot: how much of the tile shows, negative while it leaves, and its north-west cell. */
  readonly slots = new Float32Array(SLOTS * 4);
  /** What the renderer has yet to upload. It empties them. */
  readonly changes = { slots: false, map: [] as { area: Bounds; texels: Int32Array }[] };
  private readonly tiles = new Map<number, Tile>();
  private readonly leaving = new Set<Tile>();
  private readonly stale = new Set<Tile>();
  private readonly free = Array.from({ length: SLOTS }, (_, i) => SLOTS - 1 - i);
  private readonly covering = new Covering();
  private readonly sketcher: Sketcher;
  /** The nearest last. */
  private swaps: Swap[] = [];
  private plannedFor: Standpoint | undefined;
  private work: Generator<void> | undefined;
  private landmarkQuads = 0;

  constructor(private readonly world: World) {
    this.sketcher = new Sketcher(world.survey);
  }

  get isSettled(): boolean {
    return !this.work && this.swaps.length + this.stale.size === 0;
  }

  /** Follows the camera and the edits, draws until the frame's deadline, and goes on with the fades. */
  advance(): void {
    const { time, mode, streaming } = this.world;
    this.takeEdits();
    this.followCamera();
    // A walker's frame uploads cells or the skyline, and never both. A brush needs its tiles at once.
    const deadline = mode === 'paint' ? time.deadline + 4 : streaming.rebuilt.length > 0 ? -Infinity : time.deadline;
    while (!this.isSettled && time.now() < deadline) {
      this.work ??= this.nextWork();
      if (this.work.next().done) this.work = undefined;
    }
    this.tiles.forEach(this.fade, this);
    this.leaving.forEach(this.fade, this);
  }

  redrawAll(): void {
    this.sketcher.looks.forget();
    this.plannedFor = undefined;
    for (const tile of this.tiles.values()) this.stale.add(tile);
  }

  private takeEdits(): void {
    const { streaming } = this.world;
    const { edited } = streaming;
    if (edited !== 'all' && edited.size === 0) return;
    streaming.edited = new Set();
    if (edited === 'all') {
      this.redrawAll();
      return;
    }
    for (const key of edited) {
      for (const square of lineOf({ level: 0, x: xOfKey(key), z: zOfKey(key) })) {
        const tile = this.tiles.get(idOf(square));
        if (tile) this.stale.add(tile);
      }
    }
  }

  private followCamera(): void {
    const { focus, camera, mode, survey, city } = this.world;
    const height = camera.y - survey.lie.heightAt(focus);
    const standpoint = { ...focus, height, sight: mode === 'walk' ? SKYLINE_REACH : Number.MAX_VALUE };
    const slack = (field: keyof Standpoint) => (field === 'near' || field === 'far' ? 0 : height / 8) + REPLAN_AFTER;
    const { plannedFor } = this;
    const fields = Object.keys(standpoint) as (keyof Standpoint)[];
    if (plannedFor && fields.every((field) => Math.abs(standpoint[field] - plannedFor[field]) <= slack(field))) return;
    this.plannedFor = standpoint;
    // A swap that was half drawn is taken up again where it stopped.
    this.work?.return(undefined);
    this.work = this.plan(standpoint);
    // After a journey, a coarse tile would stand in the street.
    const clearance = handoverReach(city, standpoint) / 2;
    for (const tile of this.tiles.values())
      if (tile.level > 0 && metresTo(tile.spread, standpoint) < clearance) this.remove(tile);
  }

  private *plan(standpoint: Standpoint): Generator<void> {
    const { city } = this.world;
    const squares = yield* this.covering.from(city, standpoint);
    const wanted = new Map(squares.map((square) => [idOf(square), square]));
    const swaps = new Map<number, Swap & { distance: number }>();
    const swapOf = (square: Square) => {
      const swap = swaps.get(idOf(square)) ?? { coming: [], going: [], distance: distanceTo(city, standpoint, square) };
      swaps.set(idOf(square), swap);
      return swap;
    };
    for (const [id, tile] of this.tiles) {
      if (wanted.has(id)) continue;
      if (tile.phase === 'waiting') this.remove(tile);
      else swapOf(lineOf(tile).find((square) => wanted.has(idOf(square))) ?? tile).going.push(tile);
    }
    const stands = (square: Square) => this.tiles.get(idOf(square))?.phase === 'standing';
    for (const square of wanted.values()) {
      if (!stands(square)) swapOf(lineOf(square).find(stands) ?? square).coming.push(square);
    }
    this.swaps = [...swaps.values()].sort((a, b) => b.distance - a.distance);
  }

  private *nextWork(): Generator<void> {
    // What shows is mended first, and what built cells cover, last.
    const stale = [...this.stale].find(({ shown }) => shown > 0);
    const swap = this.swaps.at(-1);
    if (stale || !swap) return yield* this.draw(stale ?? (this.stale.values().next().value as Tile));
    for (const square of swap.coming) {
      const tile = this.tiles.get(idOf(square)) ?? this.add(square);
      if (this.stale.has(tile)) yield* this.draw(tile);
    }
    this.swaps.pop();
    for (const square of swap.coming) (this.tiles.get(idOf(square)) as Tile).phase = 'standing';
    for (const tile of swap.going) {
      tile.phase = 'leaving';
      this.tiles.delete(idOf(tile));
      this.stale.delete(tile);
      this.leaving.add(tile);
    }
  }

  private *draw(tile: Tile): Generator<void> {
    const { sketcher, world } = this;
    let isDone = false;
    this.stale.delete(tile);
    tile.spread = spreadOf(world.city, tile.x, tile.z, 1 << tile.level);
    try {
      const texels = yield* sketcher.draw(tile, tile.slot, this.landmarkQuads - tile.landmarkQuads < LANDMARK_QUADS);
      const { buckets } = sketcher.landmarks;
      this.merged.replace(tile.slot, sketcher.sketch);
      world.merged.replace(-1 - tile.slot, buckets);
      this.landmarkQuads -= tile.landmarkQuads;
      tile.landmarkQuads = buckets.all.reduce((sum, { quads }) => sum + quads, 0);
      this.landmarkQuads += tile.landmarkQuads;
      if (texels) this.changes.map.push({ area: cellsOf(tile), texels });
      isDone = true;
    } finally {
      if (!isDone) this.stale.add(tile);
    }
  }

  private add(square: Square): Tile {
    if (this.free.length === 0) for (const tile of this.leaving) this.remove(tile);
    const slot = this.free.pop() as number;
    const spread = spreadOf(this.world.city, square.x, square.z, 1 << square.level);
    const tile: Tile = { ...square, slot, spread, phase: 'waiting', shown: 0, isCovered: false, landmarkQuads: 0 };
    const { x, z } = cellsOf(square);
    this.slots.set([0, x, z], slot * 4);
    this.tiles.set(idOf(square), tile);
    this.stale.add(tile);
    return tile;
  }

  private remove(tile: Tile): void {
    if (!this.leaving.delete(tile)) this.tiles.delete(idOf(tile));
    this.stale.delete(tile);
    this.merged.remove(tile.slot);
    this.world.merged.remove(-1 - tile.slot);
    this.landmarkQuads -= tile.landmarkQuads;
    this.free.push(tile.slot);
  }

  /** A single chunk's tile lies just in front of the built cells. It fades off them, and on again before they go. */
  private fade(tile: Tile): void {
    const { chunks, focus, time, merged, preferences } = this.world;
    const chunk = tile.level === 0 ? chunks.get(keyOf(tile.x, tile.z)) : undefined;
    const wasCovered = tile.isCovered;
    // Most tiles are far from any built cell, and show in full.
    if (!chunk && !wasCovered && tile.phase === 'standing' && tile.shown === 1) return;
    tile.isCovered = !!chunk && (wasCovered || isBuilt(chunk));
    const givesWay = tile.isCovered && metresTo(tile.spread, focus) <= Math.max(focus.near, focus.far);
    const isWanted = tile.phase === 'standing' && !givesWay;
    const isSudden = time.delta === 0 || preferences.reducedMotion || (wasCovered && !tile.isCovered);
    const step = isSudden ? 1 : time.delta / FADE_SECONDS;
    tile.shown = isWanted ? Math.min(1, tile.shown + step) : Math.max(0, tile.shown - step);

    const value = Math.fround(tile.phase === 'leaving' ? -tile.shown : tile.shown);
    this.changes.slots ||= this.slots[tile.slot * 4] !== value;
    this.slots[tile.slot * 4] = value;
    hide(this.merged.blocks.get(tile.slot), tile.shown === 0);
    hide(merged.blocks.get(-1 - tile.slot), tile.phase !== 'standing' || tile.isCovered);
    if (tile.phase === 'leaving' && tile.shown === 0) this.remove(tile);
  }
}

const isBuilt = ({ entities, declared }: Chunk) => entities.every((cell, i) => cell === undefined || declared[i]);

function hide(block: Block | undefined, isHidden: boolean): void {
  if (block) block.isHidden = isHidden;
}
