import { keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { addTo } from '../city/lists.ts';
import { flood, groupsOf } from './areas.ts';

/** Where ways run at least this many cells in both directions, streets end even at a plain corner. */
export const LONG_RUN = 12;
/** No way counts as wider than this many cells. */
const WIDEST = 5;
/** An arm's direction is that of this many cells of it. */
const ARM_LENGTH = 6;
/** Two arms are one street if the way from one into the other turns by no angle whose cosine is below this. */
const STRAIGHT_ON = 0.75;
/** More arms than this leave an open yard, which no street crosses. */
const MOST_ARMS = 12;

type Vector = readonly [east: number, south: number];

const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1];

function direction(from: Vector, to: Vector): Vector {
  const way: Vector = [to[0] - from[0], to[1] - from[1]];
  const length = Math.sqrt(dot(way, way)) || 1;
  return [way[0] / length, way[1] / length];
}

/** One street's cells, by `keyOf`. */
export interface Street {
  /** Those between junctions, which belong to no other street. */
  readonly own: number[];
  readonly inJunctions: number[];
}

interface Arm {
  readonly piece: number;
  /** The junction's cells that touch it. */
  readonly mouth: number[];
  /** Where it leaves the junction, and which way it then runs. */
  readonly start: Vector;
  readonly heading: Vector;
}

/** Touching cells of road, of any width and direction. Inside, a cell is its index in a box that has room all round. */
class Network {
  readonly cells: number[];
  readonly steps: number[];
  private readonly west: number;
  private readonly north: number;
  private readonly row: number;
  /** How wide the way is at each cell, and 0 where there is none. */
  private readonly widths: Uint8Array;

  constructor(keys: readonly number[]) {
    const [xs, zs] = [keys.map(xOfKey), keys.map(zOfKey)];
    const least = (values: number[]) => values.reduce((a, b) => Math.min(a, b)) - WIDEST - 1;
    const most = (values: number[]) => values.reduce((a, b) => Math.max(a, b)) + WIDEST + 2;
    [this.west, this.north] = [least(xs), least(zs)];
    const row = most(xs) - this.west;
    this.row = row;
    this.steps = [-row, 1, row, -1];
    this.widths = new Uint8Array(row * (most(zs) - this.north));
    this.cells = keys.map((_, i) => (zs[i] - this.north) * row + xs[i] - this.west);
    for (const cell of this.cells) this.widths[cell] = 1;
    const directions = [1, row, row - 1, row + 1];
    for (const cell of this.cells)
      this.widths[cell] = directions.reduce((width, step) => this.runAt(cell, step, width), WIDEST);
  }

  get size(): number {
    return this.widths.length;
  }

  readonly keyOf = (cell: number): number =>
    keyOf(this.west + (cell % this.row), this.north + Math.floor(cell / this.row));

  /** Three or more ways leave a square about the cell, which is just wider than they are. */
  isJunction(cell: number): boolean {
    const { widths, row, steps } = this;
    if (this.runAt(cell, 1, LONG_RUN) === LONG_RUN && this.runAt(cell, row, LONG_RUN) === LONG_RUN) return true;
    const radius = 1 + steps.reduce((width, step) => Math.max(width, widths[cell + step]), widths[cell]);
    if (this.exitsAround(cell, radius, (each) => widths[each] > 0) < 3) return false;
    // A way that only passes by is not one of them.
    const isNear = (each: number) =>
      Math.abs((each % row) - (cell % row)) <= radius &&
      Math.abs(Math.floor(each / row) - Math.floor(cell / row)) <= radius;
    const reached = flood([cell], (each) => widths[each] > 0 && isNear(each), undefined, steps);
    return this.exitsAround(cell, radius, (each) => reached.has(each)) >= 3;
  }

  middleOf(cells: readonly number[]): Vector {
    const mean = (of: (cell: number) => number) => cells.reduce((sum, cell) => sum + of(cell), 0) / cells.length;
    return [mean((cell) => cell % this.row), mean((cell) => Math.floor(cell / this.row))];
  }

  private runAt(cell: number, step: number, most: number): number {
    let length = 1;
    for (let at = cell + step; length < most && this.widths[at] > 0; at += step) length++;
    for (let at = cell - step; length < most && this.widths[at] > 0; at -= step) length++;
    return length;
  }

  private exitsAround(cell: number, radius: number, isWay: (cell: number) => boolean): number {
    let at = cell + radius * (this.row - 1);
    let was = isWay(at);
    let exits = 0;
    for (const step of this.steps)
      for (let i = 0; i < 2 * radius; i++) {
        at += step;
        const is = isWay(at);
        if (is && !was) exits++;
        was = is;
      }
    return exits;
  }
}

