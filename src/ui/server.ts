import { Refusal } from '../city/refusal.ts';
import { type ApiError, type Published, publishedIn } from '../notes/api.ts';

// Requests to the API of docs/api.md. Any failure but a `ServerRefusal` is worth another try.

/** The server has heard a request and said no, in a sentence of its own. */
export class ServerRefusal extends Refusal {
  constructor(
    message: string,
    readonly status: number,
    readonly retryAfterSeconds = 0,
  ) {
    super(message);
  }
}

/** What answered is a static site, a proxy or a hotel's portal, and so it is neither a yes nor a no. */
export class StrangeAnswer extends Refusal {
  constructor(status: number) {
    super(`Something other than CityKit answered, such as a proxy (status ${status}).`);
  }
}

export interface Asking {
  method?: string;
  body?: string;
  headers?: Record<string, string>;
  /** The operator's token, or a visitor's secret. */
  bearer?: string;
  /** A request that takes longer counts as dropped. The default is enough for the largest city on a slow connection. */
  patienceMs?: number;
}

const PATIENCE_MS = 120_000;
const NO_CONTENT = 204;

export const cityPath = (name: string): string => `cities/${encodeURIComponent(name)}`;

/** Resolves only to the server's yes. */
export async function ask(path: string, { bearer, patienceMs = PATIENCE_MS, ...init }: Asking = {}): Promise<Response> {
  // A header holds ASCII alone, as every token does: anything else can only be a wrong token.
  if (bearer && /[^!-~]/.test(bearer)) throw new ServerRefusal("That is not the operator's token.", 401);
  const response = await fetch(`api/${path}`, {
    ...init,
    headers: {
      ...(init.body && { 'Content-Type': 'application/json' }),
      ...(bearer && { Authorization: `Bearer ${bearer}` }),
      ...init.headers,
    },
    cache: 'no-cache',
    signal: AbortSignal.timeout(patienceMs),
  }).catch(() => {
    throw new Refusal('The server cannot be reached. Try again in a moment.');
  });
  const { ok, status, headers } = response;
  if (status === NO_CONTENT || (ok && headers.get('Content-Type')?.includes('json'))) return response;

  const answer: ApiError | undefined = await response.json().catch(() => undefined);
  const reason = typeof answer?.error === 'string' ? answer.error : undefined;
  if (status >= 500) throw new Refusal(reason ?? `The server is away (status ${status}). Try again in a moment.`);
  throw reason ? new ServerRefusal(reason, status, Number(headers.get('Retry-After'))) : new StrangeAnswer(status);
}

export async function askForJson<T>(path: string, asking?: Asking): Promise<T> {
  return (await ask(path, asking)).json();
}

/** A city's file as it is published now. */
export async function fetchCity(name: string): Promise<{ file: string; publication: Published }> {
  const response = await ask(cityPath(name));
  const publication = publishedIn(response.headers);
  if (!publication) throw new StrangeAnswer(response.status);
  return { file: await response.text(), publication };
}

/** The players' link to a published city. */
export const linkToCity = (city: string): string => new URL(`?${new URLSearchParams({ city })}`, location.href).href;
