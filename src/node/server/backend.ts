import { resolve } from 'node:path';
import type { Http2Bindings, HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import { messageOf, Refusal } from '../../city/refusal.ts';
import { describeMissing } from '../../mods/missing.ts';
import type { Heading } from '../city-page.ts';
import { onFile } from '../files.ts';
import { hostMods, type ModHost } from '../mods/host.ts';
import { findCity, listCities } from '../storage/cities.ts';
import { closeDatabase, type Database } from '../storage/connections.ts';
import { cityName, optional } from '../storage/fields.ts';
import { forgetExpired } from '../storage/limits.ts';
import { refuseMain } from '../storage/manage-cities.ts';
import { hasDatabase, openDatabase, type StorageOptions } from '../storage/open.ts';
import { addressKey } from '../storage/settings.ts';
import { terminalSafe, warn } from '../terminal.ts';
import { createApp } from './app.ts';
import { headingFor } from './heading.ts';
import { noticeProxy } from './proxy-warning.ts';
import { createScreen, type ScreeningOptions } from './screening.ts';
import { settleServedCity } from './served-city.ts';
import type { Service } from './service.ts';
import { readSourceFile } from './source-file.ts';
import { operatorToken } from './token.ts';
import { isPublic } from './visibility.ts';

const SWEEP_EVERY_MS = 10 * 60_000;
/** A shorter token could be found by trying. */
const SAFE_TOKEN_LENGTH = 16;

export interface BackendOptions extends StorageOptions, ScreeningOptions {
  /** Without it, `shippedCity`. */
  cityPath?: string;
  shippedCity: string;
  /** What the city is called, instead of its file's name. */
  name?: string;
  /** The folder of mods. */
  mods?: string;
  /** Publishes the file over the stored city, whatever that holds. */
  replace?: boolean;
  /** Serves the stored city, whatever the file holds. */
  keep?: boolean;
  /** Without it, the city stays as it is. */
  walkOnly?: boolean;
  trustProxy?: number;
  limitScale?: number;
}

/** All of the server but its port and its pages. */
export interface Backend {
  app: Hono;
  answer(request: Request, bindings: HttpBindings | Http2Bindings): Response | Promise<Response>;
  headingFor(search: URLSearchParams): Promise<Heading | undefined>;
  mods: ModHost;
  token: string;
  /** The file or the variable that holds the token. */
  keptIn: string;
  close(): Promise<void>;
}

function log(line: string): void {
  console.error(`${new Date().toISOString()} ${line}`);
}

async function sayHowItOpens({ read }: Database, served: string): Promise<void> {
  const { title, walk_only } = await findCity(read, served);
  if (title) console.error(`Its title is ${terminalSafe(title)}.`);
  if (walk_only) console.error("It is walk-only: only the designer's link paints. --no-walk-only lets everyone.");
}

async function sayWhatIsOutOfSight({ read }: Database, served: string): Promise<void> {
  const names = (await listCities(read)).filter((city) => !isPublic(city, served)).map(({ name }) => name);
  if (names.length === 0) return;
  console.error(`Kept out of sight, with their notes: ${names.join(', ')}. "citykit cities publish NAME" shows one.`);
}

/** Reads the city, opens the database, and publishes the one in the other. */
export async function openBackend(options: BackendOptions): Promise<Backend> {
  const { cityPath, replace, keep, walkOnly, trustProxy: trustedProxies = 0, limitScale = 1 } = options;
  const name = optional(cityName)(options.name, '--name');
  if (name) refuseMain(name);
  const screen = await createScreen(options);
  const mods = await hostMods(options.mods);
  const { registry } = mods;
  const source = await readSourceFile(cityPath ?? options.shippedCity, registry);

  const { token, keptIn } = await operatorToken(options.data);
  if (token.length < SAFE_TOKEN_LENGTH) {
    console.error(`The token in ${keptIn} is short enough to guess. Use ${SAFE_TOKEN_LENGTH} characters or more.`);
  }

  const isFirstStart = !hasDatabase(options);
  const database = await openDatabase(options);
  if (isFirstStart) {
    console.error(`Started a new database in ${resolve(options.data)}. To go on with an earlier one, give its --data.`);
  }
  const start = { database, registry, source, isShipped: cityPath === undefined, name, replace, keep, walkOnly };
  const served = await settleServedCity(start).catch(async (error) => {
    await closeDatabase(database);
    // Any failure but a refusal is the database's.
    if (error instanceof Refusal) throw error;
    return onFile(database.name, () => Promise.reject(error));
  });
  warn([...(served.isNew ? source.report : []), ...describeMissing(source.city, registry)]);
  console.error(served.message);
  await sayHowItOpens(database, served.name);
  await sayWhatIsOutOfSight(database, served.name);

  const sweep = () => forgetExpired(database.write).catch((error) => log(`The sweep failed: ${messageOf(error)}`));
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();
  await sweep();

  const service: Service = {
    ...{ database, mainCity: served.name, token, addressKey: await addressKey(database.write) },
    ...{ trustedProxies, limitScale, registry, screen, warnings: new Set(), log },
  };
  const app = createApp(service).route('/', mods.routes);
  return {
    app,
    answer(request, bindings) {
      noticeProxy(bindings.incoming.headers, service);
      return app.fetch(request, bindings);
    },
    headingFor: (search) => headingFor(search, service),
    mods,
    token,
    keptIn,
    close() {
      clearInterval(sweeper);
      return closeDatabase(database);
    },
  };
}
