import { Hono } from 'hono';
import { quote, Refusal } from '../../city/refusal.ts';
import { switches } from '../storage/fields.ts';
import { listNotes, moderate } from '../storage/moderation.ts';
import { readSwitches, setSwitches } from '../storage/settings.ts';
import { requireOperator } from './callers.ts';
import { jsonBody, numberIn, pagingOf, realName } from './requests.ts';
import { json } from './responses.ts';
import { selection } from './selection.ts';
import type { Service } from './service.ts';

export function moderationRoutes(service: Service): Hono {
  const { database } = service;
  const select = (value: unknown, path: string) => {
    const given = selection(value, path);
    // A misspelt condition would otherwise widen the selection without a word.
    const unknown = Object.keys(value as object).find((name) => !Object.hasOwn(given, name));
    if (unknown !== undefined) throw new Refusal(`A selection has no condition called ${quote(unknown)}.`);
    return { ...given, city: given.city && realName(given.city, service) };
  };

  return new Hono()
    .use((c, next) => {
      requireOperator(c, service);
      return next();
    })
    .get('/notes', async (c) => {
      const { city, status, text, reported, since } = c.req.query();
      const query = { city, status, text, reported: reported === 'true', since: numberIn(since, 'since') };
      return json(await listNotes(database.scan, select(query, 'The query'), pagingOf(c)));
    })
    .post('/hide', async (c) => json({ changed: await moderate(database, 'hide', await jsonBody(c, select)) }))
    .post('/restore', async (c) => json({ changed: await moderate(database, 'restore', await jsonBody(c, select)) }))
    .get('/switches', async () => json(await readSwitches(database.read)))
    .patch('/switches', async (c) => json(await setSwitches(database.write, await jsonBody(c, switches))));
}
