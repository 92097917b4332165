/** Adds a value to the list that a map keeps under a key. */
export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** The first of the things that cost least. None if all cost `Infinity`. */
export function cheapest<Thing>(things: Iterable<Thing>, costOf: (thing: Thing) => number): Thing | undefined {
  let best: Thing | undefined;
  let least = Infinity;
  for (const thing of things) {
    const cost = costOf(thing);
    if (!(cost < least)) continue;
    best = thing;
    least = cost;
  }
  return best;
}

/** The first of the things that are worth most. None if all are worth `-Infinity`. */
export const bestOf = <Thing>(things: Iterable<Thing>, worthOf: (thing: Thing) => number): Thing | undefined =>
  cheapest(things, (thing) => -worthOf(thing));
