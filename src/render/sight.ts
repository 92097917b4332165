// Finds what can be seen from an eye. It runs in every frame, over a thousand boxes, and so it makes little garbage.
import type { Merged } from '../kit/merged.ts';
import { BlockTable } from './block-table.ts';
import { BOX_SIZE, type Box, type Extent, type Span } from './extents.ts';
import { type Eye, Horizon } from './horizon.ts';

/** The four sides of a picture. */
export class Frustum {
  private readonly planes: number[] = [];

  /** The matrix leads from the city's metres to the picture, column by column. */
  constructor(matrix: ArrayLike<number>) {
    for (let side = 0; side < 4; side++)
      for (let column = 0; column < 16; column += 4)
        this.planes.push(matrix[column + 3] + (side & 1 ? -1 : 1) * matrix[column + (side >> 1)]);
  }

  /** Whether it holds any of the box that starts at some place in a list. */
  holds(boxes: Box, start = 0): boolean {
    const { planes } = this;
    for (let at = 0; at < 16; at += 4) {
      let inside = planes[at + 3];
      for (let axis = 0; axis < 3; axis++)
        inside += planes[at + axis] * boxes[start + axis] + Math.abs(planes[at + axis]) * boxes[start + 3 + axis];
      // A block that has only air has no box, and its numbers are NaN.
      if (!(inside >= 0)) return false;
    }
    return true;
  }
}

/** What may show in some pictures: blocks and pieces, nearest block first, and all that is in the air. */
export interface Sight {
  readonly extents: readonly Extent[];
  readonly air: readonly Span[];
}

export interface Outlook {
  readonly eye: Eye;
  readonly frustums: readonly Frustum[];
  /** Whether the pictures are seen from the eye, so that walls hide what is behind them. */
  readonly isFromEye: boolean;
}

/** In metres. Beyond this a block is drawn whole, as a range costs more than the few pixels that it would save. */
const CELL_BY_CELL = 130;
/** Rings about the eye take the place of sorting. They are a metre wide at 9 m, and wider further out. */
const RINGS = 512;
const ringOf = (metres: number) => Math.min(RINGS - 1, (6 * Math.sqrt(metres)) | 0);

/** A queue of extents for each ring. An extent is in one queue at a time. */
class Queues {
  private readonly firsts = new Array<Extent | undefined>(RINGS).fill(undefined);

  add(ring: number, extent: Extent): void {
    extent.next = this.firsts[ring];
    this.firsts[ring] = extent;
  }

  take(ring: number): Extent | undefined {
    const first = this.firsts[ring];
    if (!first) return undefined;
    this.firsts[ring] = first.next;
    first.next = undefined;
    return first;
  }
}

/** Extents wait to be judged in the ring where they begin, and their walls count from the ring after they end. */
const [unjudged, unraised] = [new Queues(), new Queues()];
const horizon = new Horizon();
const tables = new WeakMap<Merged, BlockTable>();
let pictures = 0;

/** Metres to the nearest corner or side of a box, or with a `way` of 1, to its furthest corner. */
function metresTo(box: Box, eye: Eye, way: number): number {
  const east = Math.max(0, Math.abs(box[0] - eye.x) + way * box[3]);
  const south = Math.max(0, Math.abs(box[2] - eye.z) + way * box[5]);
  return Math.sqrt(east * east + south * south);
}

function isFramed({ frustums }: Outlook, boxes: Box, start = 0): boolean {
  for (let i = 0; i < frustums.length; i++) if (frustums[i].holds(boxes, start)) return true;
  return false;
}

function offer(extent: Extent, eye: Eye, leastRing: number): void {
  extent.gap = metresTo(extent.box, eye, -1);
  unjudged.add(Math.max(leastRing, ringOf(extent.gap)), extent);
}

/** Sweeps outward from the eye, and returns the blocks that it finds unhidden. All that it finds so is marked. */
function sweep(outlook: Outlook): Extent[] {
  const { eye, isFromEye } = outlook;
  const blocks: Extent[] = [];
  pictures++;
  horizon.clear(eye);
  for (let ring = 0; ring < RINGS; ring++) {
    for (let extent = unraised.take(ring); extent; extent = unraised.take(ring)) horizon.raise(extent.walls);
    for (let extent = unjudged.take(ring); extent; extent = unjudged.take(ring)) {
      if (isFromEye && horizon.hides(extent.box)) continue;
      const { pieces, walls } = extent;
      if (pieces.length > 0) blocks.push(extent);
      if (isFromEye && pieces.length > 1 && extent.gap <= CELL_BY_CELL) {
        for (let i = 0; i < pieces.length; i++) if (isFramed(outlook, pieces[i].box)) offer(pieces[i], eye, ring);
        continue;
      }
      extent.seenIn = pictures;
      const after = isFromEye && walls.length > 0 ? Math.max(ring, ringOf(metresTo(extent.box, eye, 1))) + 1 : RINGS;
      if (after < RINGS) unraised.add(after, extent);
    }
  }
  return blocks;
}

export function sightOf(sources: readonly Merged[], outlook: Outlook): Sight {
  const air: Span[] = [];
  for (const merged of sources) {
    const table = tables.get(merged) ?? new BlockTable();
    tables.set(merged, table);
    table.follow(merged);
    const { blocks, measures, boxes, hasAir } = table;
    for (let row = 0; row < blocks.length; row++) {
      if (blocks[row].isHidden) continue;
      if (hasAir[row]) for (const span of measures[row].air) air.push(span);
      if (isFramed(outlook, boxes, row * BOX_SIZE)) offer(measures[row].whole, outlook.eye, 0);
    }
  }
  const extents: Extent[] = [];
  // A block's pieces stay in their own order, in which their quads make the fewest ranges.
  for (const block of sweep(outlook)) {
    if (block.seenIn === pictures) extents.push(block);
    else for (const piece of block.pieces) if (piece.seenIn === pictures) extents.push(piece);
  }
  return { extents, air };
}
