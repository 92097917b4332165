import { type Building, FLOORS } from './buildings.ts';
import type { Feature, StreetMap } from './features.ts';
import type { Frame } from './frame.ts';
import type { Kind } from './tags.ts';

export interface Outcome {
  map: StreetMap;
  frame: Frame;
  ground: Set<Feature>;
  /** Those inside the crop, and those of them that found room. */
  outlined: Building[];
  standing: Building[];
  roads: number;
  links: number;
  networks: number;
  crosswalks: number;
}

/** "1 road, 2 paths", without what there is none of. The plural is the noun with its first word's `s` unless given. */
function tally(...counts: [count: number, one: string, many?: string][]): string {
  return counts
    .filter(([count]) => count > 0)
    .map(
      ([count, one, many = one.replace(/^\S+/, '$&s')]) => `${count.toLocaleString('en')} ${count === 1 ? one : many}`,
    )
    .join(', ');
}

/** What was taken and what was left, a sentence each. */
export function describe({
  map,
  frame,
  ground,
  outlined,
  standing,
  roads,
  links,
  networks,
  crosswalks,
}: Outcome): string[] {
  const taken = (...kinds: Kind[]) => [...ground].filter(({ kind }) => kinds.includes(kind)).length;
  const drawable = map.features.filter(({ kind }) => kind !== 'part').length;
  const floors = standing.flatMap((building) => building.floors ?? []);
  const turn = Math.abs(frame.turn).toFixed(1);
  const turned =
    turn === '0.0'
      ? 'north up'
      : `turned ${turn}° ${frame.turn > 0 ? 'clockwise' : 'anticlockwise'} to follow the streets`;
  const lists: [label: string, list: string][] = [
    [
      'Took',
      tally(
        [standing.length, 'building'],
        [roads, 'road'],
        [taken('path'), 'path or service lane', 'paths and service lanes'],
        [crosswalks, 'crossing'],
        [taken('park'), 'park or lawn', 'parks and lawns'],
        [taken('water', 'stream', 'coast'), 'piece of water'],
        [taken('paving', 'square'), 'paved area', 'paved areas'],
      ),
    ],
    [
      'Floors',
      tally(
        [floors.length, 'stated', 'stated'],
        [floors.filter((count) => count < FLOORS.min).length, ...same(`of them raised to ${FLOORS.min}`)],
        [floors.filter((count) => count > FLOORS.max).length, ...same(`of them lowered to ${FLOORS.max}`)],
        [standing.length - floors.length, 'guessed', 'guessed'],
      ),
    ],
    ['Mended', tally([links, 'gap between roads'], [map.incomplete, 'shape with missing nodes'])],
    [
      'Left out',
      tally(
        [map.omitted.tunnel, 'tunnel or passage', 'tunnels and passages'],
        [map.omitted.railway, 'railway'],
        [drawable - ground.size - roads - outlined.length, 'shape outside the area or smaller than a cell'],
        [outlined.length - standing.length, 'building with no room beside the road'],
        [map.omitted.other, 'shape of another kind', 'shapes of other kinds'],
      ),
    ],
  ];
  return [
    `The city is ${frame.width} × ${frame.height} cells of ${frame.cellSize} m, ${turned}.`,
    ...lists.filter(([, list]) => list).map(([label, list]) => `${label}: ${list}.`),
    ...(networks > 1 ? [`The roads form ${networks} networks, too far apart to join.`] : []),
  ];
}

const same = (words: string) => [words, words] as const;
