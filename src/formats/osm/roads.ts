import { plainEntry } from '../../city/city.ts';
import { keyOf } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { addTo } from '../../city/lists.ts';
import { clamp } from '../../city/math.ts';
import { inOrderAlong } from '../../naming/areas.ts';
import { distance } from '../../shaping/curves.ts';
import { forEachCellOf } from '../../shaping/network/fit-network.ts';
import type { Feature, Point } from './features.ts';
import { layPaths } from './paths.ts';
import { Cover, type Raster } from './raster.ts';
import { LARGEST_ROUNDABOUT } from './roundabouts.ts';
import type { Site } from './site.ts';
import type { Course } from './streets.ts';
import { nameOf } from './tags.ts';
import { layTrack, trackOf } from './trams.ts';

/** In cells. */
const LONGEST_CROSSWALK = 6;
/** Where to try a crosswalk, along its road, when the crossing itself falls inside a junction. */
const CROSSWALK_SHIFTS = [0, 1, -1, 2, -2, 3, -3];

/** Lays asphalt on a cell for a feature. The outermost cells are left for its sidewalk. */
type Paver = (feature: Feature, x: number, z: number) => number | undefined;

function paveCourses({ raster, plan }: Site, pave: Paver): void {
  const ends = new Map<number, Course[]>();
  for (const course of plan.courses) {
    const { feature, cells, width } = course;
    if (feature.kind !== 'road') continue;
    raster.spend(cells.length * width);
    forEachCellOf(cells, width, (x, z) => pave(feature, x, z));
    for (const { x, z } of [cells[0], cells[cells.length - 1]]) addTo(ends, keyOf(x, z), course);
  }
  // Two roads that end in one corner each stop square, and would leave its outside bare.
  for (const [key, [one, other, third]] of ends) {
    if (!other || third) continue;
    const corner = one.cells.filter(({ x, z }) => keyOf(x, z) === key).slice(0, 1);
    forEachCellOf(corner, Math.min(one.width, other.width), (x, z) => pave(one.feature, x, z));
  }
}

/** The cell of a course that is nearest to a point, and the cells before and after it. */
function nearestOn(courses: readonly Course[], point: Point) {
  let best = { course: courses[0], index: 0, gap: Infinity };
  for (const course of courses) {
    course.cells.forEach(({ x, z }, index) => {
      const gap = distance({ x: x + 0.5, z: z + 0.5 }, point);
      if (gap < best.gap) best = { course, index, gap };
    });
  }
  const { course, index } = best;
  const at = course.cells[index];
  return { width: course.width, at, before: course.cells[index - 1] ?? at, after: course.cells[index + 1] ?? at };
}

function coursesOfRoads({ plan }: Site): Map<Feature, Course[]> {
  const byFeature = new Map<Feature, Course[]>();
  for (const course of plan.courses) if (course.feature.kind === 'road') addTo(byFeature, course.feature, course);
  return byFeature;
}

/** The nodes of the roads that pass a test, each with where it lies on its road's course. */
function nodesOnRoads(site: Site, passes: (point: Point) => boolean) {
  const { raster } = site;
  return [...coursesOfRoads(site)].flatMap(([feature, courses]) =>
    feature.lines
      .flatMap((line) => line.filter((point) => passes(point) && raster.cellAt(point) !== undefined))
      .map((point) => {
        for (const { cells } of courses) raster.spend(cells.length);
        return { feature, point, ...nearestOn(courses, point) };
      }),
  );
}

/** Returns the cells of each roundabout: a square, about the place at which its roads meet. */
function paveRoundabouts(site: Site, pave: Paver): number[][] {
  const { plan, lie, city, taken } = site;
  const square = (feature: Feature, { x, z }: Position, side: number) => {
    const cells: number[] = [];
    forEachCellOf([{ x, z }], side, (column, row) => {
      const cell = pave(feature, column, row);
      if (cell !== undefined) cells.push(cell);
    });
    return cells;
  };
  const byFeature = coursesOfRoads(site);
  const rings = plan.roundabouts.map(({ features, arms, centre, radius }) => {
    const middle = lie.toCells(centre);
    const courses = [...arms].flatMap((arm) => byFeature.get(arm) ?? []);
    const widest = courses.reduce((most, { width }) => Math.max(most, width), 1);
    const main = courses.filter(({ width }) => width === widest);
    const hub = main.length > 0 ? nearestOn(main, middle).at : { x: Math.floor(middle.x), z: Math.floor(middle.z) };
    // It reaches equally far to each side of its widest road.
    const beside = clamp(Math.round(radius / city.cellSize - widest / 2), 1, (LARGEST_ROUNDABOUT - widest) >> 1);
    const cells = square(features[0], hub, widest + 2 * beside);
    if (cells.length > 0) for (const feature of features) taken.add(feature);
    return cells;
  });
  const minis = new Map(
    nodesOnRoads(site, ({ tags }) => tags?.highway === 'mini_roundabout').map((node) => [node.point, node]),
  );
  site.recognise('mini roundabout', minis.size);
  return [...rings, ...[...minis.values()].map(({ feature, at, width }) => square(feature, at, width))].filter(
    (cells) => cells.length > 0,
  );
}

