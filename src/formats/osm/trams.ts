import { plainEntry } from '../../city/city.ts';
import { cheapest } from '../../city/lists.ts';
import { EAST, NORTH } from '../../city/sides.ts';
import { flood, groupsOf } from '../../naming/areas.ts';
import { distance } from '../../shaping/curves.ts';
import type { Point } from './features.ts';
import { Cover } from './raster.ts';
import type { Site } from './site.ts';
import { nameOf } from './tags.ts';

/** In cells: a line that is shorter is a siding, a stop looks this far for its pavement, and stops are this far apart. */
const SHORTEST_LINE = 8;
const STOP_REACH = 4;
const STOP_GAP = 8;

/** The longest of the shortest ways through some cells. Such a way never touches itself. */
function longestWay(first: number, isOpen: (cell: number) => boolean, steps: number[]): number[] {
  const furthestFrom = (cell: number) => {
    const reached = flood([cell], isOpen, Infinity, steps);
    return { reached, last: [...reached.keys()].pop() as number };
  };
  const { reached, last } = furthestFrom(furthestFrom(first).last);
  const way = [last];
  for (let left = (reached.get(last) as number) - 1, heading = steps[0]; left >= 0; left--) {
    const at = way[way.length - 1];
    heading = [heading, ...steps].find((step) => reached.get(at + step) === left) as number;
    way.push(at + heading);
  }
  return way;
}

/** The cells that get track. Track has no points, so a network becomes its longest line, and then lines of what is left. */
export function trackOf({ plan, raster, taken }: Site): Set<number> {
  const steps = [-raster.width, 1, raster.width, -1];
  const lines = plan.courses
    .filter(({ feature }) => feature.kind === 'tram')
    .map(({ feature, cells }) => ({ feature, cells: cells.flatMap((at) => raster.cellAt(at) ?? []) }));
  const open = new Set(lines.flatMap(({ cells }) => cells.filter((cell) => !raster.isEdge(cell))));
  const isOpen = (cell: number) => open.has(cell);
  const track = new Set<number>();
  const groups = groupsOf(open, isOpen, steps);
  for (const group of groups) {
    if (group.length < SHORTEST_LINE) continue;
    raster.spend(16 * group.length);
    // A cell with two neighbours is a line and one with four is a crossing, and those alone can be laid as they are.
    const isPlain = group.every((cell) => {
      const beside = steps.filter((step) => isOpen(cell + step));
      const isBlock = beside.some((a) => beside.some((b) => Math.abs(a) < Math.abs(b) && isOpen(cell + a + b)));
      return beside.length !== 3 && !isBlock;
    });
    const way = isPlain ? group : longestWay(group[0], isOpen, steps);
    for (const cell of way) {
      if (way.length >= SHORTEST_LINE) track.add(cell);
      for (const step of [0, ...steps]) open.delete(cell + step);
    }
    for (const rest of groupsOf(group, isOpen, steps)) groups.push(rest);
  }
  for (const { feature, cells } of lines)
    if (cells.some((cell) => [0, ...steps].some((step) => track.has(cell + step)))) taken.add(feature);
  return track;
}

/** Stands a shelter on the pavement nearest to each stop of the map, where the track beside it is straight. */
function standStops(site: Site, track: ReadonlySet<number>): void {
  const { raster, palette } = site;
  const { cover, width } = raster;
  const isServed = (cell: number) =>
    [-width, 1, width, -1].some((step) => {
      const rail = track.has(cell + step) || cover[cell + step] !== Cover.ROAD ? cell + step : cell + 2 * step;
      const along = Math.abs(step) === 1 ? width : 1;
      return [-1, 0, 1].every((i) => track.has(rail + i * along));
    });
  const stops = new Set(
    site.all('tram').flatMap(({ lines }) => lines.flat().filter(({ tags }) => tags?.railway === 'tram_stop')),
  );
  const stood: Point[] = [];
  let served = 0;
  for (const stop of stops) {
    raster.spend(stood.length);
    const isTwin = stood.some((other) => distance(other, stop) < STOP_GAP);
    const places: number[] = [];
    raster.square(
      stop,
      2 * STOP_REACH + 1,
      (cell) => cover[cell] === Cover.PAVING && isServed(cell) && places.push(cell),
    );
    const cell = cheapest(places, (place) => distance(raster.centreOf(place), stop));
    served += Number(isTwin || cell !== undefined);
    if (isTwin || cell === undefined) continue;
    raster.lay(cell, Cover.PAVING, palette.cell(plainEntry('tram-stop')));
    stood.push(stop);
    const name = nameOf(stop.tags ?? {});
    if (name) site.names.push({ name, kind: 'place', cells: site.areasOf([cell]) });
  }
  site.recognise('railway tram stop', served);
  site.count('Took', stood.length, 'tram stop', 'tram stops');
}

/** Lays track on cells that are road by now. */
export function layTrack(site: Site, track: ReadonlySet<number>): void {
  const { raster, palette } = site;
  for (const cell of track) {
    const under = raster.cover[cell];
    const rotation = under === Cover.CROSSWALK_EAST_WEST ? EAST : NORTH;
    raster.lay(cell, under, palette.cell(plainEntry(under === Cover.ROAD ? 'track' : 'track-crosswalk'), rotation));
  }
  if (track.size > 0) standStops(site, track);
}
