/**
 * A set of cells by their numbers, with sixteen neighbours to each entry of a map. A `Set` of a million is too large for
 * the processor's cache, and a flat array over all keys is too large to make for a few.
 */
export class CellSet {
  private readonly words = new Map<number, number>();

  has(cell: number): boolean {
    return (((this.words.get(cell >> 4) ?? 0) >> (cell & 15)) & 1) === 1;
  }

  add(cell: number): void {
    this.words.set(cell >> 4, (this.words.get(cell >> 4) ?? 0) | (1 << (cell & 15)));
  }

  delete(cell: number): void {
    this.words.set(cell >> 4, (this.words.get(cell >> 4) ?? 0) & ~(1 << (cell & 15)));
  }
}
