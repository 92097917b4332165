import type { Bounds } from '../../city/grid.ts';
import { type Course, type Courses, courseOf, landing, landingsOf, wishOf } from './courses.ts';
import { costOfMiss } from './pulling.ts';
import { heftOf, type Leg, middleOf, type Stroke } from './strokes.ts';

// Gives each sample of a stroke a line of the grid, at the least cost: a miss pays for each cell of street,
// and a change of line pays for a corner. Lengths are in cells.

export interface Prices {
  /** The lines within this of a sample are tried, along each axis. */
  readonly reach: number;
  readonly cornerCost: number;
  /** The least room between streets that run side by side. */
  readonly apart: number;
}

/** A leg shorter than this costs more corners, so a street is never a staircase. */
const SHORTEST_LEG = 5;
/** A stroke that wavers by no more than this takes no corner. */
const STRAIGHT = 2;
/** In corners for each cell of street: running too near to another, and running back along a leg. */
const CROWDING = 0.4;
const BACKTRACK = 0.5;
/** A choice that is this many corners behind the best turns no more. */
const BEAM = 2;
/** The room beside a street is kept this far past its ends, so that two arms of a junction line up or stay apart. */
const OVERHANG = 2;
const [ON_A_COURSE, CLEAR] = [0, 255];

function leastOf(costs: Float64Array, first: number, count: number): number {
  let least = Infinity;
  for (let i = first; i < first + count; i++) if (costs[i] < least) least = costs[i];
  return least;
}

/** The cheapest ways along a stroke, sample by sample. A state is one of a sample's lines: its rows, and then its columns. */
class Search {
  readonly lines: number;
  /** For each sample and axis. */
  readonly firstLines: Int32Array;
  /** For each sample and state, the state before it. */
  readonly cameFrom: Uint8Array;
  /** The crossing lines from which a turn is worth trying. */
  readonly turners: Uint8Array;
  /** For each state, at the last sample and at the next: the least cost so far, and where along its line the leg began. */
  readonly costs: Float64Array;
  readonly entries: Float64Array;
  readonly nextCosts: Float64Array;
  readonly nextEntries: Float64Array;
  least = Infinity;

  constructor(
    readonly stroke: Stroke,
    reach: number,
  ) {
    const samples = stroke.places.length;
    const lines = 2 * reach + 1;
    this.lines = lines;
    this.firstLines = new Int32Array(2 * samples).map(
      (_, i) => Math.round(wishOf(stroke, i >> 1, 1 - (i & 1))) - reach,
    );
    this.cameFrom = new Uint8Array(samples * 2 * lines);
    this.turners = new Uint8Array(lines);
    [this.costs, this.entries, this.nextCosts, this.nextEntries] = [0, 1, 2, 3].map(() => new Float64Array(2 * lines));
  }

  choiceOf(sample: number, state: number): Pick<Leg, 'axis' | 'line'> {
    const axis = Number(state >= this.lines);
    return { axis, line: this.firstLines[2 * sample + axis] + (state % this.lines) };
  }

  moveOn(): void {
    this.costs.set(this.nextCosts);
    this.entries.set(this.nextEntries);
    this.least = leastOf(this.costs, 0, this.costs.length);
  }

  /** Traces the cheapest way back from the end. */
  legs(): Leg[] {
    const { lines, cameFrom, costs } = this;
    const legs: Leg[] = [];
    let to = this.stroke.places.length;
    for (let sample = to - 1, state = costs.indexOf(this.least); sample >= 0; sample--) {
      const from = cameFrom[sample * 2 * lines + state];
      if (sample === 0 || from >= lines !== state >= lines) {
        const { axis, line } = this.choiceOf(sample, state);
        legs.push({ axis, line, from: sample, to });
        to = sample;
      }
      state = from;
    }
    return legs.reverse();
  }
}

export class Router {
  readonly courses: Courses = new Map();
  /** For each axis and cell: twice its distance from the edge of the nearest street along that axis, and one more. */
  private readonly room: Uint8Array[];

