import type { City } from '../city/city.ts';
import { GROWN_BY } from '../city/grown-by.ts';
import { quote, Refusal } from '../city/refusal.ts';
import { cityFromJson } from '../formats/city-json.ts';
import { CITY_NAME_TAG, type Published, publishedIn } from '../notes/api.ts';
import { draftInAddress } from '../ui/query.ts';
import { showTitle } from '../ui/title.ts';

function unreachable(): never {
  throw new Refusal('The city did not arrive: the server cannot be reached. Check the connection, and try again.');
}

/** The reader that finds a fault in JSON is large, so it is fetched only when there is one. */
async function cityIn(source: string): Promise<City> {
  try {
    return cityFromJson(JSON.parse(source));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return (await import('../formats/city-file.ts')).readCityFile(source);
  }
}

/** The city that an address asks for: a grown one, or one from the server. */
export async function openCity(
  search: URLSearchParams,
): Promise<{ city: City; title?: string; publication?: Published }> {
  if (GROWN_BY.some((setting) => search.has(setting))) {
    const [seed, size, poster, flat = '0'] = GROWN_BY.map((setting) => search.get(setting) ?? undefined);
    const { growInBackground, grownTitle } = await import('../ui/grow.ts');
    return {
      city: await growInBackground({ seed, size, poster, flat: flat !== '0' }),
      title: grownTitle({ seed, poster }),
    };
  }

  const name = search.get('city') ?? 'main';
  const response = await fetch(`api/cities/${encodeURIComponent(name)}`).catch(unreachable);
  if (response.status === 404) throw new Refusal(`No city called ${quote(name)} is published here.`);
  if (!response.ok)
    throw new Refusal(`The server could not give the city (status ${response.status}). Try again in a moment.`);
  const publication = publishedIn(response.headers);
  const city = await cityIn(await response.text().catch(unreachable));
  if (!draftInAddress()) showTitle(city);
  const siteName = document.querySelector<HTMLMetaElement>(`meta[name="${CITY_NAME_TAG}"]`)?.content;
  return { city, title: publication?.name ?? siteName, publication };
}
