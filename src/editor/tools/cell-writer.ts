import type { City } from '../../city/city.ts';
import { copyOfGrid, type Edit } from '../../city/edits.ts';
import { contains, type Grid, xOfKey, zOfKey } from '../../city/grid.ts';
import { SAME_FRAME_CELLS } from '../../world/edit-city.ts';
import { type Cells, cellsOf, NO_CELLS } from '../cells/paint.ts';
import { cellAtKey } from '../cells/shapes.ts';
import type { Session } from '../session.ts';

/** A shape of up to this many cells is built as it is dragged. A larger one shows its outline until it is let go. */
export const LIVE_CELLS = 1024;

/** A change to most of a city swaps its grid, which is quicker to do, to keep and to undo than a list of cells. */
function asNewGrid(grid: Grid, { keys, cells }: Cells): Edit[] {
  const copy = copyOfGrid(grid);
  const written = copy.cells;
  const { x, z, width, height } = grid;
  let changed = false;
  for (let i = 0; i < keys.length; i++) {
    const column = xOfKey(keys[i]) - x;
    const row = zOfKey(keys[i]) - z;
    if (column < 0 || column >= width || row < 0 || row >= height) continue;
    changed ||= written[row * width + column] !== cells[i];
    written[row * width + column] = cells[i];
  }
  return changed ? [{ kind: 'grid', grid: copy }] : [];
}

/** Pieces small enough to be rebuilt at once, of the cells that really change. */
function inPieces({ grid }: City, { keys, cells }: Cells): Edit[] {
  if (keys.length > 2 * LIVE_CELLS)
    return keys.length * 4 > grid.cells.length ? asNewGrid(grid, { keys, cells }) : [{ kind: 'cells', keys, cells }];
  const last = new Map(Array.from(keys, (key, i) => [key, cells[i]]));
  const changes = [...last].filter(
    ([key, cell]) => contains(grid, xOfKey(key), zOfKey(key)) && cellAtKey(grid, key) !== cell,
  );
  return Array.from({ length: Math.ceil(changes.length / SAME_FRAME_CELLS) }, (_, piece) => ({
    kind: 'cells',
    ...cellsOf(new Map(changes.slice(piece * SAME_FRAME_CELLS, (piece + 1) * SAME_FRAME_CELLS))),
  }));
}

/** Writes one gesture's cells into the city, with whatever palette entries were added to the copy that they were planned on. */
export class CellWriter {
  private shown = NO_CELLS;

  constructor(
    private readonly session: Session,
    private readonly label: string,
    private readonly copy: City,
  ) {}

  add(cells: Cells): void {
    const { city } = this.session.world;
    const { palette } = this.copy;
    const edits = inPieces(city, cells);
    if (edits.length === 0) return;
    if (palette.length > city.palette.length) edits.unshift({ kind: 'properties', set: { palette } });
    this.session.extend(this.label, { kind: 'batch', edits });
  }

  /** Shows these cells in place of those that it showed before. The copy must be frozen. */
  replace(cells: Cells): void {
    const written = new Map(Array.from(this.shown.keys, (key) => [key, cellAtKey(this.copy.grid, key)]));
    const live = cells.keys.length <= 2 * LIVE_CELLS;
    if (live) for (let i = 0; i < cells.keys.length; i++) written.set(cells.keys[i], cells.cells[i]);
    this.add(cellsOf(written));
    if (!live) this.add(cells);
    this.shown = cells;
  }
}
