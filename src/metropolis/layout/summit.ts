import { plainEntry } from '../../city/city.ts';
import { bestOf } from '../../city/lists.ts';
import { SIDES, type Side, turn } from '../../city/sides.ts';
import { type Hill, terrace } from './hills.ts';
import { OPEN_LAWN } from './parks.ts';
import { bestSite, build, entry, type Front, type Site, siteAt } from './sites.ts';
import { around, assign, distance, put, reach, Use, type Zoning } from './zoning.ts';

const CHURCH = entry('Church', 'church');
const PARVIS = entry('Church square', 'plaza', { centre: 'nothing', pattern: 'slabs' });
const COTTAGE = entry('Hillside cottage', 'building', {
  maxFloors: -4,
  roof: 'pitched',
  colorVariety: 0.25,
  litChance: 0.15,
});
/** In cells from a viewpoint: its gardens fall away this far, houses are low this far, and the land is looked over this far. */
const OUTLOOK = { gardens: 5.5, cottages: 18, far: 45 };

/** Nothing tall stands in a widening fan before a viewpoint. */
function clearView(zoning: Zoning, { cell, side }: Site): void {
  const { uses, steps } = zoning;
  for (let ahead = 0; ahead <= OUTLOOK.cottages; ahead++) {
    const breadth = 9 + 2 * Math.floor(ahead * 0.7);
    for (const each of siteAt(zoning, { cell: cell + ahead * steps[side], side }, [breadth, 1]).cells) {
      const isGarden =
        uses[each] === Use.GRASS || (uses[each] === Use.LOT && distance(zoning, each, cell) <= OUTLOOK.gardens);
      if (isGarden) put(zoning, [each], Use.GRASS, { entry: OPEN_LAWN });
      zoning.housing.set(each, COTTAGE);
    }
  }
}

/** The side toward which the ground falls most, and best to the sea and the harbour. */
function bestOutlook(zoning: Zoning, summit: number, quay: number): Side {
  const { ground, uses, steps } = zoning;
  const worth = (side: Side) => {
    let sum = OUTLOOK.far * (distance(zoning, summit, quay) - distance(zoning, summit + steps[side], quay));
    for (let ahead = 1; ahead <= OUTLOOK.far; ahead++) {
      const cell = summit + ahead * steps[side];
      if (uses[cell] === Use.SEA) return sum + (OUTLOOK.far - ahead);
      sum -= ground[cell] / (1 + ahead / 8);
    }
    return sum;
  };
  return bestOf(SIDES, worth) as Side;
}

/** Crowns a hill with a viewpoint, whose outlook it returns. In a town a square and the church stand behind it, with stairs down each way. */
export function crown(zoning: Zoning, { summit }: Hill, quay: number, hasView: boolean): Front {
  const side = bestOutlook(zoning, summit, quay);
  const { uses, steps } = zoning;
  const free = uses[summit] === Use.GRASS ? Use.GRASS : Use.LOT;
  const isFree = (cell: number) => uses[cell] === free;
  const fronts = around(zoning, summit, 8).map((cell) => ({ cell, side }));
  const site = bestSite(zoning, fronts, {
    sizes:
      free === Use.LOT
        ? [
            [5, 8],
            [5, 7],
            [5, 6],
            [3, 5],
            [3, 2],
          ]
        : [[3, 2]],
    isFree,
    worth: ({ cell }) => -distance(zoning, cell - 2 * steps[side], summit),
  });
  if (!site) return { cell: summit, side };
  const [back, right] = [-steps[side], steps[turn(side, 1)]];
  const breadth = site.cells.length > 15 ? 5 : 3;
  const depth = site.cells.length / breadth;
  const part = (row: number, size: [number, number]) => siteAt(zoning, { cell: site.cell + row * back, side }, size);
  const open = depth > 6 ? 3 : 2;
  assign(zoning, site.cells, Use.SIDEWALK);
  terrace(zoning, part(0, [3, open]).cells);
  if (depth > open) {
    build(zoning, part(0, [breadth, open]), Use.PLAZA, PARVIS);
    build(zoning, part(open, [breadth > 3 ? 3 : 2, depth - open]), Use.LANDMARK, CHURCH);
    zoning.sights.push({ cell: site.cell + open * back, height: 42, fame: 9, stop: 'Church Hill' });
  }
  // The ways down are straight, so that the top is seen from the foot of each.
  const [flank, foot] = [(breadth >> 1) * right, site.cell + back];
  const ways = [
    [foot + flank, right],
    [foot - flank, -right],
    [site.cell + flank, -back],
  ];
  if (depth > open && breadth > 3) ways.push([site.cell - flank + (depth - 1) * back, back]);
  for (const [from, step] of ways)
    assign(
      zoning,
      Array.from({ length: reach(from, step, isFree) }, (_, i) => from + (i + 1) * step),
      Use.SIDEWALK,
    );
  if (!hasView) return site;
  build(zoning, breadth > 3 ? part(0, [3, 1]) : part(0, [1, 1]), Use.PLAZA, plainEntry('viewpoint'));
  clearView(zoning, site);
  return site;
}
