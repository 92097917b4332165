// A tower is a stack of tiers. The lowest follows its footprint, and the others are rectangles within that.
import { clamp, type FootprintView, type Neighbours, SIDES, STEP_X, STEP_Z } from '../../kit/index.ts';
import type { Wall } from '../building/massing.ts';
import { leftOf, rightOf } from '../parts/surroundings.ts';
import type { Tower } from './design.ts';

/** In metres: the least that the shaft stands in from the edge of its cell, the narrowest terrace, and its narrowest walk. */
const LEAST = { inset: 0.9, terrace: 5.4, walk: 1.7 };
/** In metres from the middle: a crown is no larger, however broad the tower. */
const WIDEST_CROWN = 11;

/** A rectangle of cells, by its middle and half its size. */
export interface Core {
  readonly x: number;
  readonly z: number;
  readonly across: number;
  readonly down: number;
}

export interface Tier {
  /** Metres from the core's middle to its east and its south wall. None: it follows the footprint. */
  readonly reach?: readonly [number, number];
  readonly y0: number;
  readonly y1: number;
  /** `floors` has windows, `lit` is a floodlit wall, `glow` is a light, and `roof` leans in by `taper` metres. */
  readonly skin: 'floors' | 'slab' | 'wall' | 'lit' | 'glow' | 'roof';
  readonly floors?: number;
  readonly taper?: number;
}

/** The rectangle within a footprint that has the most room for a tower: the broadest, and of those the largest. */
function coreOf(footprint: FootprintView): Core {
  let [best, most] = [{ x: 0, z: 0, across: 0, down: 0 }, 0];
  for (const { x, z } of footprint.cells) {
    for (let rows = 1, widest = footprint.width; widest > 0; rows++) {
      let columns = 0;
      while (columns < widest && footprint.has(x + columns, z + rows - 1)) columns++;
      widest = columns;
      const room = Math.min(rows, columns) * 256 + rows * columns;
      if (room > most)
        [best, most] = [{ x: x + columns / 2, z: z + rows / 2, across: columns / 2, down: rows / 2 }, room];
    }
  }
  return best;
}

type Layer = [skin: Tier['skin'], height: number, inset: number, taper?: number];

/** What stands on the terrace, from the bottom up. `reach` is half its narrower side, and each inset counts from the last. */
function crownLayers({ crown }: Tower, reach: number, cellSize: number): Layer[] {
  const step = reach / 4;
  // A cell draws a slope from its foot, and may reach only so far over the next.
  const leaning = (run: number, rise: number): Layer[] => {
    const parts = Math.ceil(run / (0.7 * cellSize));
    return Array.from({ length: parts }, () => ['roof', rise / parts, 0, run / parts]);
  };
  const hall: Layer = ['wall', 3.4, 0];
  if (crown === 'flat') return [hall];
  if (crown === 'lantern') return [hall, ['glow', 2.4 + step * 1.4, 0.15], ['wall', 0.7, -0.15]];
  if (crown === 'pyramid') return [hall, ['lit', 1.6, 0], ...leaning(reach, reach * 1.5)];
  const steps: Layer[] = [hall, ['lit', 3 + step * 2, step]];
  if (crown === 'stepped') return [...steps, ['lit', 1.5 + step * 2, step], ['glow', 1 + step, step]];
  return [...steps, ...leaning(step * 2, step * 3.5), ['roof', 9 + step * 9, 0, step]];
}

