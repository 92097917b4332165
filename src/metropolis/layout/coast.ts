import { clamp, smoothstep } from '../../city/math.ts';
import { type Side, turn } from '../../city/sides.ts';
import { around, between, Use, type Zoning } from './zoning.ts';

/** The zoning as it is seen from the harbour's sea: `u` runs along that coast, and `v` inland. */
export interface Frame {
  readonly length: number;
  readonly breadth: number;
  readonly along: Side;
  readonly inland: Side;
  at(u: number, v: number): number;
}

/** A basin at the head of a bay. Its ring road runs along `u` = `from` - 1, `v` = `head` and `u` = `to`. */
export interface Harbour {
  readonly frame: Frame;
  readonly from: number;
  readonly to: number;
  readonly head: number;
  /** How far inland the town begins at either side of it. */
  readonly mouth: readonly [number, number];
  /** The middle cell of the road at its head, and the cells of paving between that and the water. */
  readonly quay: number;
  readonly apron: number;
}

/** A straight piece of the ring road, `inset` cells from the edge, with a green shore outside it or a plain quay. */
interface Run {
  readonly from: number;
  readonly to: number;
  inset: number;
  readonly kind: 'basin' | 'quay' | 'shore';
}

/** In cells: from the edge to the ring road, and the least by which the ring road steps in or out. */
const MARGIN = 2;
const SHORTEST_STEP = 7;
/** Cells of coast for each harbour. */
const HARBOUR_PITCH = 330;
const SHORE_CHANCE = 0.5;

function frameOf(zoning: Zoning): Frame {
  const { width, height, steps } = zoning;
  const isLong = Math.max(width, height) > 1.3 * Math.min(width, height);
  const across = isLong ? Number(width < height) : between(zoning, 0, 1);
  const inland = (across + 2 * between(zoning, 0, 1)) as Side;
  const along = turn(inland, 1);
  const [length, breadth] = across ? [height, width] : [width, height];
  const origin = Math.max(0, -steps[along]) * (length - 1) + Math.max(0, -steps[inland]) * (breadth - 1);
  return { length, breadth, along, inland, at: (u, v) => origin + u * steps[along] + v * steps[inland] };
}

/** How far from the edge a free coast would be: it is rounded at both ends, and wanders between them. */
function wildCoast(zoning: Zoning, { length, breadth }: Frame): (u: number) => number {
  const boldness = breadth * smoothstep(36, 110, breadth);
  const end = () => ({ reach: breadth * (0.2 + 0.3 * zoning.random()), depth: 0.1 + 0.3 * zoning.random() });
  const [first, last] = [end(), end()];
  const label = 100 * zoning.random();
  const rounding = ({ reach, depth }: typeof first, far: number) => depth * smoothstep(reach, -0.3 * reach, far);
  return (u) => {
    const wandering = 0.03 + 0.11 * zoning.noise((1.7 * u) / breadth, label);
    return boldness * clamp(wandering + rounding(first, u) + rounding(last, length - u), 0, 0.3);
  };
}

/** Cuts a stretch of coast into runs, each about as far in as the coast is at its middle. */
function runsOver(zoning: Zoning, frame: Frame, from: number, to: number, coast: (u: number) => number): Run[] {
  const scale = Math.sqrt(Math.max(1, frame.breadth / 128));
  const runs: Run[] = [];
  for (let u = from; u < to; ) {
    const wanted = u + Math.round(between(zoning, 13, 24) * scale);
    const end = to - wanted < 12 ? to : wanted;
    const inset = Math.round(coast((u + end) / 2));
    const kind = zoning.random() < SHORE_CHANCE ? 'shore' : 'quay';
    runs.push({ from: u, to: end, inset: inset < 5 ? MARGIN : inset + MARGIN, kind });
    u = end;
  }
  return runs;
}

/** The ring road makes no small step: it goes straight on instead. */
function evened(runs: Run[]): Run[] {
  for (let i = 1; i < runs.length; i++) {
    const [last, run] = [runs[i - 1], runs[i]];
    if (run.kind !== 'basin' && Math.abs(run.inset - last.inset) < SHORTEST_STEP) run.inset = last.inset;
  }
  return runs;
}

