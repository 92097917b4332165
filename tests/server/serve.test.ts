import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { serve } from '@hono/node-server';
import { Hono } from 'hono';
import { renderUnicodeCompact } from 'uqr';
import { createServer } from 'vite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { citykitServer } from '../../src/node/dev-plugin.ts';
import { describeLinks } from '../../src/node/server/links.ts';
import { pages } from '../../src/node/server/pages.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { at, clientOf, fileOf, inspect, newStorage, onEachEngine, processOn, times } from './harness.ts';

/** Sends the path exactly as it is written, which `fetch` does not. */
async function rawGet(url, path) {
  const [response] = await once(request(url, { path }).end(), 'response');
  return { status: response.statusCode, text: await text(response) };
}

function failureOf(...args) {
  const { status, stdout, stderr } = citykit(['serve', ...args], { env: {}, timeout: 120_000 });
  expect([status, stdout, stderr.trim().split('\n').length]).toEqual([1, '', 1]);
  return stderr;
}

test('with no arguments it serves the default city on loopback, and keeps a private token', async () => {
  const storage = await newStorage('SQLite');
  const start = () => processOn(storage, { city: undefined, env: { CITYKIT_TOKEN: '' } });
  const [first, second] = await times(2, start);
  const path = join(storage.data, 'operator-token');
  const secret = readFileSync(path, 'utf8').trim();
  expect([first.url, statSync(path).mode & 0o077]).toEqual([expect.stringMatching(/^http:\/\/127\.0\.0\.1:/), 0]);
  expect((await first.anyone.get('')).format).toBe('citykit');
  for (const server of [first, second])
    expect((await server.visitor({ secret }).send('GET', 'revisions')).status).toBe(200);
  expect(JSON.stringify(first.output)).not.toContain(secret);
});

test('a failure to start is one message that names the cause', async () => {
  const { port } = await processOn(await newStorage('SQLite'));
  const folder = scratchFolder();
  const [data, city] = [join(folder, 'data'), join(folder, 'town.city.json')];
  expect(failureOf('--port', `${port}`, '--data', data)).toMatch(`Port ${port} is already in use`);
  expect(failureOf('--port', 'eighty')).toMatch(/--port.*whole number/);

  const flags = ['--port', '0', '--data', data];
  expect(failureOf(city, ...flags)).toMatch(`${city}: no such file`);
  writeFileSync(city, fileOf().slice(0, 200));
  expect(failureOf(city, ...flags)).toMatch(/town\.city\.json: .*cut short/);
  expect(existsSync(data)).toBe(false);

  expect(failureOf(...flags, '--database', 'mysql://localhost')).toMatch(/must be a URL like postgres/);
  const noSocket = failureOf(...flags, '--database', `postgres://me:hunter2@localhost/city?host=${folder}`);
  expect(noSocket).toMatch(`The database at ${folder}/city: `);
  expect(noSocket).not.toContain('hunter2');
  writeFileSync(join(data, 'citykit.sqlite'), 'This is not a database at all.'.repeat(40));
  expect(failureOf(...flags)).toMatch(/citykit\.sqlite: file is not a database/);
});

test.skipIf(process.platform === 'win32')('a request that comes while the server starts waits for it', async () => {
  const storage = await newStorage('SQLite');
  const { port, stop } = await processOn(storage);
  await stop();
  // The server listens, and then waits for its city to come through the pipe.
  const city = join(scratchFolder(), 'town.city.json');
  execFileSync('mkfifo', [city]);
  const starting = processOn(storage, { city, port });
  const pipe = await Promise.race([open(city, 'w'), starting]);
  const headers = { Authorization: `Bearer ${randomUUID()}`, Expect: '100-continue' };
  const put = request(`http://127.0.0.1:${port}/api/cities/main/notes/${randomUUID()}`, { method: 'PUT', headers });
  await once(put, 'continue');
  const answered = once(put.end(JSON.stringify({ text: 'early', anchor: at(0, 0) })), 'response');
  await pipe.writeFile(fileOf()).finally(() => pipe.close());
  const [{ anyone }, [response]] = await Promise.all([starting, answered]);
  expect([response.resume().statusCode, await anyone.texts()]).toEqual([201, ['early']]);
});

onEachEngine((_, engine) => {
  test('servers that start at once migrate and publish once', async () => {
    const storage = await newStorage(engine);
    const servers = await times(4, () => processOn(storage));
    for (const { anyone } of servers) expect(await anyone.get('/api/health')).toEqual({ ok: true });
    expect((await servers[0].operator.get('revisions')).revisions).toHaveLength(1);

    await (await inspect(storage)).write.insertInto('migrations').values({ version: 999 }).execute();
    expect(failureOf('--port', '0', ...storage.flags)).toMatch(/newer CityKit/);
  });

  test('asked to stop, it finishes the request in flight and exits cleanly', async () => {
    const server = await processOn(await newStorage(engine));
    const headers = { Authorization: `Bearer ${randomUUID()}`, Expect: '100-continue' };
    const put = request(`${server.url}api/cities/main/notes/${randomUUID()}`, { method: 'PUT', headers });
    await once(put, 'continue');
    const stopping = server.stop();
    await expect
      .poll(() =>
        fetch(server.url).then(
          () => 'open',
          () => 'closed',
        ),
      )
      .toBe('closed');
    const [response] = await once(put.end(JSON.stringify({ text: 'last words', anchor: at(0, 0) })), 'response');
    expect([response.resume().statusCode, await stopping]).toEqual([201, 0]);
    expect(server.output.stderr).toMatch(/Z PUT \/api\/cities\/main\/notes\/\S+ 201 \d+ ms\nStopped/);
  });
});

