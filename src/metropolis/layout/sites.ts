// Finding room for the things that happen once.
import type { PaletteEntry } from '../../city/city.ts';
import type { Shifts } from '../../city/params.ts';
import { SIDES, type Side, turn } from '../../city/sides.ts';
import { between, boxOf, cellsOf, distance, isPaved, middleOf, put, Use, type Zoning } from './zoning.ts';

/** The cells of a part of the zoning that has one of each thing. A city of the usual size is one borough. */
export type Borough = readonly number[];

/** Cells a side. */
const BOROUGH = 140;
/** In cells: how far outside a borough a sight still counts. */
const NEIGHBOURHOOD = 10;

/** The one that holds a cell comes first. */
export function boroughsOf(zoning: Zoning, first: number): Borough[] {
  const { width, height, axes } = zoning;
  const share = (side: number, other: number) =>
    Math.max(1, Math.round((side * Math.min(other, BOROUGH)) / BOROUGH ** 2));
  const [columns, rows] = [share(width, height), share(height, width)];
  const edge = (i: number, count: number, side: number) => Math.floor((i * side) / count);
  const boroughs = Array.from({ length: columns * rows }, (_, i) => {
    const [column, row] = [i % columns, Math.floor(i / columns)];
    const [x, z] = [edge(column, columns, width), edge(row, rows, height)];
    const [length, breadth] = [edge(column + 1, columns, width) - x, edge(row + 1, rows, height) - z];
    return cellsOf({ axis: axes[1], first: z * width + x, length: breadth, width: length });
  });
  const home = boroughs.findIndex((cells) => cells.includes(first));
  return [...boroughs.splice(home, 1), ...boroughs];
}

/** The middle cell of a front, and the side toward which it looks. */
export interface Front {
  readonly cell: number;
  readonly side: Side;
}

/** A rectangle behind a front. */
export interface Site extends Front {
  readonly cells: number[];
  readonly middle: number;
}

export type Size = readonly [breadth: number, depth: number];

export function siteAt({ steps }: Zoning, { cell, side }: Front, [breadth, depth]: Size): Site {
  const right = steps[turn(side, 1)];
  const back = -steps[side];
  const cells: number[] = [];
  for (let row = 0; row < depth; row++)
    for (let column = 0; column < breadth; column++) cells.push(cell + (column - (breadth >> 1)) * right + row * back);
  return { cell, side, cells, middle: cell + (depth >> 1) * back };
}

/** Where lots meet the pavement. */
export function frontsOf({ uses, steps }: Zoning, cells: readonly number[]): Front[] {
  const fronts: Front[] = [];
  for (const cell of cells) {
    if (uses[cell] === Use.LOT)
      for (const side of SIDES) if (isPaved(uses[cell + steps[side]])) fronts.push({ cell, side });
  }
  return fronts;
}

/** Each cell, looking every way. */
export const everyWay = (cells: readonly number[]): Front[] =>
  cells.flatMap((cell) => SIDES.map((side) => ({ cell, side })));

export interface Wish {
  /** The first that has room anywhere is taken. */
  readonly sizes: readonly Size[];
  /** By default, a lot. */
  isFree?(cell: number): boolean;
  /** A front that is worth `-Infinity` is not looked at. */
  worth(front: Front): number;
  /** What to take off for the ground that it covers. */
  cost?(site: Site): number;
}

export function bestSite(zoning: Zoning, fronts: readonly Front[], wish: Wish): Site | undefined {
  const { uses, steps } = zoning;
  const { isFree = (cell) => uses[cell] === Use.LOT, cost = () => 0 } = wish;
  const worths = fronts.map((front) => (isFree(front.cell) ? wish.worth(front) : -Infinity));
  for (const size of wish.sizes) {
    let best: Site | undefined;
    let most = -Infinity;
    fronts.forEach((front, i) => {
      if (worths[i] <= most || !isFree(front.cell - (size[1] - 1) * steps[front.side])) return;
      const site = siteAt(zoning, front, size);
      const worth = site.cells.every(isFree) ? worths[i] - cost(site) : -Infinity;
      if (worth > most) [best, most] = [site, worth];
    });
    if (best) return best;
  }
  return undefined;
}

export const entry = (name: string, module: string, shifts: Shifts = {}): PaletteEntry => ({ name, module, shifts });

/** Fills a site with one thing, which looks to its front. */
export function build(
  zoning: Zoning,
  { cells, side }: Pick<Site, 'cells' | 'side'>,
  use: Use,
  thing: PaletteEntry,
): void {
  put(zoning, cells, use, { entry: thing, rotation: side, variant: between(zoning, 0, 255) });
}

/** In cells, up to a limit. */
export function distanceToAny(zoning: Zoning, cell: number, others: readonly number[], limit: number): number {
  let least = limit;
  for (const other of others) least = Math.min(least, distance(zoning, cell, other));
  return least;
}

/** The cells along a site's front, if all of them meet the pavement. */
export function frontageOf({ uses, steps }: Zoning, { cells, side }: Site): number[] | undefined {
  const row = cells.filter((cell) => !cells.includes(cell + steps[side]));
  return row.every((cell) => isPaved(uses[cell + steps[side]])) ? row : undefined;
}

/** The cells of the sights, at least so high, that stand in or near a borough. */
export function sightsBy(zoning: Zoning, borough: Borough, height: number): number[] {
  const middle = middleOf(boxOf(zoning, [borough[0], borough[borough.length - 1]]));
  const reach = distance(zoning, borough[0], middle) + NEIGHBOURHOOD;
  return zoning.sights
    .filter((sight) => sight.height >= height && distance(zoning, sight.cell, middle) < reach)
    .map(({ cell }) => cell);
}