/** The coast that has the bays: each slopes in from both sides to a basin. */
function bayedCoast(zoning: Zoning, frame: Frame): { runs: Run[]; coast: (u: number) => number } {
  const { length, breadth } = frame;
  const count = Math.max(1, Math.round(length / HARBOUR_PITCH));
  const head = Math.max(10, Math.round(breadth * (0.24 + 0.1 * zoning.random())));
  const furthest = Math.max(0, head - MARGIN - clamp(Math.round(breadth / 8), 8, 20));
  const bays = Array.from({ length: count }, (_, i) => {
    const width = Math.round(clamp(breadth * (0.19 + 0.1 * zoning.random()), 12, 26 + 10 * zoning.random()));
    const middle = (length * (i + 0.26 + 0.48 * zoning.random())) / count;
    const from = clamp(Math.round(middle - width / 2), 10, length - 10 - width);
    const flanks = [0, 1].map(() => 1 + Math.max(0, breadth * (0.8 * zoning.random() - 0.2)));
    return { from, to: from + width, flanks };
  });
  const wild = wildCoast(zoning, frame);
  const coast = (u: number) => {
    const depths = bays.map(({ from, to, flanks }) =>
      u < from ? smoothstep(flanks[0], 0, from - u) : smoothstep(flanks[1], 0, u - to),
    );
    return Math.min(furthest, Math.max(wild(u), furthest * Math.max(...depths)));
  };
  const runs = bays.flatMap(({ from, to }, i): Run[] => [
    ...runsOver(zoning, frame, bays[i - 1]?.to ?? MARGIN, from, coast),
    { from, to, inset: head, kind: 'basin' },
  ]);
  runs.push(...runsOver(zoning, frame, bays[count - 1].to, length - MARGIN, coast));
  return { runs: evened(runs), coast };
}

/** Lines the town with the ring road, and that with a quay. */
function layRing(zoning: Zoning, isTown: Uint8Array): void {
  const { uses, inTown, width } = zoning;
  const isTownAlong = (cell: number) => isTown[cell - 1] & isTown[cell] & isTown[cell + 1];
  for (let cell = 0; cell < uses.length; cell++) {
    if (!isTown[cell]) continue;
    inTown[cell] = isTownAlong(cell - width) & isTownAlong(cell) & isTownAlong(cell + width);
    uses[cell] = inTown[cell] ? Use.LOT : Use.ROAD;
    if (!inTown[cell]) for (const next of around(zoning, cell, 1)) if (!isTown[next]) uses[next] = Use.SIDEWALK;
  }
}

/** Raises the land from the sea: a town inside a ring road, with quays, green shores and harbours outside it. */
export function chartCoast(zoning: Zoning): Harbour[] {
  const frame = frameOf(zoning);
  const { length, breadth, at } = frame;
  const near = bayedCoast(zoning, frame);
  const farCoast = wildCoast(zoning, frame);
  const far = { runs: evened(runsOver(zoning, frame, MARGIN, length - MARGIN, farCoast)), coast: farCoast };
  const isTown = new Uint8Array(zoning.uses.length);
  const apron = breadth < 64 ? 1 : 2;
  zoning.uses.fill(Use.SEA);
  for (let u = MARGIN; u < length - MARGIN; u++) for (let v = 0; v < breadth; v++) isTown[at(u, v)] = 1;
  for (const { runs, coast } of [near, far]) {
    const inward = (u: number, v: number) => at(u, runs === far.runs ? breadth - 1 - v : v);
    runs.forEach(({ from, to, inset, kind }, i) => {
      const isGreen = kind === 'shore' && runs[i - 1]?.kind !== 'basin' && runs[i + 1]?.kind !== 'basin';
      for (let u = from; u < to; u++) {
        // A shore swells from the quay at both ends of its run, unless the coast itself lies further out.
        const swell = 4 * smoothstep(-1, 6, Math.min(u - from, to - 1 - u));
        const tide = Math.max(1, Math.round(Math.min(coast(u) + MARGIN, inset - 1 - swell)));
        for (let v = 0; v < inset; v++) {
          isTown[inward(u, v)] = 0;
          if (isGreen && v >= tide) zoning.uses[inward(u, v)] = Use.GRASS;
          if (kind === 'basin' && v >= inset - apron) zoning.uses[inward(u, v)] = Use.SIDEWALK;
        }
      }
    });
  }
  layRing(zoning, isTown);
  return near.runs.flatMap(({ from, to, inset, kind }, i, runs) =>
    kind === 'basin'
      ? [
          {
            frame,
            from,
            to,
            head: inset,
            mouth: [runs[i - 1].inset, runs[i + 1].inset],
            quay: at((from + to) >> 1, inset),
            apron,
          },
        ]
      : [],
  );
}
