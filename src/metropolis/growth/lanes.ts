import Alea from 'alea';
import { AHEAD, Buds, LEFT, pointOf, RIGHT } from './buds.ts';
import { RADIANS_PER_DEGREE, sideways, turned } from './heading.ts';
import { type Network, NO_ROOM } from './network.ts';

/** A district ends with the block that brings it to this share of the set size, */
const FULL = 0.8;
/** or in the middle of a block, at this share. */
const OVERFULL = 1.5;
/** How far past its step a blocked lane looks for a street to join, in spacings. */
const JOIN_REACH = 1.2;
/** The sine of the sharpest angle at which it joins. */
const LEAST_JOIN_SINE = 0.7;

/**
 * Fills the field with lanes, one district at a time, until no point has room left. Returns each
 * district's first point: a district is a phase of growth, and so a run of points.
 */
export function growLanes(network: Network, districtSize: number): number[] {
  const { seed, laneStep, laneBend, sideStreets, joins, recency } = network.growth;
  const random = Alea(seed, 'lanes');
  const buds = new Buds(network);
  const { live } = buds;
  const starts = [network.count];

  function attempt(bud: number): boolean {
    const chance = (random() * 100) / sideStreets;
    const way = chance >= 1 ? AHEAD : chance < 0.5 ? LEFT : RIGHT;
    if (!buds.take(bud, way)) return false;
    const from = pointOf(bud);
    const level = network.level[from] + (way === AHEAD ? 0 : 1);
    const street = network.headingAt(from);
    const straight = way === AHEAD ? street : sideways(street, way === LEFT ? -1 : 1);
    const heading = turned(straight, (random() * 2 - 1) * laneBend * RADIANS_PER_DEGREE);
    const spacings = laneStep / 100 + 1 / level;
    const point = network.step(from, heading, spacings, level);
    if (point === NO_ROOM) {
      if (way === AHEAD && random() * 100 < joins) network.join(from, heading, spacings + JOIN_REACH, LEAST_JOIN_SINE);
      return false;
    }
    if (network.stop[point]) return true;
    buds.wakeAround(point);
    buds.sprout(point);
    return true;
  }

  /** Grows from the live buds until none is left, or the district that starts at a point is too large. */
  function fillBlock(first: number): void {
    while (live.length > 0 && network.count - first < districtSize * OVERFULL) {
      const age = random() * random() * Math.min(recency, live.length);
      const position = live.length - 1 - Math.floor(age);
      if (!attempt(live[position]) && buds.fail(live[position])) buds.retire(position);
    }
  }

  /** The way over a main road that keeps the district most compact. */
  function nearestAcross(first: number): number | undefined {
    const distance = (bud: number) => {
      const offX = network.x[pointOf(bud)] - network.x[first];
      const offY = network.y[pointOf(bud)] - network.y[first];
      return offX * offX + offY * offY;
    };
    buds.across = buds.across.filter((bud) => buds.isAsleep(bud));
    if (buds.across.length === 0) return undefined;
    return buds.across.reduce((best, bud) => (distance(bud) < distance(best) ? bud : best));
  }

  if (network.roadPoints === 0) buds.sprout(0);
  for (;;) {
    const first = starts[starts.length - 1];
    fillBlock(first);
    let next = network.count - first < districtSize * FULL ? nearestAcross(first) : undefined;
    if (next === undefined) {
      buds.sleepAll();
      next = buds.oldestAsleep();
      if (next === undefined) return starts;
      if (network.count > first) starts.push(network.count);
    }
    buds.wake(next);
  }
}