/** Makes some cells road, with a sidewalk or a bridge on each side, on which no building stands. */
function layAsphalt({ raster, verge }: Site, isRoad: Uint8Array): void {
  const { cover, width } = raster;
  for (let cell = 0; cell < cover.length; cell++) {
    if (!isRoad[cell]) continue;
    for (let i = 0; i < 9; i++) {
      const next = cell + (i % 3) - 1 + (Math.floor(i / 3) - 1) * width;
      if (verge[next]) continue;
      verge[next] = 1;
      const isWet = cover[next] === Cover.WATER || cover[next] === Cover.BRIDGE;
      raster.lay(next, isRoad[next] ? Cover.ROAD : isWet ? Cover.BRIDGE : Cover.PAVING);
    }
  }
}

/** The road's cells from sidewalk to sidewalk through a cell, unless they are too many for a crosswalk. */
function spanAcross({ cover, looks }: Raster, cell: number, step: number): number[] | undefined {
  if (!(cover[cell] >= Cover.ROAD)) return undefined;
  let first = cell;
  while (cover[first - step] >= Cover.ROAD && cell - first < LONGEST_CROSSWALK * step) first -= step;
  const span = [];
  for (let next = first; cover[next] >= Cover.ROAD && span.length <= LONGEST_CROSSWALK; next += step) span.push(next);
  return span.length <= LONGEST_CROSSWALK && span.every((each) => !looks[each]) ? span : undefined;
}

/** Paints a crosswalk at each crossing on a road, and returns how many crossings have one. */
function paintCrosswalks(site: Site): number {
  const { raster, map } = site;
  const painted = new Set<Point>();
  for (const { point, at, before, after, width } of nodesOnRoads(site, (node) => map.crossings.has(node))) {
    const cell = raster.cellAt(at);
    if (cell === undefined || painted.has(point)) continue;
    const eastWest = Math.abs(after.x - before.x) > Math.abs(after.z - before.z);
    const [along, across] = eastWest ? [1, raster.width] : [raster.width, 1];
    const spans = CROSSWALK_SHIFTS.map((shift) => spanAcross(raster, cell + shift * along, across));
    const narrowest = Math.min(...spans.map((span) => span?.length ?? Infinity));
    const span = spans.find((each) => each && each.length <= Math.max(width, narrowest));
    if (!span) continue;
    painted.add(point);
    const crosswalk = eastWest ? Cover.CROSSWALK_EAST_WEST : Cover.CROSSWALK_NORTH_SOUTH;
    // One crossing is often mapped twice: for the path and for its signal or cycle lane, or once on each carriageway.
    if ([along, -along].some((step) => raster.cover[span[0] + step] === crosswalk)) continue;
    for (const next of span) raster.lay(next, crosswalk);
  }
  return painted.size;
}

/** Lays paths over the ground, and then roads, roundabouts and track over everything, and names the streets. */
export function layWays(site: Site): void {
  const { raster, plan, palette, taken, streets } = site;
  let latest: { feature: Feature; name: string } | undefined;
  const add = (feature: Feature, cell: number) => {
    if (latest?.feature !== feature) {
      latest = { feature, name: nameOf(feature.tags) };
      taken.add(feature);
    }
    if (latest.name && !streets.get(latest.name)?.add(cell)) streets.set(latest.name, new Set([cell]));
  };
  const isRoad = new Uint8Array(raster.cover.length);
  const pave: Paver = (feature, x, z) => {
    const cell = raster.cellAt({ x, z });
    if (cell === undefined || raster.isEdge(cell)) return undefined;
    isRoad[cell] = 1;
    add(feature, cell);
    return cell;
  };
  paveCourses(site, pave);
  const roundabouts = paveRoundabouts(site, pave);
  const track = trackOf(site);
  for (const cell of track) isRoad[cell] = 1;
  layAsphalt(site, isRoad);
  roundabouts.forEach((cells, variant) => {
    for (const cell of cells) raster.lay(cell, Cover.ROAD, palette.cell(plainEntry('roundabout'), 0, variant));
  });
  site.count('Took', paintCrosswalks(site), 'crossing');
  site.count('Took', roundabouts.length, 'roundabout');
  layTrack(site, track);
  layPaths(site, add);

  const paired = [...plan.carriageways].filter((feature) => taken.has(feature)).length;
  site.count('Mended', paired, 'carriageway joined into an avenue', 'carriageways joined into avenues');
  for (const [name, cells] of streets)
    site.names.push({ name, kind: 'street', cells: inOrderAlong(site.areasOf([...cells])) });
}
