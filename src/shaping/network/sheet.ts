import { overlap, spanning } from '../../city/bounds.ts';
import { type Bounds, forEachCell, indexOf } from '../../city/grid.ts';
import { boundsOfLayer, createLand, LATTICE, type Land, STEPS_A_CELL } from '../../city/land.ts';
import type { Position } from '../../city/lie.ts';
import { clamp } from '../../city/math.ts';
import { overlapsItself, overstretched } from '../../city/stretch.ts';

// A whole grid's lattice as a sheet of rubber: soft up to the stretch limit, and hard there. Lengths are in cells.
// Unlike the springs of the editor's tools, which keep a bent shape as it is, it starts square and may use all of its stretch.

/** What a square of the lattice pays, by the square of: its shear, that under a circle, its growth, its curvature, how far it has moved, and an edge's coming too far in. */
const STIFFNESS = { shear: 10, round: 1000, growth: 8, bend: 0.5, drift: 0.003, edge: 2 };
/** A larger sheet drifts more freely, or it could not turn a whole district. */
const USUAL_AREA = 160 * 160;
/** Past these, a little inside the stretch limit, a square pays the `hardness`. */
const COMFORTABLE = { least: 0.775, most: 1.3 };
/** How much each coarser scale counts in a guess at how the sheet gives way. */
const COARSER = 0.8;
const NEWTON_STEPS = 8;
const FOUND = 0.03;

/** One axis of the shifts of four points in a row, each by its weight. */
const weighed = (weights: Float64Array, shifts: Float64Array, at: number): number =>
  weights[0] * shifts[at] + weights[1] * shifts[at + 2] + weights[2] * shifts[at + 4] + weights[3] * shifts[at + 6];

/** Where a place of the grid lies, and what it rests on. */
export class Probe {
  /** Where the first of its sixteen points is among the shifts. */
  first = 0;
  /** The share of each of four columns of points, and then of four rows. */
  readonly shares = new Float64Array(8);
  /** The slopes of those shares. */
  private readonly rates = new Float64Array(8);
  /** How far it is moved, east and south. */
  readonly shift = new Float64Array(2);
  /** The columns gained for a true step east and for one south, and then the rows. */
  readonly inverse = new Float64Array(4);

  constructor(private readonly sheet: Sheet) {}

  private weigh(place: number, origin: number, points: number, slot: number): number {
    const { shares, rates } = this;
    const free = place / LATTICE - origin - 1;
    const along = clamp(free, 0, points - 3.000001);
    const point = Math.floor(along);
    const t = along - point;
    const s = 1 - t;
    const rate = along === free ? 1 / LATTICE : 0;
    shares[slot] = (s * s * s) / 6;
    shares[slot + 1] = t * t * (t / 2 - 1) + 2 / 3;
    shares[slot + 2] = s * s * (s / 2 - 1) + 2 / 3;
    shares[slot + 3] = (t * t * t) / 6;
    rates[slot] = (-rate * s * s) / 2;
    rates[slot + 1] = rate * t * (1.5 * t - 2);
    rates[slot + 2] = -rate * s * (1.5 * s - 2);
    rates[slot + 3] = (rate * t * t) / 2;
    return point;
  }

  moveTo(x: number, z: number): void {
    const { shares, rates, shift, inverse } = this;
    const { size, shifts } = this.sheet;
    this.first = 2 * (this.weigh(z, size.z, size.height, 4) * size.width + this.weigh(x, size.x, size.width, 0));
    let eastX = 1;
    let eastZ = 0;
    let southX = 0;
    let southZ = 1;
    shift[0] = shift[1] = 0;
    for (let row = 4, at = this.first; row < 8; row++, at += 2 * size.width) {
      const east = weighed(shares, shifts, at);
      const south = weighed(shares, shifts, at + 1);
      shift[0] += shares[row] * east;
      shift[1] += shares[row] * south;
      eastX += shares[row] * weighed(rates, shifts, at);
      eastZ += shares[row] * weighed(rates, shifts, at + 1);
      southX += rates[row] * east;
      southZ += rates[row] * south;
    }
    const area = Math.max(0.25, eastX * southZ - southX * eastZ);
    inverse[0] = southZ / area;
    inverse[1] = -southX / area;
    inverse[2] = -eastZ / area;
    inverse[3] = eastX / area;
  }

  /** Goes to the place of the grid that lies at a true place. The search starts from two numbers of a list, and ends in them. */
  find(place: Position, cells: Float64Array, at: number): void {
    const { shift, inverse } = this;
    for (let left = NEWTON_STEPS; left > 0; left--) {
      this.moveTo(cells[at], cells[at + 1]);
      const east = place.x - cells[at] - shift[0];
      const south = place.z - cells[at + 1] - shift[1];
      cells[at] += inverse[0] * east + inverse[1] * south;
      cells[at + 1] += inverse[2] * east + inverse[3] * south;
      if (Math.abs(east) + Math.abs(south) < FOUND) return;
    }
  }
}

