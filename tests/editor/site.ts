import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame } from '../support/game.ts';
import { dropFile } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer, TOKEN } from '../support/server.ts';
import { designer } from './designer.ts';

export const town = () => plan`
  ......
  .,,,,.
  ......`;
export const PUBLISHED = writeCityFile(town());

let browser;
/** Call it once in a file whose tests use `setUp`. */
export function shareBrowser() {
  beforeAll(async () => {
    browser = await launchBlindBrowser();
  });
  afterAll(() => browser.close());
}

let sharedServer;
/** For a file whose tests never replace the published town. */
export function shareServer() {
  beforeAll(async () => {
    sharedServer = await startServer({ city: town() });
  });
  afterAll(() => sharedServer.stop());
}

/** A browser profile of its own, and a server unless that is shared. `tab` opens the game in it. */
export async function setUp(initScript, city = town()) {
  const server = sharedServer ?? (await startServer({ city }));
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, reducedMotion: 'reduce' });
  onTestFinished(() => Promise.all([context.close(), server !== sharedServer && server.stop()]));
  if (initScript) await context.addInitScript(initScript);
  const api = (path, init) =>
    fetch(`${server.url}api/cities/${path}`, { headers: { Authorization: `Bearer ${TOKEN}` }, ...init });
  async function tab(address = '') {
    const page = await openGame(browser, server.url + address, { context });
    const hands = designer(page);
    return {
      page,
      ...hands,
      dialog: page.getByRole('dialog').last(),
      sees: (text) => page.getByText(text).first().waitFor(),
      flags: () =>
        page.evaluate(() => {
          const { edited, publication } = window.citykit;
          return { edited, publication: publication && { name: publication.name, revision: publication.revision } };
        }),
      async road(cell) {
        await hands.keys('1');
        await hands.drag(cell);
      },
      /** The drafts that Open lists, once the open one is saved. */
      async drafts() {
        await hands.keys('Control+o');
        const lines = page.getByRole('list', { name: 'Drafts' }).getByRole('listitem');
        await expect.poll(() => lines.first().textContent()).not.toBe('Looking…');
        const names = await lines.locator('strong').allTextContents();
        await hands.keys('Escape');
        return names;
      },
      async reload() {
        await page.reload();
        await gameReady(page);
      },
      query: () => new URL(page.url()).search,
      drop: (name, text) => dropFile(page, name, text),
    };
  }
  const leaveNote = (anchor) =>
    api(`town/notes/${crypto.randomUUID()}`, {
      method: 'PUT',
      body: JSON.stringify({ text: 'Hello', anchor: { u: 0.5, v: 0.5, ...anchor } }),
      headers: { Authorization: `Bearer ${crypto.randomUUID()}` },
    });
  return { server, api, tab, leaveNote };
}
