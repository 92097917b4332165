import { contains } from '../../city/grid.ts';
import { wayFrom } from '../curves.ts';
import { descend, type Landscape } from './descent.ts';
import { Probe, type Sheet } from './sheet.ts';
import { heftOf, type Leg, middleOf, type Stroke } from './strokes.ts';

/** A leg that asks to lie on its street, as hard as its `weight` for each cell of its length. */
export interface Tug extends Leg {
  readonly stroke: Stroke;
  readonly weight: number;
  /** The line of the leg before it, if they meet in a corner. */
  readonly turnsFrom?: number;
}

/** What is kept for each sample: its eight shares, and then these. */
const [EAST, SOUTH, MISS, WEIGHT, NOW, SLOTS] = [8, 9, 10, 11, 12, 13];

/** In cells. A miss costs its square up to this, and grows evenly beyond it, so one wide corner beats a zigzag. */
const FAR = 2;
/** A corner pulls like so many cells of street, for each cell by which it misses. */
const CORNER_PULL = 1;
const STEPS_A_ROUND = 16;

export function costOfMiss(miss: number): number {
  const size = Math.abs(miss);
  return size < FAR ? size * size : FAR * (2 * size - FAR);
}

/** Moves each sample of the strokes to the place of the grid that now lies there. */
export function follow(sheet: Sheet, strokes: readonly Stroke[]): void {
  const probe = new Probe(sheet);
  for (const { places, cells } of strokes) for (let i = 0; i < places.length; i++) probe.find(places[i], cells, 2 * i);
}

/** The sheet with tugs on it. How far a sample misses its line is taken to change in proportion to the shifts. */
class Pulled implements Landscape {
  private readonly samples: Float64Array;
  private readonly firsts: Int32Array;
  private count = 0;
  /** For each tug, the sample after its last. Then each corner, which is one sample and never floats. */
  private readonly ends: number[] = [];
  private readonly floating: number;

  constructor(
    private readonly sheet: Sheet,
    tugs: readonly Tug[],
    floats: boolean,
  ) {
    this.floating = floats ? tugs.length : 0;
    this.firsts = new Int32Array(tugs.reduce((sum, { from, to }) => sum + to - from + 1, 0));
    this.samples = new Float64Array(this.firsts.length * SLOTS);
    const probe = new Probe(sheet);
    for (const { stroke, axis, line, from, to, weight } of tugs) {
      const { places, cells, widths } = stroke;
      for (let i = from; i < to; i++) {
        if (!contains(sheet.bounds, cells[2 * i], cells[2 * i + 1])) continue;
        probe.find(places[i], cells, 2 * i);
        const miss = cells[2 * i + 1 - axis] - middleOf(widths[i]) - line;
        this.add(
          probe,
          probe.inverse[2 - 2 * axis],
          probe.inverse[3 - 2 * axis],
          miss,
          weight * heftOf(stroke, i, axis, miss),
        );
      }
      this.ends.push(this.count);
    }
    // No sample lies near the tip of a corner, which would otherwise be squeezed out into a spike.
    for (const { stroke, axis, line, from, weight, turnsFrom } of tugs) {
      if (floats || turnsFrom === undefined) continue;
      const { places, widths } = stroke;
      const [x, z] = (axis === 0 ? [turnsFrom, line] : [line, turnsFrom]).map((cell) => cell + middleOf(widths[from]));
      if (!contains(sheet.bounds, x, z)) continue;
      probe.moveTo(x, z);
      const way = wayFrom(places[from - 1], places[from]);
      const miss = (places[from].z - z - probe.shift[1]) * way.x - (places[from].x - x - probe.shift[0]) * way.z;
      this.add(probe, -way.z, way.x, miss, weight * CORNER_PULL * Math.abs(miss));
      this.ends.push(this.count);
    }
  }

  /** A miss that lessens by so much for a shift east, and for one south. */
  private add(probe: Probe, east: number, south: number, miss: number, weight: number): void {
    const { samples } = this;
    const at = this.count * SLOTS;
    this.firsts[this.count++] = probe.first;
    for (let i = 0; i < 8; i++) samples[at + i] = probe.shares[i];
    samples[at + EAST] = east;
    samples[at + SOUTH] = south;
    samples[at + MISS] = miss + east * probe.shift[0] + south * probe.shift[1];
    samples[at + WEIGHT] = (weight * FAR) / Math.max(FAR, Math.abs(miss)) / (east * east + south * south || 1);
  }

  ease(forces: Float64Array): void {
    this.sheet.ease(forces);
  }

  energyAt(shifts: Float64Array, slopes: Float64Array): number {
    const { ends, floating } = this;
    let energy = this.sheet.strain(shifts, slopes);
    for (let tug = 0, from = 0; tug < ends.length; from = ends[tug++])
      energy += this.tug(shifts, slopes, from, ends[tug], tug < floating);
    return energy;
  }

  /** Returns the energy of one tug's samples, and adds their slopes. */
  private tug(shifts: Float64Array, slopes: Float64Array, from: number, to: number, floats: boolean): number {
    const { samples, firsts } = this;
    const below = 2 * this.sheet.size.width;
    let energy = 0;
    let sum = 0;
    let heft = 0;
    for (let i = from, at = from * SLOTS; i < to; i++, at += SLOTS) {
      let east = 0;
      let south = 0;
      const a = samples[at];
      const b = samples[at + 1];
      const c = samples[at + 2];
      const d = samples[at + 3];
      for (let row = 0, p = firsts[i]; row < 4; row++, p += below) {
        east += samples[at + 4 + row] * (a * shifts[p] + b * shifts[p + 2] + c * shifts[p + 4] + d * shifts[p + 6]);
        south +=
          samples[at + 4 + row] * (a * shifts[p + 1] + b * shifts[p + 3] + c * shifts[p + 5] + d * shifts[p + 7]);
      }
      samples[at + NOW] = samples[at + MISS] - samples[at + EAST] * east - samples[at + SOUTH] * south;
      sum += samples[at + NOW] * samples[at + WEIGHT];
      heft += samples[at + WEIGHT];
    }
    const mean = floats && heft > 0 ? sum / heft : 0;
    for (let i = from, at = from * SLOTS; i < to; i++, at += SLOTS) {
      const miss = samples[at + NOW] - mean;
      energy += samples[at + WEIGHT] * miss * miss;
      const east = 2 * samples[at + WEIGHT] * miss * samples[at + EAST];
      const south = 2 * samples[at + WEIGHT] * miss * samples[at + SOUTH];
      const a = samples[at];
      const b = samples[at + 1];
      const c = samples[at + 2];
      const d = samples[at + 3];
      for (let row = 0, p = firsts[i]; row < 4; row++, p += below) {
        const onEast = samples[at + 4 + row] * east;
        const onSouth = samples[at + 4 + row] * south;
        slopes[p] -= a * onEast;
        slopes[p + 1] -= a * onSouth;
        slopes[p + 2] -= b * onEast;
        slopes[p + 3] -= b * onSouth;
        slopes[p + 4] -= c * onEast;
        slopes[p + 5] -= c * onSouth;
        slopes[p + 6] -= d * onEast;
        slopes[p + 7] -= d * onSouth;
      }
    }
    return energy;
  }
}

/** Bends the sheet toward its tugs. A tug that floats asks only for some line of the grid, and not for its own. */
export function pull(sheet: Sheet, tugs: readonly Tug[], floats: boolean, leastGain: number): void {
  descend(new Pulled(sheet, tugs, floats), sheet.shifts, STEPS_A_ROUND, leastGain);
}
