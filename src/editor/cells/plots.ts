import { areaOf, boundsOfKeys, keysBeside } from '../../city/bounds.ts';
import { footprintAt, MAX_FOOTPRINT } from '../../city/footprints.ts';
import { type Bounds, moduleIndexOf, packCell, rotationOf, variantOf, xOfKey, zOfKey } from '../../city/grid.ts';
import { bestOf, cheapest } from '../../city/lists.ts';
import { draw, hash, pick } from '../../city/random.ts';
import type { Module } from '../../kit/module.ts';
import { moduleFor } from '../../kit/registry.ts';
import { type Cells, cellsOf, entryOn, type Paint } from './paint.ts';
import { cellAtKey } from './shapes.ts';

// How painted cells become buildings. Ground keeps variant 0, which keeps files small.

/** In cells: a plot's width along its row, and the depth of a row. */
const FRONTAGES = [2, 2, 2, 3, 3, 4];
const DEPTHS = [2, 2, 3];
/** A shape no longer than this is one building. */
const SMALL = 3;
/** More than the longest row holds, so that the plots of touching rows have different numbers. */
const PLOTS_IN_A_ROW = 601;
/** Odd, so that stepping by it visits every variant before any comes twice. */
const VARIANT_STRIDE = 40503;

function moduleOf({ survey, moduleIndex }: Paint): Module {
  return moduleFor(survey.registry, survey.city.palette[moduleIndex].module);
}

const makesBuildings = (paint: Paint) => moduleOf(paint).category === 'building';

/** Only houses are divided into plots. A church or an arcade is one thing, however large. */
function groupingOf(paint: Paint): Paint['grouping'] {
  const { landmark, passable } = moduleOf(paint);
  return paint.grouping === 'plots' && (landmark || passable) ? 'one' : paint.grouping;
}

/** Plots with near numbers never share a variant, and so never merge. */
export function plotCell(
  { moduleIndex, rotation, seed }: Pick<Paint, 'moduleIndex' | 'rotation' | 'seed'>,
  plot: number,
): number {
  return packCell(moduleIndex, rotation, (draw(seed, 'variant') * 0x10000 + plot * VARIANT_STRIDE) & 0xffff);
}

/** The building that new cells would join, as its cell: the one last painted, else the one that they touch most. */
function buildingAgainst(paint: Paint, keys: readonly number[]): number | undefined {
  const { grid, palette } = paint.survey.city;
  const own = palette[paint.moduleIndex];
  if (!moduleOf(paint).joins || paint.grouping === 'separate') return undefined;
  // The plain entry extends a building of any district. One with a look of its own extends its like alone.
  const extendsAny =
    Object.keys(own.shifts).length === 0 &&
    keys.every((key) => palette[moduleIndexOf(cellAtKey(grid, key))].module !== own.module);

  const scores = new Map<number, number>();
  for (const key of keys.flatMap(keysBeside)) {
    const cell = cellAtKey(grid, key);
    const entry = palette[moduleIndexOf(cell)];
    if (entry !== own && !(extendsAny && entry.module === own.module)) continue;
    const joined = boundsOfKeys([...footprintAt(grid, xOfKey(key), zOfKey(key)).keys, ...keys]);
    if (Math.max(joined.width, joined.height) > MAX_FOOTPRINT) continue;
    scores.set(cell, (scores.get(cell) ?? 0) + (cell === paint.recent ? 100 : entry === own ? 10 : 1));
  }
  return bestOf([...scores], ([, score]) => score)?.[0];
}

/** For each cell along a length, the value of the piece that it falls in. No piece is a sliver of one cell. */
function cut(length: number, sizes: readonly number[], seed: number, valueFor: (piece: number) => number): Uint32Array {
  const values = new Uint32Array(length);
  for (let at = 0, piece = 0; at < length; piece++) {
    const left = length - at;
    const size = left <= SMALL ? left : Math.min(pick(sizes, draw(seed, 'cut', piece)), left - 2);
    const value = valueFor(piece);
    for (const end = at + size; at < end; at++) values[at] = value;
  }
  return values;
}

/** Rows of plots along the longer side, each row with party walls of its own. */
function divide(paint: Paint, keys: ArrayLike<number>, box: Bounds): Uint32Array {
  const eastward = box.width >= box.height;
  const [length, depth] = eastward ? [box.width, box.height] : [box.height, box.width];
  const rowOf = cut(depth, DEPTHS, paint.seed, (row) => row);
  const rows = Array.from({ length: rowOf[depth - 1] + 1 }, (_, row) =>
    cut(length, FRONTAGES, hash(paint.seed, row), (plot) => plotCell(paint, row * PLOTS_IN_A_ROW + plot)),
  );
  const cells = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) {
    const east = xOfKey(keys[i]) - box.x;
    const south = zOfKey(keys[i]) - box.z;
    cells[i] = eastward ? rows[rowOf[south]][east] : rows[rowOf[east]][south];
  }
  return cells;
}

/** The modules that carry this one's routes over other ground. */
const carriersOf = (paint: Paint) =>
  [...paint.survey.registry.values()].filter(({ routesOf }) => routesOf === moduleOf(paint).id);

