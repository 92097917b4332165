import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { Refusal } from '../../city/refusal.ts';
import { type Reader, whole } from '../../formats/json.ts';
import { MAIN_CITY } from '../../notes/city-name.ts';
import { Denial } from '../storage/denial.ts';
import { cityName, oneOf, optional } from '../storage/fields.ts';
import type { Paging } from '../storage/notes.ts';
import type { Service } from './service.ts';

/** The longest note with every character escaped, or a selection of a thousand ids. */
const MAX_JSON_BYTES = 48 * 1024;

/** The name that an address stands for. It may still be one that the city had before. */
export function realName(name: string | undefined, { mainCity }: Service): string {
  return name === MAIN_CITY ? mainCity : cityName(name, 'The name');
}

export const cityOf = (c: Context, service: Service): string => realName(c.req.param('name'), service);

/** A whole number written in an address. */
export function numberIn(digits: string | undefined, path: string, max?: number): number | undefined {
  return digits === undefined ? undefined : whole(0, max)(/^\d+$/.test(digits) ? Number(digits) : digits, path);
}

const order = optional(oneOf(['newest', 'oldest']));

export function pagingOf(c: Context): Paging {
  const oldestFirst = order(c.req.query('order'), 'order') === 'oldest';
  return { cursor: numberIn(c.req.query('cursor'), 'cursor'), oldestFirst };
}

/** Stops reading as soon as the body passes the limit. */
export async function textBody(c: Context, maxSize: number): Promise<string> {
  const limit = maxSize >= 1 << 20 ? `${maxSize >> 20} MB` : `${maxSize >> 10} kB`;
  const onError = () => {
    throw new Denial(413, `The request's body is larger than the limit of ${limit}.`);
  };
  try {
    await bodyLimit({ maxSize, onError })(c, async () => {});
    return new TextDecoder('utf-8', { fatal: true }).decode(await c.req.arrayBuffer());
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal("The request's body is cut short, or is not UTF-8.");
  }
}

export async function jsonBody<T>(c: Context, read: Reader<T>): Promise<T> {
  const source = await textBody(c, MAX_JSON_BYTES);
  try {
    return read(JSON.parse(source), 'The body');
  } catch (error) {
    throw error instanceof SyntaxError ? new Refusal("The request's body is not JSON.") : error;
  }
}