test("a terminal gets the designer's link apart from the players', and a QR code beyond loopback", () => {
  const links = (address, terminal) =>
    describeLinks({ address, family: 'IPv4', port: 80 }, { token: 's3&t', keptIn: 'file' }, terminal);
  const qrRow = renderUnicodeCompact('http://192.0.2.5:80/', { border: 2 }).split('\n')[6];
  expect(links('192.0.2.5', true)).toContain(qrRow);
  expect(links('192.0.2.5', true)).toMatch(/Players: +http:\/\/192\.0\.2\.5:80\/\n.*Designer: +\S+\/#token=s3%26t\n/s);
  expect(links('127.0.0.1', true)).not.toContain('█');
  expect(links('192.0.2.5', false)).not.toMatch(/s3|█/);
});

test('pages are compressed, cached and confined to their folder', async () => {
  const root = scratchFolder();
  const web = join(root, 'web');
  mkdirSync(join(web, 'assets'), { recursive: true });
  writeFileSync(join(root, 'secret'), 'secret');
  writeFileSync(join(web, 'index.html'), '<script>go()</script>');
  writeFileSync(join(web, 'assets/a-123.js'), 'go();'.repeat(1000));
  const server = serve({
    fetch: new Hono().notFound(
      pages(web, { announce: (html) => `${html}<script>added()</script>`, headingFor: async () => undefined }),
    ).fetch,
    port: 0,
    hostname: '127.0.0.1',
  });
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;

  const script = await fetch(`${url}assets/a-123.js`);
  expect(await script.text()).toHaveLength(5000);
  expect(Object.fromEntries(script.headers)).toMatchObject({
    'content-encoding': 'gzip',
    'cache-control': expect.stringContaining('immutable'),
  });
  expect((await fetch(script.url, { headers: { 'Accept-Encoding': 'gzip;q=0' } })).headers.get('Content-Length')).toBe(
    '5000',
  );

  const { headers } = await fetch(`${url}?city=town`);
  expect(headers.get('Content-Security-Policy')).toMatch(/script-src 'self' 'sha256-[^ ]+';/);
  const again = () => fetch(url, { headers: { 'If-None-Match': headers.get('ETag') } });
  expect((await again()).status).toBe(304);
  writeFileSync(join(web, 'index.html'), 'upgraded');
  expect(await (await again()).text()).toMatch(/^upgraded/);

  for (const path of ['/../secret', '/%2e%2e/secret', '/assets/..%2f..%2fsecret', '/..\\secret', '/assets', '/%00']) {
    expect((await rawGet(url, path)).status).toBeOneOf([400, 404]);
  }
});

test('the development server has the same API, and no URL reaches its data folder', async () => {
  const root = join(import.meta.dirname, '../..');
  const inRoot = `dist/data-${randomUUID()}`;
  const data = join(root, inRoot);
  vi.stubEnv('CITYKIT_DATA', data).stubEnv('CITYKIT_TOKEN', '').stubEnv('DATABASE_URL', '');
  const vite = await createServer({
    root,
    configFile: false,
    cacheDir: scratchFolder(),
    logLevel: 'silent',
    optimizeDeps: { noDiscovery: true },
    plugins: [citykitServer()],
    server: { port: 0, host: '127.0.0.1', watch: null, ws: false },
  });
  onTestFinished(async () => {
    await vite.close();
    rmSync(data, { recursive: true });
    vi.unstubAllEnvs();
  });
  const [url] = (await vite.listen()).resolvedUrls.local;
  const visitor = clientOf({ url });
  await visitor.leave('in development');
  expect(await visitor.texts()).toEqual(['in development']);
  expect((await rawGet(url, '/?city=main')).text).toMatch('og:title');

  writeFileSync(join(data, 'control.txt'), 'reachable');
  expect((await rawGet(url, `/${inRoot}/control.txt`)).text).toBe('reachable');
  const token = readFileSync(join(data, 'operator-token'), 'utf8').trim();
  for (const file of ['operator-token', 'citykit.sqlite', 'citykit.sqlite-wal']) {
    for (const folder of [`/${inRoot}`, `/@fs${data}`, `/src/../${inRoot}`]) {
      for (const query of ['', '?raw', '?import&raw', '?import&inline']) {
        const answer = await rawGet(url, `${folder}/${file}${query}`);
        expect(answer.text).not.toMatch(new RegExp(`${token}|SQLite format|in development|base64,`));
      }
    }
  }
});
