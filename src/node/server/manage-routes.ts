import { type Context, Hono } from 'hono';
import { quote } from '../../city/refusal.ts';
import { whole } from '../../formats/json.ts';
import type { CityList, ManagedCity } from '../../notes/api.ts';
import { type CityRow, findCity, holdingsOf, listCities } from '../storage/cities.ts';
import { Denial } from '../storage/denial.ts';
import { cityName, fields, flag } from '../storage/fields.ts';
import { holdingsInWords, manageCity, pruneCity, removeCity, renameCity } from '../storage/manage-cities.ts';
import { setPublished, setWalkOnly } from '../storage/revisions.ts';
import type { Queries } from '../storage/schema.ts';
import { isOperator, operatorOnly } from './callers.ts';
import { cityOf, jsonBody } from './requests.ts';
import { json } from './responses.ts';
import type { Service } from './service.ts';
import { isPublic, servedName } from './visibility.ts';

/** The cities that this caller may know of. */
export async function listFor(c: Context, service: Service): Promise<CityList> {
  const main = await servedName(service);
  const cities = (await listCities(service.database.read)).map(({ published, walk_only, ...city }) => ({
    ...city,
    walkOnly: walk_only === 1,
    public: isPublic({ ...city, published }, main),
  }));
  return { main, cities: isOperator(c, service) ? cities : cities.filter((city) => city.public) };
}

export function manageRoutes(service: Service): Hono {
  const { database } = service;
  const operator = operatorOnly(service);
  const manage = <T>(c: Context, work: (transaction: Queries, city: CityRow) => Promise<T>) =>
    manageCity(database, cityOf(c, service), work);

  /** Makes a change, and answers with the city as it then is. */
  async function changed(c: Context, change: (transaction: Queries, city: CityRow) => Promise<void>) {
    await manage(c, change);
    const city = await findCity(database.read, cityOf(c, service));
    const { name, revision } = city;
    const { notes } = await holdingsOf(database.scan, name);
    return json({ name, revision, public: isPublic(city, await servedName(service)), notes } satisfies ManagedCity);
  }

  async function refuseServed({ name }: CityRow): Promise<void> {
    if (name !== (await servedName(service))) return;
    throw new Denial(409, `${quote(name)} is the city at /, and stays public until another is served.`);
  }

  return new Hono()
    .post('/publish', operator, (c) => changed(c, (transaction, { name }) => setPublished(transaction, name, true)))
    .post('/unpublish', operator, (c) =>
      changed(c, async (transaction, city) => {
        await refuseServed(city);
        await setPublished(transaction, city.name, false);
      }),
    )
    .post('/rename', operator, async (c) => {
      const { name } = await jsonBody(c, fields({ name: cityName }));
      return changed(c, (transaction, city) => renameCity(transaction, city.name, name));
    })
    .post('/walk-only', operator, async (c) => {
      const { walkOnly } = await jsonBody(c, fields({ walkOnly: flag }));
      await manage(c, (transaction, { name }) => setWalkOnly(transaction, name, walkOnly));
      return json({ walkOnly });
    })
    .post('/prune', operator, async (c) => {
      const { keep } = await jsonBody(c, fields({ keep: whole(1) }));
      return json({ pruned: await manage(c, (transaction, city) => pruneCity(transaction, city, keep)) });
    })
    .delete('/', operator, (c) =>
      manage(c, async (transaction, city) => {
        await refuseServed(city);
        const holdings = await holdingsOf(transaction, city.name);
        if (c.req.query('force') !== 'true') {
          const what = `${quote(city.name)}, with ${holdingsInWords(holdings)}`;
          throw new Denial(409, `This would delete ${what}, for good. Add force=true to do it.`);
        }
        await removeCity(transaction, city);
        return json(holdings);
      }),
    );
}