/** `pieceOf` is -1 in a junction, and counts from 1 between them. */
function armsOf(network: Network, junction: number[], pieceOf: Int32Array): Arm[] {
  const mouths = new Map<number, number[]>();
  for (const cell of junction)
    for (const step of network.steps) {
      const piece = pieceOf[cell + step];
      if (piece > 0) addTo(mouths, piece, cell);
    }
  return [...mouths].map(([piece, mouth]) => {
    const steps = [...flood(mouth, (cell) => pieceOf[cell] === piece, ARM_LENGTH, network.steps)];
    const start = network.middleOf(steps.filter(([, count]) => count === 1).map(([cell]) => cell));
    const heading = direction(network.middleOf(mouth), network.middleOf(steps.map(([cell]) => cell)));
    return { piece, mouth, start, heading };
  });
}

function straightness([a, b]: [Arm, Arm]): number {
  const across = direction(a.start, b.start);
  return Math.min(-dot(a.heading, b.heading), -dot(a.heading, across), dot(b.heading, across));
}

/** The arms that lead on from each other, the straightest first. */
function pairsOf(arms: readonly Arm[]): [Arm, Arm][] {
  if (arms.length > MOST_ARMS) return [];
  const free = new Set(arms);
  return arms
    .flatMap((a, i) => arms.slice(i + 1).map((b): [Arm, Arm] => [a, b]))
    .filter((pair) => straightness(pair) > STRAIGHT_ON)
    .sort((a, b) => straightness(b) - straightness(a))
    .filter(([a, b]) => free.has(a) && free.has(b) && free.delete(a) && free.delete(b));
}

/** Gives each of a junction's cells to the streets that cross it there, or else to the nearest that ends at it. */
function shareOut(
  junction: number[],
  arms: Arm[],
  pairs: [Arm, Arm][],
  steps: number[],
): [cell: number, piece: number][] {
  const inside = new Set(junction);
  const owners = new Map<number, number>();
  const shares: [number, number][] = [];
  const give = (cell: number, piece: number) => {
    owners.set(cell, piece);
    shares.push([cell, piece]);
  };
  for (const pair of pairs) {
    const [a, b] = pair.map(({ mouth }) => flood(mouth, (cell) => inside.has(cell), undefined, steps));
    const through = junction.map((cell) => (a.get(cell) as number) + (b.get(cell) as number));
    const shortest = through.reduce((least, length) => Math.min(least, length));
    for (const [i, cell] of junction.entries()) if (through[i] <= shortest + 1) give(cell, pair[0].piece);
  }
  const spreadFrom = (front: number[]) => {
    for (const cell of front)
      for (const step of steps) {
        if (!inside.has(cell + step) || owners.has(cell + step)) continue;
        give(cell + step, owners.get(cell) as number);
        front.push(cell + step);
      }
  };
  const ending = arms.filter((arm) => !pairs.some((pair) => pair.includes(arm)));
  const crossed = [...owners.keys()];
  for (const { mouth, piece } of ending) for (const cell of mouth) if (!owners.has(cell)) give(cell, piece);
  spreadFrom([...owners.keys()].slice(crossed.length));
  spreadFrom(crossed);
  return shares;
}

/** Divides touching cells of road into streets: each follows its bends, and goes straight on at a junction. */
export function streetsOf(keys: readonly number[]): Street[] {
  const network = new Network(keys);
  const { cells, steps } = network;
  const pieceOf = new Int32Array(network.size);
  for (const cell of cells) pieceOf[cell] = network.isJunction(cell) ? -1 : 1;
  const pieces = groupsOf(cells, (cell) => pieceOf[cell] > 0, steps);
  if (pieces.length === 0) return [{ own: [...keys], inJunctions: [] }];
  for (const [i, piece] of pieces.entries()) for (const cell of piece) pieceOf[cell] = i + 1;

  const leadsTo = Array.from({ length: pieces.length + 1 }, (_, piece) => piece);
  const rootOf = (piece: number) => {
    let root = piece;
    for (; leadsTo[root] !== root; root = leadsTo[root]) leadsTo[root] = leadsTo[leadsTo[root]];
    return root;
  };
  const shares = groupsOf(cells, (cell) => pieceOf[cell] < 0, steps).flatMap((junction) => {
    const arms = armsOf(network, junction, pieceOf);
    const pairs = pairsOf(arms);
    for (const [a, b] of pairs) leadsTo[rootOf(a.piece)] = rootOf(b.piece);
    return shareOut(junction, arms, pairs, steps);
  });

  const streets = new Map<number, Street>();
  const streetOf = (piece: number) => {
    const street = streets.get(rootOf(piece)) ?? { own: [], inJunctions: [] };
    streets.set(rootOf(piece), street);
    return street;
  };
  for (const [i, piece] of pieces.entries()) {
    const { own } = streetOf(i + 1);
    for (const cell of piece) own.push(network.keyOf(cell));
  }
  for (const [cell, piece] of shares) streetOf(piece).inJunctions.push(network.keyOf(cell));
  return [...streets.values()];
}