  constructor(
    private readonly bounds: Bounds,
    private readonly prices: Prices,
  ) {
    this.room = [0, 1].map(() => new Uint8Array(bounds.width * bounds.height).fill(CLEAR));
  }

  readonly turnCost = (length: number): number =>
    this.prices.cornerCost * (1 + (3 * Math.max(0, SHORTEST_LEG - length)) / SHORTEST_LEG);

  /** Chooses a stroke's legs, beside those that it has laid before. */
  lay(stroke: Stroke): void {
    stroke.legs = this.straightLegOf(stroke) ?? this.legsOf(stroke);
    const course = courseOf(stroke, this.courses, this.turnCost);
    this.courses.set(stroke, course);
    this.occupy(stroke, course);
  }

  private slotOf(axis: number, along: number, line: number): number {
    const { x, z, width, height } = this.bounds;
    const column = (axis === 0 ? along : line) - x;
    const row = (axis === 0 ? line : along) - z;
    return column >= 0 && row >= 0 && column < width && row < height ? row * width + column : -1;
  }

  private roomAt(axis: number, along: number, line: number): number {
    const slot = this.slotOf(axis, along, line);
    return slot < 0 ? CLEAR : this.room[axis][slot];
  }

  private occupy({ widths }: Stroke, { cells, feet }: Course): void {
    for (let i = 1, sample = 0; i < cells.length; i++) {
      while (feet[sample] < i) sample++;
      const { x, z } = cells[i];
      const axis = Number(x === cells[i - 1].x);
      const along = axis === 0 ? x : z;
      const line = axis === 0 ? z : x;
      const width = widths[sample];
      const isEnd = i === 1 || i === cells.length - 1;
      const overhang = isEnd ? OVERHANG : 0;
      const reach = Math.ceil(this.prices.apart) + width + 2;
      for (let past = -overhang; past <= overhang; past++) {
        for (let aside = -reach; aside <= reach; aside++) {
          const slot = this.slotOf(axis, along + past, line + aside);
          if (slot < 0) continue;
          const halves = Math.abs(2 * (aside + 0.5 - middleOf(width))) - width + 1;
          const room = aside === 0 ? ON_A_COURSE : Math.max(1, halves);
          this.room[axis][slot] = Math.min(this.room[axis][slot], room);
        }
      }
    }
  }

  /** Adds what it costs that one sample takes each of some lines, from the `first` on, to a list from `at` on. */
  private addCosts(
    stroke: Stroke,
    sample: number,
    axis: number,
    first: number,
    lines: number,
    into: Float64Array,
    at: number,
  ): void {
    const { cornerCost, apart } = this.prices;
    const wish = wishOf(stroke, sample, 1 - axis);
    const along = Math.round(wishOf(stroke, sample, axis));
    const crowding = stroke.spacing * CROWDING * cornerCost;
    const needed = 2 * apart + stroke.widths[sample] + 1;
    const before = stroke.weight * heftOf(stroke, sample, axis, 1);
    const after = stroke.weight * heftOf(stroke, sample, axis, -1);
    for (let i = 0; i < lines; i++) {
      const miss = wish - (first + i);
      const room = this.roomAt(axis, along, first + i);
      const missing = (miss > 0 ? before : after) * costOfMiss(miss);
      into[at + i] += room !== ON_A_COURSE && room < needed ? missing + crowding : missing;
    }
  }

