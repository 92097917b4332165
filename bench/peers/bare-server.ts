// The least that a server can do, on a free port, which it prints.
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import pg from 'pg';
import { JSON_TYPE, Payload } from '../../src/node/server/payload.ts';
import { chunkRevisionReader } from '../../src/node/storage/chunk-revisions.ts';

const pool = new pg.Pool({ connectionString: process.env.CITYKIT_TEST_POSTGRES });
/** Shared between requests as the real question is, but with nothing to look up. */
const askNothing = chunkRevisionReader({
  chunkRevisions: () => pool.query({ name: 'nothing', text: 'select 1' }).then(() => ({ version: 0, revisions: [] })),
});

/** A real answer, which `/keep` is given and `/same-answer` sends with its headers, looking nothing up. */
let page: Payload;

const app = new Hono()
  .put('/keep', async (c) => {
    page = new Payload(await c.req.text(), JSON_TYPE);
    return c.json({ ok: true });
  })
  .get('/same-answer', (c) => page.answer(c))
  .get('/', (c) => c.json({ ok: true }))
  .get('/round-trip', async (c) => {
    await askNothing({});
    return c.json({ ok: true });
  });
serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' }, ({ port }) => console.log(`${port}`));
