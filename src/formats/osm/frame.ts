import { CELL_SIZE } from '../../city/city.ts';
import { type Geo, projectionOf } from '../../city/geo.ts';
import { MAX_SIDE } from '../../city/grid.ts';
import { clamp, wrap } from '../../city/math.ts';
import { Refusal } from '../../city/refusal.ts';
import { distance } from '../../shaping/curves.ts';
import {
  covers,
  type Extent,
  extentOf,
  type Feature,
  forEachSegment,
  middleOf,
  overlaps,
  type Point,
  pointsOf,
  type StreetMap,
} from './features.ts';

/** In metres: about one terraced house, and a third of a street with its sidewalks. */
const FINEST_CELL = 5;
/** Kept around the outermost buildings, in metres, for the streets that they stand on. */
const MARGIN = 20;
/** A few things beyond an empty stretch of this many metres are strays. */
const STRAY = { gap: 400, share: 0.05 };
/** With fewer buildings than this, the roads say where the mapped area is. */
const ENOUGH_BUILDINGS = 8;
const QUARTER_TURN = 90;

export interface Frame {
  width: number;
  height: number;
  cellSize: number;
}

/** The lowest and highest of some values, without the few that lie far out on either side. */
function withoutStrays(values: number[]): [number, number] {
  const sorted = Float64Array.from(values).sort();
  let [low, high] = [0, sorted.length - 1];
  for (let i = 1; i <= sorted.length * STRAY.share; i++) {
    if (sorted[i] - sorted[i - 1] > STRAY.gap) low = i;
    if (sorted[sorted.length - i] - sorted[sorted.length - i - 1] > STRAY.gap) high = sorted.length - i - 1;
  }
  return [sorted[low], sorted[high]];
}

function core(points: Point[]): Extent {
  const [west, east] = withoutStrays(points.map(({ x }) => x));
  const [north, south] = withoutStrays(points.map(({ z }) => z));
  return { west, east, north, south };
}

/** The points that span the area in which the map is complete. */
function mappedArea(features: Feature[], bounds: Point[]): Point[] {
  const buildings = features.filter(({ kind }) => kind === 'building');
  const asked = extentOf(bounds);
  // A way may cross the bounds with no node inside them.
  if (bounds.length > 0 && features.some((feature) => overlaps(asked, extentOf(pointsOf(feature))))) {
    if (Math.hypot(asked.east - asked.west, asked.south - asked.north) < MAX_SIDE * FINEST_CELL) return bounds;
    // Bounds too wide for the finest cells may be mostly empty, so they shrink to what they hold.
    const inBounds = features.flatMap(pointsOf).filter((point) => covers(asked, point));
    return inBounds.length > 0 ? inBounds : bounds;
  }
  if (buildings.length >= ENOUGH_BUILDINGS) {
    const middles = buildings.map(middleOf);
    const builtUp = core(middles);
    const points: Point[] = [];
    buildings.forEach((building, i) => {
      if (covers(builtUp, middles[i])) for (const point of pointsOf(building)) points.push(point);
    });
    return points;
  }
  const points = features.flatMap(pointsOf);
  const drawn = core(points);
  return points.filter((point) => covers(drawn, point));
}

interface Heading {
  /** Clockwise from east, in degrees. */
  angle: number;
  length: number;
}

function headingsIn(features: Feature[], area: Extent): Heading[] {
  const headings: Heading[] = [];
  for (const feature of features) {
    forEachSegment(feature, (from, to) => {
      const angle = (Math.atan2(to.z - from.z, to.x - from.x) * 180) / Math.PI;
      if (covers(area, from) || covers(area, to)) headings.push({ angle, length: distance(from, to) });
    });
  }
  return headings;
}

/** How far an angle is from the nearest axis of a grid: -45 to 45 degrees. */
const offAxis = (angle: number) => angle - QUARTER_TURN * Math.round(angle / QUARTER_TURN);

/**
 * The commonest direction and not the mean, which between two street grids would suit neither. Where no direction has
 * most of the streets, they wind, and the middle of those within a quarter of a right angle leaves the land least to turn.
 */
