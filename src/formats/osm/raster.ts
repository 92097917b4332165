import type { PackedCell } from '../../city/grid.ts';
import { clamp } from '../../city/math.ts';
import { Refusal } from '../../city/refusal.ts';
import { clipped, type Extent, forEachSegment, type Point, type Shape } from './features.ts';

/** What covers a cell. `OPEN` is land about which the map says nothing. */
export const Cover = {
  OPEN: 0,
  PARK: 1,
  PAVING: 2,
  SQUARE: 3,
  WATER: 4,
  BRIDGE: 5,
  BUILDING: 6,
  ROAD: 7,
  CROSSWALK_NORTH_SOUTH: 8,
  CROSSWALK_EAST_WEST: 9,
  PASSAGE: 10,
} as const;

/** A real map covers each cell a few times over; one that needs this many visits is refused before it takes minutes. */
const MAX_VISITS = 30_000_000;

/** The map as cells. A cell is an index, row by row from the north. */
export class Raster {
  readonly cover: Uint8Array;
  /** The cell itself, where it is not the usual one for its cover. */
  readonly looks: Uint32Array;
  /** On a building's cells, its place in the list of buildings. */
  readonly owners: Int32Array;
  #visits = 0;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.cover = new Uint8Array(width * height);
    this.looks = new Uint32Array(width * height);
    this.owners = new Int32Array(width * height);
  }

  /** Counts work toward the limit. */
  spend(visits: number): void {
    this.#visits += visits;
    if (this.#visits > MAX_VISITS) throw new Refusal('The map has too many large shapes on top of one another.');
  }

  lay(cell: number, cover: number, look: PackedCell = 0): void {
    this.cover[cell] = cover;
    this.looks[cell] = look;
  }

  /** Nothing for a point outside. */
  cellAt({ x, z }: Point): number | undefined {
    return x >= 0 && z >= 0 && x < this.width && z < this.height
      ? Math.floor(z) * this.width + Math.floor(x)
      : undefined;
  }

  centreOf(cell: number): Point {
    return { x: (cell % this.width) + 0.5, z: Math.floor(cell / this.width) + 0.5 };
  }

  isEdge(cell: number): boolean {
    const x = cell % this.width;
    return x === 0 || x === this.width - 1 || cell < this.width || cell >= this.cover.length - this.width;
  }

  /** The cells that share a side with this one. */
  beside(cell: number): number[] {
    const { width } = this;
    const cells = [];
    if (cell >= width) cells.push(cell - width);
    if (cell + width < this.cover.length) cells.push(cell + width);
    if (cell % width > 0) cells.push(cell - 1);
    if (cell % width < width - 1) cells.push(cell + 1);
    return cells;
  }

  /** Visits a square of cells, `size` a side, about a point. */
  square({ x, z }: Point, size: number, visit: (cell: number) => void): void {
    const west = Math.round(x - size / 2);
    const north = Math.round(z - size / 2);
    this.spend(size * size);
    for (let row = Math.max(0, north); row < Math.min(this.height, north + size); row++) {
      for (let column = Math.max(0, west); column < Math.min(this.width, west + size); column++) {
        visit(row * this.width + column);
      }
    }
  }

  /** All of the raster, and `margin` cells around it. */
  extent(margin = 0): Extent {
    return { west: -margin, east: this.width + margin, north: -margin, south: this.height + margin };
  }

  /** Visits the cells under a line, `size` cells wide. They join side to side, never by corners alone. */
  stroke(feature: Shape, size: number, visit: (cell: number) => void): void {
    const snap = (value: number) => Math.round(value - size / 2) + size / 2;
    const near = this.extent(size);
    forEachSegment(feature, (first, last) => {
      const [from, to] = clipped(near, first, last) ?? [];
      if (!from || !to) return;
      const at = { x: snap(from.x), z: snap(from.z) };
      const end = { x: snap(to.x), z: snap(to.z) };
      /** How far along the segment the pen next crosses into another column or row. */
      const due = (axis: 'x' | 'z') =>
        at[axis] === end[axis]
          ? Infinity
          : (at[axis] + Math.sign(end[axis] - at[axis]) / 2 - from[axis]) / (to[axis] - from[axis]);
      this.square(at, size, visit);
      while (at.x !== end.x || at.z !== end.z) {
        const axis = due('x') < due('z') ? 'x' : 'z';
        at[axis] += Math.sign(end[axis] - at[axis]);
        this.square(at, size, visit);
      }
    });
  }

  /** Visits the cells whose centres lie inside an area, whose outlines are closed. */
  fill(feature: Shape, visit: (cell: number) => void): void {
    // An outline's crossing of a row is kept as the first cell past it, in rows of one cell more. Sorted, they pair up.
    const stride = this.width + 1;
    const crossings: number[] = [];
    forEachSegment(feature, (from, to) => {
      const last = Math.min(this.height, Math.round(Math.max(from.z, to.z)));
      for (let row = Math.max(0, Math.round(Math.min(from.z, to.z))); row < last; row++) {
        const x = from.x + ((row + 0.5 - from.z) * (to.x - from.x)) / (to.z - from.z);
        crossings.push(row * stride + clamp(Math.round(x), 0, this.width));
        this.spend(8);
      }
    });
    crossings.sort((a, b) => a - b);
    for (let i = 1; i < crossings.length; i += 2) {
      const row = Math.floor(crossings[i] / stride);
      this.spend(crossings[i] - crossings[i - 1]);
      for (let at = crossings[i - 1]; at < crossings[i]; at++) visit(at - row);
    }
  }
}
