import type { City, PaletteEntry } from '../../../city/city.ts';
import { moduleIndexOf } from '../../../city/grid.ts';
import { addTo } from '../../../city/lists.ts';
import { clamp } from '../../../city/math.ts';
import type { Module } from '../../../kit/module.ts';
import { moduleFor, type Registry } from '../../../kit/registry.ts';
import { type Box, boxRound, type Line, type Ring, type Shape } from '../drawing.ts';
import { inset, rounded, traceOutlines, unstepped } from './outlines.ts';
import { type Relief, reliefOf } from './relief.ts';
import { Spread } from './spread.ts';
import { type Tramways, tramwaysOf } from './tramways.ts';

/** A city's outlines in true metres, with no colours yet. Sidewalks and paths have none: they are the paper. */
export interface Chart {
  readonly city: City;
  /** The module of each palette entry. */
  readonly modules: readonly Module[];
  readonly spread: Spread;
  /** All that the map shows. */
  readonly field: Box;
  /** Whether the sea lies all round. Then `shores` enclose the land, and otherwise the water. */
  readonly isIsland: boolean;
  readonly shores: Shape;
  readonly parks: Shape;
  readonly squares: Shape;
  readonly roads: Shape;
  /** How far a road stands back from its cells' outline, in cells. */
  readonly roadInset: number;
  /** By packed cell. */
  readonly buildings: ReadonlyMap<number, Shape>;
  readonly relief: Relief;
  readonly tramways: Tramways;
}

/** In cells. */
const LANE_WIDTH = 0.56;
const WALL_INSET = 0.07;
/** A city is an island when this share of its edge is water, and shows this share of its size as sea on each side. */
const WET_EDGE = 0.3;
const OFFING = 0.05;

const isWet = ({ id, category }: Module) => category === 'void' || category === 'water' || id === 'pond';

/** Land about which an imported map says nothing is left as paper, so that its parks can be told from it. */
const isUnmapped = (entryName: string) => entryName.startsWith('Open land');

function hasWetEdge({ grid: { width, height, cells } }: City, modules: readonly Module[]): boolean {
  const edge: number[] = [];
  for (let x = 0; x < width; x++) edge.push(cells[x], cells[(height - 1) * width + x]);
  for (let z = 0; z < height; z++) edge.push(cells[z * width], cells[z * width + width - 1]);
  return edge.filter((cell) => isWet(modules[moduleIndexOf(cell)])).length >= edge.length * WET_EDGE;
}

/** `weight` widens or narrows the roads. */
export function chartOf(city: City, registry: Registry, weight = 1): Chart {
  const { grid } = city;
  const modules = city.palette.map((entry) => moduleFor(registry, entry.module));
  const spread = new Spread(city);
  const keys = new Uint32Array(grid.cells.length);
  const isBuilding = modules.map(({ category }) => category === 'building');
  const isWall = (x: number, z: number) =>
    x >= 0 && x < grid.width && isBuilding[moduleIndexOf(grid.cells[z * grid.width + x] ?? 0)];

  function shapeOf(has: (module: Module, entry: PaletteEntry) => boolean, finish: (outline: Line) => Line): Shape {
    const wanted = modules.map((module, index) => Number(has(module, city.palette[index])));
    for (let at = 0; at < keys.length; at++) keys[at] = wanted[moduleIndexOf(grid.cells[at])];
    const rings: Ring[] = [];
    traceOutlines(grid, keys, (_, corners) => rings.push(spread.ring(finish(unstepped(corners, isWall)))));
    return rings;
  }

  const buildings = new Map<number, Ring[]>();
  for (let at = 0; at < keys.length; at++) keys[at] = isBuilding[moduleIndexOf(grid.cells[at])] ? grid.cells[at] : 0;
  traceOutlines(grid, keys, (cell, corners) => {
    const ring = spread.ring(inset(corners, WALL_INSET));
    addTo(buildings, cell, ring);
  });

  // A bent city cannot fill its frame, and the sea takes the rest, as in the game. A real place goes on inland.
  const isIsland = !city.geo && (hasWetEdge(city, modules) || (spread.isBent && !city.credit));
  const shores = shapeOf(
    (module) => isWet(module) !== isIsland,
    (outline) => rounded(outline, 0.5, 0.5),
  );
  const [x, y, across, down] = isIsland && shores.length > 0 ? boxRound(shores) : spread.box;
  const offing = isIsland ? Math.sqrt(across * down) * OFFING : 0;
  const roadInset = clamp((1 - LANE_WIDTH * weight) / 2, -0.2, 0.4);
  const lawn = (outline: Line) => rounded(inset(outline, WALL_INSET), 0.4, 0.4);
  return {
    city,
    modules,
    spread,
    field: [x - offing, y - offing, across + 2 * offing, down + 2 * offing],
    isIsland,
    shores,
    parks: shapeOf(
      ({ id, category, landmark }, { name }) => category === 'grass' && id !== 'path' && !landmark && !isUnmapped(name),
      lawn,
    ),
    squares: shapeOf(
      ({ category, landmark }) => category !== 'building' && category !== 'road' && landmark === true,
      lawn,
    ),
    roads: shapeOf(
      ({ category }) => category === 'road',
      (outline) => rounded(inset(outline, roadInset, true), 1.25, 0.7),
    ),
    roadInset,
    buildings,
    relief: reliefOf(grid, spread),
    tramways: tramwaysOf(city, registry),
  };
}
