import type { MaterialKey } from '../kit/materials.ts';
import type { KeyBuffer } from '../kit/merged.ts';
import type { Span } from './extents.ts';
import type { Frustum, Sight } from './sight.ts';

/** What a pass draws of each buffer, nearest first: the first quad of a range and its end, in turn. */
export type Ranges = Map<KeyBuffer, number[]>;

/** What a pass leaves out, although it could show it. */
export interface Thrift {
  /** It draws these keys alone. */
  readonly keys?: readonly MaterialKey[];
  /** It draws nothing further from the eye than this, and ends when it has more triangles than this. */
  readonly metres?: number;
  readonly triangles?: number;
}

/** The ranges of what is in sight that lie within a picture. */
export function cull({ extents, air }: Sight, frustum: Frustum, thrift: Thrift = {}): Ranges {
  const { keys, metres = Infinity, triangles = Infinity } = thrift;
  const ranges: Ranges = new Map();
  function add(spans: readonly Span[]): number {
    let added = 0;
    for (let i = 0; i < spans.length; i++) {
      const { buffer, first, quads } = spans[i];
      if (keys && !keys.includes(buffer.key)) continue;
      const list = ranges.get(buffer);
      if (!list) ranges.set(buffer, [first.start, first.start + quads]);
      else if (list[list.length - 1] === first.start) list[list.length - 1] += quads;
      else list.push(first.start, first.start + quads);
      added += quads;
    }
    return added;
  }
  add(air);
  for (let i = 0, quads = 0; i < extents.length && 2 * quads <= triangles; i++)
    if (extents[i].gap < metres && frustum.holds(extents[i].box)) quads += add(extents[i].spans);
  return ranges;
}
