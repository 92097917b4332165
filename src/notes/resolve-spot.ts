import type { Lie } from '../city/lie.ts';
import { clamp } from '../city/math.ts';
import { between, cross, dot, moved, unit } from '../city/points.ts';
import type { Point, Spot } from '../kit/declared.ts';

export const kindOf = (spotName: string): string => spotName.split(':', 1)[0];

/** A plane with its own axes, each a metre long. */
export interface Face {
  readonly origin: Point;
  readonly right: Point;
  readonly up: Point;
  readonly normal: Point;
}

export function faceOf({ origin, across, up: upward }: Spot): Face {
  const right = unit(across);
  const up = unit(upward);
  return { origin, right, up, normal: unit(cross(right, up)) };
}

export const isLevel = ({ normal }: Face): boolean => normal[1] > 0.5;

/** Metres to the right of a face's origin, above it, and out from it. */
export function pointOn({ origin, right, up, normal }: Face, x: number, y: number, out = 0): Point {
  return [
    origin[0] + right[0] * x + up[0] * y + normal[0] * out,
    origin[1] + right[1] * x + up[1] * y + normal[1] * out,
    origin[2] + right[2] * x + up[2] * y + normal[2] * out,
  ];
}

/** A place on a spot, given as an anchor gives it. */
export function pointAt({ origin, across, up }: Spot, { u, v }: { u: number; v: number }): Point {
  return moved(moved(origin, across, u), up, v);
}

/** The place on a spot that is nearest to a point. */
export function nearestOn({ origin, across, up }: Spot, to: Point): { u: number; v: number; point: Point } {
  const offset = between(origin, to);
  // On a slope or a bend, the two axes are not quite square to each other.
  const [wide, skew, tall] = [dot(across, across), dot(across, up), dot(up, up)];
  const u = clamp((dot(offset, across) * tall - dot(offset, up) * skew) / (wide * tall - skew * skew || 1), 0, 1);
  const v = clamp((dot(offset, up) - u * skew) / (tall || 1), 0, 1);
  return { u, v, point: moved(moved(origin, across, u), up, v) };
}

/** A point of a spot that lies on the land, at the height that the land really has there. */
export function ontoLand(lie: Lie, { aboveLand }: Spot, point: Point): Point {
  return aboveLand === undefined ? point : [point[0], lie.heightAt({ x: point[0], z: point[2] }) + aboveLand, point[2]];
}

/** The same for a sheet, which keeps its distance from the spot and takes the slope of the land beneath it. */
export function sheetOntoLand(lie: Lie, spot: Spot, sheet: Face): Face {
  if (spot.aboveLand === undefined) return sheet;
  const lift = dot(between(spot.origin, sheet.origin), sheet.normal);
  const middle = ontoLand(lie, spot, sheet.origin);
  const along = (way: Point) => unit(between(middle, ontoLand(lie, spot, moved(middle, way, 0.1))));
  const right = along(sheet.right);
  const normal = unit(cross(right, along(sheet.up)));
  return { origin: moved(middle, normal, lift), right, up: cross(normal, right), normal };
}
