import { doubled, GridIndex } from './box-index.ts';
import type { Network } from './network.ts';

/**
 * A bud is a place where a lane may start. A lane's point has one, `2 × point`. A main road's point has
 * one for each side, so that a district can fill one side of the road and leave the other.
 */
export const pointOf = (bud: number): number => bud >> 1;

export const AHEAD = 1;
export const LEFT = 2;
export const RIGHT = 4;
const ASLEEP = 8;
const SLEEPER_CELL = 3;

/** Which buds are being picked from, and which wait for building to come near. */
export class Buds {
  /** Oldest first, roughly. */
  readonly live: number[] = [];
  /** For each bud, the ways not yet tried. */
  private state = new Uint8Array(1024);
  private failures = new Uint8Array(1024);
  private readonly sleepers: GridIndex;
  private readonly network: Network;
  private readonly roadPoints: number;
  /** Main roads' buds whose opposite side has been woken. */
  across: number[] = [];
  /** Buds that a district left at its border, oldest first. */
  private readonly border: number[] = [];
  private borderTaken = 0;
  private roadBudsTaken = 0;

  constructor(network: Network) {
    this.network = network;
    this.roadPoints = network.roadPoints;
    this.sleepers = new GridIndex(network.growth.width, network.growth.height, SLEEPER_CELL);
    for (let point = 0; point < this.roadPoints; point++) {
      if (network.stop[point]) continue;
      this.open(point * 2, LEFT);
      this.open(point * 2 + 1, RIGHT);
      this.putToSleep(point * 2);
      this.putToSleep(point * 2 + 1);
    }
  }

  sprout(point: number): void {
    this.open(point * 2, AHEAD | LEFT | RIGHT);
    this.live.push(point * 2);
  }

  /** Whether a way was still untried. Room only shrinks, so none is worth a second try. */
  take(bud: number, way: number): boolean {
    const untried = (this.state[bud] & way) !== 0;
    this.state[bud] &= ~way;
    return untried;
  }

  /** Counts a failure, and returns whether the bud has had its last. */
  fail(bud: number): boolean {
    return ++this.failures[bud] >= this.network.growth.patience || this.state[bud] === 0;
  }

  retire(position: number): void {
    this.live[position] = this.live[this.live.length - 1];
    this.live.pop();
  }

  isAsleep(bud: number): boolean {
    return (this.state[bud] & ASLEEP) !== 0;
  }

  wake(bud: number): void {
    this.state[bud] &= ~ASLEEP;
    this.live.push(bud);
    if (pointOf(bud) >= this.roadPoints || !this.isAsleep(bud ^ 1)) return;
    this.across.push(bud ^ 1);
    this.border.push(bud ^ 1);
  }

  /** Wakes the buds near a new point, but none across a main road. */
  wakeAround(point: number): void {
    const { network, sleepers } = this;
    const x = network.x[point];
    const y = network.y[point];
    const reach = (network.spacing[point] * network.growth.wake) / 100;
    const count = sleepers.search(x - reach, y - reach, x + reach, y + reach);
    for (let i = 0; i < count; i++) {
      const bud = sleepers.found[i];
      if (!this.isAsleep(bud)) continue;
      const other = pointOf(bud);
      const offX = x - network.x[other];
      const offY = y - network.y[other];
      if (offX * offX + offY * offY > reach * reach) continue;
      const heading = network.headingAt(other);
      const onTheRight = heading.x * offY - heading.y * offX > 0;
      if (other >= this.roadPoints || onTheRight === ((bud & 1) === 1)) this.wake(bud);
    }
  }

  /** Ends a district: what it had not finished waits for the next ones. */
  sleepAll(): void {
    for (const bud of this.live) {
      this.putToSleep(bud);
      this.border.push(bud);
    }
    this.live.length = 0;
    this.across = [];
  }

  /** The bud that has waited longest beside what is built; failing that, any that still waits. */
  oldestAsleep(): number | undefined {
    while (this.borderTaken < this.border.length) {
      const bud = this.border[this.borderTaken++];
      if (this.isAsleep(bud)) return bud;
    }
    while (this.roadBudsTaken < this.roadPoints * 2) {
      if (this.isAsleep(this.roadBudsTaken++)) return this.roadBudsTaken - 1;
    }
    return undefined;
  }

  private open(bud: number, ways: number): void {
    while (bud >= this.state.length) {
      this.state = doubled(this.state);
      this.failures = doubled(this.failures);
    }
    this.state[bud] = ways;
  }

  private putToSleep(bud: number): void {
    const x = this.network.x[pointOf(bud)];
    const y = this.network.y[pointOf(bud)];
    this.state[bud] |= ASLEEP;
    this.sleepers.add(bud, x, y, x, y);
  }
}
