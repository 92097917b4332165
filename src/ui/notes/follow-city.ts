import { Refusal } from '../../city/refusal.ts';
import { replaceCity } from '../../components/edit-city.ts';
import { readCityFile } from '../../formats/city-file.ts';
import { checkCity } from '../../kit/registry.ts';
import { CITY_REVISION_HEADER, type Published } from '../../notes/api.ts';
import type { Game } from '../game.ts';

/** Enough for the largest city on a slow connection. */
const PATIENCE_MS = 120_000;

/** Returns what brings a walking player the city's latest revision. It never replaces a designer's own edits. */
export function followCity(game: Game): (latest: Published) => Promise<void> {
  const { world } = game;
  let isFetching = false;
  let unreadable: number | undefined;

  return async ({ name, revision }) => {
    const { publication } = game;
    const mayReplace = () => game.publication === publication && !game.edited && world.mode === 'walk';
    const isNews = publication?.name === name && revision > publication.revision && revision !== unreadable;
    if (!isNews || isFetching || !mayReplace()) return;
    isFetching = true;
    try {
      const response = await fetch(`api/cities/${encodeURIComponent(name)}`, {
        cache: 'no-cache',
        signal: AbortSignal.timeout(PATIENCE_MS),
      });
      const fetched = Number(response.headers.get(CITY_REVISION_HEADER));
      if (!fetched) return;
      const city = readCityFile(await response.text());
      checkCity(city, world.survey.registry);
      if (!mayReplace()) return;
      replaceCity(world, city);
      game.publication = { name, revision: fetched };
      game.say('The city has changed around you.');
    } catch (error) {
      // After a dropped connection, the next poll tries again.
      if (!(error instanceof Refusal)) return;
      unreadable = revision;
      game.say(`The city has changed, but this page cannot show it. Try reloading. ${error.message}`);
    } finally {
      isFetching = false;
    }
  };
}
