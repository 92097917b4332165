// Which trams run on a route, and where and when they halt.
import { aimAlong, between, type Pose, type Route, SIDES, STEP_X, STEP_Z, type WorldView } from '../../kit/index.ts';
import { type Driving, Timetable } from '../live/timetable.ts';
import { trackServed } from './stops.ts';
import { HALF_LENGTH } from './tram.ts';

/** A place where trams wait, with the cell of its stop if it has one. */
export interface Halt {
  readonly along: number;
  readonly stop?: { readonly x: number; readonly z: number };
}

/** One tram's work. Its halts are those of its timetable, and it runs `lead` seconds ahead of that. */
export interface Service {
  readonly route: Route;
  readonly halts: readonly Halt[];
  readonly timetable: Timetable;
  readonly lead: number;
}

/** Seconds at a halt. */
const DWELL = 10;
/** In metres: from the middle of a tram to the end of its stretch, and how near two stops are one. */
const BUFFER = HALF_LENGTH + 0.4;
const ONE_HALT = 14;
/** A shuttle's stretch is as long as it could run in so many intervals, which brings it back within three. */
const STRETCH = 0.7;

export function stopsOn(world: Pick<WorldView, 'at' | 'cell'>, route: Route): Halt[] {
  const stops: Halt[] = [];
  for (const cell of route.cells) {
    for (const side of SIDES) {
      for (let far = 1; far <= 2; far++) {
        const [x, z] = [cell.x - STEP_X[side] * far, cell.z - STEP_Z[side] * far];
        if (world.at(x, z).id !== 'tram-stop') continue;
        const served = trackServed(world.cell(x, z).neighbours);
        const isNew = cell.along - (stops.at(-1)?.along ?? -ONE_HALT) >= ONE_HALT;
        if (served?.side === side && served.ahead === far && isNew) stops.push({ along: cell.along, stop: { x, z } });
      }
    }
  }
  return stops;
}

function timetableOf(route: Route, halts: readonly Halt[], driving: Driving, waitAt = (_halt: number) => DWELL) {
  return new Timetable(
    route,
    halts.map(({ along }) => along),
    driving,
    waitAt,
  );
}

/** Trams follow one another round, evenly spaced in time. A loop with no stop has one halt, so that it can be boarded. */
function roundLoop(route: Route, stops: readonly Halt[], driving: Driving, interval: number): Service[] {
  const [first = { along: route.cells[Math.min(2, route.cells.length - 1)].along }, ...others] = stops;
  const end = first.along + route.length;
  const halts = [first, ...others.filter(({ along }) => end - along >= ONE_HALT), { along: end }];
  const timetable = timetableOf(route, halts, driving);
  // However long they dwell, trams must fit between the halts.
  const count = Math.max(1, Math.min(Math.round(timetable.period / interval), Math.floor(route.length / 60)));
  return Array.from({ length: count }, (_, i) => ({ route, halts, timetable, lead: (i * timetable.period) / count }));
}

/** Trams cannot pass on one track, so each shuttles on a stretch of its own, and waits nose to nose with the next. */
function alongLine(route: Route, stops: readonly Halt[], driving: Driving, interval: number): Service[] {
  if (route.length < 2 * BUFFER + 1) return [];
  const count = Math.max(1, Math.round(route.length / (STRETCH * interval * driving.speed)));
  const stretch = route.length / count;
  const nearest = (along: number, within: number) =>
    stops
      .filter((stop) => Math.abs(stop.along - along) < within)
      .sort((a, b) => Math.abs(a.along - along) - Math.abs(b.along - along))[0];
  const ends = Array.from({ length: count + 1 }, (_, i): Halt => {
    const along = i * stretch;
    return i % count ? (nearest(along, stretch / 3) ?? { along }) : { ...nearest(along, BUFFER + ONE_HALT), along };
  });
  const rounds = ends.slice(1).map((end, i) => {
    const [from, to] = [ends[i].along + BUFFER, end.along - BUFFER];
    const onTheWay = stops.filter(({ along }) => along >= from + ONE_HALT && along <= to - ONE_HALT);
    const out = [{ ...ends[i], along: from }, ...onTheWay, { ...end, along: to }];
    const halts = [...out, ...out.toReversed().slice(1)];
    return { halts, period: timetableOf(route, halts, driving).period };
  });
  const period = Math.max(...rounds.map((round) => round.period));
  return rounds.map((round, i) => {
    // The quicker ones wait longer at both ends, so that all keep step.
    const isEnd = (halt: number) => halt % ((round.halts.length - 1) / 2) === 0;
    const waitAt = (halt: number) => DWELL + (isEnd(halt) ? (period - round.period) / 2 : 0);
    return {
      route,
      halts: round.halts,
      timetable: timetableOf(route, round.halts, driving, waitAt),
      lead: (i * period) / 2,
    };
  });
}

export function servicesOn(route: Route, stops: readonly Halt[], speed: number, interval: number): Service[] {
  return (route.loops ? roundLoop : alongLine)(route, stops, { speed, crawl: 2.4, acceleration: 1.1 }, interval);
}

/** In metres from its middle: a tram's wheels, and the places at which its floor has to clear the track. */
const WHEELS = 1.8;
const CLEARED = [-3, -1.5, 1.5, 3];

/** Its middle keeps to the track, so in a bend its ends swing out, and it does not cut the curb. */
export function tramPose(route: Route, along: number): Pose {
  const [behind, ahead] = [route.pointAt(along - WHEELS), route.pointAt(along + WHEELS)];
  const way = between(behind, ahead);
  const slope = way[1] / Math.hypot(way[0], way[2]);
  const [x, y, z] = route.pointAt(along);
  return {
    x,
    y: Math.max(y, ...CLEARED.map((far) => route.pointAt(along + far)[1] - slope * far - 0.1)),
    z,
    ...aimAlong(way),
  };
}
