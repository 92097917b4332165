import type { Position } from '../../city/lie.ts';
import { wrap } from '../../city/math.ts';
import { nameIndex } from '../../city/name-index.ts';
import { bearingOf } from '../../city/points.ts';
import type { CityNote } from '../../city/words.ts';
import { placeOf } from '../../world/player.ts';
import type { World } from '../../world/world.ts';

const COMPASS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
const PREPOSITIONS: Record<string, string> = { street: 'on', place: 'at', district: 'in' };
/** A note with no title goes by this many of its first characters. */
const OPENING = 40;

/** Keeps a name in any script from turning the sentence around it. */
export const isolated = (name: string): string => `\u2068${name}\u2069`;

/** Where a cell is: "on Mill Street", or in a part of the city with no names, "120 m to the north". */
export function whereIs(world: World, cell: Position): string {
  const name = nameIndex(world.city.names).whereIs(cell.x, cell.z);
  if (name) return `${PREPOSITIONS[name.kind]} ${isolated(name.name)}`;
  const [x, , z] = world.survey.lie.toMetres(cell.x + 0.5, cell.z + 0.5);
  const here = placeOf(world);
  const metres = Math.round(Math.hypot(x - here.x, z - here.z) / 10) * 10;
  const way = COMPASS[wrap(Math.round(bearingOf(here, { x, z }) / 45), COMPASS.length)];
  return metres <= 10 ? 'close by' : `${metres.toLocaleString('en')} m to the ${way}`;
}

/** Follows what something is called with where it is, unless that would say the same name twice. */
export function andWhere(world: World, what: string, cell: Position): string {
  const name = nameIndex(world.city.names).whereIs(cell.x, cell.z)?.name;
  return name && what.includes(isolated(name)) ? what : `${what}, ${whereIs(world, cell)}`;
}

/** What one of the city's own notes is called. */
export function headingOf({ title, text }: CityNote): string {
  if (title) return title;
  const letters = Array.from(
    new Intl.Segmenter().segment(
      text
        .slice(0, 8 * OPENING)
        .replace(/\s+/g, ' ')
        .trim(),
    ),
  );
  const opening = letters
    .slice(0, OPENING)
    .map(({ segment }) => segment)
    .join('');
  return letters.length > OPENING ? `${opening}…` : opening;
}
