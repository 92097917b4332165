import { type City, type PaletteEntry, plainEntry } from '../city/city.ts';
import type { Registry } from '../kit/registry.ts';

/** These have the keys 1 to 5 in every city, whatever the order of its palette. */
const FIRST = ['road', 'crosswalk', 'sidewalk', 'grass', 'building'];

/** Something to paint with. A module that the palette lacks has no `moduleIndex` until its first stroke. */
export interface Choice {
  readonly entry: PaletteEntry;
  readonly moduleIndex?: number;
}

/** In the order of their keys. */
export function choicesOf({ palette }: City, registry: Registry): Choice[] {
  const entries: Choice[] = palette.map((entry, moduleIndex) => ({ entry, moduleIndex })).slice(1);
  const unused = [...registry.keys()].filter((id) => !palette.some(({ module }) => module === id));
  const all = [...entries, ...unused.map((id) => ({ entry: plainEntry(id) }))];
  // Plain entries go in the order of their modules, so that a first stroke does not move one to another key.
  const plain = [...new Set([...FIRST, ...registry.keys()])].flatMap(
    (id) => all.find(({ entry }) => entry.module === id) ?? [],
  );
  return [...new Set([...plain, ...all])];
}