/** Track that is painted over a crosswalk or a bridge leaves it one, and over water it makes a bridge. */
function layRoute(paint: Paint, keys: ArrayLike<number>): Cells {
  const { survey, moduleIndex, rotation } = paint;
  const carriers = carriersOf(paint);
  const cells = Uint32Array.from(keys, (key) => {
    const under = survey.at(xOfKey(key), zOfKey(key));
    const carrier = carriers.find(({ base }) => base === (under.category === 'water' ? 'bridge' : under.base));
    // One rotation keeps a bridge one footprint, whichever way the brush is turned.
    return carrier
      ? packCell(entryOn(survey.city, carrier.id), carrier.joins ? 0 : under.rotation)
      : packCell(moduleIndex, rotation);
  });
  return { keys, cells };
}

/** Paints a whole shape at once. */
export function paintShape(paint: Paint, keys: ArrayLike<number>): Cells {
  const all = (cell: number) => ({ keys, cells: new Uint32Array(keys.length).fill(cell) });
  if (keys.length > 0 && carriersOf(paint).length > 0) return layRoute(paint, keys);
  if (keys.length === 0 || !makesBuildings(paint)) return all(packCell(paint.moduleIndex, paint.rotation));
  const box = boundsOfKeys(keys);
  if (groupingOf(paint) === 'plots' && keys.length > 1) return { keys, cells: divide(paint, keys, box) };
  const mayJoin = areaOf(box) <= MAX_FOOTPRINT ** 2;
  return all((mayJoin && buildingAgainst(paint, Array.from(keys))) || plotCell(paint, 0));
}

/** Fills a region of one entry. Buildings that are given another entry keep their plots. */
export function paintRegion(paint: Paint, keys: Uint32Array): Cells {
  const { grid, palette } = paint.survey.city;
  const under = moduleIndexOf(cellAtKey(grid, keys[0] ?? 0));
  const restyles = under !== paint.moduleIndex && palette[under].module === palette[paint.moduleIndex].module;
  if (!restyles || paint.grouping !== 'plots') return paintShape(paint, keys);
  const restyled = (cell: number) => packCell(paint.moduleIndex, rotationOf(cell), variantOf(cell));
  return { keys, cells: keys.map((key) => restyled(cellAtKey(grid, key))) };
}

interface Plot {
  readonly cell: number;
  readonly keys: number[];
  /** The most cells along each side. */
  readonly width: number;
  readonly height: number;
}

/** Paints a freehand stroke piece by piece. A plot grows under the brush until it is full, and then the next begins. */
export class Freehand {
  private readonly plots = new Map<number, Plot>();
  private count = 0;
  /** A first cell that joined its neighbour as a click does. It joins the stroke instead if that goes on. */
  private click: number | undefined;

  constructor(private readonly paint: Paint) {}

  add(keys: readonly number[]): Cells {
    const { paint } = this;
    if (!makesBuildings(paint)) return paintShape(paint, keys);
    const { grid } = paint.survey.city;
    const written = new Map<number, number>();
    const isClick = this.count === 0 && keys.length === 1;

    for (const key of keys) {
      if (this.plots.has(key)) continue;
      const under = cellAtKey(grid, key);
      const standing = moduleIndexOf(under) === paint.moduleIndex && paint.grouping !== 'separate';
      // A stroke that starts on a building extends it; other buildings in its way stay as they are.
      if (standing && this.count > 0 && groupingOf(paint) === 'plots') continue;
      if (this.click !== undefined) written.set(this.click, (this.plots.get(this.click) as Plot).cell);
      this.click = undefined;

      const joins = this.count === 0 && groupingOf(paint) === 'one' ? buildingAgainst(paint, keys) : undefined;
      const plot = this.plotWithRoomFor(key) ?? this.newPlot(standing ? under : joins);
      plot.keys.push(key);
      this.plots.set(key, plot);
      const clicked = isClick && !standing ? buildingAgainst(paint, keys) : undefined;
      if (clicked) this.click = key;
      written.set(key, clicked ?? plot.cell);
    }
    return cellsOf(written);
  }

  private plotWithRoomFor(key: number): Plot | undefined {
    if (groupingOf(this.paint) !== 'plots') return this.plots.values().next().value;
    const fitting = keysBeside(key).flatMap((beside) => {
      const plot = this.plots.get(beside);
      const box = plot && boundsOfKeys([...plot.keys, key]);
      return box && box.width <= plot.width && box.height <= plot.height
        ? { plot, gaps: areaOf(box) - plot.keys.length }
        : [];
    });
    return cheapest(fitting, ({ gaps }) => gaps)?.plot;
  }

  private newPlot(cell = plotCell(this.paint, this.count)): Plot {
    const least = this.count === 0 ? SMALL : 0;
    const side = (label: string) => Math.max(least, pick(FRONTAGES, draw(this.paint.seed, label, this.count)));
    const plot = { cell, keys: [], width: side('width'), height: side('height') };
    this.count++;
    return plot;
  }
}
