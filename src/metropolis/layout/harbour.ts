import { plainEntry } from '../../city/city.ts';
import { bestOf } from '../../city/lists.ts';
import { type Side, turn } from '../../city/sides.ts';
import type { Harbour } from './coast.ts';
import { build, entry } from './sites.ts';
import { around, assign, distance, isPaved, put, reach, Use, type Zoning } from './zoning.ts';

const WAREHOUSE = entry('Warehouse', 'building', { kind: 'works', material: 'brick', maxFloors: -2 });
const ANCHOR = entry('Anchor', 'statue', { figure: 'anchor' });
/** In cells: the open water before a ferry's landing, and the shortest crossing that is worth a ferry. */
const FERRY = { fairway: 4, shortest: 12 };
const MOORING_CHANCE = 0.4;

/** Water beside a quay, and the side toward which the water lies open. */
interface Berth {
  readonly cell: number;
  readonly side: Side;
}

function cellsIn({ frame }: Harbour, [from, to]: number[], [near, far]: number[]): number[] {
  const cells: number[] = [];
  for (let u = Math.min(from, to); u <= Math.max(from, to); u++)
    for (let v = near; v <= far; v++) cells.push(frame.at(u, v));
  return cells;
}

function berthsOf(zoning: Zoning, basin: readonly number[], open: number): Berth[] {
  const { uses, steps } = zoning;
  const isSea = (cell: number) => uses[cell] === Use.SEA;
  return basin.filter(isSea).flatMap((cell) => {
    const behind = steps.findIndex((step) => isPaved(uses[cell + step]));
    if (behind < 0) return [];
    const side = turn(behind as Side, 2);
    const lanes = open > 1 ? [-1, 0, 1].map((aside) => cell + aside * steps[turn(side, 1)]) : [cell];
    return lanes.every((lane) => isSea(lane) && reach(lane, steps[side], isSea, open) === open) ? [{ cell, side }] : [];
  });
}

/** A mole across part of the mouth, from the side that lies further out, with the lighthouse on its round end. */
function buildMole(zoning: Zoning, harbour: Harbour, wall: number): number {
  const { frame, from, to, mouth } = harbour;
  const [root, v] = [wall ? to - 1 : from, mouth[wall]];
  const tip = root + (wall ? -1 : 1) * Math.max(3, Math.round((to - from) * (0.3 + 0.2 * zoning.random())));
  const lighthouse = frame.at(tip, v);
  assign(zoning, [...cellsIn(harbour, [root, tip], [v, v]), ...around(zoning, lighthouse, 1)], Use.SIDEWALK);
  build(zoning, { cells: [lighthouse], side: frame.inland }, Use.LANDMARK, plainEntry('lighthouse'));
  zoning.sights.push({ cell: lighthouse, height: 27, stop: 'Lighthouse' });
  return lighthouse;
}

/** A pier from the head of the basin, as far as can be from the river's mouth and the corners. */
function buildPier(zoning: Zoning, harbour: Harbour, lighthouse: number): void {
  const { uses, steps } = zoning;
  const { frame, from, to, head, apron } = harbour;
  const seaward = -steps[frame.inland];
  const isQuay = (cell: number) => uses[cell] === Use.SIDEWALK && uses[cell + seaward] === Use.SEA;
  const room = (cell: number) => Math.min(...[1, -1].map((way) => reach(cell, way * steps[frame.along], isQuay)));
  const root = bestOf(cellsIn(harbour, [from, to], [head - apron, head - apron]).filter(isQuay), room);
  if (root === undefined || room(root) < 1) return;
  const length = Math.min(
    9,
    Math.floor(distance(zoning, root, lighthouse) * 0.45),
    head - apron - Math.min(...harbour.mouth) - 4,
  );
  const cells = Array.from({ length: Math.max(0, length) }, (_, i) => root + (i + 1) * seaward);
  build(zoning, { cells, side: turn(frame.inland, 2) }, Use.BRIDGE, plainEntry('pier'));
}

/** A crosswalk leads to the quay, even in a town that has no junction. */
function crossToQuay(zoning: Zoning, harbour: Harbour): void {
  const { uses } = zoning;
  const { from, to, head, quay } = harbour;
  const isPlain = (cell: number) => around(zoning, cell, 1).filter((next) => uses[next] === Use.SIDEWALK).length === 6;
  const road = cellsIn(harbour, [from, to], [head, head]);
  if (road.some((cell) => uses[cell] === Use.CROSSWALK)) return;
  const cell = bestOf(road.filter(isPlain), (each) => -distance(zoning, each, quay));
  if (cell !== undefined) uses[cell] = Use.CROSSWALK;
}

/** The ferry runs from the foot of the lighthouse to the furthest quay. Returns the water that it needs. */
function startFerry(zoning: Zoning, basin: readonly number[], lighthouse: number): number[] {
  const berths = berthsOf(zoning, basin, FERRY.fairway);
  const outer = bestOf(berths, ({ cell }) => -distance(zoning, cell, lighthouse));
  const inner = bestOf(berths, ({ cell }) => distance(zoning, cell, lighthouse));
  if (!outer || !inner || distance(zoning, outer.cell, inner.cell) < FERRY.shortest) return [];
  for (const { cell, side } of [outer, inner])
    build(zoning, { cells: [cell], side }, Use.BRIDGE, plainEntry('ferry-landing'));
  return [outer, inner].flatMap(({ cell, side }) => around(zoning, cell + 2 * zoning.steps[side], 2));
}

/** Gives a basin its mole and lighthouse, pier, ferry, boats, and a crane before the warehouses. */
export function fitOutHarbour(zoning: Zoning, harbour: Harbour): void {
  const { uses, steps } = zoning;
  const { frame, from, to, head, mouth, quay, apron } = harbour;
  const wall = mouth[0] === mouth[1] ? Math.floor(2 * zoning.random()) : Number(mouth[1] < mouth[0]);
  crossToQuay(zoning, harbour);
  const lighthouse = buildMole(zoning, harbour, wall);
  buildPier(zoning, harbour, lighthouse);
  const basin = cellsIn(harbour, [from, to - 1], [mouth[wall], head - 1]);
  const fairways = new Set(startFerry(zoning, basin, lighthouse));

  const crane = frame.at(wall ? to - 1 : from, (mouth[wall] + head) >> 1);
  build(zoning, { cells: [crane], side: turn(frame.along, 2 * wall) }, Use.PLAZA, plainEntry('crane'));
  zoning.sights.push({ cell: crane, height: 16 }, { cell: quay, height: 0, stop: 'Harbour' });
  for (const cell of cellsIn(harbour, wall ? [to, to + 5] : [from - 6, from], [mouth[wall], head - 4]))
    zoning.housing.set(cell, WAREHOUSE);
  const anchor = frame.at(wall ? from + 1 : to - 2, head - apron);
  if (apron > 1 && uses[anchor] === Use.SIDEWALK && uses[anchor - steps[frame.inland]] === Use.SEA)
    build(zoning, { cells: [anchor], side: frame.inland }, Use.PLAZA, ANCHOR);

  const boats = berthsOf(zoning, basin, 1).filter(
    ({ cell }) => !fairways.has(cell) && zoning.random() < MOORING_CHANCE,
  );
  put(
    zoning,
    boats.map(({ cell }) => cell),
    Use.WATER,
    { entry: plainEntry('mooring') },
  );
}
