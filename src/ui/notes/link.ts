import { quote } from '../../city/refusal.ts';
import type { ShownNote } from '../../components/note.ts';
import { cityNotesOf, isCityNoteId, stopOf } from '../../notes/play/city-notes.ts';
import { isEmbedded } from '../embedded.ts';
import { readFragment, writeFragment } from '../fragment.ts';
import type { Game } from '../game.ts';
import { addressHere } from '../hud/embed.ts';
import { placeText } from '../input/place.ts';
import { linkToCity, ServerRefusal } from '../server.ts';
import type { Finder } from './finder.ts';
import type { NoteSync } from './sync.ts';

const RETRY_MS = 3000;
const GONE = 'The note in this link is no longer here.';

/** A city that is on no server is the one at this page's own address. */
const pageOf = (game: Game) =>
  game.publication ? linkToCity(game.publication.name) : (isEmbedded ? addressHere(game) : location).href.split('#')[0];

export const linkToTrail = (game: Game, trail: string): string => `${pageOf(game)}#trail=${encodeURIComponent(trail)}`;

/** A stop's link outlasts a change to its words. In any other, the place lets the first frame show the right street. */
export function linkTo(game: Game, { id }: ShownNote): string {
  const stop = stopOf(cityNotesOf(game.world.city.notes), id);
  if (stop) return linkToTrail(game, stop.trail) + (stop.index > 0 ? `&stop=${stop.index + 1}` : '');
  return `${pageOf(game)}#at=${placeText(game.world)}&note=${id}`;
}

/** Goes to the note that the address names, now and whenever it changes. */
export function followLinks(game: Game, sync: NoteSync, goTo: (note: ShownNote) => void): void {
  async function follow(isRetry = false): Promise<void> {
    const id = readFragment('note');
    if (!id) return;
    try {
      const note = isCityNoteId(id)
        ? cityNotesOf(game.world.city.notes).byId.get(id)
        : await sync.book?.server.note(id);
      if (id !== readFragment('note')) return;
      if (!note) game.say(GONE);
      else if (sync.isReported(note.id)) game.say('You reported this note, so it stays hidden from you.');
      else goTo(note);
    } catch (error) {
      if (!(error instanceof ServerRefusal)) {
        if (!isRetry) game.say('The server is not answering. The note in this link opens as soon as it does.');
        return void setTimeout(() => follow(true), RETRY_MS);
      }
      game.say(GONE);
    }
    // The address goes on to follow the player, and a reload must not bring them back.
    writeFragment('note', undefined);
  }
  addEventListener('hashchange', () => follow());
  follow();
}

/** People type a trail's name from a printed sheet. */
const loosely = (name: string) => name.normalize('NFKC').trim().toLowerCase();

/**
 * Starts the trail that the address names. A link takes the player to its stop. With a place as well, as after a reload,
 * they are led there.
 */
export function followTrailLinks(game: Game, goTo: (note: ShownNote) => void, finder: Finder): void {
  function follow(address: string): void {
    const fragment = new URLSearchParams(new URL(address).hash.slice(1));
    const name = fragment.get('trail');
    if (!name) return;
    const { trails } = cityNotesOf(game.world.city.notes);
    const stops = trails.get(name) ?? [...trails].find(([other]) => loosely(other) === loosely(name))?.[1];
    const stop = stops?.[Number(fragment.get('stop')) - 1] ?? stops?.[0];
    if (stop) {
      if (!fragment.has('at')) goTo(stop);
      finder.leadTo(stop, fragment.has('at') ? 'all' : 'nothing');
    } else {
      // With a place, it is more likely the address of a draft that has yet to be taken up again.
      if (!fragment.has('at')) game.say(`This city has no trail called ${quote(name)}.`);
      for (const part of ['trail', 'stop']) writeFragment(part, undefined);
    }
  }
  addEventListener('hashchange', ({ newURL }) => follow(newURL));
  follow(location.href);
}
