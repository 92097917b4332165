import { plainEntry } from '../../city/city.ts';
import { bestOf } from '../../city/lists.ts';
import { clamp } from '../../city/math.ts';
import { turn } from '../../city/sides.ts';
import { reliefOf } from './hills.ts';
import {
  type Borough,
  bestSite,
  build,
  distanceToAny,
  entry,
  type Front,
  frontageOf,
  frontsOf,
  type Size,
  sightsBy,
} from './sites.ts';
import { around, assign, distance, shuffled, Use, type Zoning } from './zoning.ts';

/** In cells: the shortest view that is worth closing, and where one is lost in the haze. */
const VIEW = { near: 7, far: 24 };
/** Cells of a borough for each landmark that closes a view, and the cells that are wanted between two. */
const CLOSER = { catchment: 2000, spacing: 30 };

/** What each cell on the way adds to a view. A view along a row of house fronts is worth little. */
const SCENERY: Record<number, number> = {
  [Use.PLAZA]: 2,
  [Use.WATER]: 1.2,
  [Use.BRIDGE]: 1.2,
  [Use.ROAD]: 1,
  [Use.CROSSWALK]: 2,
  [Use.SIDEWALK]: 0.2,
};

const CLOCK = { thing: plainEntry('clock-tower'), sizes: [[1, 1]] as Size[], height: 34, stop: undefined };
const CLOSERS = [
  {
    thing: entry('Hall', 'church', { form: 'dome', height: -6 }),
    sizes: [
      [5, 5],
      [3, 5],
      [3, 3],
    ] as Size[],
    height: 38,
    stop: 'The Dome',
  },
  CLOCK,
  {
    thing: entry('Minster', 'church', { form: 'tower', stone: [-10, -28, -30] }),
    sizes: [
      [3, 5],
      [2, 4],
    ] as Size[],
    height: 38,
    stop: 'Minster',
  },
  {
    ...CLOCK,
    thing: entry('Belfry', 'clock-tower', { height: 10, stone: [-8, -52, -54], spireColor: [-10, -60, -44] }),
    height: 44,
  },
  {
    thing: entry('Kirk', 'church', { stone: [-34, -24, -10], roofColor: [-10, 24, 20] }),
    sizes: [[2, 4]] as Size[],
    height: 36,
    stop: undefined,
  },
  {
    ...CLOCK,
    thing: entry('Campanile', 'clock-tower', { height: 5, stone: [36, 42, 48], spireColor: [70, -52, -60] }),
    height: 39,
  },
  { thing: entry('Chapel', 'church', { form: 'chapel' }), sizes: [[2, 3]] as Size[], height: 16, stop: 'Chapel' },
];

/** How much is to be seen on looking straight at a front. */
function vista({ uses, steps }: Zoning, { cell, side }: Front): number {
  let [worth, length] = [0, 1];
  for (; length <= VIEW.far && uses[cell + length * steps[side]] in SCENERY; length++)
    worth += SCENERY[uses[cell + length * steps[side]]];
  return length > VIEW.near ? worth : 0;
}

/** Stands domes, spires and clock towers, no two alike, where they close a long view and no other is near. */
export function closeViews(zoning: Zoning, borough: Borough): void {
  const [fronts, area] = [frontsOf(zoning, borough), borough.length];
  const views = new Map(fronts.map((front) => [front, vista(zoning, front)] as const).filter(([, view]) => view > 0));
  const ends = views.size > 0 ? [...views.keys()] : fronts;
  const tall = sightsBy(zoning, borough, 20);
  for (const { thing, sizes, height, stop } of CLOSERS.slice(0, Math.max(2, Math.round(area / CLOSER.catchment)))) {
    const site = bestSite(zoning, ends, {
      sizes,
      worth: (front) =>
        (views.get(front) ?? 0) +
        1.5 * distanceToAny(zoning, front.cell, tall, CLOSER.spacing) -
        14 * zoning.remoteness[front.cell],
      cost: ({ cells }) => 2 * reliefOf(zoning, cells),
    });
    if (!site) continue;
    build(zoning, site, Use.LANDMARK, thing);
    zoning.sights.push({ cell: site.cell, height, stop, fame: Math.sqrt(site.cells.length) * 1.5 });
    tall.push(site.cell);
  }
}

const ARCADED = entry('Arcaded house', 'building', {
  minFloors: 2,
  maxFloors: -2,
  facade: 'pilastered',
  roof: 'pitched',
  wallColor: [40, 44, 40],
});

