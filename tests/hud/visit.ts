import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame, placeOf, step as stepFrames } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';

/** Open asphalt. Its middle is at 21, 21. */
export const SQUARE = plan`
  1122334
  .......
  =======
  =======
  =======
  =======
  =======`;

const VIEWPORT = { width: 360, height: 240 };

let browser;
beforeAll(async () => {
  browser = await launchBlindBrowser();
});
afterAll(() => browser.close());

function playerOf(page) {
  const pose = () => placeOf(page);

  /** Nobody looks at these frames, so they are drawn very small. */
  async function step(seconds, frame = 0.05) {
    await page.evaluate(() => void Object.assign(citykit.stage, { resolution: 0.1 }));
    await stepFrames(page, Math.round(seconds / frame), frame);
  }

  /** How the pose changes in some seconds. */
  async function moved(seconds) {
    const before = await pose();
    await step(seconds);
    const change = Object.fromEntries(Object.entries(await pose()).map(([name, now]) => [name, now - before[name]]));
    return { ...change, distance: Math.hypot(change.x, change.z) };
  }

  return {
    pose,
    step,
    moved,
    async isWalking() {
      await step(1);
      return (await moved(0.2)).distance > 0.01;
    },
    /** As a player does who edits the address. */
    follow: (fragment) =>
      page.evaluate(async (hash) => {
        const changed = new Promise((resolve) => addEventListener('hashchange', resolve));
        history.replaceState(null, '', '#');
        location.hash = hash;
        await changed;
      }, fragment),
    async reload() {
      await page.reload();
      await gameReady(page);
    },
  };
}

/**
 * Serves a city for this file's tests, and returns what opens it for one test. `before` runs in the page
 * ahead of the game; with `opens: false` nothing waits for the game. Other options go to the browser.
 */
export function visitsTo(city) {
  let server;
  beforeAll(async () => {
    server = await startServer({ city });
  });
  afterAll(() => server.stop());

  return async ({ address = '#at=21,21,0', before, opens = true, ...options } = {}) => {
    const context = await browser.newContext({ viewport: VIEWPORT, ...options });
    onTestFinished(() => context.close());
    if (before) await context.addInitScript(before);
    const url = server.url + address;
    const page = await (opens ? openGame(browser, url, { context }) : context.newPage());
    if (!opens) await page.goto(url);
    return { page, errors: page.errors, devtools: await context.newCDPSession(page), ...playerOf(page) };
  };
}
