import { overlap } from '../../city/bounds.ts';
import type { Edit } from '../../city/edits.ts';
import { type Bounds, checkBounds, contains, forEachCell, indexOf, MAX_SIDE, VOID } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { clamp } from '../../city/math.ts';
import { EAST, NORTH, SIDES, type Side, SOUTH, WEST } from '../../city/sides.ts';
import { widened } from '../../shaping/bending.ts';
import type { Editor, Tool } from '../editor.ts';

/** A press this near to a corner, as a share of the picture, takes both of its edges. */
const CORNER_REACH = 0.05;

/** Where each side lies, in the order of `SIDES`. */
const edgesOf = ({ x, z, width, height }: Bounds) => [z, x + width, z + height, x];
const outward = (side: Side) => (side === NORTH || side === WEST ? -1 : 1);
const across = (at: Position, side: Side) => (side === NORTH || side === SOUTH ? at.z : at.x);

export const proposalOf = ({ proposal, world }: Editor): Bounds => proposal ?? world.city.grid;

/** How many cells a side would gain; a loss is negative. */
export function growthOf(editor: Editor, side: Side): number {
  return (edgesOf(proposalOf(editor))[side] - edgesOf(editor.world.city.grid)[side]) * outward(side) || 0;
}

/** Proposes a side's growth, as far as the smallest and the largest city allow. */
export function proposeGrowth(editor: Editor, side: Side, cells: number): void {
  const edges = edgesOf(proposalOf(editor));
  const opposite = edges[(side + 2) % 4];
  const length = (edgesOf(editor.world.city.grid)[side] - opposite) * outward(side) + cells;
  edges[side] = opposite + clamp(length, 1, MAX_SIDE) * outward(side);
  editor.proposal = {
    x: edges[WEST],
    z: edges[NORTH],
    width: edges[EAST] - edges[WEST],
    height: edges[SOUTH] - edges[NORTH],
  };
}

export const wouldResize = (editor: Editor): boolean => SIDES.some((side) => growthOf(editor, side) !== 0);

/** How many painted cells the proposal would cut off. */
export function cellsCut(editor: Editor): number {
  const { grid } = editor.world.city;
  const kept = proposalOf(editor);
  let cut = 0;
  if (SIDES.every((side) => growthOf(editor, side) >= 0)) return cut;
  forEachCell(grid, (x, z) => {
    if (!contains(kept, x, z) && grid.cells[indexOf(grid, x, z)] !== VOID) cut++;
  });
  return cut;
}

export function applyResize(editor: Editor): void {
  if (!wouldResize(editor)) return;
  const bounds = proposalOf(editor);
  checkBounds(bounds);
  const before = editor.world.city.grid;
  const grid = SIDES.some((side) => growthOf(editor, side) > 0) ? widened(before, bounds) : undefined;
  const edits: Edit[] = grid
    ? [
        { kind: 'resize', bounds: overlap(before, bounds) },
        { kind: 'grid', grid },
      ]
    : [{ kind: 'resize', bounds }];
  editor.session.apply('the resize', { kind: 'batch', edits });
  editor.proposal = undefined;
}

function sidesNear(editor: Editor, at: Position): Side[] {
  const edges = edgesOf(proposalOf(editor));
  const gap = (side: Side) => Math.abs(across(at, side) - edges[side]);
  const [nearest, next] = SIDES.toSorted((a, b) => gap(a) - gap(b));
  const reach = (CORNER_REACH * editor.view.span) / editor.world.city.cellSize;
  return gap(next) < reach && (nearest + next) % 2 === 1 ? [nearest, next] : [nearest];
}

export const resize: Tool = {
  name: 'Resize',
  key: 'C',
  hint: 'Drag an edge of the city, or type how many cells each side gains. Red will be cut.',
  uses: [],
  hover(editor, at) {
    const [side] = sidesNear(editor, at);
    const box = proposalOf(editor);
    const edge = edgesOf(box)[side] - Number(outward(side) > 0);
    return { box: side % 2 === 0 ? { ...box, z: edge, height: 1 } : { ...box, x: edge, width: 1 } };
  },
  press(editor, from) {
    const { proposal } = editor;
    const held = sidesNear(editor, from).map((side) => ({ side, growth: growthOf(editor, side) }));
    return {
      move(to) {
        for (const { side, growth } of held)
          proposeGrowth(editor, side, growth + Math.round((across(to, side) - across(from, side)) * outward(side)));
        return {};
      },
      cancel() {
        editor.proposal = proposal;
      },
    };
  },
};
