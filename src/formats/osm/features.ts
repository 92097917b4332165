import { wrap } from '../../city/math.ts';
import { Refusal } from '../../city/refusal.ts';
import type { OsmData, OsmNode, OsmRelation, Tags } from './parse.ts';
import { classify, isCrossing, isLine, type Kind, type Omission } from './tags.ts';

/** Metres east and south at first, and cells once the map is framed. Ways that share a node share its point. */
export interface Point {
  x: number;
  z: number;
}

export interface Feature {
  kind: Kind;
  tags: Tags;
  /** One line; or an area's outlines, which close up and have the inside by the even-odd rule. */
  lines: Point[][];
}

export interface StreetMap {
  features: Feature[];
  /** Every point of the features and bounds, once. */
  points: Point[];
  bounds: Point[];
  crossings: Set<Point>;
  omitted: Record<Omission, number>;
  /** Features of which the file lacks some nodes or ways. */
  incomplete: number;
}

const METRES_PER_DEGREE = 111_320;
/** An outline in more pieces than this is mostly missing. */
const MAX_LOOSE_ENDS = 60;
/** Relations may share a way, so a small file could stand for far more points than it holds. */
const MAX_CORNERS = 8_000_000;

/** Projects about the median node, which stray ways do not move. */
function projector(nodes: OsmNode[]): (node: OsmNode) => Point {
  const median = (key: 'lat' | 'lon') => Float64Array.from(nodes, (node) => node[key]).sort()[nodes.length >> 1];
  const [lat, lon] = [median('lat'), median('lon')];
  const eastward = METRES_PER_DEGREE * Math.cos((lat * Math.PI) / 180);
  return (node) => ({ x: (wrap(node.lon - lon + 180, 360) - 180) * eastward, z: (lat - node.lat) * METRES_PER_DEGREE });
}

/** Joins the ends that an export's edge or a missing node left loose, each to the nearest. */
function closeUp(lines: Point[][]): Point[][] {
  const loose = new Set<Point>();
  for (const line of lines) for (const end of [line[0], line[line.length - 1]]) if (!loose.delete(end)) loose.add(end);
  if (loose.size > MAX_LOOSE_ENDS) return [];
  const ends = [...loose];
  const joins = ends
    .flatMap((from, i) => ends.slice(0, i).map((to) => ({ from, to, gap: Math.hypot(to.x - from.x, to.z - from.z) })))
    .sort((a, b) => a.gap - b.gap)
    .filter(({ from, to }) => loose.has(from) && loose.has(to) && loose.delete(from) && loose.delete(to));
  return [...lines, ...joins.map(({ from, to }) => [from, to])];
}

/** Older files tag a multipolygon's outer way and not the relation. */
function tagsOf(data: OsmData, { tags = {}, members }: OsmRelation): { tags: Tags; standsFor?: string } {
  const outer = members.filter(({ role }) => role === 'outer');
  const inherited = Object.keys(tags).length === 1 && outer.length === 1 && data.ways.get(outer[0].way)?.tags;
  return inherited ? { tags: { ...inherited, ...tags }, standsFor: outer[0].way } : { tags };
}

export function extractFeatures(data: OsmData): StreetMap {
  const project = projector([...data.nodes.values()]);
  const bounds = data.bounds.map(project);
  const omitted = { tunnel: 0, railway: 0, other: 0 };
  const map: StreetMap = { features: [], points: [...bounds], bounds, crossings: new Set(), omitted, incomplete: 0 };
  const points = new Map<OsmNode, Point>();
  let corners = 0;

  function pointOf(id: string): Point | undefined {
    const node = data.nodes.get(id);
    if (node && !points.has(node)) {
      const point = project(node);
      points.set(node, point);
      map.points.push(point);
      if (node.tags && isCrossing(node.tags)) map.crossings.add(point);
    }
    return node && points.get(node);
  }

  function add(tags: Tags, ways: string[]): void {
    const verdict = classify(tags);
    if ('omitted' in verdict) {
      omitted[verdict.omitted]++;
      return;
    }
    const { kind } = verdict;
    const chains = ways.map((id) => data.ways.get(id)?.nodes.map(pointOf) ?? []);
    for (const chain of chains) corners += chain.length;
    if (corners > MAX_CORNERS)
      throw new Refusal(`The map's shapes have more than ${MAX_CORNERS / 1e6} million corners: export a smaller area.`);
    if (chains.some((chain) => chain.length === 0 || chain.includes(undefined))) map.incomplete++;
    // A line runs straight past a missing node, which keeps its road in one piece.
    const lines = chains.map((chain) => chain.filter((point) => point !== undefined)).filter((line) => line.length > 1);
    const whole = isLine(kind) ? lines : closeUp(lines);
    if (whole.length > 0) map.features.push({ kind, tags, lines: whole });
    if (kind === 'path' && isCrossing(tags)) for (const point of lines.flat()) map.crossings.add(point);
  }

  const replaced = new Set<string | undefined>();
  for (const relation of data.relations.values()) {
    if (relation.tags?.type !== 'multipolygon') continue;
    const { tags, standsFor } = tagsOf(data, relation);
    replaced.add(standsFor);
    add(tags, [...new Set(relation.members.map(({ way }) => way))]);
  }
  for (const [id, { tags }] of data.ways) if (tags && !replaced.has(id)) add(tags, [id]);
  return map;
}

export function* segmentsOf({ lines }: Feature): Generator<[from: Point, to: Point]> {
  for (const line of lines) for (let i = 1; i < line.length; i++) yield [line[i - 1], line[i]];
}

/** The middle of the box around a feature. */
export function middleOf({ lines }: Feature): Point {
  const { west, east, north, south } = extentOf(lines.flat());
  return { x: (west + east) / 2, z: (north + south) / 2 };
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
