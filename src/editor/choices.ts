import { type City, type PaletteEntry, plainEntry } from '../city/city.ts';
import type { Registry } from '../kit/registry.ts';
import { builtInModules } from '../modules/index.ts';

/** These have the keys 1 to 0 in every city, whatever the order of its palette. */
const BASICS = 'road crosswalk sidewalk grass building plaza water bridge clock-tower passage'.split(' ');

/** In the palette's order. */
export const GROUPS = ['Basics', 'Buildings', 'Streets', 'Sights', 'Parks', 'Harbour', 'Mods'] as const;
export type Group = (typeof GROUPS)[number];
const HARBOUR = ['pier', 'crane', 'lighthouse', 'ferry-landing'];

/** What the picture of a module's tile cannot tell. */
const TIPS = new Map([
  ['sidewalk', 'Up a slope, it becomes stairs.'],
  ['alley', 'It runs between houses, with stairs on a slope.'],
  ['building', 'A click beside a house joins it.'],
  ['tower', 'For a broad tower, choose One building.'],
  ['passage', 'It is a way through a row of houses.'],
  ['arcade', 'It runs along the front of houses.'],
  ['bridge', 'Lay it from bank to bank.'],
  ['track', 'Trams run on it by themselves.'],
  ['tram-stop', 'Put it beside track.'],
  ['ferry-landing', 'Put two in the water, against quays.'],
  ['mooring', 'Put it in the water, against a quay.'],
  ['pier', 'Lay it out from a quay.'],
  ['church', 'A church suits about 3 × 5 cells.'],
]);

export const tipFor = (module: string): string => TIPS.get(module) ?? '';

/** Something to paint with. A module that the palette lacks has no `moduleIndex` until its first stroke. */
export interface Choice {
  readonly entry: PaletteEntry;
  readonly moduleIndex?: number;
}

export type Tile = Choice & { readonly group: Group };

/** Where a module's entries go, but for the first entry of a basic one. */
function groupOf(id: string, registry: Registry): Group {
  const module = registry.get(id);
  if (!module || !builtInModules.includes(module)) return 'Mods';
  if (module.category === 'water' || HARBOUR.includes(id)) return 'Harbour';
  if (module.category === 'grass' || id === 'glasshouse') return 'Parks';
  if (module.landmark) return 'Sights';
  return module.category === 'building' ? 'Buildings' : 'Streets';
}

/** In the order of their keys, and then by group. */
export function choicesOf({ palette }: City, registry: Registry): Tile[] {
  const entries = palette.map((entry, moduleIndex) => ({ entry, moduleIndex })).slice(1);
  const unused = [...registry.keys()].filter((id) => !palette.some(({ module }) => module === id));
  const all = [...entries, ...unused.map((id) => ({ entry: plainEntry(id) }))];
  // Plain entries go in the order of their modules, so that a first stroke does not move one to another key.
  const plain = [...new Set([...BASICS, ...registry.keys()])].flatMap(
    (id) => all.find(({ entry }) => entry.module === id) ?? [],
  );
  return [...new Set([...plain, ...all])]
    .map((each): Tile => {
      const { module } = each.entry;
      return { ...each, group: plain.includes(each) && BASICS.includes(module) ? 'Basics' : groupOf(module, registry) };
    })
    .sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
}
