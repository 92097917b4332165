import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

/** A web server that knows nothing of CityKit. `asked` lists the paths requested, each with its status. */
export async function serveFolder(root) {
  const asked = [];
  const app = new Hono()
    .use(async (c, next) => {
      await next();
      asked.push([c.req.path, c.res.status]);
    })
    .use(serveStatic({ root }));
  const server = serve({ fetch: app.fetch, port: 0, hostname: '127.0.0.1' });
  await once(server, 'listening');
  return { url: `http://127.0.0.1:${server.address().port}/`, asked, stop: () => server.close().closeAllConnections() };
}
