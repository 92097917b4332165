import type { Position } from '../../city/lie.ts';
import { addTo } from '../../city/lists.ts';
import { between, distance, lengthOf } from '../../shaping/curves.ts';
import { extentOf, type Feature } from './features.ts';
import type { Way } from './ways.ts';

/** A ring of road, in metres. */
export interface Roundabout {
  readonly features: Feature[];
  /** The roads that meet it. */
  readonly arms: Set<Feature>;
  readonly centre: Position;
  /** Of its outer curb. */
  readonly radius: number;
}

/** In cells: the side of the largest footprint. A greater ring is a street like any other. */
export const LARGEST_ROUNDABOUT = 16;
/** A ring's points are no further from its circle than this share of the radius, and it goes at least this far round. */
const ROUNDNESS = { off: 0.3, share: 0.75 };

const isRing = ({ feature: { kind, tags } }: Way) =>
  kind === 'road' && (tags.junction === 'roundabout' || tags.junction === 'circular');

/** The ways that share points, directly or through others. */
function groupsOf(ways: readonly Way[]): Way[][] {
  const byPoint = new Map<Position, Way[]>();
  for (const way of ways) for (const point of way.points) addTo(byPoint, point, way);
  const left = new Set(ways);
  return ways.flatMap((first) => {
    const group = left.delete(first) ? [first] : [];
    for (const { points } of group) {
      for (const point of points) {
        for (const way of byPoint.get(point) ?? []) if (left.delete(way)) group.push(way);
        byPoint.delete(point);
      }
    }
    return group.length > 0 ? [group] : [];
  });
}

/** Takes the round rings out of some ways, and carries the roads that met each one on to its centre. */
export function takeRoundabouts(all: readonly Way[], cellSize: number): { ways: Way[]; roundabouts: Roundabout[] } {
  const byPoint = new Map<Position, Roundabout>();
  const taken = new Set<Way>();
  const roundabouts = groupsOf(all.filter(isRing)).flatMap((ring): Roundabout[] => {
    const points = ring.flatMap((way) => way.points);
    const { west, east, north, south } = extentOf(points);
    const centre = between({ x: west, z: north }, { x: east, z: south }, 0.5);
    const middle = points.reduce((sum, point) => sum + distance(point, centre), 0) / points.length;
    const length = ring.reduce((sum, way) => sum + lengthOf(way.points), 0);
    const radius = middle + ring[0].breadth / 2;
    const isRound = points.every((point) => Math.abs(distance(point, centre) - middle) <= ROUNDNESS.off * middle);
    if (!isRound || length < ROUNDNESS.share * 2 * Math.PI * middle || 2 * radius > LARGEST_ROUNDABOUT * cellSize)
      return [];
    const roundabout = { features: ring.map(({ feature }) => feature), arms: new Set<Feature>(), centre, radius };
    for (const point of points) byPoint.set(point, roundabout);
    for (const way of ring) taken.add(way);
    return [roundabout];
  });
  const ways = all.filter((way) => !taken.has(way));
  for (const way of taken.size > 0 ? ways : []) {
    for (const point of way.points) byPoint.get(point)?.arms.add(way.feature);
    way.points = way.points.map((point) => byPoint.get(point)?.centre ?? point);
  }
  return { ways, roundabouts };
}
