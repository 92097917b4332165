// Trees, lamps, benches, fountains and statues, each in a cell of its own.

import { type PaletteEntry, plainEntry } from '../../city/city.ts';
import { moduleIndexOf, type PackedCell } from '../../city/grid.ts';
import { cheapest } from '../../city/lists.ts';
import { variantAt } from '../../city/random.ts';
import { between, distance } from '../../shaping/curves.ts';
import { clipped, type Feature, forEachSegment, middleOf, type Point } from './features.ts';
import { isObelisk } from './kinds.ts';
import { GROUND_ENTRIES } from './palette.ts';
import { Cover } from './raster.ts';
import type { Site } from './site.ts';
import { amount, nameOf } from './tags.ts';

/** In cells: the side of the square in which a thing looks for room, and of that in which a mapped lamp is the only one. */
const [SEARCH, LIT] = [4, 13];
/** In metres, along a row of trees. */
const TREE_SPACING = 9;

const OBELISK: PaletteEntry = { name: 'Obelisk', module: 'statue', shifts: { figure: 'obelisk' } };
const COMPASS = 'N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW'.split(' ');

/** The quarter turn that is nearest to the way that a bench or a statue looks. */
function facingOf({ city, lie }: Site, { tags: { direction } }: Feature, { x, z }: Point): number {
  const point = COMPASS.indexOf(direction as string);
  const degrees = point < 0 ? amount(direction) : (point * 360) / COMPASS.length;
  return degrees === undefined ? 0 : Math.round((degrees + (city.geo?.turn ?? 0) - lie.degreesAt(x, z)) / 90) & 3;
}

function holding(ground: PaletteEntry, holds: string): PaletteEntry {
  const name = `${ground.name.replace(/,.*/, '')}, ${holds === 'nothing' ? 'with no lamps' : `with a ${holds}`}`;
  return { ...ground, name, shifts: { ...ground.shifts, holds } };
}

/** The places of the trees in a row, evenly from end to end. */
function treesIn({ raster, city }: Site, row: Feature): Point[] {
  const places: Point[] = [];
  forEachSegment(row, (first, last) => {
    const [from, to] = clipped(raster.extent(), first, last) ?? [];
    if (!from || !to) return;
    const gaps = Math.max(1, Math.round((distance(from, to) * city.cellSize) / TREE_SPACING));
    for (let i = 0; i <= gaps; i++) places.push(between(from, to, i / gaps));
  });
  return places;
}

export function furnish(site: Site): void {
  const { raster, palette, city, taken } = site;
  const { cover, looks } = raster;
  const used = new Set<number>();
  const groundAt = (cell: number) =>
    looks[cell] ? city.palette[moduleIndexOf(looks[cell])] : GROUND_ENTRIES[cover[cell]];
  const isFree = (cell: number) =>
    cover[cell] < Cover.WATER && !used.has(cell) && (!looks[cell] || groundAt(cell).module === 'grass');

  /** A street's tree is often mapped in what has become its road, so it takes the nearest cell that has room. */
  function put(feature: Feature, place: Point, entryOn: (ground: PaletteEntry) => PaletteEntry): number | undefined {
    const near: number[] = [];
    if (raster.cellAt(place) !== undefined) raster.square(place, SEARCH, (cell) => isFree(cell) && near.push(cell));
    const cell = cheapest(near, (each) => distance(raster.centreOf(each), place));
    if (cell === undefined) return undefined;
    looks[cell] = palette.cell(
      entryOn(groundAt(cell)),
      facingOf(site, feature, place),
      variantAt(Math.floor(place.x), Math.floor(place.z)),
    );
    used.add(cell);
    taken.add(feature);
    return cell;
  }

  for (const kind of ['lighthouse', 'fountain', 'statue', 'lamp', 'bench', 'tree'] as const) {
    const isModule = kind === 'lighthouse' || kind === 'statue';
    for (const feature of site.all(kind)) {
      const cell = put(feature, middleOf(feature), (ground) =>
        isObelisk(feature.tags) ? OBELISK : isModule ? plainEntry(kind) : holding(ground, kind),
      );
      const name = isModule || kind === 'fountain' ? nameOf(feature.tags) : '';
      if (name && cell !== undefined) site.names.push({ name, kind: 'building', cells: site.areasOf([cell]) });
    }
  }
  for (const row of site.all('treeRow')) {
    for (const place of treesIn(site, row))
      if (!used.has(raster.cellAt(place) as number)) put(row, place, (ground) => holding(ground, 'tree'));
  }

  // A street whose lamps are not mapped would be black at night, so it keeps those of the rules.
  const unlit: PackedCell[] = [];
  for (const lamp of site.all('lamp')) {
    raster.square(middleOf(lamp), LIT, (cell) => {
      const isPaved = cover[cell] === Cover.PAVING || cover[cell] === Cover.SQUARE;
      if (!isPaved || looks[cell]) return;
      unlit[cover[cell]] ??= palette.cell(holding(groundAt(cell), 'nothing'));
      looks[cell] = unlit[cover[cell]];
    });
  }
}
