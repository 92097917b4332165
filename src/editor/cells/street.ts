import { keysIn, overlap, spanning } from '../../city/bounds.ts';
import { cellAt, contains, keyOf, moduleIndexOf, packCell, VOID } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { moduleFor } from '../../kit/registry.ts';
import { type Cells, cellsOf, entryOn, type Paint } from './paint.ts';

// Lengths are in cells.

/** An end this close to another road runs on to meet it, across its sidewalk. */
const SNAP = 2;
/** A road alongside for longer than this runs beside the street, and does not meet it. */
const WIDEST_JUNCTION = 4;
/** A drag that strays no further than this to one side is meant to be straight. */
const STRAY = 2;

/** A straight stretch, in a frame of its own: `along` runs from `first` to `last`, and `across` from 0 to the width. */
interface Leg {
  first: number;
  last: number;
  at(along: number, across: number): Position;
}

class Roadworks {
  readonly written = new Map<number, number>();
  private readonly lanes: number[];

  constructor(
    private readonly paint: Paint,
    private readonly width: number,
  ) {
    this.lanes = Array.from({ length: width }, (_, lane) => lane);
  }

  /** Carries an end over a sidewalk and through the road that it nearly meets, so that the junction is whole. */
  snapped(leg: Leg, end: number, step: number): number {
    const hasRoad = (along: number) => this.lanes.some((lane) => this.isRoad(leg.at(along, lane)));
    let reached = end;
    while (!hasRoad(reached) && Math.abs(reached - end) < SNAP) reached += step;
    if (!hasRoad(reached)) return end;
    const met = reached;
    while (hasRoad(reached + step) && Math.abs(reached - met) < WIDEST_JUNCTION) reached += step;
    return hasRoad(reached + step) ? met : reached;
  }

  lay(leg: Leg): void {
    for (let along = leg.first - 1; along <= leg.last + 1; along++) {
      for (let across = -1; across <= this.width; across++) {
        const at = leg.at(along, across);
        const { category } = this.moduleAt(at);
        const isLane = along >= leg.first && along <= leg.last && across >= 0 && across < this.width;
        if (isLane && category !== 'road') this.write(at, 'road');
        else if (category !== 'road' && category !== 'sidewalk') this.write(at, 'sidewalk');
      }
    }
  }

  /** Puts a crosswalk on each arm of each place where three or four meet. */
  markJunctions(leg: Leg): void {
    const branches = (along: number) => this.isRoad(leg.at(along, -1)) || this.isRoad(leg.at(along, this.width));
    for (let along = leg.first; along <= leg.last; along++) {
      const span: number[] = [];
      while (along <= leg.last && branches(along)) span.push(along++);
      if (span.length === 0 || span.length > WIDEST_JUNCTION) continue;
      const arms = [
        ...[span[0] - 1, along].map((end) => this.lanes.map((lane) => leg.at(end, lane))),
        ...[-1, this.width].map((side) => span.map((each) => leg.at(each, side))),
      ]
        .map((arm) => arm.filter((at) => this.isRoad(at)))
        .filter((arm) => arm.length > 0);
      for (const at of span.flatMap((each) => this.lanes.map((lane) => leg.at(each, lane)))) {
        const { id, base = id } = this.moduleAt(at);
        if (base === 'crosswalk') this.write(at, 'road');
      }
      if (arms.length >= 3) for (const at of arms.flat()) this.write(at, 'crosswalk');
    }
  }

  private moduleAt({ x, z }: Position) {
    const { city, registry } = this.paint.survey;
    const cell = this.written.get(keyOf(x, z)) ?? cellAt(city.grid, x, z);
    return moduleFor(registry, city.palette[moduleIndexOf(cell)].module);
  }

  private isRoad(at: Position): boolean {
    return this.moduleAt(at).category === 'road';
  }

  /** With the chosen entry, where that is one of this module's. */
  private write({ x, z }: Position, module: string): void {
    const { survey, moduleIndex } = this.paint;
    if (!contains(survey.city.grid, x, z)) return;
    const under = this.moduleAt({ x, z });
    const line = under.routesOf ?? under.id;
    // Track stays where a street crosses it.
    const kept = [...survey.registry.values()].find(
      ({ id, base, routesOf }) => base === module && (routesOf ?? id) === line,
    );
    const id = kept?.id ?? module;
    const chosen = survey.city.palette[moduleIndex].module === id;
    this.written.set(keyOf(x, z), packCell(chosen ? moduleIndex : entryOn(survey.city, id)));
  }
}

/** The way of a straight drag between two cells: straight, or with one corner after its longer stretch. */
export function squareRoute(from: Position, to: Position): Position[] {
  const cross = Math.abs(to.x - from.x) >= Math.abs(to.z - from.z) ? 'z' : 'x';
  const corner = { ...to, [cross]: from[cross] };
  return Math.abs(to[cross] - from[cross]) > STRAY ? [from, corner, to] : [from, corner];
}

/** A road with its sidewalks, through cells of which each lies straight across or down from the last. */
export function layStreet(paint: Paint, stops: readonly Position[], width: number): Cells {
  const works = new Roadworks(paint, width);
  const back = (width - 1) >> 1;

  const legs = stops.slice(1).map((to, i): Leg => {
    const from = stops[i];
    const axis = from.z === to.z ? 'x' : 'z';
    const stretch: Leg = {
      first: 0,
      last: 0,
      at: (along, across) =>
        axis === 'x' ? { x: along, z: from.z - back + across } : { x: from.x - back + across, z: along },
    };
    const step = Math.sign(to[axis] - from[axis]);
    const reachOf = (end: number, isCorner: boolean, outward: number) => {
      if (isCorner) return [end - back, end - back + width - 1];
      return [step === 0 ? end : works.snapped(stretch, end, outward)];
    };
    const ends = [...reachOf(from[axis], i > 0, -step), ...reachOf(to[axis], i < stops.length - 2, step)];
    return { ...stretch, first: Math.min(...ends), last: Math.max(...ends) };
  });
  for (const each of legs) works.lay(each);
  for (const each of legs) works.markJunctions(each);

  if (paint.moduleIndex !== VOID) return cellsOf(works.written);
  const keys = legs.flatMap((each) => {
    const corners = spanning(each.at(each.first, -1), each.at(each.last, width));
    return [...keysIn(overlap(paint.survey.city.grid, corners))];
  });
  return { keys, cells: keys.map(() => VOID) };
}
