/** Something to make least, which has a number for each of many unknowns. */
export interface Landscape {
  /** Returns the energy, and writes its slope along each unknown. */
  energyAt(unknowns: Float64Array, slopes: Float64Array): number;
  /** Turns forces into a rough guess of how far they would move the unknowns. */
  ease(forces: Float64Array): void;
}

const MEMORY = 4;
const MOST_HALVINGS = 12;
/** The first step moves no unknown further than this. */
const FIRST_STEP = 0.2;
export const LEAST_GAIN = 2e-3;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

function largestOf(values: Float64Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) most = Math.max(most, Math.abs(values[i]));
  return most;
}

function combine(into: Float64Array, a: Float64Array, times: number, b: Float64Array): void {
  for (let i = 0; i < into.length; i++) into[i] = a[i] + times * b[i];
}

/**
 * Walks downhill for at most so many steps, by the limited-memory method of Broyden, Fletcher, Goldfarb and Shanno.
 * A step that gains less than `leastGain` of the energy is the last.
 */
export function descend(landscape: Landscape, unknowns: Float64Array, steps: number, leastGain = LEAST_GAIN): void {
  const fresh = () => new Float64Array(unknowns.length);
  const [slopes, way, start, startSlopes] = [fresh(), fresh(), fresh(), fresh()];
  /** The latest first: each step, and how it changed the slopes. */
  const past: { step: Float64Array; change: Float64Array; curve: number; share: number }[] = [];
  let energy = landscape.energyAt(unknowns, slopes);
  let scale = 0;
  for (let left = steps; left > 0; left--) {
    way.set(slopes);
    for (const each of past) {
      each.share = dot(each.step, way) / each.curve;
      combine(way, way, -each.share, each.change);
    }
    landscape.ease(way);
    scale ||= FIRST_STEP / Math.max(FIRST_STEP, largestOf(way));
    combine(way, way, scale - 1, way);
    for (let i = past.length - 1; i >= 0; i--)
      combine(way, way, past[i].share - dot(past[i].change, way) / past[i].curve, past[i].step);

    start.set(unknowns);
    startSlopes.set(slopes);
    const before = energy;
    for (let stride = 1, tries = 0; energy >= before; stride /= 2) {
      if (tries++ === MOST_HALVINGS) {
        unknowns.set(start);
        return;
      }
      combine(unknowns, start, -stride, way);
      energy = landscape.energyAt(unknowns, slopes);
    }
    if (left === 1 || (past.length === MEMORY && before - energy < leastGain * before)) return;

    const latest = (past.length === MEMORY && past.pop()) || { step: fresh(), change: fresh(), curve: 0, share: 0 };
    combine(latest.step, unknowns, -1, start);
    combine(latest.change, slopes, -1, startSlopes);
    latest.curve = dot(latest.step, latest.change);
    if (latest.curve <= 0) continue;
    past.unshift(latest);
    way.set(latest.change);
    landscape.ease(way);
    scale = latest.curve / dot(way, latest.change);
  }
}