/** One long house that stands on an arcade, along a square if it can. */
export function buildArcade(zoning: Zoning, squares: readonly number[]): void {
  const site = bestSite(
    zoning,
    frontsOf(
      zoning,
      squares.flatMap((cell) => around(zoning, cell, 8)),
    ),
    {
      sizes: [
        [6, 2],
        [4, 2],
        [3, 2],
      ],
      worth: ({ cell }) => -distanceToAny(zoning, cell, squares, 40),
      cost: (each) => (frontageOf(zoning, each) ? 3 * reliefOf(zoning, each.cells) : Infinity),
    },
  );
  if (!site) return;
  build(zoning, site, Use.LANDMARK, ARCADED);
  build(zoning, { ...site, cells: frontageOf(zoning, site) ?? [] }, Use.PASSAGE, plainEntry('arcade'));
}

/** From the middle of the district outward. The module's own range is 14 to 32 floors. */
const TOWERS = [
  {
    thing: entry('Great tower', 'tower', { minFloors: 24, maxFloors: 12, crown: 'spire' }),
    size: [5, 5],
    count: 1,
    height: 140,
  },
  { thing: entry('High tower', 'tower', { minFloors: 10 }), size: [4, 4], count: 4, height: 90 },
  { thing: entry('Tower', 'tower', { maxFloors: -11 }), size: [3, 3], count: 7, height: 55 },
] as const;
const MANSIONS = entry('Mansion block', 'building', {
  minFloors: 4,
  maxFloors: 4,
  kind: 'flats',
  neonChance: 0.4,
  shopChance: 0.3,
});
/** In cells: the shorter side of the least city with towers, and the room between two. */
const DOWNTOWN = { least: 96, spacing: 7 };

/** A district of towers on low ground, across the town from the hill and in its view. Returns its middle. */
export function raiseTowers(zoning: Zoning, borough: Borough, outlook: Front, quay: number): number | undefined {
  const { width, height, remoteness, ground, uses, steps } = zoning;
  const side = Math.min(width, height);
  if (side < DOWNTOWN.least) return undefined;
  const inView = (cell: number) =>
    distance(zoning, cell, outlook.cell) - distance(zoning, cell, outlook.cell + steps[outlook.side]);
  const heart = bestOf(
    shuffled(
      zoning,
      borough.filter((cell, i) => i % 7 === 0 && uses[cell] === Use.LOT && remoteness[cell] > 0.55),
    ).slice(0, 50),
    (cell) => {
      const room = around(zoning, cell, 10).filter((next) => uses[next] === Use.LOT && remoteness[next] > 0.5).length;
      return (
        room / 6 +
        Math.min(55, distance(zoning, cell, outlook.cell)) +
        16 * inView(cell) -
        0.3 * distance(zoning, cell, quay) -
        ground[cell]
      );
    },
  );
  if (heart === undefined) return undefined;
  const more = clamp(side / 128, 1, 3);
  const radius = Math.round(15 * Math.sqrt(more));
  const near = frontsOf(zoning, around(zoning, heart, radius + 2));
  const raised: number[] = [];
  for (const { thing, size, count, height: top } of TOWERS) {
    for (let i = 0; i < Math.floor(count * more); i++) {
      const site = bestSite(zoning, near, {
        sizes: [
          [size[0] + 2, size[1]],
          [size[0] + 1, size[1] - 1],
        ],
        worth: ({ cell }) => -distance(zoning, cell, heart),
        cost: (each) =>
          distanceToAny(zoning, each.middle, raised, DOWNTOWN.spacing) === DOWNTOWN.spacing && frontageOf(zoning, each)
            ? 0
            : Infinity,
      });
      if (!site) break;
      // A tower stands free, with pavement down both its sides.
      const across = steps[turn(site.side, 1)];
      const cells = site.cells.filter(
        (cell) => site.cells.includes(cell - across) && site.cells.includes(cell + across),
      );
      assign(zoning, site.cells, Use.SIDEWALK);
      build(zoning, { ...site, cells }, Use.LANDMARK, thing);
      zoning.sights.push({ cell: site.middle, height: top, fame: 4, stop: 'The Towers' });
      raised.push(site.middle);
    }
  }
  for (const cell of around(zoning, heart, radius))
    if (distance(zoning, cell, heart) < radius) zoning.housing.set(cell, MANSIONS);
  return heart;
}
