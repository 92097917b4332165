import type { Context } from 'hono';
import { messageOf, Refusal } from '../../city/refusal.ts';
import { Denial } from '../storage/denial.ts';
import { JSON_TYPE } from './payload.ts';

const STORAGE_RETRY_SECONDS = 5;
/** SQLite's and PostgreSQL's codes for a write that found no room. */
const DISK_FULL = ['SQLITE_FULL', 'SQLITE_IOERR_WRITE', 'SQLITE_IOERR_SHMSIZE', '53100'];

/** An answer that is for this caller and this moment, and that no cache may keep. */
export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new Response(JSON.stringify(body), {
    status,
    headers: {
      'Content-Type': JSON_TYPE,
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
      ...headers,
    },
  });
}

export const done = (): Response => new Response(null, { status: 204 });
export const nothingHere = (): Response => json({ error: 'There is nothing at this address.' }, 404);

/** Taken from the URL as it was sent, so it holds nothing that a terminal would obey. */
export const describeRequest = ({ req }: Context): string => `${req.method} ${new URL(req.url).pathname.slice(0, 200)}`;

export function answerFailure(error: Error & { code?: string }, c: Context, log: (line: string) => void): Response {
  if (error instanceof Denial) {
    const { retryAfterSeconds, revision } = error.details;
    return json({ error: error.message, revision }, error.status, {
      ...(retryAfterSeconds && { 'Retry-After': String(retryAfterSeconds) }),
      ...(error.status === 401 && { 'WWW-Authenticate': 'Bearer' }),
    });
  }
  if (error instanceof Refusal) return json({ error: error.message }, 400);

  // All else that a route waits on is the database, and every write can be sent again.
  log(`${describeRequest(c)} failed: ${messageOf(error) || error.code}`);
  const later = { 'Retry-After': String(STORAGE_RETRY_SECONDS) };
  return DISK_FULL.includes(error.code ?? '')
    ? json({ error: "The server's disk is full, so this was not saved. Try again later." }, 507, later)
    : json({ error: 'The server cannot use its database just now. Try again shortly.' }, 503, later);
}