/** Adds each point of a lattice to the nearest points of one half as fine, or those to it. */
function transfer(fine: Float64Array, width: number, coarse: Float64Array, isDownward: boolean): void {
  const below = 2 * ((width >> 1) + 1);
  for (let row = 0, start = 0; start < fine.length; row++, start += 2 * width) {
    const north = (row >> 1) * below;
    const south = ((row + 1) >> 1) * below;
    const end = start + 2 * width;
    // A coarse point lies under every second fine one, and shares those between with its neighbour.
    for (let axis = 0; axis < 2; axis++) {
      let carried = 0;
      for (let at = start + axis, i = axis; at < end + 2; at += 4, i += 2) {
        if (isDownward) {
          const share = (COARSER / 4) * (coarse[north + i] + coarse[south + i]);
          if (i > 1) fine[at - 2] += carried + share;
          if (at < end) fine[at] += 2 * share;
          carried = share;
        } else {
          const next = at + 2 < end ? fine[at + 2] : 0;
          const share = (carried + (at < end ? 2 * fine[at] : 0) + next) / 4;
          coarse[north + i] += share;
          coarse[south + i] += share;
          carried = next;
        }
      }
    }
  }
}

/** Returns what a run of shifts pays for curving toward those a `step` to each side, and adds its slopes. */
function curve(shifts: Float64Array, slopes: Float64Array, from: number, to: number, step: number): number {
  const force = 2 * STIFFNESS.bend;
  let sum = 0;
  for (let i = from; i < to; i++) {
    const curvature = shifts[i - step] - 2 * shifts[i] + shifts[i + step];
    slopes[i - step] += force * curvature;
    slopes[i] -= 2 * force * curvature;
    slopes[i + step] += force * curvature;
    sum += curvature * curvature;
  }
  return STIFFNESS.bend * sum;
}

export class Sheet {
  readonly size: Bounds;
  /** For each point, east and south in turn. */
  readonly shifts: Float64Array;
  hardness = 0;
  /** How far its edges may move inward. */
  inward = Infinity;
  /** For each square, whether it lies under one of the circles. */
  private readonly isRound: Uint8Array;
  private readonly scales: { width: number; values: Float64Array }[] = [];

  /** `firmness` is less than 1 where streets are far apart, as each then has more land to bend. */
  constructor(
    readonly bounds: Bounds,
    private readonly firmness: number,
    private readonly circles: readonly (Position & { radius: number })[],
  ) {
    this.size = boundsOfLayer(bounds, 'east');
    let { width, height } = this.size;
    this.shifts = new Float64Array(2 * width * height);
    this.isRound = new Uint8Array(width * height);
    while (Math.max(width, height) > 4) {
      [width, height] = [(width >> 1) + 1, (height >> 1) + 1];
      this.scales.push({ width, values: new Float64Array(2 * width * height) });
    }
  }

  /** Sets how hard the stretch limit is, and finds the squares that are under the circles by now. */
  harden(hardness: number): void {
    this.hardness = hardness;
    this.isRound.fill(0);
    const probe = new Probe(this);
    for (const circle of this.circles) {
      const cell = Float64Array.of(circle.x, circle.z);
      probe.find(circle, cell, 0);
      const [from, to] = [-1, 1].map((way) =>
        cell.map((middle) => Math.floor((middle + way * circle.radius) / LATTICE)),
      );
      const squares = spanning({ x: from[0], z: from[1] }, { x: to[0], z: to[1] });
      forEachCell(overlap(squares, this.size), (x, z) => {
        this.isRound[indexOf(this.size, x, z)] = 1;
      });
    }
  }

  /** Takes the shape of a sheet whose cells are twice the size. */
  copy(coarse: Sheet): void {
    const probe = new Probe(coarse);
    forEachCell(this.size, (x, z) => {
      probe.moveTo((x * LATTICE) / 2, (z * LATTICE) / 2);
      for (let axis = 0; axis < 2; axis++) this.shifts[2 * indexOf(this.size, x, z) + axis] = 2 * probe.shift[axis];
    });
  }

  /** Spreads forces over every scale, so that a pull is felt across the whole sheet in one step. */
  ease(forces: Float64Array, width = this.size.width, depth = 0): void {
    const coarse = this.scales[depth];
    if (!coarse) return;
    transfer(forces, width, coarse.values.fill(0), false);
    this.ease(coarse.values, coarse.width, depth + 1);
    transfer(forces, width, coarse.values, true);
  }