function dominantAngle(headings: Heading[]): number {
  const tolerance = 4;
  const support = new Array<number>(QUARTER_TURN).fill(0);
  for (const { angle, length } of headings)
    for (let at = Math.ceil(angle - tolerance); at <= angle + tolerance; at++)
      support[wrap(at, QUARTER_TURN)] += length;
  const peak = support.indexOf(Math.max(...support));
  const isClear = 2 * support[peak] >= headings.reduce((sum, { length }) => sum + length, 0);
  const middleNear = (around: number, within: number) => {
    let [lean, all] = [0, 0];
    for (const { angle, length } of headings) {
      if (Math.abs(offAxis(angle - around)) > within) continue;
      lean += offAxis(angle - around) * length;
      all += length;
    }
    return around + (lean / all || 0);
  };
  return offAxis(
    isClear ? middleNear(peak, tolerance) : middleNear(middleNear(peak, QUARTER_TURN / 4), QUARTER_TURN / 4),
  );
}

/** The shift, within a cell, that puts most roads along one axis down the middle of cells, where they do not flicker between two. */
function phase(roads: Feature[], across: 'x' | 'z', area: Extent, cellSize: number): number {
  const along = across === 'x' ? 'z' : 'x';
  let [cos, sin] = [0, 0];
  forEachSegment({ lines: roads.flatMap(({ lines }) => lines) }, (from, to) => {
    const length = Math.abs(to[along] - from[along]);
    if (Math.abs(to[across] - from[across]) > length / 20 || !covers(area, from)) return;
    const angle = (Math.PI * (from[across] + to[across])) / cellSize;
    cos += length * Math.cos(angle);
    sin += length * Math.sin(angle);
  });
  return sin || cos ? Math.atan2(sin, cos) / (2 * Math.PI) - 0.5 : 0;
}

function withMargin(points: Point[], margin = MARGIN): Extent {
  const { west, east, north, south } = extentOf(points);
  return { west: west - margin, east: east + margin, north: north - margin, south: south + margin };
}

/** Adding 0 keeps -0 out of the city file. */
const rounded = (value: number, digits: number) => Number(value.toFixed(digits)) + 0;

function measureFrom(map: StreetMap, geo: Geo): void {
  const [{ toGlobe }, { toCity }] = [projectionOf(map.geo), projectionOf(geo)];
  for (const point of map.points) {
    const { x, z } = toCity(toGlobe(point));
    point.x = x;
    point.z = z;
  }
  map.geo = geo;
}

/** Turns the map to its streets and crops it. Afterwards its points are in metres from the frame's north-west corner. */
export function frameMap(map: StreetMap): Frame {
  const shapes = map.features.filter(({ form }) => form !== 'point');
  const mapped = mappedArea(shapes, map.bounds);
  const roads = map.features.filter(({ kind }) => kind === 'road');
  const unturned = withMargin(mapped);
  const streets = headingsIn(roads, unturned);
  const turn = rounded(-dominantAngle(streets.length > 0 ? streets : headingsIn(shapes, unturned)), 3);
  measureFrom(map, { latitude: map.geo.latitude, longitude: map.geo.longitude, turn });

  const padded = withMargin(mapped);
  // Where ways only pass through, nothing stands at the edge that would need room.
  const area = shapes.some((shape) => pointsOf(shape).some((point) => covers(padded, point)))
    ? padded
    : withMargin(mapped, 0);
  const [wide, long] = [area.east - area.west, area.south - area.north];
  const cellSize = Math.max(FINEST_CELL, Math.ceil(Math.max(wide, long) / (MAX_SIDE - 1)));
  if (cellSize > CELL_SIZE.max) {
    const km = (metres: number) => (metres / 1000).toFixed(1);
    throw new Refusal(
      `The map spans ${km(wide)} × ${km(long)} km, and a city holds ${km((MAX_SIDE - 1) * CELL_SIZE.max)} km a side: export a smaller area.`,
    );
  }
  const origin = (edge: number, shift: number) => Math.floor(edge / cellSize - shift) + shift;
  const west = origin(area.west, phase(roads, 'x', area, cellSize));
  const north = origin(area.north, phase(roads, 'z', area, cellSize));
  const { latitude, longitude } = projectionOf(map.geo).toGlobe({ x: west * cellSize, z: north * cellSize });
  measureFrom(map, { latitude: rounded(clamp(latitude, -90, 90), 8), longitude: rounded(longitude, 8), turn });
  return { width: Math.round(wide / cellSize) + 1, height: Math.round(long / cellSize) + 1, cellSize };
}
