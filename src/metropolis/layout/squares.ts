import type { Shifts } from '../../city/params.ts';
import { turn } from '../../city/sides.ts';
import { reliefOf, terrace } from './hills.ts';
import { type Borough, bestSite, build, distanceToAny, entry, frontsOf, type Size, sightsBy, siteAt } from './sites.ts';
import { around, distance, isRoad, isWet, OLD_TOWN, shuffled, Use, type Zoning } from './zoning.ts';

interface Square {
  readonly name: string;
  readonly size: Size;
  /** A second rectangle, behind the right of the first, makes an L. */
  readonly wing?: Size;
  readonly shifts: Shifts;
}

/** A borough has each at most once. */
const SQUARES: readonly Square[] = [
  { name: 'Fountain square', size: [5, 5], shifts: { centre: 'fountain', pattern: 'cobbles', trees: 'corners' } },
  { name: 'Column square', size: [7, 4], shifts: { centre: 'column', pattern: 'chequer', paving: [14, 16, 20] } },
  { name: 'Well square', size: [3, 3], shifts: { centre: 'well', pattern: 'cobbles', paving: [-26, -22, -14] } },
  {
    name: 'Tree square',
    size: [4, 3],
    wing: [2, 2],
    shifts: { centre: 'tree', pattern: 'bricks', paving: [4, -30, -30] },
  },
  {
    name: 'Statue square',
    size: [3, 7],
    shifts: { centre: 'statue', pattern: 'slabs', trees: 'edges', paving: [-16, -4, 12] },
  },
  {
    name: 'Grove square',
    size: [5, 3],
    wing: [3, 2],
    shifts: { centre: 'nothing', pattern: 'bricks', trees: 'grove', paving: [18, 10, -8] },
  },
];
const MARKET = entry('Market', 'market', { hall: true });
const MARKET_PLACE = entry('Market place', 'plaza', { centre: 'nothing', paving: [-8, -12, -12] });
/** Cells of a borough for each square, and cells between two. */
const SQUARE = { catchment: 2400, spacing: 18 };

const FRONTS_TRIED = 1000;

/** Opens the market and squares that all differ. They take lots and alleys, and are best with houses all round. Returns their middles. */
export function openSquares(zoning: Zoning, borough: Borough, quay: number): number[] {
  const { uses, steps, remoteness, pieces } = zoning;
  const ring = [-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * zoning.width + column));
  const isFree = (cell: number) =>
    uses[cell] === Use.LOT ||
    (uses[cell] === Use.SIDEWALK &&
      !pieces.has(cell) &&
      ring.every((step) => !isRoad(uses[cell + step]) && !isWet(uses[cell + step])));
  const fronts = shuffled(zoning, frontsOf(zoning, borough)).slice(0, FRONTS_TRIED);
  const area = borough.length;
  const cost = ({ cells }: { cells: number[] }) => 4 * reliefOf(zoning, cells);
  const opened = sightsBy(zoning, borough, 30);
  const landmarks = opened.length;

  const market = bestSite(zoning, fronts, {
    sizes: [
      [5, 7],
      [5, 6],
      [4, 5],
    ].slice(area < 2 * SQUARE.catchment ? 2 : 0) as [number, number][],
    isFree,
    worth: ({ cell }) => -0.2 * Math.min(60, distance(zoning, cell, quay)) - 20 * remoteness[cell],
    cost,
  });
  if (market) {
    const inside = (cell: number) => around(zoning, cell, 1).every((next) => market.cells.includes(next));
    build(zoning, market, Use.PLAZA, MARKET_PLACE);
    build(zoning, { ...market, cells: market.cells.filter(inside) }, Use.PLAZA, MARKET);
    terrace(zoning, market.cells.filter(inside));
    zoning.sights.push({ cell: market.middle, height: 8, stop: 'Market' });
    opened.push(market.middle);
  }

  for (const { name, size, wing, shifts } of shuffled(zoning, SQUARES).slice(0, Math.ceil(area / SQUARE.catchment))) {
    const site = bestSite(zoning, fronts, {
      sizes: [size],
      isFree,
      worth: ({ cell, side }) =>
        distanceToAny(zoning, cell, opened, SQUARE.spacing + 8) -
        30 * Math.max(0, remoteness[cell] - OLD_TOWN) -
        (isRoad(uses[cell + 2 * steps[side]]) ? 3 : 0),
      cost,
    });
    if (!site) continue;
    const corner = site.cell - size[1] * steps[site.side] + steps[turn(site.side, 1)];
    const more = wing ? siteAt(zoning, { cell: corner, side: site.side }, wing).cells : [];
    const cells = [...site.cells, ...(more.every(isFree) ? more : [])];
    build(zoning, { ...site, cells }, Use.PLAZA, entry(name, 'plaza', shifts));
    terrace(zoning, [site.middle]);
    opened.push(site.middle);
  }
  return opened.slice(landmarks);
}
