import { cheapest } from '../city/lists.ts';
import type { Spot } from '../kit/declared.ts';
import { NOTE_CHUNK_SIDE } from './chunks.ts';
import type { Anchor } from './note.ts';
import { kindOf } from './resolve-spot.ts';

/** A note falls at most this many cells, so whoever stands beside it has always read its chunk. */
const LONGEST_FALL = NOTE_CHUNK_SIDE;

/** What resolving needs to know of a city. */
export interface Terrain {
  spotsAt(x: number, z: number): readonly Spot[];
  /** Whether a cell is a street, sidewalk or lawn that players can get to. */
  isOpen(x: number, z: number): boolean;
  /** Whether players can walk up to one of a cell's spots. */
  canReach(x: number, z: number, spot: Spot): boolean;
  /** The city's cells, ring by ring from the one nearest to (x, z). */
  outwardFrom(x: number, z: number): Iterable<[x: number, z: number, ring: number]>;
}

/** Where a note is in the city as it stands. It keeps its anchor's u and v. */
export interface Rest {
  readonly x: number;
  readonly z: number;
  readonly spot: Spot;
  /** It has lost its place, and lies on the ground. */
  readonly fallen: boolean;
}

/** In floors and bays. */
function nearestOnSameSide(spots: readonly Spot[], name: string): Spot | undefined {
  const [kind, side, ...place] = name.split(':');
  const onSide = spots.filter((spot) => kindOf(spot.name) === kind && spot.name.split(':')[1] === side);
  return cheapest(onSide, (spot) => {
    const numbers = spot.name.split(':').slice(2);
    return place.reduce((sum, part, i) => sum + (Math.abs(Number(part) - Number(numbers[i])) || 0), 0);
  });
}

/** One of the same kind; then the ground; then any. */
function likest(spots: readonly Spot[], name: string): Spot | undefined {
  return cheapest(spots, (spot) => (kindOf(spot.name) === kindOf(name) ? 0 : spot.name === 'ground' ? 1 : 2));
}

/** Where the notes of a cell land that has no spot for them. */
export function fallFrom(terrain: Terrain, fromX: number, fromZ: number): Rest | undefined {
  const landings: Rest[] = [];
  let lastRing = LONGEST_FALL;
  for (const [x, z, ring] of terrain.outwardFrom(fromX, fromZ)) {
    if (ring > lastRing) break;
    const spot = terrain.isOpen(x, z) && terrain.spotsAt(x, z).find(({ name }) => name === 'ground');
    if (!spot) continue;
    landings.push({ x, z, spot, fallen: true });
    lastRing = ring;
  }
  return cheapest(landings, ({ x, z }) => (x - fromX) ** 2 + (z - fromZ) ** 2);
}

/** The same spot, else the nearest of its kind on that side, else another in the cell. None when no spot there can be reached. */
export function restInCell(terrain: Terrain, anchor: Anchor): Rest | undefined {
  const { x, z } = anchor;
  const isReached = (spot: Spot) => terrain.canReach(x, z, spot);
  const same = terrain.spotsAt(x, z).find((spot) => spot.name === anchor.spot && isReached(spot));
  if (same) return { x, z, spot: same, fallen: false };
  const spots = terrain.spotsAt(x, z).filter(isReached);
  const spot = nearestOnSameSide(spots, anchor.spot) ?? likest(spots, anchor.spot);
  return spot && { x, z, spot, fallen: spot.name === 'ground' && anchor.spot !== 'ground' };
}
