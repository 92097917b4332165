// The poster's roads have bent the land already. This bends it between them, where they leave some stretch.
import { indexOf } from '../../city/grid.ts';
import { LATTICE, type Land, STEPS_A_CELL } from '../../city/land.ts';
import { mix, sinTurns, smoothstep } from '../../city/math.ts';
import { descend } from '../../shaping/network/descent.ts';
import { Sheet } from '../../shaping/network/sheet.ts';
import type { River } from './river.ts';
import type { MainRoad } from './sketch.ts';
import { isRoad, OLD_TOWN, type Zoning } from './zoning.ts';

/** How far each thing sways, in cells; how many cells apart its bends are; and how hard each of its cells or points pulls. */
const SWAY = {
  streets: { far: 2.6, apart: 34, weight: 0.35 },
  alleys: { far: 1.7, apart: 13, weight: 3 },
  coast: { far: 4.5, apart: 30, weight: 0.5 },
  river: { far: 4, apart: 27, weight: 1.6 },
};
/** A road this many cells beside the poster's is drawn onto it, this hard for each cell. */
const NEAREST = [0, 1, -1, 2, -2, 3, -3, 4, -4];
const HOLD = 1.5;
/** The land is softer than it was for the main roads. */
const FIRMNESS = 0.3;
const HARDNESS = [300, 2000, 10_000, 50_000];
const STEPS_A_ROUND = 14;
/** Land past the stretch limit gives up this share of its winding at a time. */
const RETREAT = 0.1;

/** Makes the rivers wind, the coast wander, the old town crooked and the other streets curve, and draws the main roads onto the poster's. */
export function wind(zoning: Zoning, fitted: Land, mainRoads: readonly MainRoad[], rivers: readonly River[]): Land {
  const { width, height, uses, inTown, remoteness } = zoning;
  const sheet = new Sheet({ x: 0, z: 0, width, height }, FIRMNESS, []);
  const rest = sheet.shifts.map((_, i) => (i & 1 ? fitted.south : fitted.east).values[i >> 1] / STEPS_A_CELL);
  // For each point, east and south in turn: how hard it is pulled, and the sum of each pull's weight times its shift.
  const [weights, sums] = [0, 1].map(() => new Float64Array(rest.length));
  const tug = (cell: number, axis: number, by: number, weight: number) => {
    const [x, z] = [(cell % width) + 0.5, Math.floor(cell / width) + 0.5].map((at) => Math.round(at / LATTICE));
    const at = 2 * indexOf(sheet.size, x, z) + axis;
    weights[at] += weight;
    sums[at] += weight * (rest[at] + by);
  };
  const sway = (cell: number, axis: number, { far, apart, weight }: typeof SWAY.coast, share = 1) => {
    const [x, z] = [(cell % width) / apart, Math.floor(cell / width) / apart];
    tug(cell, axis, far * zoning.noise(x + 40 * axis + apart, z), weight * share);
  };
  /** The axis across a road, unless it turns here. */
  const acrossRoad = (cell: number) =>
    [width, 1].findIndex((step) => isRoad(uses[cell - 2 * step]) && isRoad(uses[cell + 2 * step]));

  for (let cell = 0; cell < uses.length; cell++) {
    if (isRoad(uses[cell]) && !inTown[cell] && acrossRoad(cell) >= 0) sway(cell, acrossRoad(cell), SWAY.coast);
    if ((cell % width) % LATTICE > 0 || Math.floor(cell / width) % LATTICE > 0) continue;
    for (const axis of [0, 1]) {
      sway(cell, axis, SWAY.streets);
      sway(cell, axis, SWAY.alleys, smoothstep(OLD_TOWN + 0.1, OLD_TOWN - 0.1, remoteness[cell]));
    }
  }
  for (const { axis, start, offsets } of mainRoads) {
    const { along, across } = zoning.axes[axis];
    offsets.forEach((offset, i) => {
      const line = (start + i) * along + Math.floor(offset) * across;
      const aside = NEAREST.find((v) => isRoad(uses[line + v * across]) && acrossRoad(line + v * across) === 1 - axis);
      if (aside !== undefined) tug(line + aside * across, 1 - axis, (offset % 1) - 0.5 - aside, HOLD);
    });
  }
  for (const river of rivers) {
    const { far, apart, weight } = SWAY.river;
    river.forEach((cell, i) => {
      if (i > 0) tug(cell, Number(Math.abs(cell - river[i - 1]) === 1), far * sinTurns(i / apart), weight);
    });
  }

  sheet.shifts.set(rest);
  const pulled = {
    ease: (forces: Float64Array) => sheet.ease(forces),
    energyAt(shifts: Float64Array, slopes: Float64Array) {
      let energy = sheet.strain(shifts, slopes);
      for (let i = 0; i < shifts.length; i++) {
        energy += shifts[i] * (weights[i] * shifts[i] - 2 * sums[i]);
        slopes[i] += 2 * (weights[i] * shifts[i] - sums[i]);
      }
      return energy;
    },
  };
  for (const hardness of HARDNESS) {
    sheet.hardness = hardness;
    descend(pulled, sheet.shifts, STEPS_A_ROUND);
  }
  const wound = sheet.shifts.slice();
  for (let share = 1; share > 0; share -= RETREAT) {
    sheet.shifts.set(wound.map((shift, i) => mix(rest[i], shift, share)));
    const land = sheet.soundLand();
    if (land) return land;
  }
  return fitted;
}
