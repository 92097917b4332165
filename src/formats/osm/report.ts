import { covers, extentOf, type Feature, overlaps } from './features.ts';
import { KINDS, type Kind } from './kinds.ts';
import type { Heading, Site } from './site.ts';

/** Of what becomes nothing, so many kinds are named. */
const MOST_NAMED = 100;

const phrase = (count: number, one: string, many: string) =>
  `${count.toLocaleString('en')} ${count === 1 ? one : many}`;

/** "1 road", "2 paths and service lanes". */
function byKind(things: readonly { kind: Kind }[]): string[] {
  const counts = new Map<string, number>();
  for (const { kind } of things) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return Object.entries(KINDS).flatMap(([kind, [one, many]]) =>
    counts.has(kind) ? [phrase(counts.get(kind) as number, one, many)] : [],
  );
}

function unknownKinds(unknown: Map<string, number>): string[] {
  const sorted = [...unknown].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  const rest = sorted.slice(MOST_NAMED).reduce((sum, [, count]) => sum + count, 0);
  const listed = [...sorted.slice(0, MOST_NAMED), ...(rest > 0 ? [['others', rest] as const] : [])];
  return listed.map(([label, count]) => `${label} (${count.toLocaleString('en')})`);
}

/** What was taken and what was left, a sentence each. Every feature is in one list. */
export function describe({ city, raster, map, taken, counts, remarks, offGround }: Site): string[] {
  const { width, height } = city.grid;
  const frame = raster.extent();
  const isInside = ({ form, lines }: Feature) =>
    form === 'line' ? lines.flat().some((point) => covers(frame, point)) : overlaps(frame, extentOf(lines.flat()));
  const left = map.features.filter((feature) => !taken.has(feature) && !offGround.has(feature));
  const elsewhere = [...map.offGround, ...Array.from(offGround, ([{ kind }, off]) => ({ kind, off }))];
  const under = (wanted: Heading) =>
    counts.filter(({ heading }) => heading === wanted).map(({ count, one, many }) => phrase(count, one, many));
  const mended = [...map.incomplete].filter((feature) => taken.has(feature)).length;
  const lists: [label: string, list: string[]][] = [
    ['Took', [...byKind([...taken]), ...under('Took')]],
    ['Floors', under('Floors')],
    [
      'Mended',
      [
        ...under('Mended'),
        ...(mended ? [phrase(mended, 'shape with missing nodes', 'shapes with missing nodes')] : []),
      ],
    ],
    ['Left out', under('Left out')],
    ['Left out, outside the area', byKind(left.filter((feature) => !isInside(feature)))],
    ['Left out, for want of room', byKind(left.filter(isInside))],
    ...['underground', 'indoors', 'overhead'].map((where): [string, string[]] => [
      `Left out, ${where}`,
      byKind(elsewhere.filter(({ off }) => off === where)),
    ]),
    ['Left out, of other kinds', unknownKinds(map.unknown)],
  ];
  const turn = city.geo?.turn ?? 0;
  const degrees = Math.abs(turn).toFixed(1);
  const turned =
    degrees === '0.0'
      ? 'north up'
      : `turned ${degrees}° ${turn > 0 ? 'clockwise' : 'anticlockwise'} to follow the streets`;
  return [
    `The city is ${width} × ${height} cells of ${city.cellSize} m, ${turned}.`,
    ...lists.filter(([, list]) => list.length > 0).map(([label, list]) => `${label}: ${list.join(', ')}.`),
    ...remarks,
  ];
}
