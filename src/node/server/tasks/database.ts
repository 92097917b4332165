// `citykit notes` and `citykit cities` work on the database itself, so no server need be running.

import { quote, Refusal } from '../../../city/refusal.ts';
import { MAIN_CITY } from '../../../notes/city-name.ts';
import { type CityRow, listCities, lookUpCity } from '../../storage/cities.ts';
import { closeDatabase, type Database } from '../../storage/connections.ts';
import { hasDatabase, openDatabase, type StorageOptions } from '../../storage/open.ts';
import { readSetting } from '../../storage/settings.ts';

export type Options<More = unknown> = StorageOptions & More;

export async function withDatabase<T>(options: Options, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(options);
  try {
    return await work(database);
  } finally {
    await closeDatabase(database);
  }
}

/** A mistyped folder must not pass for a server without notes. */
export function withExistingDatabase<T>(options: Options, work: (database: Database) => Promise<T>): Promise<T> {
  if (hasDatabase(options)) return withDatabase(options, work);
  throw new Refusal(
    `${quote(options.data)} holds no database. Give the --data or --database that "citykit serve" uses.`,
  );
}

/** The city that the latest `serve` put at `/`. */
export async function lastServed({ read }: Database): Promise<CityRow | undefined> {
  const name = await readSetting(read, 'servedCity');
  return name === undefined ? undefined : lookUpCity(read, name);
}

export async function namedCity(database: Database, given: string): Promise<CityRow> {
  const name = given.normalize();
  const city = await (name === MAIN_CITY ? lastServed(database) : lookUpCity(database.read, name));
  if (city) return city;
  const names = (await listCities(database.read)).map((each) => each.name);
  const advice = name.includes('.') ? ' To add a file, serve it once.' : '';
  throw new Refusal(`No city is called ${quote(name)}. There are: ${names.join(', ') || 'none'}.${advice}`);
}