  /** Returns the energy of the sheet at some shifts, and writes its slopes. */
  strain(shifts: Float64Array, slopes: Float64Array): number {
    const below = 2 * this.size.width;
    const { length } = shifts;
    let energy = this.drift(shifts, slopes) + this.holdEdges(shifts, slopes);
    energy += curve(shifts, slopes, below, length - below, below);
    for (let row = 0; row < length; row += below) energy += curve(shifts, slopes, row + 2, row + below - 2, 2);
    for (let row = 0; row < length - below; row += below) energy += this.stretchRow(shifts, slopes, row, below);
    return energy;
  }

  private drift(shifts: Float64Array, slopes: Float64Array): number {
    const { firmness, bounds } = this;
    const size = Math.min(1, USUAL_AREA / (bounds.width * bounds.height));
    const drift = STIFFNESS.drift * firmness * Math.min(size, firmness * firmness);
    let energy = 0;
    for (let i = 0; i < shifts.length; i++) {
      energy += drift * shifts[i] * shifts[i];
      slopes[i] = 2 * drift * shifts[i];
    }
    return energy;
  }

  private holdEdges(shifts: Float64Array, slopes: Float64Array): number {
    if (this.inward === Infinity) return 0;
    const below = 2 * this.size.width;
    const { length } = shifts;
    const hold = (i: number, way: number) => {
      const excess = Math.max(0, way * shifts[i] - this.inward);
      slopes[i] += 2 * STIFFNESS.edge * excess * way;
      return STIFFNESS.edge * excess * excess;
    };
    let energy = 0;
    // The grid's edges lie one point in from the lattice's in the north and the west, and two or less in the others.
    for (let row = 0; row < length; row += below) energy += hold(row + 2, 1) + hold(row + below - 6, -1);
    for (let i = 1; i < below; i += 2) energy += hold(below + i, 1) + hold(length - 3 * below + i, -1);
    return energy;
  }

  private stretchRow(shifts: Float64Array, slopes: Float64Array, row: number, below: number): number {
    const { hardness, firmness, isRound } = this;
    const growth = STIFFNESS.growth * firmness;
    const usualShear = STIFFNESS.shear * firmness;
    const { round } = STIFFNESS;
    const { least, most } = COMFORTABLE;
    const unit = 1 / (4 * LATTICE);
    let energy = 0;
    for (let at = row; at < row + below - 2; at += 2) {
      // The square's two diagonals give its turn and its mirroring, as in `overstretched`.
      const fallX = shifts[at + below + 2] - shifts[at];
      const fallZ = shifts[at + below + 3] - shifts[at + 1];
      const riseX = shifts[at + 2] - shifts[at + below];
      const riseZ = shifts[at + 3] - shifts[at + below + 1];
      const cos = 1 + (fallX + riseX + fallZ - riseZ) * unit;
      const sin = (fallZ + riseZ - fallX + riseX) * unit;
      const long = (fallX + riseX - fallZ + riseZ) * unit;
      const skew = (fallZ + riseZ + fallX - riseX) * unit;
      const turning = Math.sqrt(cos * cos + sin * sin) + 1e-9;
      const mirroring = Math.sqrt(long * long + skew * skew) + 1e-9;
      const shear = isRound[at >> 1] ? round : usualShear;
      const over = Math.max(0, turning + mirroring - most);
      const under = Math.max(0, least - turning + mirroring);
      energy +=
        shear * mirroring * mirroring +
        growth * (turning - 1) * (turning - 1) +
        hardness * (over * over + under * under);
      const byTurning = (2 * unit * (growth * (turning - 1) + hardness * (over - under))) / turning;
      const byMirroring = 2 * unit * (shear + (hardness * (over + under)) / mirroring);
      const onFallX = byTurning * (cos - sin) + byMirroring * (long + skew);
      const onFallZ = byTurning * (cos + sin) + byMirroring * (skew - long);
      const onRiseX = byTurning * (cos + sin) + byMirroring * (long - skew);
      const onRiseZ = byTurning * (sin - cos) + byMirroring * (long + skew);
      slopes[at + below + 2] += onFallX;
      slopes[at] -= onFallX;
      slopes[at + below + 3] += onFallZ;
      slopes[at + 1] -= onFallZ;
      slopes[at + 2] += onRiseX;
      slopes[at + below] -= onRiseX;
      slopes[at + 3] += onRiseZ;
      slopes[at + below + 1] -= onRiseZ;
    }
    return energy;
  }

  /** Flat land with these bends. None if they pass the stretch limit, or curl round onto themselves. */
  soundLand(): Land | undefined {
    const land = createLand(this.bounds);
    for (let i = 0; i < land.east.values.length; i++) {
      land.east.values[i] = Math.round(this.shifts[2 * i] * STEPS_A_CELL);
      land.south.values[i] = Math.round(this.shifts[2 * i + 1] * STEPS_A_CELL);
    }
    return overstretched(land, this.bounds) || overlapsItself(land, this.bounds) ? undefined : land;
  }
}
