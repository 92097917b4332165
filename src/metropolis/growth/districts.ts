import { clamp } from '../../city/math.ts';
import { assignInks } from './inks.ts';
import type { Network } from './network.ts';

export const INK_COUNT = 6;

interface District {
  /** 0 to `INK_COUNT - 1`; no neighbour has the same. */
  readonly ink: number;
  readonly neighbours: readonly number[];
  /** How many lane points it holds. */
  readonly size: number;
}

export interface Districts {
  /** In the order of growth: the first is at the centre. */
  readonly districts: readonly District[];
  /** For each point. A main road's point has the district that it runs through. */
  readonly district: Uint16Array;
  /** The district of the nearest lane. */
  districtAt(x: number, y: number): number;
}

/** Gives each empty cell (-1) the value of the nearest that has one. */
function flood(cells: Int32Array, width: number): void {
  const queue = new Int32Array(cells.length);
  let end = 0;
  for (let cell = 0; cell < cells.length; cell++) if (cells[cell] >= 0) queue[end++] = cell;
  const spread = (from: number, to: number) => {
    if (cells[to] >= 0) return;
    cells[to] = cells[from];
    queue[end++] = to;
  };
  for (let next = 0; next < end; next++) {
    const cell = queue[next];
    if (cell % width > 0) spread(cell, cell - 1);
    if (cell % width < width - 1) spread(cell, cell + 1);
    if (cell >= width) spread(cell, cell - width);
    if (cell + width < cells.length) spread(cell, cell + width);
  }
}

/** For each value, the length of its border with each other. */
function bordersOf(cells: Int32Array, width: number, count: number): Map<number, number>[] {
  const borders = Array.from({ length: count }, () => new Map<number, number>());
  const meet = (a: number, b: number) => {
    if (a === b) return;
    borders[a].set(b, (borders[a].get(b) ?? 0) + 1);
    borders[b].set(a, (borders[b].get(a) ?? 0) + 1);
  };
  for (let cell = 0; cell < cells.length; cell++) {
    if (cell % width > 0) meet(cells[cell], cells[cell - 1]);
    if (cell >= width) meet(cells[cell], cells[cell - width]);
  }
  return borders;
}

/** Folds each small phase, the smallest first, into the neighbour along most of its border. Returns each one's host. */
function fold(sizes: number[], borders: Map<number, number>[], leastSize: number): number[] {
  const hosts = sizes.map((_, phase) => phase);
  for (const phase of hosts.toSorted((a, b) => sizes[a] - sizes[b])) {
    if (sizes[phase] >= leastSize || borders[phase].size === 0) continue;
    const [[host]] = [...borders[phase]].sort((a, b) => b[1] - a[1]);
    hosts[phase] = host;
    sizes[host] += sizes[phase];
    for (const [other, length] of borders[phase]) {
      borders[other].delete(phase);
      if (other === host) continue;
      const joined = length + (borders[host].get(other) ?? 0);
      borders[host].set(other, joined);
      borders[other].set(host, joined);
    }
  }
  const lastHost = (phase: number): number => (hosts[phase] === phase ? phase : lastHost(hosts[phase]));
  return hosts.map(lastHost);
}

/** Turns the phases of growth, each starting at a point, into districts. */
export function settleDistricts(network: Network, starts: number[], leastSize: number): Districts {
  const { width, height } = network.growth;
  const cellAt = (x: number, y: number) => clamp(y | 0, 0, height - 1) * width + clamp(x | 0, 0, width - 1);
  const ends = [...starts.slice(1), network.count];
  const phases = new Int32Array(width * height).fill(-1);
  phases[cellAt(width / 2, height / 2)] = 0;
  starts.forEach((start, phase) => {
    for (let point = start; point < ends[phase]; point++) {
      if (!network.stop[point]) phases[cellAt(network.x[point], network.y[point])] = phase;
    }
  });
  flood(phases, width);

  const sizes = starts.map((start, phase) => ends[phase] - start);
  const borders = bordersOf(phases, width, starts.length);
  const hosts = fold(sizes, borders, leastSize);
  // A phase too small to hold a cell of its own borders nothing: it goes with the cell that it starts in.
  const homes = hosts.map((host, phase) => {
    const point = Math.min(starts[phase], network.count - 1);
    return borders[host].size > 0 ? host : hosts[phases[cellAt(network.x[point], network.y[point])]];
  });
  const kept = [...new Set(homes)];
  const districtOf = homes.map((home) => kept.indexOf(home));
  const neighbours = kept.map((host) => [...borders[host].keys()].map((other) => districtOf[other]));
  const inks = assignInks(neighbours, INK_COUNT);

  const districtAt = (x: number, y: number) => districtOf[phases[cellAt(x, y)]];
  const district = new Uint16Array(network.count);
  for (let point = 0; point < starts[0]; point++) district[point] = districtAt(network.x[point], network.y[point]);
  for (const [phase, start] of starts.entries()) district.fill(districtOf[phase], start, ends[phase]);
  const districts = kept.map((host, index) => ({ ink: inks[index], neighbours: neighbours[index], size: sizes[host] }));
  return { districts, district, districtAt };
}
