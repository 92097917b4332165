import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBlindBrowser } from './support/browser.ts';
import { filesAskedFor, gzippedSize, servedSize } from './support/counts.ts';
import { openGame } from './support/game.ts';
import { startServer } from './support/server.ts';

const MOST_BYTES = 350_000;
/** Text that minifying keeps, from each part that only designers need. */
const DESIGNERS_ONLY = {
  Inspector: 'babylon-inspector-container',
  React: 'react.transitional.element',
  'City pane': 'city-pane',
  'undo history': 'undoLabel',
  'paint mode': 'Eyedropper',
};

let browser;
let server;
let page;
let firstLoad;

const partsIn = (files) =>
  Object.keys(DESIGNERS_ONLY).filter((part) => files.some(({ body }) => body.includes(DESIGNERS_ONLY[part])));

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer()]);
  page = await openGame(browser, server.url);
  firstLoad = await filesAskedFor(page, 'city-visible');
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('the default city is visible within 350 kB gzipped, itself included', async ({ annotate }) => {
  const sizes = firstLoad.map(({ body }) => gzippedSize(body));
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const table = firstLoad.map(({ url }, index) => `${sizes[index]} ${new URL(url).pathname}`).join('\n');
  await annotate(`${total} bytes in ${sizes.length} files:\n${table}`);

  expect(firstLoad.map(({ url }) => url)).toContain(`${server.url}api/cities/main`);
  expect(total, table).toBeLessThanOrEqual(MOST_BYTES);
  expect(page.errors).toEqual([]);
});

test('a browser that takes Brotli is sent at most 300 kB', async () => {
  const served = await servedSize(firstLoad);
  expect(served).toBeGreaterThan(200_000);
  expect(served).toBeLessThanOrEqual(300_000);
});

test('the editor and the Inspector load only when they are asked for', async () => {
  expect(partsIn(firstLoad)).toEqual([]);
  expect(partsIn(await filesAskedFor(page))).toEqual([]);

  // The same search finds every part once a designer has come.
  await page.keyboard.press('p');
  await page.waitForFunction(() => window.citykit.world.mode === 'paint');
  await page.keyboard.press('i');
  await page.locator('.city-pane').waitFor();
  expect(partsIn(await filesAskedFor(page))).toEqual(Object.keys(DESIGNERS_ONLY));
});
