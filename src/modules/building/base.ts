import type { FootprintView, Neighbours } from '../../kit/index.ts';
import { highestAt } from '../parts/slope.ts';
import type { Design } from './design.ts';
import { hostInSight, isPassage } from './host.ts';

/** A footprint is halved into wings for as long as its ground falls by more than this many metres along one. */
const GREATEST_FALL = 4;
/** In cells. It is more than half the depth of a pitched roof, so wings never part along a ridge. */
const SHORTEST_WING = 2;

interface Plot {
  readonly x: number;
  readonly z: number;
  readonly highest: number;
}

const highestOf = (plots: readonly Plot[]) => plots.reduce((most, { highest }) => Math.max(most, highest), 0);

const slotOf = (footprint: FootprintView, x: number, z: number) =>
  (z - footprint.z) * footprint.width + x - footprint.x;

/** A passage takes the level of its house, from as much of that as it can see. */
function highestUnder(cell: Neighbours): number {
  const own = highestAt(cell);
  if (!isPassage(cell.own)) return own;
  return Math.max(own, ...hostInSight(cell).map(({ east, south }) => highestAt(cell, east, south)));
}

/** Cuts across whichever axis leaves a half that lies furthest below the rest. */
function wingsOf(plots: readonly Plot[]): (readonly Plot[])[] {
  let steepest: { fall: number; halves: Plot[][] } | undefined;
  for (const axis of ['x', 'z'] as const) {
    const first = Math.min(...plots.map((plot) => plot[axis]));
    const length = Math.max(...plots.map((plot) => plot[axis])) - first + 1;
    if (length < 2 * SHORTEST_WING) continue;
    const rows = Array.from({ length }, (_, row) => plots.filter((plot) => plot[axis] === first + row));
    const heights = rows.filter((row) => row.length > 0).map(highestOf);
    const fall = Math.max(...heights) - Math.min(...heights);
    if (fall > (steepest?.fall ?? GREATEST_FALL))
      steepest = { fall, halves: [rows.slice(0, length >> 1).flat(), rows.slice(length >> 1).flat()] };
  }
  return steepest ? steepest.halves.flatMap(wingsOf) : [plots];
}

/** The highest ground under a footprint, and how far beneath that the highest ground of each cell's wing lies. */
function siteOf(footprint: FootprintView) {
  const plots = footprint.cells.map((cell) => ({ x: cell.x, z: cell.z, highest: highestUnder(cell) }));
  const summit = highestOf(plots);
  const wings = plots.every(({ highest }) => summit - highest <= GREATEST_FALL) ? [] : wingsOf(plots);
  const falls: number[] = [];
  for (const wing of wings) {
    const fall = summit - highestOf(wing);
    for (const { x, z } of wing) falls[slotOf(footprint, x, z)] = fall;
  }
  return { summit, falls };
}

export const hasWings = (footprint: FootprintView, { isPodium }: Design): boolean =>
  !isPodium && footprint.once(siteOf).falls.length > 0;

/**
 * The level on which a cell of a footprint stands, which is never below any of its corners.
 * A long house goes downhill in wings, each whole storeys below the last, so that its floors still run through.
 */
export function baseOf({ footprint, x, z }: Neighbours, design: Design, east = 0, south = 0): number {
  const { summit, falls } = footprint.once(siteOf);
  if (!hasWings(footprint, design)) return summit;
  const { floorHeight } = design;
  return summit - Math.floor(falls[slotOf(footprint, x + east, z + south)] / floorHeight) * floorHeight;
}
