import { basename } from 'node:path';
import type { Hono } from 'hono';
import { messageOf } from '../../city/refusal.ts';
import { writeCityFile } from '../../formats/write-city-file.ts';
import { describeMissing } from '../../mods/assemble.ts';
import { cityNameFrom } from '../../notes/city-name.ts';
import { onFile } from '../files.ts';
import { loadCity } from '../load-city.ts';
import { hostMods, type ModHost } from '../mods/host.ts';
import { warn } from '../mods/load.ts';
import { publish } from '../storage/cities.ts';
import { closeDatabase } from '../storage/connections.ts';
import { forgetExpired } from '../storage/limits.ts';
import { openDatabase, type StorageOptions } from '../storage/open.ts';
import { addressKey } from '../storage/settings.ts';
import { createApp } from './app.ts';
import { operatorToken } from './token.ts';

const SWEEP_EVERY_MS = 10 * 60_000;
/** A shorter token could be found by trying. */
const SAFE_TOKEN_LENGTH = 16;

export interface BackendOptions extends StorageOptions {
  cityPath: string;
  /** The folder of mods. */
  mods?: string;
  /** Publishes the file even over a designer's revision. */
  replace?: boolean;
  trustProxy?: number;
  limitScale?: number;
}

/** All of the server but its port and its pages. */
export interface Backend {
  app: Hono;
  mods: ModHost;
  token: string;
  /** The file or the variable that holds the token. */
  keptIn: string;
  close(): Promise<void>;
}

function log(line: string): void {
  console.error(`${new Date().toISOString()} ${line}`);
}

/** Reads the city, opens the database, and publishes the one in the other. */
export async function openBackend(options: BackendOptions): Promise<Backend> {
  const { cityPath, replace, trustProxy: trustedProxies = 0, limitScale = 1 } = options;
  const mods = await hostMods(options.mods);
  const { registry } = mods;
  const { city, report } = await loadCity(cityPath, registry);
  warn([...report, ...describeMissing(city, registry)]);

  const { token, keptIn } = await operatorToken(options.data);
  if (token.length < SAFE_TOKEN_LENGTH) {
    console.error(`The token in ${keptIn} is short enough to guess. Use ${SAFE_TOKEN_LENGTH} characters or more.`);
  }

  const database = await openDatabase(options);
  const mainCity = cityNameFrom(basename(cityPath));
  const file = { name: mainCity, file: writeCityFile(city), bounds: city.grid };
  const { revision, result } = await onFile(database.name, () =>
    publish(database, { ...file, source: 'file', yieldToDesigner: !replace }),
  );
  console.error(
    result === 'yielded'
      ? `A designer published revision ${revision} of ${mainCity}, so it is kept. Add --replace to publish the file over it.`
      : `${result === 'published' ? 'Published' : 'Serving'} ${mainCity}, revision ${revision}.`,
  );

  const sweep = () => forgetExpired(database.write).catch((error) => log(`The sweep failed: ${messageOf(error)}`));
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();
  await sweep();

  const key = await addressKey(database.write);
  const service = { database, mainCity, token, addressKey: key, trustedProxies, limitScale, registry, log };
  return {
    app: createApp(service).route('/', mods.routes),
    mods,
    token,
    keptIn,
    close() {
      clearInterval(sweeper);
      return closeDatabase(database);
    },
  };
}
