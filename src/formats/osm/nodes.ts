import type { Coordinates } from '../../city/geo.ts';
import type { Tags } from './parse.ts';

/** A whole number in any real file. Any other text is kept as it is. */
export type Id = number | string;

export function idOf(text = ''): Id {
  const number = Number(text);
  return Number.isSafeInteger(number) ? number : text;
}

/** A file's nodes, each known by its index. They are kept as columns, as an object for each of millions is slow to collect. */
export class Nodes {
  readonly latitudes: number[] = [];
  readonly longitudes: number[] = [];
  readonly tags: (Tags | undefined)[] = [];
  /** The ids for as long as they ascend, which in most files is to the end. A search of these is quicker than a large map. */
  readonly #ascending: number[] = [];
  readonly #rest = new Map<Id, number>();

  get count(): number {
    return this.tags.length;
  }

  indexOf(id: Id): number | undefined {
    const ids = this.#ascending;
    let low = 0;
    let high = ids.length - 1;
    if (typeof id === 'string' || high < 0 || id > ids[high]) return this.#rest.get(id);
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return ids[low] === id ? low : this.#rest.get(id);
  }

  /** Returns the node's index. One that is listed again moves, and keeps its tags. */
  put(id: Id, { latitude, longitude }: Coordinates): number {
    const index = this.indexOf(id) ?? this.#add(id);
    this.latitudes[index] = latitude;
    this.longitudes[index] = longitude;
    return index;
  }

  #add(id: Id): number {
    const ids = this.#ascending;
    const ascends = typeof id === 'number' && this.#rest.size === 0 && (ids.length === 0 || id > ids[ids.length - 1]);
    if (ascends) ids.push(id);
    else this.#rest.set(id, this.count);
    return this.tags.push(undefined) - 1;
  }
}
