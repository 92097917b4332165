import type { City } from '../../city/city.ts';
import { keyOf } from '../../city/grid.ts';
import { LATTICE } from '../../city/land.ts';
import { Lie } from '../../city/lie.ts';
import { addTo } from '../../city/lists.ts';
import type { Area, Name } from '../../city/words.ts';
import { areasOf } from '../../naming/areas.ts';
import { distance } from '../../shaping/curves.ts';
import { extentOf, type Feature, overlaps, type Point, type StreetMap } from './features.ts';
import type { Kind } from './kinds.ts';
import type { Type } from './looks.ts';
import { Palette } from './palette.ts';
import { Raster } from './raster.ts';
import type { StreetPlan } from './streets.ts';

export type Heading = 'Took' | 'Floors' | 'Mended' | 'Left out';

/** The cells that an area was laid on, and as what. Others may have covered some of them since. */
export interface Laid {
  feature: Feature;
  cells: number[];
  covers: number[];
}

/** A building, or a part of one. Its cells are those of its outline at first, and then those that it stands on. */
export interface Building {
  feature: Feature;
  cells: number[];
  type: Type;
  /** As the map states them. */
  floors?: number;
  parts: Building[];
  /** The one school, library or the like that is mapped as a node inside it. */
  tenant?: Feature;
}

/** A new point, and naming a cell, are as much work as visiting this many cells. */
const [POINT_COST, NAMING_COST] = [8, 3];

/** A map on its way to being a city: what the stages of an import share. The map's points are in cells. */
export class Site {
  readonly lie: Lie;
  readonly raster: Raster;
  readonly palette: Palette;
  /** For each cell, whether the map has a building on it, and whether a street keeps buildings off it. */
  readonly built: Uint8Array;
  readonly verge: Uint8Array;
  ground: Laid[] = [];
  readonly buildings: Building[] = [];
  /** For each cell, the building whose outline it is in. */
  readonly mapped: (Building | undefined)[];
  /** What only the cells showed not to be on the ground, and where it is instead. */
  readonly offGround = new Map<Feature, string>();
  readonly names: Name[] = [];
  /** The cells of each street that has a name. */
  readonly streets = new Map<string, Set<number>>();
  /** The features that the city shows. The report counts all others as left out. */
  readonly taken = new Set<Feature>();
  readonly counts: { heading: Heading; count: number; one: string; many: string }[] = [];
  /** Sentences that end the report. */
  readonly remarks: string[] = [];
  readonly #byKind = new Map<Kind, Feature[]>();

  constructor(
    readonly city: City,
    readonly map: StreetMap,
    readonly plan: StreetPlan,
  ) {
    const { width, height, land } = city.grid;
    this.lie = new Lie(city);
    this.raster = new Raster(width, height);
    this.palette = new Palette(city);
    this.mapped = new Array(width * height);
    this.built = new Uint8Array(width * height);
    this.verge = new Uint8Array(width * height);
    if (land) this.#cutLongEdges();
    for (const point of map.points) ({ x: point.x, z: point.z } = this.lie.toCells(point));
    for (const feature of map.features) addTo(this.#byKind, feature.kind, feature);
  }

  /** A line that is straight in metres is a curve in the cells of bent land. */
  #cutLongEdges(): void {
    const { grid, cellSize } = this.city;
    const longest = LATTICE * cellSize;
    const corners = [0, 1, 2, 3].map((i) => this.lie.toMetres((i & 1) * grid.width, (i >> 1) * grid.height));
    const { west, east, north, south } = extentOf(corners.map(([x, , z]) => ({ x, z })));
    const spare = Math.max(east - west, south - north) / 4;
    const near = { west: west - spare, east: east + spare, north: north - spare, south: south + spare };
    const cut = (from: Point, to: Point, into: Point[]) => {
      if (distance(from, to) > longest && overlaps(near, extentOf([from, to]))) {
        const middle = { x: (from.x + to.x) / 2, z: (from.z + to.z) / 2, tags: undefined };
        this.raster.spend(POINT_COST);
        this.map.points.push(middle);
        cut(from, middle, into);
        cut(middle, to, into);
      } else into.push(to);
    };
    for (const feature of this.map.features) {
      if (feature.form === 'point') continue;
      feature.lines = feature.lines.map((line) => {
        if (line.every((point, i) => i === 0 || distance(line[i - 1], point) <= longest)) return line;
        const finer = [line[0]];
        for (let i = 1; i < line.length; i++) cut(line[i - 1], line[i], finer);
        return finer;
      });
    }
  }

  all(kind: Kind): Feature[] {
    return this.#byKind.get(kind) ?? [];
  }

  /** Adds to a line of the report. The plural is the noun with its first word's `s` unless it is given. */
  count(heading: Heading, count: number, one: string, many = one.replace(/^\S+/, '$&s')): void {
    if (count > 0) this.counts.push({ heading, count, one, many });
  }

  /** Takes nodes that were built as a part of their way off the report's list of other kinds. */
  recognise(label: string, count: number): void {
    const left = (this.map.unknown.get(label) ?? 0) - count;
    if (left > 0) this.map.unknown.set(label, left);
    else this.map.unknown.delete(label);
  }

  /** Some cells of the raster, as a name keeps them. */
  areasOf(cells: number[]): Area[] {
    const { width } = this.raster;
    if (cells.length === 1) return [[cells[0] % width, Math.floor(cells[0] / width), 1, 1]];
    this.raster.spend(cells.length * NAMING_COST);
    return areasOf(cells.map((cell) => keyOf(cell % width, Math.floor(cell / width))));
  }
}
