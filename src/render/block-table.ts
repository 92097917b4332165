import type { Block, Merged } from '../kit/merged.ts';
import { BOX_SIZE, type Measured, measureBlock } from './extents.ts';

/** The blocks of some geometry and their measures, in columns: a frame reads them all, and most of them no further. */
export class BlockTable {
  readonly blocks: Block[] = [];
  readonly measures: Measured[] = [];
  /** One box after another. */
  readonly boxes: number[] = [];
  readonly hasAir: boolean[] = [];
  private readonly revisions: number[] = [];

  /** A map keeps its order, so the rows of blocks that have gone are closed up, and new blocks come last. */
  follow({ blocks: current }: Merged): void {
    const { blocks, measures, revisions } = this;
    const rows = blocks.length;
    let from = 0;
    let row = 0;
    for (const block of current.values()) {
      while (from < rows && blocks[from] !== block) from++;
      if (from >= rows) this.set(row, block, measureBlock(block, undefined));
      else if (revisions[from] !== block.revision) this.set(row, block, measureBlock(block, measures[from]));
      else if (from !== row) this.set(row, block, measures[from]);
      from++;
      row++;
    }
    blocks.length = measures.length = row;
  }

  private set(row: number, block: Block, measured: Measured): void {
    this.blocks[row] = block;
    this.measures[row] = measured;
    this.revisions[row] = block.revision;
    this.hasAir[row] = measured.air.length > 0;
    for (let i = 0; i < BOX_SIZE; i++) this.boxes[row * BOX_SIZE + i] = measured.whole.box[i];
  }
}
