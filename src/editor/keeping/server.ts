import type { City } from '../../city/city.ts';
import { Refusal } from '../../city/refusal.ts';
import { readCityFile } from '../../formats/city-file.ts';
import {
  type ApiError,
  CITY_NAME_HEADER,
  CITY_REVISION_HEADER,
  type CityList,
  type Preview,
  type Published,
  type Revision,
} from '../../notes/api.ts';

/** The server's own sentence, with its status. */
export class ServerRefusal extends Refusal {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** What answered is no CityKit server, as on a static site. */
export class NoServer extends Refusal {}

const WAIT_MS = 60_000;

async function ask(
  path: string,
  token = '',
  init: RequestInit & { headers?: Record<string, string> } = {},
): Promise<Response> {
  if (/[^!-~]/.test(token)) throw new ServerRefusal('That is not the operator’s token.', 401);
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) };
  const request = { ...init, headers, cache: 'no-cache', signal: AbortSignal.timeout(WAIT_MS) } as const;
  const response = await fetch(`api/cities${path}`, request).catch(() => {
    throw new Refusal('The server cannot be reached. Your work is kept; try again in a moment.');
  });
  if (!response.headers.get('Content-Type')?.includes('json') || (path === '' && response.status === 404)) {
    if (response.status >= 500) throw new Refusal(`The server is away (${response.status}). Try again in a moment.`);
    throw new NoServer('This site has no server, so there is nowhere to publish.');
  }
  if (!response.ok) throw new ServerRefusal(((await response.json()) as ApiError).error, response.status);
  return response;
}

const pathOf = (name: string) => `/${encodeURIComponent(name)}`;
/** Revision 0 stands for a name that nobody has taken. */
const onlyOver = (revision: number): Record<string, string> =>
  revision > 0 ? { 'If-Match': `"${revision}"` } : { 'If-None-Match': '*' };

export const listCities = async (): Promise<CityList> => (await ask('')).json();

export async function fetchCity(name: string): Promise<{ city: City; publication: Published }> {
  const response = await ask(pathOf(name));
  const publication = {
    name: decodeURIComponent(response.headers.get(CITY_NAME_HEADER) ?? ''),
    revision: Number(response.headers.get(CITY_REVISION_HEADER)),
  };
  return { city: readCityFile(await response.text()), publication };
}

export const previewCity = async (name: string, file: string, token: string): Promise<Preview> =>
  (await ask(`${pathOf(name)}/preview`, token, { method: 'POST', body: file })).json();

export const publishCity = async (over: Published, file: string, token: string): Promise<Published> =>
  (await ask(pathOf(over.name), token, { method: 'PUT', body: file, headers: onlyOver(over.revision) })).json();

export const listRevisions = async (name: string, token: string): Promise<Revision[]> =>
  (await (await ask(`${pathOf(name)}/revisions`, token)).json()).revisions;

export const fetchRevision = async (name: string, revision: number, token: string): Promise<string> =>
  (await ask(`${pathOf(name)}/revisions/${revision}`, token)).text();

export async function restoreRevision(over: Published, revision: number, token: string): Promise<void> {
  const path = `${pathOf(over.name)}/revisions/${revision}/restore`;
  await ask(path, token, { method: 'POST', headers: onlyOver(over.revision) });
}

/** The players' link. */
export const linkTo = (name: string): string => new URL(`?city=${encodeURIComponent(name)}`, location.href).href;
