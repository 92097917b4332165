import { addTo } from '../../../city/lists.ts';
import type { Box } from '../drawing.ts';

export type Disc = readonly [x: number, y: number, radius: number];

/** The room that a map has left for words. Whatever takes some is covered with discs. */
export class Room {
  private readonly squares = new Map<number, Disc[]>();

  /** `side` is about the width of a disc. */
  constructor(
    readonly box: Box,
    private readonly side: number,
  ) {}

  /** `despite` are discs that have been taken, and that these may touch. */
  has(discs: readonly Disc[], despite?: readonly Disc[]): boolean {
    const [west, north, width, height] = this.box;
    return discs.every((disc) => {
      const [x, y, radius] = disc;
      if (x - radius < west || y - radius < north || x + radius > west + width || y + radius > north + height)
        return false;
      const touches = (other: Disc) =>
        Math.hypot(other[0] - x, other[1] - y) < other[2] + radius && !despite?.includes(other);
      return !this.squaresOf(disc).some((square) => this.squares.get(square)?.some(touches));
    });
  }

  take(discs: readonly Disc[]): void {
    for (const disc of discs) for (const square of this.squaresOf(disc)) addTo(this.squares, square, disc);
  }

  private squaresOf([x, y, radius]: Disc): number[] {
    const { box, side } = this;
    const squares: number[] = [];
    for (let row = Math.floor((y - radius - box[1]) / side); row * side <= y + radius - box[1]; row++)
      for (let column = Math.floor((x - radius - box[0]) / side); column * side <= x + radius - box[0]; column++)
        squares.push(row * 0x8000 + column);
    return squares;
  }
}

/** Discs that cover a box, and little else. */
export function discsOver([x, y, width, height]: Box): Disc[] {
  const step = Math.min(width, height) / 2;
  const [columns, rows] = [Math.ceil(width / step - 1e-9), Math.ceil(height / step - 1e-9)];
  return Array.from({ length: columns * rows }, (_, at) => [
    x + (((at % columns) + 0.5) * width) / columns,
    y + ((Math.floor(at / columns) + 0.5) * height) / rows,
    step * Math.SQRT1_2,
  ]);
}
