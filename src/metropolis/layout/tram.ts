import { plainEntry } from '../../city/city.ts';
import { bestOf } from '../../city/lists.ts';
import { clamp } from '../../city/math.ts';
import { SIDES, type Side, turn } from '../../city/sides.ts';
import type { Name } from '../../city/words.ts';
import type { Harbour } from './coast.ts';
import { lineOf } from './sight.ts';
import { distance, isRoad, put, Use, type Zoning } from './zoning.ts';

/** What a cell of track costs: always, for a corner, and for each metre that it climbs. */
const COST = { cell: 1, corner: 8, climb: 3 };
/** In cells: the loop goes round nothing that is further from the harbour than half the land's breadth, within these limits. */
const FURTHEST = { least: 70, most: 130 };
/** In cells: between stops, and from a stop to what it is named after. */
const STOP = { least: 26, most: 40, near: 18 };

/** The cheapest way along the roads from a cell, setting out toward a side, back to that cell from behind. */
function loopFrom(zoning: Zoning, home: number, way: Side, barred: ReadonlySet<number>): number[] {
  const { uses, steps, ground } = zoning;
  // A state is a cell and the side toward which it was entered. Costs are whole, so each has its own queue.
  const queues: [state: number, from: number][][] = [[[4 * (home + steps[way]) + way, -1]]];
  const came = new Map<number, number>();
  for (let cost = 0; cost < queues.length; cost++) {
    for (const [state, from] of queues[cost] ?? []) {
      if (came.has(state)) continue;
      came.set(state, from);
      const [cell, heading] = [state >> 2, (state & 3) as Side];
      if (cell === home) {
        const loop: number[] = [];
        for (let back = state; back >= 0; back = came.get(back) as number) loop.push(back >> 2);
        return loop;
      }
      for (const side of SIDES) {
        const next = cell + steps[side];
        if (side === turn(heading, 2) || !isRoad(uses[next]) || (next === home ? side !== way : barred.has(next)))
          continue;
        const climb = Math.floor(COST.climb * Math.abs(ground[next] - ground[cell]));
        const total = cost + COST.cell + climb + (side === heading ? 0 : COST.corner);
        queues[total] ??= [];
        queues[total].push([4 * next + side, state]);
      }
    }
  }
  return [];
}

/** The sidewalk beside a cell of the loop where a tram can wait: on a straight, clear of junctions and bridges. */
function platformAt({ uses, steps, pieces }: Zoning, loop: readonly number[], i: number): number | undefined {
  const cell = loop[i];
  const along = loop[(i + 1) % loop.length] - cell;
  const offsets = [-2, -1, 0, 1, 2];
  if (!offsets.every((k) => loop[(i + k + loop.length) % loop.length] === cell + k * along)) return undefined;
  if (!offsets.every((k) => uses[cell + k * along] === Use.ROAD)) return undefined;
  const isPlain = (each: number) => uses[each] === Use.SIDEWALK && !pieces.has(each);
  return steps.map((step) => cell + step).find((beside) => [-1, 0, 1].every((k) => isPlain(beside + k * along)));
}

/** Lays a loop along the harbour and round some places, with stops. Returns the names of those that are near a sight. */
export function layTram(zoning: Zoning, { frame, quay: home }: Harbour, places: readonly number[]): Name[] {
  const { uses, inTown, width, steps } = zoning;
  const hub = home + Math.min(12, frame.breadth >> 3) * steps[frame.inland];
  const near = places.filter(
    (place) => distance(zoning, place, home) < clamp(frame.breadth / 2, FURTHEST.least, FURTHEST.most),
  );
  // No track crosses a line from the harbour to one of the places, so the loop goes round them all.
  const barred = [...lineOf(zoning, home, hub), ...near.flatMap((place) => lineOf(zoning, hub, place))];
  const loop = loopFrom(zoning, home, frame.along, new Set(barred.filter((cell) => inTown[cell])));
  const [track, crossing, stop] = ['track', 'track-crosswalk', 'tram-stop'].map((id) => ({ entry: plainEntry(id) }));
  for (const cell of loop) zoning.pieces.set(cell, uses[cell] === Use.ROAD ? track : crossing);

  const names: Name[] = [];
  const sights = zoning.sights.filter((sight) => sight.stop);
  const nearest = (cell: number) =>
    bestOf(sights, (sight) =>
      names.some(({ name }) => name === sight.stop) ? -Infinity : -distance(zoning, cell, sight.cell),
    );
  const gap = Math.min(STOP.least, loop.length >> 2);
  for (let first = 0, end = loop.length - gap; first < end; ) {
    const span = first > 0 ? STOP.most - STOP.least : gap >> 1;
    const choices = loop.slice(first, Math.min(end, first + span)).map((_, k) => first + k);
    const i = bestOf(choices, (at) => {
      if (platformAt(zoning, loop, at) === undefined) return -Infinity;
      return -Math.min(STOP.near, distance(zoning, loop[at], nearest(loop[at])?.cell ?? 0));
    });
    first = i === undefined ? first + span : i + gap;
    if (i === undefined) continue;
    const cell = platformAt(zoning, loop, i) as number;
    put(zoning, [cell], Use.SIDEWALK, stop);
    const sight = nearest(cell);
    if (sight?.stop && distance(zoning, cell, sight.cell) < STOP.near)
      names.push({
        name: sight.stop,
        kind: 'place',
        cells: [[cell % width, Math.floor(cell / width), 1, 1]],
        madeUp: true,
      });
  }
  return names;
}
