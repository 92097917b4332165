import { sql } from 'kysely';
import { Denial } from './denial.ts';
import type { Queries } from './schema.ts';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
/** How long the hash of an address is kept. */
export const NETWORK_LIFETIME_MS = 7 * DAY_MS;

/** Who is acting, as hashes, and by how much the operator has multiplied their limits. */
export interface Caller {
  visitor: string;
  network: string;
  limitScale: number;
}

interface Limit {
  per: 'visitor' | 'network' | 'chunk';
  most: number;
  windowMs: number;
}

/** A chunk takes more than a network may send, so that one script cannot close a street to everyone else. */
const LIMITS: Record<'notes' | 'reports', Limit[]> = {
  notes: [
    { per: 'visitor', most: 20, windowMs: MINUTE_MS },
    { per: 'visitor', most: 300, windowMs: DAY_MS },
    { per: 'network', most: 300, windowMs: MINUTE_MS },
    { per: 'network', most: 3000, windowMs: DAY_MS },
    { per: 'chunk', most: 600, windowMs: MINUTE_MS },
  ],
  reports: [
    { per: 'visitor', most: 30, windowMs: HOUR_MS },
    { per: 'network', most: 300, windowMs: HOUR_MS },
  ],
};

const SOURCES = { visitor: 'from you', network: 'from your network', chunk: 'in this part of the city' };

function inWords(seconds: number): string {
  if (seconds <= 90) return seconds === 1 ? 'a second' : `${seconds} seconds`;
  return seconds <= 5400 ? `${Math.ceil(seconds / 60)} minutes` : `${Math.ceil(seconds / 3600)} hours`;
}

/** Counts one act, inside its transaction: what is refused or rolled back costs nothing. */
export async function spend(transaction: Queries, act: keyof typeof LIMITS, caller: Caller, chunk = ''): Promise<void> {
  const now = Date.now();
  const counterOf = ({ per, windowMs }: Limit) => `${act} ${windowMs} ${per} ${per === 'chunk' ? chunk : caller[per]}`;
  const counts = await transaction
    .insertInto('limits')
    .values(LIMITS[act].map((limit) => ({ counter: counterOf(limit), used: 1, resets_at: now + limit.windowMs })))
    .onConflict((conflict) =>
      conflict.column('counter').doUpdateSet({
        used: sql`case when limits.resets_at <= ${now} then 1 else limits.used + 1 end`,
        resets_at: sql`case when limits.resets_at <= ${now} then excluded.resets_at else limits.resets_at end`,
      }),
    )
    .returningAll()
    .execute();

  for (const { counter, used, resets_at } of counts.sort((a, b) => b.resets_at - a.resets_at)) {
    const { per, most } = LIMITS[act].find((limit) => counterOf(limit) === counter) as Limit;
    if (used <= Math.ceil(most * caller.limitScale)) continue;
    const retryAfterSeconds = Math.ceil((resets_at - now) / 1000);
    const message = `There have been too many ${act} ${SOURCES[per]}. Try again in ${inWords(retryAfterSeconds)}.`;
    throw new Denial(429, message, { retryAfterSeconds });
  }
}

/** Forgets spent counters, and the hashes of addresses that have outlived their use. */
export async function forgetExpired(queries: Queries, now = Date.now()): Promise<void> {
  await queries.deleteFrom('limits').where('resets_at', '<=', now).execute();
  for (const table of ['notes', 'reports'] as const) {
    await queries
      .updateTable(table)
      .set({ network: null })
      .where('network', 'is not', null)
      .where('created_at', '<=', now - NETWORK_LIFETIME_MS)
      .execute();
  }
}