  /** The one leg of a stroke that keeps to a line already. Most do, and this is many times quicker. */
  private straightLegOf(stroke: Stroke): Leg[] | undefined {
    const count = stroke.places.length;
    const reachOf = (axis: number) => Math.abs(wishOf(stroke, count - 1, axis) - wishOf(stroke, 0, axis));
    const axis = Number(reachOf(1) > reachOf(0));
    let low = Infinity;
    let high = -Infinity;
    for (let sample = 0; sample < count && high - low <= STRAIGHT; sample++) {
      low = Math.min(low, wishOf(stroke, sample, 1 - axis));
      high = Math.max(high, wishOf(stroke, sample, 1 - axis));
    }
    if (high - low > STRAIGHT) return undefined;
    const ends = [0, count - 1].map((end) => ({ end, landings: landingsOf(stroke, end, this.courses) }));
    const middle = Math.round((low + high) / 2);
    let best = { line: middle, cost: Infinity };
    const sum = new Float64Array(1);
    for (let i = 0; i <= 2 * this.prices.reach; i++) {
      const line = middle + (i & 1 ? (i + 1) / 2 : -i / 2);
      sum[0] = 0;
      for (let sample = 0; sample < count && sum[0] < best.cost; sample++)
        this.addCosts(stroke, sample, axis, line, 1, sum, 0);
      let cost = sum[0];
      for (const { end, landings } of cost < best.cost ? ends : [])
        cost += landing(stroke, end, landings, { axis, line }, this.turnCost).cost;
      if (cost < best.cost) best = { line, cost };
    }
    return [{ axis, line: best.line, from: 0, to: count }];
  }

  private legsOf(stroke: Stroke): Leg[] {
    const search = new Search(stroke, this.prices.reach);
    const last = stroke.places.length - 1;
    for (let sample = 0; sample <= last; sample++) {
      for (let axis = 0; axis < 2; axis++) this.advance(search, sample, axis);
      if (sample === 0 || sample === last) this.addLandings(search, sample);
      search.moveOn();
    }
    return search.legs();
  }

  private addLandings(search: Search, end: number): void {
    const { stroke, nextCosts } = search;
    const landings = landingsOf(stroke, end, this.courses);
    for (let state = 0; state < nextCosts.length && landings.length > 0; state++)
      nextCosts[state] += landing(stroke, end, landings, search.choiceOf(end, state), this.turnCost).cost;
  }

  /** Finds the cheapest way to each of a sample's lines along one axis: straight on, or by a turn. */
  private advance(search: Search, sample: number, axis: number): void {
    const { stroke, lines, firstLines, turners, cameFrom, costs, entries, nextCosts, nextEntries } = search;
    const { cornerCost } = this.prices;
    const before = Math.max(0, sample - 1);
    const along = wishOf(stroke, sample, axis);
    const step = along - wishOf(stroke, before, axis);
    const firstLine = firstLines[2 * sample + axis];
    const moved = firstLine - firstLines[2 * before + axis];
    const firstCrossing = firstLines[2 * before + 1 - axis];
    const crossing = (1 - axis) * lines;
    const best = sample > 0 ? leastOf(costs, crossing, lines) : Infinity;
    let count = 0;
    for (let k = 0; k < lines && best < search.least + BEAM * cornerCost; k++)
      if (costs[crossing + k] < best + cornerCost / 2) turners[count++] = k;
    for (let i = 0; i < lines; i++) {
      const state = axis * lines + i;
      const line = firstLine + i;
      let from = state + moved;
      let cost = i + moved >= 0 && i + moved < lines ? costs[from] : Infinity;
      let entry = sample > 0 && cost < Infinity ? entries[from] : along;
      if ((along - entry) * step < 0)
        cost += BACKTRACK * cornerCost * Math.min(Math.abs(step), Math.abs(along - entry));
      // No turn is cheaper than one from the best crossing line at a junction.
      for (let turner = 0; turner < count && best + cornerCost / 4 < cost; turner++) {
        const k = turners[turner];
        const other = crossing + k;
        if (costs[other] + cornerCost / 4 >= cost) continue;
        const atCorner = costs[other] + this.turnCost(Math.abs(line - entries[other]));
        // A turn off another street's line is a junction, and no corner.
        const atJunction = atCorner - 0.75 * cornerCost;
        if (atJunction >= cost) continue;
        const turned = this.roomAt(1 - axis, line, firstCrossing + k) === ON_A_COURSE ? atJunction : atCorner;
        if (turned >= cost) continue;
        cost = turned;
        from = other;
        entry = firstCrossing + k;
      }
      nextCosts[state] = cost;
      nextEntries[state] = entry;
      cameFrom[sample * 2 * lines + state] = from;
    }
    this.addCosts(stroke, sample, axis, firstLine, lines, nextCosts, axis * lines);
  }
}
