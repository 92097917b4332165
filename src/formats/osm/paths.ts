import { plainEntry } from '../../city/city.ts';
import type { Position } from '../../city/lie.ts';
import { lengthOf } from '../../shaping/curves.ts';
import { fitNetwork } from '../../shaping/network/fit-network.ts';
import type { Feature } from './features.ts';
import { Cover } from './raster.ts';
import type { Site } from './site.ts';
import { words } from './tags.ts';
import { waysOf } from './ways.ts';

const STEPS = { name: 'Steps', module: 'sidewalk', shifts: { steps: true } };
/** In a park these are gravel. */
const TRAILS = words('footway path track bridleway');
/** These are part of the street beside them, and have no name of their own. */
const BESIDE_A_ROAD = words('sidewalk crossing traffic_island');
/** In cells: how far a path may be from where the map has it before it takes a corner. */
const STRAY = 1.3;
/** Routing a cell of path is as much work as visiting this many cells. */
const ROUTING_COST = 16;

/** Paves footways, lanes and steps wherever the roads and the buildings left room, and passes on each cell that they take. */
export function layPaths(site: Site, add: (feature: Feature, cell: number) => void): void {
  const { raster, palette, built, verge, taken, city } = site;
  const ways = waysOf(site.all('path'), raster.extent());
  for (const { points } of ways) raster.spend(Math.ceil(lengthOf(points)) * ROUTING_COST);
  const streets = ways.map(({ points }) => ({ points, width: 1 }));
  const { courses } = fitNetwork(city.grid, 1, streets, { apart: 0, stray: STRAY, roomy: false, square: true });
  const cellsOf = (course: Position[]) => course.flatMap((at) => raster.cellAt(at) ?? []);
  const blocked = (cells: number[]) => cells.reduce((sum, cell) => sum + Number(built[cell] && !verge[cell]), 0);
  ways.forEach(({ feature, points }, i) => {
    let cells = cellsOf(courses[i]);
    // Between buildings a path keeps to its line, however that steps.
    if (blocked(cells) > 0) {
      const exact: number[] = [];
      raster.stroke({ lines: [points] }, 1, (cell) => exact.push(cell));
      if (blocked([...new Set(exact)]) < blocked(cells)) cells = exact;
    }
    const { highway, footway, cycleway } = feature.tags;
    for (const cell of cells) {
      const under = raster.cover[cell];
      taken.add(feature);
      if (under >= Cover.ROAD) continue;
      if (under === Cover.WATER) raster.lay(cell, Cover.BRIDGE);
      else if (under === Cover.BRIDGE || under === Cover.SQUARE) continue;
      else if (highway === 'steps') raster.lay(cell, Cover.PAVING, palette.cell(STEPS));
      else if (under === Cover.PARK && TRAILS.has(highway))
        raster.lay(cell, Cover.PARK, palette.cell(plainEntry('path')));
      else if (under !== Cover.PAVING) raster.lay(cell, Cover.PAVING);
      if (!verge[cell] && !built[cell] && !BESIDE_A_ROAD.has(footway ?? cycleway)) add(feature, cell);
    }
  });
}
