// Ways through and between buildings, which cells of 5 m would otherwise close.
import { plainEntry } from '../../city/city.ts';
import { distance } from '../../shaping/curves.ts';
import { hollowsOf } from './buildings.ts';
import type { Feature, Point } from './features.ts';
import { isPassage } from './kinds.ts';
import { Cover } from './raster.ts';
import type { Site } from './site.ts';
import { isSet } from './tags.ts';

/** In cells: how far past its end a passage may have to go to come out, and the detour that makes an alley needless. */
const [OVERSHOOT, DETOUR] = [2, 8];

const isRoofed = ({ tags }: Feature) => isPassage(tags) || isSet(tags.covered);

/** Whether a building is about to stand on a cell. */
const isWalled = ({ built, verge, raster }: Site, cell: number) => built[cell] && !verge[cell] && !raster.isEdge(cell);

/** The cells under a line, in order and each once. */
function cellsAlong({ raster }: Site, line: Point[]): number[] {
  const cells = new Set<number>();
  raster.stroke({ lines: [line] }, 1, (cell) => cells.add(cell));
  return [...cells];
}

/** A passage that keeps within a cell of a grid line goes straight along it, and on at each end until it is out. */
function courseOf(site: Site, line: Point[]): number[] {
  const { raster } = site;
  const [from, to] = [line[0], line[line.length - 1]];
  const across = Math.abs(to.x - from.x) < Math.abs(to.z - from.z) ? 'x' : 'z';
  const middle = (from[across] + to[across]) / 2;
  const isStraight = distance(from, to) > 0 && line.every((point) => Math.abs(point[across] - middle) < 1);
  const cells = cellsAlong(site, isStraight ? [from, to].map((end) => ({ ...end, [across]: middle })) : line);
  if (cells.length === 0) return cells;
  const forward = across === 'x' ? Math.sign(to.z - from.z) * raster.width : Math.sign(to.x - from.x);
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const ends = isStraight ? [-forward, forward] : [first - cells[1], last - cells[cells.length - 2]];
  const ways = [first, last].map((end, i) =>
    Array.from({ length: OVERSHOOT + 1 }, (_, steps) => end + steps * ends[i]),
  );
  const untilOut = (way: number[]) => {
    const out = way.findIndex((cell) => !isWalled(site, cell));
    return out < 0 ? [] : way.slice(0, out);
  };
  return [...cells, ...ways.flatMap(untilOut)];
}

function open(site: Site, cell: number): void {
  site.raster.lay(cell, Cover.PASSAGE, site.palette.cell(plainEntry('passage')));
  site.verge[cell] = 1;
}

/** Opens the ground floor where a path is roofed by a building, and under the raised parts of one. */
export function layPassages(site: Site): void {
  const { raster } = site;
  const isWall = (cell: number) => isWalled(site, cell);
  const { cover } = raster;
  let passages = 0;
  for (const path of site.all('path').filter(isRoofed)) {
    const course = path.lines.flatMap((line) => courseOf(site, line));
    for (const cell of course.filter(isWall)) open(site, cell);
    if (!course.some((cell) => cover[cell] === Cover.PASSAGE)) continue;
    site.taken.add(path);
    passages++;
  }
  site.count('Took', passages, 'passage');
  for (const tunnel of site.all('tunnel')) {
    const course = tunnel.lines.flatMap((line) => courseOf(site, line));
    const isArchway = course.filter((cell) => site.built[cell]).length > Math.max(0, course.length - 3);
    if (isArchway) {
      for (const cell of course.filter(isWall)) open(site, cell);
      site.taken.add(tunnel);
    } else site.offGround.set(tunnel, 'underground');
  }
  const isBesidePassage = (cell: number) => raster.beside(cell).some((next) => cover[next] === Cover.PASSAGE);
  // A gateway is often mapped twice, as a way and as a raised part, and is still one arch.
  const hollows = site.buildings.flatMap(hollowsOf).filter((cell) => isWall(cell) && !isBesidePassage(cell));
  for (const cell of hollows) open(site, cell);
}

/** Whether one can walk from a cell to another in so many steps. */
function isWithin({ raster }: Site, from: number, to: number, steps: number): boolean {
  const reached = new Map([[from, 0]]);
  for (const [cell, taken] of reached) {
    if (cell === to) return true;
    raster.spend(4);
    for (const next of taken < steps ? raster.beside(cell) : []) {
      const cover = raster.cover[next];
      if (cover !== Cover.BUILDING && cover !== Cover.WATER && !reached.has(next)) reached.set(next, taken + 1);
    }
  }
  return false;
}

/** Reopens each path between two houses that their cells have closed, unless there is a short way round. */
export function openAlleys(site: Site): void {
  const { raster, buildings } = site;
  const { cover, owners } = raster;
  const isWall = (cell: number) => cover[cell] === Cover.BUILDING;
  function reopen(run: number[]): void {
    if (run.some((cell) => buildings[owners[cell]].cells.length === 1)) return;
    for (const cell of run) {
      const owner = buildings[owners[cell]];
      // A house that would lose its last cell spans the way.
      if (owner.cells.length === 1) open(site, cell);
      else raster.lay(cell, Cover.PAVING);
      owner.cells = owner.cells.filter((each) => each !== cell);
    }
  }
  for (const path of site.all('path')) {
    for (const cells of path.lines.map((line) => cellsAlong(site, line))) {
      let entry = -1;
      for (const [at, cell] of cells.entries()) {
        if (isWall(cell)) continue;
        const run = entry >= 0 && at - entry > 1 ? cells.slice(entry + 1, at) : [];
        if (run.length > 0 && !isWithin(site, cells[entry], cell, Math.min(run.length, DETOUR) * 2 + DETOUR))
          reopen(run);
        entry = at;
      }
    }
  }
}
