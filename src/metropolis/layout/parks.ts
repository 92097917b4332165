import { plainEntry } from '../../city/city.ts';
import { bestOf } from '../../city/lists.ts';
import { flood } from '../../naming/areas.ts';
import { type Hill, reliefOf, terrace } from './hills.ts';
import { type Borough, bestSite, build, distanceToAny, entry, everyWay, type Size } from './sites.ts';
import { around, assign, between, distance, isPaved, patches, put, shuffled, Use, type Zoning } from './zoning.ts';

/** In cells. */
const PARK = { nearest: 0.5, smallest: 30, largest: 420, spacing: 22, forEachThing: 220 };
const GATE_SPACING = 9;
/** Ground that differs by more metres than this has no room for a pond or a floor. */
const LEVEL_ENOUGH = 4;

const ATTRACTIONS = {
  glasshouse: {
    sizes: [
      [3, 5],
      [2, 4],
      [2, 3],
    ],
    use: Use.PASSAGE,
    height: 10,
    stop: 'Glasshouse',
  },
  pond: {
    sizes: [
      [6, 5],
      [5, 4],
      [4, 3],
      [3, 2],
      [2, 2],
    ],
    use: Use.POND,
    height: 0,
    stop: undefined,
  },
  bandstand: { sizes: [[2, 2]], use: Use.PATH, height: 7, stop: 'Bandstand' },
  statue: { sizes: [[1, 1]], use: Use.PATH, height: 5, stop: undefined },
} satisfies Record<string, { sizes: Size[]; use: Use; height: number; stop?: string }>;
export type Attraction = keyof typeof ATTRACTIONS;

/** Kept clear of trees, so that what stands by it can be seen. */
export const OPEN_LAWN = entry('Open lawn', 'grass', { treeChance: -0.6, flowerChance: 0.4 });

/** How many steps each cell of a lawn is from the nearest of some cells. */
const stepsOver = ({ steps }: Zoning, isLawn: (cell: number) => boolean, from: readonly number[]) =>
  flood(from, isLawn, Infinity, steps);

/** Joins each cell in turn to the paths that are there, by the shortest way over the lawn. */
function layPaths(zoning: Zoning, paths: number[], ends: readonly number[]): void {
  const { uses, steps } = zoning;
  for (const end of ends) {
    const left = stepsOver(zoning, (cell) => uses[cell] === Use.GRASS, paths);
    let way = 0;
    for (let cell = end, count = left.get(end) ?? 0; count > 0; cell += way, count--) {
      paths.push(cell);
      // It keeps its way for a few cells at a time, so that it sweeps and does not zigzag.
      const onward = steps.filter((step) => left.get(cell + step) === count - 1);
      if (!onward.includes(way) || zoning.random() < 0.25) way = onward[between(zoning, 0, onward.length - 1)];
    }
  }
  for (const cell of paths) if (uses[cell] === Use.GRASS) zoning.pieces.delete(cell);
  assign(
    zoning,
    paths.filter((cell) => uses[cell] === Use.GRASS),
    Use.PATH,
  );
}

/** Returns the cell of lawn before it, if there is room. */
function addAttraction(zoning: Zoning, lawn: readonly number[], name: Attraction, paths: number[]): number | undefined {
  const { uses, steps } = zoning;
  const { sizes, use, height, stop } = ATTRACTIONS[name];
  const isLawn = (cell: number) => uses[cell] === Use.GRASS;
  const depths = stepsOver(
    zoning,
    isLawn,
    lawn.filter((cell) => !around(zoning, cell, 1).every(isLawn)),
  );
  const site = bestSite(zoning, everyWay(lawn), {
    sizes,
    isFree: (cell) => (depths.get(cell) ?? 0) > 0,
    worth: zoning.random,
    cost: ({ cells, middle }) => {
      const relief = reliefOf(zoning, cells);
      return relief > LEVEL_ENOUGH ? Infinity : relief + Math.abs((depths.get(middle) ?? 0) - 4);
    },
  });
  if (!site) return undefined;
  const sidesIn = (cell: number) => steps.filter((step) => site.cells.includes(cell + step)).length;
  const isRound = name === 'pond' && site.cells.length >= 12;
  const cells = site.cells.filter((cell) => !isRound || sidesIn(cell) > 2 || zoning.random() < 0.3);
  build(zoning, { ...site, cells }, use, plainEntry(name));
  if (cells.length > 1) terrace(zoning, cells);
  if (height > 0) zoning.sights.push({ cell: site.middle, height, stop });
  const near = (radius: number) => [...new Set(cells.flatMap((cell) => around(zoning, cell, radius)))].filter(isLawn);
  put(zoning, near(2), Use.GRASS, { entry: OPEN_LAWN });
  if (isRound && paths.length === 0) paths.push(...near(1));
  return site.cell + steps[site.side];
}

