/** How many dead ends the search backs out of before it settles for neighbours that share an ink. */
const MAX_RETREATS = 20_000;

/**
 * Gives each district, in the order of growth, the next ink that no neighbour has. Where that leaves a
 * later one none, earlier ones choose again. With too few inks, each takes the one its neighbours use least.
 */
export function assignInks(neighbours: readonly (readonly number[])[], inkCount: number): number[] {
  const inks: number[] = [];
  let retreats = 0;
  // The old town takes the second ink: the first is the main roads'.
  const inTurn = () => Array.from({ length: inkCount }, (_, step) => ((inks.at(-1) ?? 0) + 1 + step) % inkCount);
  const clashes = (ink: number) => neighbours[inks.length].filter((other) => inks[other] === ink).length;

  function search(): boolean {
    if (inks.length === neighbours.length) return true;
    for (const ink of inTurn()) {
      if (clashes(ink) > 0 || retreats > MAX_RETREATS) continue;
      inks.push(ink);
      if (search()) return true;
      inks.pop();
      retreats++;
    }
    return false;
  }

  if (search()) return inks;
  while (inks.length < neighbours.length) inks.push(inTurn().sort((a, b) => clashes(a) - clashes(b))[0]);
  return inks;
}
