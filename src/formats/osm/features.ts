import { type Geo, projectionOf } from '../../city/geo.ts';
import { Refusal } from '../../city/refusal.ts';
import { between, distance } from '../../shaping/curves.ts';
import { classify, type Form, formOf, type Kind } from './kinds.ts';
import type { Id, Nodes } from './nodes.ts';
import type { OsmData, OsmRelation, Tags } from './parse.ts';
import { isCrossing } from './tags.ts';

/** In metres at first, and in cells once the land is known. Ways that share a node share its point. */
export interface Point {
  x: number;
  z: number;
  tags?: Tags;
}

export interface Shape {
  /** One point, one line, or an area's outlines, which have the inside by the even-odd rule. */
  lines: Point[][];
}

export interface Feature extends Shape {
  kind: Kind;
  form: Exclude<Form, 'ring'>;
  tags: Tags;
  /** The file has only the islands of this lake, or the clearings of this wood. */
  isInsideOut?: boolean;
}

export interface StreetMap {
  /** What the points are measured from, while they are in metres. */
  geo: Geo;
  features: Feature[];
  /** Every point of the features and bounds, once. */
  points: Point[];
  bounds: Point[];
  crossings: Set<Point>;
  /** What is not on the ground, and where it is instead. */
  offGround: { kind: Kind; off: string }[];
  /** How many elements become nothing, by what they are called. */
  unknown: Map<string, number>;
  /** Features of which the file lacks some nodes or ways. */
  incomplete: Set<Feature>;
}

/** An outline in more pieces than this is mostly missing. */
export const MAX_LOOSE_ENDS = 200;
/** Relations may share a way, so a small file could stand for far more points than it holds. */
const MAX_CORNERS = 8_000_000;

/** The median node, which stray ways do not move. */
function middleNode({ latitudes, longitudes, count }: Nodes): Geo {
  const stride = Math.ceil(count / 2000) || 1;
  const median = (values: number[]) => {
    const sample = Float64Array.from({ length: Math.ceil(count / stride) }, (_, i) => values[i * stride]);
    return sample.sort()[sample.length >> 1] ?? 0;
  };
  return { latitude: median(latitudes), longitude: median(longitudes), turn: 0 };
}

/** The ends of an outline's pieces that no other piece goes on from. */
export function looseEnds(lines: Point[][]): Set<Point> {
  const loose = new Set<Point>();
  for (const line of lines) for (const end of [line[0], line[line.length - 1]]) if (!loose.delete(end)) loose.add(end);
  return loose;
}

/** Joins loose ends in pairs, the nearest first, and takes those that it joins out of the set. */
export function joinEnds(loose: Set<Point>, mayJoin = (_a: Point, _b: Point) => true): Point[][] {
  const ends = [...loose];
  return ends
    .flatMap((from, i) => ends.slice(0, i).map((to) => [from, to]))
    .sort((a, b) => distance(a[0], a[1]) - distance(b[0], b[1]))
    .filter(([a, b]) => loose.has(a) && loose.has(b) && mayJoin(a, b) && loose.delete(a) && loose.delete(b));
}

function closeUp(lines: Point[][]): Point[][] {
  if (lines.every((line) => line[0] === line[line.length - 1])) return lines;
  const loose = looseEnds(lines);
  return loose.size > MAX_LOOSE_ENDS ? [] : [...lines, ...joinEnds(loose)];
}

/** The points of a way, with a gap for each node that the file lacks. */
type Chain = (Point | undefined)[];

const hasAllNodes = (chain: Chain): chain is Point[] => chain.length > 0 && !chain.includes(undefined);

/** The runs of a way between the nodes that the file lacks. */
function runsOf(chain: Chain): Point[][] {
  const runs: Point[][] = [[]];
  for (const point of chain) {
    if (point) runs[runs.length - 1].push(point);
    else runs.push([]);
  }
  return runs;
}

/** Older files tag a multipolygon's outer way and not the relation. */
function tagsOf(data: OsmData, { tags = {}, members }: OsmRelation): { tags: Tags; standsFor?: Id } {
  const outer = members.filter(({ role }) => role === 'outer');
  const inherited = !classify(tags, 'area') && outer.length === 1 && data.ways.get(outer[0].way)?.tags;
  const isRing = (nodes: Id[] = []) => nodes[0] === nodes.at(-1);
  return inherited && !inherited.highway && isRing(data.ways.get(outer[0].way)?.nodes)
    ? { tags: { ...inherited, ...tags }, standsFor: outer[0].way }
    : { tags };
}

