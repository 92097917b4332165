// Where a road turns or shifts sideways, its curb cuts the corner of a sidewalk's cell, or fills that of a road's.
import { type BuildContext, mix, type Neighbours, PAVEMENT_LEVEL, type Point, type Side } from '../../kit/index.ts';
import { params } from '../sidewalk/params.ts';
import { cellsEast, cellsSouth, isRoad } from './surroundings.ts';

export const CURB_WIDTH = 0.28;
const SEGMENTS = 5;

/** A place on a curb's outer edge, and the place across the curbstone from it. */
export interface Station {
  readonly outer: Point;
  readonly inner: Point;
}

/** How far along an edge of its cell a bend reaches from the corner. */
export interface Leg {
  readonly length: number;
  /** The curb crosses the middle of the edge at a slant, and bends the other way in the next cell. Otherwise it runs along it. */
  readonly crosses: boolean;
}

/** In the frame of `ctx.face(side)`, about the corner between the front and the right edge. */
export interface Bend {
  readonly front: Leg;
  readonly right: Leg;
  /** Whether pavement fills the corner of a road, and not the other way about. */
  readonly fills: boolean;
}

/** The bend at a corner of the cell so far east and south of this one. Both cells at an edge see the same. */
export function bendAt(
  ctx: BuildContext,
  half: number,
  neighbours: Neighbours,
  side: Side,
  east = 0,
  south = 0,
): Bend | undefined {
  const fills = isRoad(neighbours.at(east, south));
  const isRoadAt = (ahead: number, right: number) =>
    isRoad(neighbours.at(east + cellsEast(side, ahead, right), south + cellsSouth(side, ahead, right)));
  if (isRoadAt(1, 0) === fills || isRoadAt(0, 1) === fills) return undefined;
  const own = fills ? 'road' : 'sidewalk';
  const other = fills ? 'sidewalk' : 'road';
  const is = (id: string, ahead: number, right: number) => {
    const x = east + cellsEast(side, ahead, right);
    const z = south + cellsSouth(side, ahead, right);
    return neighbours.at(x, z).base === id && !neighbours.isCliff(x, z);
  };
  if (!is(own, 0, 0) || !is(other, 1, 0) || !is(other, 0, 1) || !is(other, 1, 1)) return undefined;
  // The sidewalk's module is built on this file, so it is named and not imported.
  if (ctx.paramsOf({ id: 'sidewalk', params }).curbRadius <= CURB_WIDTH) return undefined;

  const legOf = (beside: [number, number], across: [number, number]): Leg => {
    if (is(own, ...beside) && is(own, ...across)) return { length: half, crosses: true };
    const runsOn = isRoadAt(...beside) === fills && isRoadAt(...across) !== fills;
    return { length: runsOn ? 2 * half : 0.9 * half, crosses: false };
  };
  const [front, right] = [legOf([0, -1], [1, -1]), legOf([-1, 0], [-1, 1])];
  const isOutsideOfTurn = fills && front.length + right.length === 4 * half;
  return front.crosses || right.crosses || isOutsideOfTurn ? { front, right, fills } : undefined;
}

/** The share of a bend that passes before it is a curbstone's width from the edge that it leaves. */
const shareToClear = (far: Leg) => Math.sqrt(CURB_WIDTH / far.length);

/** From the front edge to the right edge. Where it fills a corner, the rest of its curbstone is in the next cell. */
export function stationsOf({ front, right, fills }: Bend, half: number): Station[] {
  const isStraight = front.crosses && right.crosses;
  // A parabola, whose ends point at this place. Distances count back from the corner.
  const pull = [right.crosses ? front.length / 2 : 0, front.crosses ? right.length / 2 : 0];
  const stationAt = (share: number): Station => {
    const [x0, z0] = [mix(front.length, pull[0], share), pull[1] * share];
    const [x1, z1] = [pull[0] * (1 - share), mix(pull[1], right.length, share)];
    const [x, z] = [half - mix(x0, x1, share), half - mix(z0, z1, share)];
    const reach = (fills ? CURB_WIDTH : -CURB_WIDTH) / Math.sqrt((x0 - x1) * (x0 - x1) + (z1 - z0) * (z1 - z0));
    const [innerX, innerZ] = [x + (z1 - z0) * reach, z + (x0 - x1) * reach];
    return {
      outer: [x, PAVEMENT_LEVEL, z],
      inner: [Math.min(innerX, half), PAVEMENT_LEVEL, Math.min(innerZ, half)],
    };
  };
  const flipped = ([x, y, z]: Point): Point => [z, y, x];
  /** The stations by which a bend leaves the front edge. */
  const leaving = ({ length, crosses }: Leg, [clearX, y, clearZ]: Point): Station[] => {
    const outer: Point = [half - length, y, half];
    if (crosses) return [{ outer, inner: [outer[0] + (fills ? CURB_WIDTH : -CURB_WIDTH) * Math.SQRT2, y, half] }];
    if (!fills) return [{ outer, inner: [outer[0], y, half - CURB_WIDTH] }];
    return [
      { outer, inner: outer },
      { outer: [clearX, y, clearZ], inner: [clearX, y, half] },
    ];
  };
  const from = fills && !front.crosses ? shareToClear(right) : 0;
  const to = fills && !right.crosses ? 1 - shareToClear(front) : 1;
  return [
    ...leaving(front, stationAt(from).outer),
    ...Array.from({ length: isStraight ? 0 : SEGMENTS - 1 }, (_, i) => stationAt(mix(from, to, (i + 1) / SEGMENTS))),
    ...leaving(right, flipped(stationAt(to).outer))
      .map(({ outer, inner }) => ({ outer: flipped(outer), inner: flipped(inner) }))
      .reverse(),
  ];
}

/** Whether a place of the frame lies between a bend's stations and its corner. */
export function isInCorner(stations: readonly Station[], x: number, z: number): boolean {
  return stations.some(({ outer: [x1, , z1] }, i) => {
    const [x0, , z0] = stations[Math.max(0, i - 1)].outer;
    return (x1 - x0) * (z - z0) - (z1 - z0) * (x - x0) > 0;
  });
}
