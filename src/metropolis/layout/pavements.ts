import { LONGEST_BRIDGE } from './clearance.ts';
import { acrossOf, alongOf, assign, cellsOf, patches, RIM, reach, Use, type Zoning } from './zoning.ts';

/** Cells along a river between a footbridge and any other bridge or bend: where an alley leads to it, and where none does. */
const BRIDGE_SPACING = { alley: 5, towpath: 10 };

/** Lines every road and river with sidewalk. Beside a road over water, that is a bridge. */
export function pave({ uses, width, height }: Zoning): void {
  for (let cell = 0; cell < uses.length; cell++) {
    const use = uses[cell];
    if (use !== Use.ROAD && use !== Use.WATER) continue;
    const x = cell % width;
    const z = Math.floor(cell / width);
    for (let row = Math.max(0, z - 1); row <= Math.min(height - 1, z + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        const next = row * width + column;
        if (uses[next] === Use.LOT) uses[next] = Use.SIDEWALK;
        else if (uses[next] === Use.WATER && use === Use.ROAD) uses[next] = Use.BRIDGE;
      }
    }
  }
}

/** Paints a crosswalk over each arm of each junction. A bend has two arms, and gets none. */
export function paintCrosswalks(zoning: Zoning): void {
  const isRoad = (cell: number) => zoning.uses[cell] === Use.ROAD;
  const runsOn = (cell: number, step: number) => reach(cell, step, isRoad, 2) + reach(cell, -step, isRoad, 2) >= 2;
  const isTurning = (cell: number) => isRoad(cell) && runsOn(cell, 1) && runsOn(cell, zoning.width);
  const crossings = patches(zoning, isTurning).flatMap((cells) => {
    const arms = zoning.steps
      .map((step) => cells.map((cell) => cell + step).filter((cell) => isRoad(cell) && !isTurning(cell)))
      .filter((arm) => arm.length > 0);
    return arms.length > 2 ? arms.flat() : [];
  });
  assign(zoning, crossings, Use.CROSSWALK);
}

/** Carries alleys over the river that they run into, and joins its towpaths wherever no other bridge is near. */
export function buildFootbridges(zoning: Zoning): void {
  const { uses } = zoning;
  const isWater = (cell: number) => uses[cell] === Use.WATER;
  for (let first = 0; first < uses.length; first++) {
    if (!isWater(first)) continue;
    for (const axis of zoning.axes) {
      const { along, across } = axis;
      if (alongOf(axis, first) < RIM || acrossOf(axis, first) < RIM || uses[first - along] !== Use.SIDEWALK) continue;
      const length = 1 + reach(first, along, isWater, LONGEST_BRIDGE);
      const fromAlley = uses[first - 2 * along] === Use.SIDEWALK || uses[first + (length + 1) * along] === Use.SIDEWALK;
      const spacing = fromAlley ? BRIDGE_SPACING.alley : BRIDGE_SPACING.towpath;
      const alone = [across, -across].every((step) => reach(first, step, isWater, spacing) === spacing);
      if (length <= LONGEST_BRIDGE && uses[first + length * along] === Use.SIDEWALK && alone) {
        assign(zoning, cellsOf({ axis, first, length, width: 1 }), Use.BRIDGE);
      }
    }
  }
}