/** A tower's tiers on a footprint, from its podium up. The `terrace` is on top of one of them, round the `hall` of the lift. */
export function stackOf(tower: Tower, footprint: FootprintView, cellSize: number) {
  const { params, podium, random } = tower;
  const core = footprint.once(coreOf);
  const [across, down] = [core.across * cellSize, core.down * cellSize];
  const narrow = Math.min(across, down);
  const isRectangle = footprint.cells.length === 4 * core.across * core.down;
  const inset = params.setbacks && isRectangle ? clamp(narrow * 0.17, LEAST.inset, cellSize * 0.4) : LEAST.inset;

  const tiers: Tier[] = [];
  let [y, reach] = [podium.top, [across - inset, down - inset] as readonly [number, number]];
  const add = ({ skin, reach, floors, taper }: Omit<Tier, 'y0' | 'y1'>, height: number) => {
    tiers.push({ skin, reach, floors, taper, y0: y, y1: y + height });
    y += height;
    return tiers[tiers.length - 1];
  };

  let left = tower.floors - podium.floors;
  const setbacks = params.setbacks
    ? Math.min(
        Math.floor(left / 7),
        Math.floor(random('setbacks') * 2.9) + Number(tower.facade === 'piers' || !isRectangle),
      )
    : 0;
  for (let level = 0; left > 0; level++) {
    // A slab steps in at its ends first. Nothing steps in so far that the terrace would overhang it.
    const next = reach.map((each) => {
      const step = each > 1.4 * Math.min(...reach) ? each * 0.26 : clamp(each * 0.17, 1.2, 4);
      return each - step < LEAST.terrace / 2 + 0.3 ? each : each - step;
    }) as [number, number];
    const steps = level < setbacks && (next[0] + next[1] < reach[0] + reach[1] || (level === 0 && !isRectangle));
    const floors = steps ? Math.round(left * (0.45 + 0.25 * random('share', level))) : left;
    add({ skin: 'floors', floors, reach: level === 0 ? undefined : reach }, (floors + 0.25) * params.floorHeight);
    left -= floors;
    if (left > 0) reach = next;
  }

  reach = [Math.max(reach[0], LEAST.terrace / 2), Math.max(reach[1], LEAST.terrace / 2)];
  const terrace = add({ skin: 'slab', reach: [reach[0] + 0.2, reach[1] + 0.2] }, 0.4);
  const walk = clamp(Math.min(...reach) * 0.3, LEAST.walk, 3.5);
  const widest = Math.min(Math.min(...reach) - walk, tower.crown === 'flat' ? 2.4 : WIDEST_CROWN);
  const longest = tower.crown === 'lantern' || tower.crown === 'stepped' ? 2 * WIDEST_CROWN : widest;
  reach = [Math.min(reach[0] - walk, longest), Math.min(reach[1] - walk, longest)];
  const hall = tiers.length;
  for (const [skin, height, by, taper = 0] of crownLayers(tower, widest, cellSize)) {
    reach = [reach[0] - by, reach[1] - by];
    add({ skin, reach, taper }, height);
    reach = [reach[0] - taper, reach[1] - taper];
  }
  return { core, inset, tiers, terrace, walk, hall: tiers[hall], top: y };
}

export type Stack = ReturnType<typeof stackOf>;

/** Metres from a cell's centre to each side of a rectangle about the core's middle. */
export function edgesOf(
  { x, z }: Neighbours,
  core: Core,
  reach: readonly [number, number],
  cellSize: number,
): number[] {
  return SIDES.map(
    (side) =>
      (STEP_X[side] * (core.x - x - 0.5) + STEP_Z[side] * (core.z - z - 0.5)) * cellSize + reach[STEP_X[side] ? 0 : 1],
  );
}

/** In metres: a part that is narrower than this is left to the next cell. */
const SLIVER = 0.05;

/** A cell's part of a rectangle, if it has one. The cells on the core's rim also take what overhangs it. */
export function wallsIn(
  cell: Neighbours,
  core: Core,
  reach: readonly [number, number],
  cellSize: number,
): Wall[] | undefined {
  const half = cellSize / 2;
  const rim = edgesOf(cell, core, [core.across * cellSize, core.down * cellSize], cellSize);
  const edges = edgesOf(cell, core, reach, cellSize);
  if (SIDES.some((side) => rim[side] < 0 || edges[side] <= SLIVER - half)) return undefined;
  const isOpen = SIDES.map((side) => edges[side] <= half + SLIVER || rim[side] < cellSize);
  const out = SIDES.map((side) => (isOpen[side] ? edges[side] : half));
  return SIDES.map((side) => ({
    side,
    x0: -out[leftOf(side)],
    x1: out[rightOf(side)],
    z: out[side],
    kind: isOpen[side] ? 'open' : 'inner',
    leftStrip: 0,
    rightStrip: 0,
    ownsCorner: true,
  }));
}
