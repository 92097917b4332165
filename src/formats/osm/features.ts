import { type Geo, projectionOf } from '../../city/geo.ts';
import { Refusal } from '../../city/refusal.ts';
import { classify, type Form, formOf, type Kind } from './kinds.ts';
import type { OsmData, OsmNode, OsmRelation, Tags } from './parse.ts';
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
function middleNode(nodes: OsmNode[]): Geo {
  const sample = nodes.filter((_, i) => i % Math.ceil(nodes.length / 2000) === 0);
  const median = (key: 'latitude' | 'longitude') =>
    Float64Array.from(sample, (node) => node[key]).sort()[sample.length >> 1] ?? 0;
  return { latitude: median('latitude'), longitude: median('longitude'), turn: 0 };
}

export const distance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);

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

/** The runs of a way between the nodes that the file lacks. */
function runsOf(chain: (Point | undefined)[]): Point[][] {
  const runs: Point[][] = [[]];
  for (const point of chain) {
    if (point) runs[runs.length - 1].push(point);
    else runs.push([]);
  }
  return runs;
}

/** Older files tag a multipolygon's outer way and not the relation. */
function tagsOf(data: OsmData, { tags = {}, members }: OsmRelation): { tags: Tags; standsFor?: string } {
  const outer = members.filter(({ role }) => role === 'outer');
  const inherited = !classify(tags, 'area') && outer.length === 1 && data.ways.get(outer[0].way)?.tags;
  const isRing = (nodes: string[] = []) => nodes[0] === nodes.at(-1);
  return inherited && !inherited.highway && isRing(data.ways.get(outer[0].way)?.nodes)
    ? { tags: { ...inherited, ...tags }, standsFor: outer[0].way }
    : { tags };
}

export function extractFeatures(data: OsmData): StreetMap {
  const geo = middleNode([...data.nodes.values()]);
  const { toCity } = projectionOf(geo);
  const bounds = data.bounds.map(toCity);
  const map: StreetMap = {
    ...{ geo, features: [], points: [...bounds], bounds, crossings: new Set() },
    ...{ offGround: [], unknown: new Map(), incomplete: new Set() },
  };
  let corners = 0;

  function pointOf(node: OsmNode | undefined): Point | undefined {
    if (!node || node.point) return node?.point;
    const { x, z } = toCity(node);
    const point = { x, z, tags: node.tags };
    node.point = point;
    map.points.push(point);
    if (node.tags && isCrossing(node.tags)) map.crossings.add(point);
    return point;
  }

  function addFeature(
    kind: Kind,
    drawn: Form,
    tags: Tags,
    chains: (Point | undefined)[][],
    isInsideOut: boolean,
  ): void {
    for (const chain of chains) corners += chain.length;
    if (corners > MAX_CORNERS)
      throw new Refusal(`The map's shapes have more than ${MAX_CORNERS / 1e6} million corners: export a smaller area.`);
    const form = formOf(kind, drawn, tags);
    // A shore is closed once the frame is known. Any other line runs straight past a missing node.
    const isShore = kind === 'water' || kind === 'coast';
    const pieces = isShore ? chains.flatMap(runsOf) : chains.map((chain) => chain.filter((point) => !!point));
    const lines = pieces.filter((line) => line.length > (form === 'point' ? 0 : 1));
    // A wood, too, may be far larger than the export.
    const isVast = isShore || kind === 'park';
    const feature = { kind, form, tags, lines: form === 'area' && !isVast ? closeUp(lines) : lines, isInsideOut };
    if (feature.lines.length === 0 || (isInsideOut && !isVast)) {
      countUnknown('shape that the file lacks the nodes of');
      return;
    }
    map.features.push(feature);
    if (form !== 'point' && chains.some((chain) => chain.length === 0 || chain.includes(undefined)))
      map.incomplete.add(feature);
    if (kind === 'path' && isCrossing(tags)) for (const point of lines.flat()) map.crossings.add(point);
  }

  const countUnknown = (label: string) => map.unknown.set(label, (map.unknown.get(label) ?? 0) + 1);

  function add(tags: Tags, drawn: Form, chainsOf: () => (Point | undefined)[][], isInsideOut = false): void {
    const verdicts = classify(tags, drawn);
    if (typeof verdicts === 'string') countUnknown(verdicts);
    if (typeof verdicts !== 'object') return;
    for (const { kind, off } of verdicts) {
      if (off) map.offGround.push({ kind, off });
      else addFeature(kind, drawn, tags, chainsOf(), isInsideOut);
    }
  }

  const chainOf = (way: string) => data.ways.get(way)?.nodes.map((id) => pointOf(data.nodes.get(id))) ?? [];
  const replaced = new Set<string | undefined>();
  for (const relation of data.relations.values()) {
    if (relation.tags?.type !== 'multipolygon') continue;
    const { tags, standsFor } = tagsOf(data, relation);
    replaced.add(standsFor);
    const held = relation.members.filter(({ way }) => data.ways.get(way)?.nodes.length);
    const isInsideOut = held.every(({ role }) => role === 'inner');
    add(tags, 'area', () => [...new Set(relation.members.map(({ way }) => way))].map(chainOf), isInsideOut);
  }
  for (const [id, { tags, nodes }] of data.ways) {
    if (tags && !replaced.has(id)) add(tags, nodes[0] === nodes.at(-1) ? 'ring' : 'line', () => [chainOf(id)]);
  }
  for (const node of data.nodes.values()) if (node.tags) add(node.tags, 'point', () => [[pointOf(node)]]);
  return map;
}

export function* segmentsOf({ lines }: Shape): Generator<[from: Point, to: Point]> {
  for (const line of lines) for (let i = 1; i < line.length; i++) yield [line[i - 1], line[i]];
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
  for (const [from, to] of segmentsOf(area)) {
    if (from.z > z !== to.z > z && x < from.x + ((z - from.z) * (to.x - from.x)) / (to.z - from.z))
      isInside = !isInside;
  }
  return isInside;
}

export interface Extent {
  west: number;
  east: number;
  north: number;
  south: number;
}

export function extentOf(points: Point[]): Extent {
  const extent = { west: Infinity, east: -Infinity, north: Infinity, south: -Infinity };
  for (const { x, z } of points) {
    extent.west = Math.min(extent.west, x);
    extent.east = Math.max(extent.east, x);
    extent.north = Math.min(extent.north, z);
    extent.south = Math.max(extent.south, z);
  }
  return extent;
}

export function covers({ west, east, north, south }: Extent, { x, z }: Point): boolean {
  return x >= west && x <= east && z >= north && z <= south;
}

export const overlaps = (a: Extent, b: Extent): boolean =>
  a.west <= b.east && b.west <= a.east && a.north <= b.south && b.north <= a.south;
