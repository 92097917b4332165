/** Finds what may lie in a box. It may find more, and the same id twice. */
export interface BoxIndex {
  add(id: number, left: number, top: number, right: number, bottom: number): void;
  /** Fills the start of `found`, and returns how much of it. */
  search(left: number, top: number, right: number, bottom: number): number;
  readonly found: ArrayLike<number>;
}

/** Doubles a typed array, keeping its contents. */
export function doubled<T extends Float64Array | Int32Array | Uint8Array>(array: T): T {
  const larger = new (array.constructor as new (length: number) => T)(array.length * 2);
  larger.set(array);
  return larger;
}

/** A uniform grid whose cells are linked lists, so that a search costs the same in a city of any size. */
export class GridIndex implements BoxIndex {
  found = new Int32Array(256);
  private readonly columns: number;
  private readonly rows: number;
  private readonly cellsPerUnit: number;
  private readonly heads: Int32Array;
  /** Pairs of an id and the next pair's position. Position 0 ends a list. */
  private links = new Int32Array(1024);
  private used = 2;

  constructor(width: number, height: number, cellSize: number) {
    this.cellsPerUnit = 1 / cellSize;
    this.columns = Math.ceil(width / cellSize);
    this.rows = Math.ceil(height / cellSize);
    this.heads = new Int32Array(this.columns * this.rows);
  }

  private cell(position: number, count: number): number {
    return Math.max(0, Math.min(count - 1, (position * this.cellsPerUnit) | 0));
  }

  add(id: number, left: number, top: number, right: number, bottom: number): void {
    const { columns, rows, heads } = this;
    const firstColumn = this.cell(left, columns);
    const lastColumn = this.cell(right, columns);
    const lastRow = this.cell(bottom, rows);
    for (let row = this.cell(top, rows); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        if (this.used === this.links.length) this.links = doubled(this.links);
        this.links[this.used] = id;
        this.links[this.used + 1] = heads[row * columns + column];
        heads[row * columns + column] = this.used;
        this.used += 2;
      }
    }
  }

  search(left: number, top: number, right: number, bottom: number): number {
    const { columns, rows, heads, links } = this;
    const firstColumn = this.cell(left, columns);
    const lastColumn = this.cell(right, columns);
    const lastRow = this.cell(bottom, rows);
    let count = 0;
    for (let row = this.cell(top, rows); row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        for (let link = heads[row * columns + column]; link > 0; link = links[link + 1]) {
          if (count === this.found.length) this.found = doubled(this.found);
          this.found[count++] = links[link];
        }
      }
    }
    return count;
  }
}
