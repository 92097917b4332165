// Water and woods of which an export holds only some of the outline.
import { clamp } from '../../city/math.ts';
import { distance } from '../../shaping/curves.ts';
import {
  clipped,
  extentOf,
  type Feature,
  forEachSegment,
  joinEnds,
  looseEnds,
  MAX_LOOSE_ENDS,
  middleOf,
  overlaps,
  type Point,
  pointsOf,
  type Shape,
} from './features.ts';
import type { Raster } from './raster.ts';
import type { Site } from './site.ts';
import { isSet } from './tags.ts';

/** A shore that ends within this many cells of the edge was cut off by the export, and goes on. */
const FRINGE = 6;

/** The cells inside the raster that a point is from its edge; below 0 outside it. */
const depthOf = ({ width, height }: Raster, { x, z }: Point) => Math.min(x, z, width - x, height - z);

/** A way from a loose end to the north-west corner. It goes on as the shore was going, and then round the outside. */
function wayOut(raster: Raster, end: Point, before: Point): Point[] {
  const { width, height } = raster;
  const reach = depthOf(raster, end) > 0 ? (width + height) / (distance(end, before) || 1) : 0;
  const out = { x: end.x + (end.x - before.x) * reach, z: end.z + (end.z - before.z) * reach };
  const edge = { x: clamp(out.x, 0, width), z: clamp(out.z, 0, height) };
  return [end, out, edge, edge.x === width ? { x: width, z: 0 } : { x: 0, z: edge.z }, { x: 0, z: 0 }];
}

/** Closes pieces of shore so that they part the raster in two. Which part is the water is still to be found. */
function closed(raster: Raster, lines: Point[][]): { outline: Shape; isWhole: boolean } | undefined {
  const loose = looseEnds(lines);
  if (loose.size === 0) return { outline: { lines }, isWhole: true };
  if (loose.size > MAX_LOOSE_ENDS) return undefined;
  /** For each loose end, a point a little way back along its shore. */
  const behind = new Map<Point, Point>();
  for (const run of lines.flatMap((line) => [line, line.toReversed()]))
    if (loose.has(run[0])) behind.set(run[0], run.find((point) => distance(point, run[0]) > 2) ?? run[1]);
  const depth = (end: Point) => Math.max(0, depthOf(raster, end) - FRINGE);
  function leadsTo(end: Point, other: Point): boolean {
    const before = behind.get(end) as Point;
    const along = (end.x - before.x) * (other.x - end.x) + (end.z - before.z) * (other.z - end.z);
    return depthOf(raster, end) > 0 && along > 0.7 * distance(before, end) * distance(end, other);
  }
  const joins = joinEnds(loose, (a, b) => distance(a, b) <= depth(a) + depth(b) || (leadsTo(a, b) && leadsTo(b, a)));
  const ways = [...loose].map((end) => wayOut(raster, end, behind.get(end) as Point));
  return { outline: { lines: [...lines, ...joins, ...ways] }, isWhole: ways.length === 0 };
}

/** Above 0 for something that belongs in water, or in a wood, and below 0 for what belongs outside it. */
function signOf({ kind, form, tags }: Feature, isWater: boolean): number {
  if (isSet(tags.bridge) || tags.building === 'houseboat') return 0;
  if (kind === 'building') return -8;
  if (kind === 'road' || !isWater) return kind === 'road' ? -1 : 0;
  if (kind === 'pier' || tags.waterway === 'river') return 1;
  return kind === 'path' || kind === 'tram' || (form === 'point' && kind !== 'place') ? -1 : 0;
}

function signsOnCells({ raster, map }: Site, isWater: boolean): Int8Array {
  const signs = new Int8Array(raster.cover.length);
  for (const feature of map.features) {
    const sign = signOf(feature, isWater);
    if (sign === 0) continue;
    const cell = raster.cellAt(middleOf(feature));
    if (feature.form === 'line') raster.stroke(feature, 1, (each) => (signs[each] = sign));
    else if (cell !== undefined) signs[cell] = sign;
  }
  return signs;
}

/** A coastline has the sea on its right. Above 0 if that is the inside. */
function sideOfSea(raster: Raster, coast: Shape, inside: Uint8Array): number {
  let votes = 0;
  forEachSegment(coast, (first, last) => {
    const [from, to] = clipped(raster.extent(), first, last) ?? [];
    if (!from || !to) return;
    const length = distance(from, to);
    for (const side of [1, -1]) {
      const cell = raster.cellAt({
        x: (from.x + to.x) / 2 + ((from.z - to.z) * side) / length,
        z: (from.z + to.z) / 2 + ((to.x - from.x) * side) / length,
      });
      if (cell !== undefined) votes += (inside[cell] ? length : -length) * side;
    }
  });
  return votes;
}

/** Makes a function that finds the cells of a lake, a river, the sea or a wood, whether or not its outline is whole. */
export function flooder(site: Site): (area: Feature) => number[] {
  const { raster } = site;
  const frame = raster.extent();
  const signsFor = new Map<boolean, Int8Array>();
  return (area) => {
    const cells: number[] = [];
    const shore = overlaps(frame, extentOf(pointsOf(area))) ? closed(raster, area.lines) : undefined;
    if (!shore) return cells;
    if (shore.isWhole && area.kind !== 'coast' && !area.isInsideOut) {
      raster.fill(shore.outline, (cell) => cells.push(cell));
      return cells;
    }
    const inside = new Uint8Array(raster.cover.length);
    raster.spend(inside.length >> 3);
    raster.fill(shore.outline, (cell) => (inside[cell] = 1));
    let votes = area.kind === 'coast' ? sideOfSea(raster, area, inside) : area.isInsideOut && shore.isWhole ? -1 : 0;
    if (votes === 0) {
      const isWater = area.kind !== 'park';
      const signs = signsFor.get(isWater) ?? signsOnCells(site, isWater);
      signsFor.set(isWater, signs);
      // With no sign either way, it is the smaller part.
      for (let cell = 0; cell < inside.length; cell++) votes += (inside[cell] ? 1 : -1) * (signs[cell] - 1e-7);
    }
    for (let cell = 0; cell < inside.length; cell++) if (inside[cell] === Number(votes > 0)) cells.push(cell);
    raster.spend(cells.length);
    return cells;
  };
}