/** Gives the lawn around some cells as many of some attractions as it has room for, and paths to them from gates all round. Returns those left over. */
export function plantPark(zoning: Zoning, cells: readonly number[], wanted: readonly Attraction[]): Attraction[] {
  const { uses, steps } = zoning;
  const isLawn = (cell: number) => uses[cell] === Use.GRASS;
  const lawn = [...stepsOver(zoning, isLawn, cells).keys()];
  const [paths, ends]: number[][] = [[], []];
  const left = wanted.filter((name) => {
    const door = addAttraction(zoning, lawn, name, paths);
    if (door !== undefined) ends.push(door);
    return door === undefined;
  });
  const isGate = (cell: number) =>
    isLawn(cell) &&
    steps.some((step) => (isPaved(uses[cell + step]) || uses[cell + step] === Use.PASSAGE) && isLawn(cell - step));
  const gates: number[] = [];
  for (const cell of shuffled(zoning, lawn.filter(isGate)))
    if (distanceToAny(zoning, cell, gates, GATE_SPACING) === GATE_SPACING) gates.push(cell);
  if (paths.length === 0) {
    const depths = stepsOver(zoning, isLawn, lawn.filter(isGate));
    const hub = ends[0] ?? bestOf(lawn, (cell) => depths.get(cell) ?? -Infinity);
    if (hub !== undefined) paths.push(hub);
  }
  layPaths(zoning, paths, [...ends, ...gates]);
  return left;
}

/** A green shore has a seat with a view at its furthest point. */
function addLookout(zoning: Zoning, shore: readonly number[]): void {
  const { uses, steps } = zoning;
  const isLawn = (cell: number) => uses[cell] === Use.GRASS;
  const gates = shore.filter((cell) => steps.some((step) => isPaved(uses[cell + step])));
  const far = stepsOver(zoning, isLawn, gates);
  const front = bestOf(everyWay(shore), ({ cell, side }) =>
    uses[cell + steps[side]] === Use.SEA && isLawn(cell - steps[side]) ? (far.get(cell) ?? 0) : -Infinity,
  );
  if (!front) return;
  build(zoning, { cells: [front.cell], side: front.side }, Use.PLAZA, plainEntry('viewpoint'));
  const behind = front.cell - steps[front.side];
  const ends = [-1, 1].map(
    (way) => bestOf(gates, (cell) => way * cell - distance(zoning, cell, behind) * zoning.width) ?? behind,
  );
  layPaths(zoning, [behind], ends.filter(isLawn));
}

/** Turns the blocks around the springs and on some hills into parks, and others on `share` of the zoning outside the old town. */
export function reserveParks(zoning: Zoning, springs: readonly number[], hills: readonly Hill[], share: number): void {
  const { uses, remoteness } = zoning;
  const blocks = patches(zoning, (cell) => uses[cell] === Use.LOT);
  const wanted = new Set([
    ...springs.flatMap((spring) => around(zoning, spring, 5)),
    ...hills.filter(({ bears }) => bears === 'park').map(({ summit }) => summit),
  ]);
  const taken: number[] = [];
  let left = share * uses.length;
  const take = (cells: number[]) => {
    assign(zoning, cells, Use.GRASS);
    taken.push(cells[cells.length >> 1]);
    left -= cells.length;
  };
  for (const cells of blocks)
    if (cells.length <= Math.min(2 * PARK.largest, uses.length / 14) && cells.some((cell) => wanted.has(cell)))
      take(cells);
  for (const cells of shuffled(zoning, blocks)) {
    const middle = cells[cells.length >> 1];
    if (
      cells.length < PARK.smallest ||
      cells.length > Math.min(left, PARK.largest) ||
      remoteness[middle] < PARK.nearest
    )
      continue;
    if (distanceToAny(zoning, middle, taken, PARK.spacing) === PARK.spacing) take(cells);
  }
}

/** Furnishes the parks and shores, the largest first. A borough has one glasshouse and one bandstand, and few ponds and lookouts. */
export function plantParks(zoning: Zoning, boroughs: readonly Borough[]): void {
  const boroughOf = new Uint8Array(zoning.uses.length);
  boroughs.forEach((cells, i) => {
    for (const cell of cells) boroughOf[cell] = i;
  });
  const stocks = boroughs.map(() => ({
    lookouts: 2,
    ponds: 2,
    once: ['glasshouse', 'bandstand', 'statue'] as Attraction[],
  }));
  const lawns = patches(zoning, (cell) => zoning.uses[cell] === Use.GRASS).sort((a, b) => b.length - a.length);
  for (const lawn of lawns.filter(({ length }) => length >= PARK.smallest / 2)) {
    const stock = stocks[boroughOf[lawn[0]]];
    const isShore = !zoning.inTown[lawn[0]];
    if (isShore && stock.lookouts-- > 0) addLookout(zoning, lawn);
    const some = isShore ? [] : stock.once.slice(0, Math.ceil(lawn.length / PARK.forEachThing));
    const wantsPond = !isShore && stock.ponds > 0;
    const left = plantPark(zoning, lawn, wantsPond ? [...some, 'pond'] : some);
    stock.ponds -= Number(wantsPond && !left.includes('pond'));
    stock.once = stock.once.filter((name) => !some.includes(name) || left.includes(name));
  }
}
