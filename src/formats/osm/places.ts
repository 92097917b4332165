import { MAX_SIDE } from '../../city/grid.ts';
import { cheapest } from '../../city/lists.ts';
import { type Area, NAME_KINDS, type Name, sizeOf, WORD_LIMITS } from '../../city/words.ts';
import { distance } from '../../shaping/curves.ts';
import { MAX_CITY_BYTES } from '../city-json.ts';
import { type Feature, middleOf } from './features.ts';
import { Cover } from './raster.ts';
import type { Site } from './site.ts';
import { nameOf, plainText } from './tags.ts';

/** The largest first. The first two are too large to be districts. */
const SETTLEMENTS: (string | undefined)[] = ['city', 'town', 'village', 'suburb', 'quarter', 'hamlet', 'neighbourhood'];
/** In cells: districts are drawn in blocks of this size, and a square that is one node is this wide. */
const [BLOCK, SQUARE] = [8, 5];

const rankOf = ({ tags }: Feature) => SETTLEMENTS.indexOf(tags.place);

/** Shares the land out between districts that are one node each. */
function nearestBlocks({ raster }: Site, districts: Feature[]): Map<Feature | undefined, Area[]> {
  const blocks = new Map<Feature | undefined, Area[]>(districts.map((district) => [district, []]));
  for (let z = 0; z < raster.height && districts.length > 0; z += BLOCK) {
    for (let x = 0; x < raster.width; x += BLOCK) {
      raster.spend(districts.length);
      const middle = { x: x + BLOCK / 2, z: z + BLOCK / 2 };
      const nearest = cheapest(districts, ({ lines }) => distance(lines[0][0], middle));
      blocks.get(nearest)?.push([x, z, Math.min(BLOCK, raster.width - x), Math.min(BLOCK, raster.height - z)]);
    }
  }
  return blocks;
}

/** Names districts, the grounds of schools, and squares that are one node. The largest settlement is the title. */
export function namePlaces(site: Site): void {
  const { raster, city, names, taken } = site;
  const places = site.all('place').filter((place) => raster.cellAt(middleOf(place)) !== undefined);
  const largest = cheapest(places, (place) => (rankOf(place) < 0 ? Infinity : rankOf(place)));
  if (largest) {
    city.title = plainText(nameOf(largest.tags), WORD_LIMITS.title);
    taken.add(largest);
  }
  const nodes = places.filter((place) => place.form === 'point' && rankOf(place) > 1);
  const blocks = nearestBlocks(site, nodes);
  for (const place of places) {
    const kind = rankOf(place) < 0 ? 'place' : 'district';
    const own: number[] = [];
    const add = (cell: number) => (kind === 'district' || raster.cover[cell] < Cover.WATER) && own.push(cell);
    if (place.form === 'area') raster.fill(place, add);
    else if (kind === 'place') raster.square(middleOf(place), SQUARE, add);
    const cells = blocks.get(place) ?? site.areasOf(own);
    if (cells.length === 0) continue;
    names.push({ name: nameOf(place.tags), kind, cells });
    taken.add(place);
  }
}

/** About how many bytes names may take up in a city file, which leaves room for the cells and the land. */
const MOST_BYTES = MAX_CITY_BYTES / 2;

/** As many of the names as a city file can hold, with streets first and house numbers last. */
export function namesThatFit({ names, remarks }: Site): Name[] {
  const left = {
    names: WORD_LIMITS.names,
    areas: WORD_LIMITS.areas,
    cells: WORD_LIMITS.coverings * MAX_SIDE ** 2,
    bytes: MOST_BYTES,
  };
  const kept: Name[] = [];
  for (const kind of NAME_KINDS) {
    for (const each of names) {
      if (each.kind !== kind) continue;
      const { name, street = '', cells } = each;
      left.names--;
      left.areas -= cells.length;
      left.cells -= sizeOf(cells);
      left.bytes -= 60 + 2 * (name.length + street.length) + 16 * cells.length;
      if (Math.min(left.names, left.areas, left.cells, left.bytes) >= 0) kept.push(each);
    }
  }
  if (kept.length < names.length)
    remarks.push(
      `A city file cannot hold so many names and house numbers, and ${(names.length - kept.length).toLocaleString('en')} of them were left out: export a smaller area.`,
    );
  return kept;
}
