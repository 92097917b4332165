import { NEWEST_NOTES } from '../../notes/api.ts';
import { cityNotesOf } from '../../notes/play/city-notes.ts';
import { isTouch } from '../dom.ts';
import type { Game } from '../game.ts';
import { draftInAddress } from '../query.ts';
import { StoredMap } from '../stored-map.ts';
import type { NoteSync } from './sync.ts';
import type { Unread } from './unread.ts';
import { whereIs } from './where.ts';

/** What a city held when this browser last came: the time of the players' newest note, and the ids of its own. */
interface Visit {
  readonly newestAt: number;
  readonly ofCity: readonly string[];
}

/** Tells someone who comes back how many notes have appeared since, and resolves to that. A newcomer is told nothing. */
export async function tellNews(game: Game, sync: NoteSync, unread: Unread): Promise<number> {
  const { book } = sync;
  const city = book?.server.city ?? `${location.pathname} ${game.title ?? ''}`;
  const { all } = cityNotesOf(game.world.city.notes);
  // A grown city is gone with its tab, and a draft's notes are no news to their author.
  if (draftInAddress() || (!book && all.length === 0)) return 0;
  if (book && !(await Promise.all([book.readMap(), book.readOwn()]))[0]) return 0;

  const visits = new StoredMap<Visit>('notes.visits');
  const before = visits.items.get(city);
  const newest = book?.map?.newest ?? [];
  visits.put(city, { newestAt: newest[0]?.createdAt ?? before?.newestAt ?? 0, ofCity: all.map(({ id }) => id) });
  if (!before) return 0;
  const known = new Set(before.ofCity);
  const since = newest.filter(({ createdAt }) => createdAt > before.newestAt);
  const news = [...since, ...all.filter(({ id }) => !known.has(id))].filter((note) => unread.has(note));
  if (news.length === 0) return 0;

  const where = whereIs(game.world, news[0].anchor);
  const count = `${since.length === NEWEST_NOTES ? 'At least ' : ''}${news.length.toLocaleString('en')}`;
  const what =
    news.length === 1
      ? `One note is new since your last visit, ${where}.`
      : `${count} notes are new since your last visit, the latest ${where}.`;
  game.say(`${what} ${isTouch() ? 'The lantern button' : 'G'} shows the way.`);
  return news.length;
}
