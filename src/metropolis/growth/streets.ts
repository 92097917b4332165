import type { Metropolis } from './grow.ts';

export interface MainRoad {
  /** 1 for the road through the centre, 2 for its branches, and so on. */
  readonly level: number;
  /** From the junction where it starts, to another road or the field's edge. */
  readonly points: readonly { readonly x: number; readonly y: number }[];
}

/**
 * Joins the steps that end at points `from` up to `to` into runs of points: one run for as long as a
 * street goes straight on in one district. A run's second point tells its level and district.
 */
export function streetsOf(city: Metropolis, from: number, to: number): number[][] {
  const { parent, level, district, roadPoints } = city;
  const streets: number[][] = [];
  const endingAt = new Map<number, number[]>();
  for (let point = Math.max(1, from); point < to; point++) {
    const start = parent[point];
    const goesOn = level[start] === level[point] && (point < roadPoints || district[start] === district[point]);
    const street = (goesOn && endingAt.get(start)) || [start];
    if (street.length === 1) streets.push(street);
    else endingAt.delete(start);
    street.push(point);
    endingAt.set(point, street);
  }
  return streets;
}

export function mainRoadsOf(city: Metropolis): MainRoad[] {
  return streetsOf(city, 0, city.roadPoints).map((street) => ({
    level: city.level[street[1]],
    points: street.map((point) => ({ x: city.x[point], y: city.y[point] })),
  }));
}
