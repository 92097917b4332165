import type { City } from '../../city/city.ts';
import { readCityFile } from '../../formats/city-file.ts';
import { counted } from '../../formats/words.ts';
import type { Registry } from '../../kit/registry.ts';
import type { Preview } from '../../notes/api.ts';
import type { Anchor } from '../../notes/note.ts';
import { createResolver } from '../../notes/play/terrain.ts';
import { createCityWorld } from '../../world/world.ts';
import { listAnchors } from './server.ts';

/** The most notes that are followed from one revision to the next, as each builds its cell twice. */
const MOST_FOLLOWED = 2000;
/** Notes between two chances for the page to draw. */
const SLICE = 50;

interface Moves {
  readonly followed: number;
  readonly moving: number;
  /** Those of the moving ones that fall to the ground. */
  readonly falling: number;
}

/** Where a player would find a note in a city. */
function finderIn(city: City, registry: Registry) {
  const world = createCityWorld(city, registry, () => 0);
  const resolve = createResolver(world);
  return (anchor: Anchor) => {
    const rest = resolve(anchor);
    return {
      fallen: rest?.fallen,
      place: rest && `${rest.x} ${rest.z} ${world.survey.at(rest.x, rest.z).id} ${rest.spot.name}`,
    };
  };
}

/** A note also moves when its own cell stays as it is: a neighbour can cover its wall, and a style can take its floor. */
async function movesOf(anchors: Anchor[], before: City, after: City, registry: Registry): Promise<Moves> {
  const finders = [before, after].map((city) => finderIn(city, registry));
  const moves = { followed: 0, moving: 0, falling: 0 };
  for (const anchor of anchors) {
    const [from, to] = finders.map((find) => find(anchor));
    if (from.place !== to.place) moves.moving++;
    if (to.fallen && !from.fallen) moves.falling++;
    if (++moves.followed % SLICE === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return moves;
}

/** Of notes that were not followed, only the server's count of repainted cells is known. */
function describeMoves({ notes, moving: repainted }: Preview, { followed, moving, falling }: Moves): string {
  if (notes === 0) return 'Players have left no notes in it.';
  const isExact = followed >= notes;
  const count = isExact ? moving : Math.max(moving, repainted);
  if (count === 0) {
    const which = isExact ? '' : ` of the newest ${followed.toLocaleString('en')}`;
    return `It has ${counted(notes, 'note')}, and none${which} will move.`;
  }
  const falls = falling > 0 ? `, ${falling.toLocaleString('en')} of them to the ground` : '';
  const share = `${isExact ? '' : 'At least '}${counted(count, 'note')} of its ${notes.toLocaleString('en')}`;
  return `${share} will move to the nearest place that is left${falls}. None is lost.`;
}

/** What becomes of a published city's notes when its `live` file is replaced. */
export async function notesSentence(
  preview: Preview,
  live: string,
  city: City,
  registry: Registry,
  token: string,
): Promise<string> {
  const anchors = preview.notes > 0 ? await listAnchors(preview.name, MOST_FOLLOWED, token) : [];
  return describeMoves(preview, await movesOf(anchors, readCityFile(live), city, registry));
}