export function extractFeatures(data: OsmData): StreetMap {
  const { nodes } = data;
  const geo = middleNode(nodes);
  const { toCity } = projectionOf(geo);
  const bounds = data.bounds.map(toCity);
  const map: StreetMap = {
    geo,
    features: [],
    points: [...bounds],
    bounds,
    crossings: new Set(),
    offGround: [],
    unknown: new Map(),
    incomplete: new Set(),
  };
  let corners = 0;
  const points = new Array<Point | undefined>(nodes.count);

  function pointOf(node: number | undefined): Point | undefined {
    if (node === undefined) return undefined;
    if (points[node]) return points[node];
    const { x, z } = toCity({ latitude: nodes.latitudes[node], longitude: nodes.longitudes[node] });
    const point = { x, z, tags: nodes.tags[node] };
    points[node] = point;
    map.points.push(point);
    if (point.tags && isCrossing(point.tags)) map.crossings.add(point);
    return point;
  }

  function addFeature(kind: Kind, drawn: Form, tags: Tags, chains: Chain[], isInsideOut: boolean): void {
    for (const chain of chains) corners += chain.length;
    if (corners > MAX_CORNERS)
      throw new Refusal(`The map's shapes have more than ${MAX_CORNERS / 1e6} million corners: export a smaller area.`);
    const form = formOf(kind, drawn, tags);
    // A shore is closed once the frame is known. Any other line runs straight past a missing node.
    const isShore = kind === 'water' || kind === 'coast';
    const isWhole = chains.every(hasAllNodes);
    const pieces = isWhole
      ? chains
      : isShore
        ? chains.flatMap(runsOf)
        : chains.map((chain) => chain.filter((point) => !!point));
    const isDrawn = (line: Point[]) => line.length > (form === 'point' ? 0 : 1);
    const lines = pieces.every(isDrawn) ? pieces : pieces.filter(isDrawn);
    // A wood, too, may be far larger than the export.
    const isVast = isShore || kind === 'park';
    const feature = { kind, form, tags, lines: form === 'area' && !isVast ? closeUp(lines) : lines, isInsideOut };
    if (feature.lines.length === 0 || (isInsideOut && !isVast)) {
      countUnknown('shape that the file lacks the nodes of');
      return;
    }
    map.features.push(feature);
    if (form !== 'point' && !isWhole) map.incomplete.add(feature);
    if (kind === 'path' && isCrossing(tags)) for (const point of lines.flat()) map.crossings.add(point);
  }

  const countUnknown = (label: string) => map.unknown.set(label, (map.unknown.get(label) ?? 0) + 1);

  function add(tags: Tags, drawn: Form, chainsOf: () => Chain[], isInsideOut = false): void {
    const verdicts = classify(tags, drawn);
    if (typeof verdicts === 'string') countUnknown(verdicts);
    if (typeof verdicts !== 'object') return;
    let chains: Chain[] | undefined;
    for (const { kind, off } of verdicts) {
      if (off) map.offGround.push({ kind, off });
      else {
        chains ??= chainsOf();
        addFeature(kind, drawn, tags, chains, isInsideOut);
      }
    }
  }

  const chainOf = (ids: Id[] = []) => ids.map((id) => pointOf(nodes.indexOf(id)));
  const replaced = new Set<Id | undefined>();
  for (const relation of data.relations.values()) {
    if (relation.tags?.type !== 'multipolygon') continue;
    const { tags, standsFor } = tagsOf(data, relation);
    replaced.add(standsFor);
    const held = relation.members.filter(({ way }) => data.ways.get(way)?.nodes.length);
    const isInsideOut = held.every(({ role }) => role === 'inner');
    const ways = new Set(relation.members.map(({ way }) => data.ways.get(way)));
    add(tags, 'area', () => Array.from(ways, (way) => chainOf(way?.nodes)), isInsideOut);
  }
  data.ways.forEach(({ tags, nodes: ids }, id) => {
    if (tags && !replaced.has(id)) add(tags, ids[0] === ids.at(-1) ? 'ring' : 'line', () => [chainOf(ids)]);
  });
  nodes.tags.forEach((tags, node) => {
    if (tags) add(tags, 'point', () => [[pointOf(node)]]);
  });
  return map;
}

export function forEachSegment({ lines }: Shape, visit: (from: Point, to: Point) => void): void {
  for (const line of lines) for (let i = 1; i < line.length; i++) visit(line[i - 1], line[i]);
}

export const pointsOf = ({ lines }: Shape): Point[] => (lines.length === 1 ? lines[0] : lines.flat());

/** The middle of the box around a shape. */
export function middleOf(shape: Shape): Point {
  const { west, east, north, south } = extentOf(pointsOf(shape));
  return { x: (west + east) / 2, z: (north + south) / 2 };
}

/** Of a closed line. */
export function areaOf(ring: Point[]): number {
  let twice = 0;
  for (let i = 1; i < ring.length; i++) twice += ring[i - 1].x * ring[i].z - ring[i].x * ring[i - 1].z;
  return Math.abs(twice) / 2;
}

export function encloses(area: Shape, { x, z }: Point): boolean {
  let isInside = false;
  forEachSegment(area, (from, to) => {
    if (from.z > z !== to.z > z && x < from.x + ((z - from.z) * (to.x - from.x)) / (to.z - from.z))
      isInside = !isInside;
  });
  return isInside;
}

export interface Extent {
  west: number;
  east: number;
  north: number;
  south: number;
}

export function extentOf(points: Point[]): Extent {
  let west = Infinity;
  let east = -Infinity;
  let north = Infinity;
  let south = -Infinity;
  for (const { x, z } of points) {
    west = Math.min(west, x);
    east = Math.max(east, x);
    north = Math.min(north, z);
    south = Math.max(south, z);
  }
  return { west, east, north, south };
}

export function covers({ west, east, north, south }: Extent, { x, z }: Point): boolean {
  return x >= west && x <= east && z >= north && z <= south;
}

export const overlaps = (a: Extent, b: Extent): boolean =>
  a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south;

/** The part of a segment that lies in an extent. An end that is inside is the same point. */
export function clipped(extent: Extent, from: Point, to: Point): [Point, Point] | undefined {
  if (covers(extent, from) && covers(extent, to)) return [from, to];
  const across = [extent.west, extent.east].map((x) => (x - from.x) / (to.x - from.x));
  const down = [extent.north, extent.south].map((z) => (z - from.z) / (to.z - from.z));
  const enter = Math.max(0, Math.min(...across), Math.min(...down));
  const leave = Math.min(1, Math.max(...across), Math.max(...down));
  if (!(enter < leave)) return undefined;
  return [enter > 0 ? between(from, to, enter) : from, leave < 1 ? between(from, to, leave) : to];
}
