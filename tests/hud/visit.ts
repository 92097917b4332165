import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame, placeOf, step as stepFrames } from '../support/game.ts';
import { runFrames } from '../support/page.ts';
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

const MIDDLE = '#at=21,21,0';

let blind;
beforeAll(async () => {
  blind = await launchBlindBrowser();
});
afterAll(() => blind.close());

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

/** Puts back what a test is likely to have left: held keys, a dialog, a field, a mode and the pointer's lock. */
async function tidy(page) {
  await page.unrouteAll();
  for (const key of ['Shift', 'Control', 'KeyW', 'Period']) await page.keyboard.up(key);
  await page.evaluate(() => {
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
    for (const left of document.querySelectorAll('#overlay > :is(input, textarea), .toast')) left.remove();
    document.body.classList.remove('inspecting');
    document.activeElement.blur();
    document.exitPointerLock();
    citykit.world.mode = 'walk';
    dispatchEvent(new Event('blur'));
  });
  await page.waitForSelector('body:not(.locked)', { state: 'attached' });
  page.errors.length = 0;
}

/**
 * Serves a city for this file's tests, and returns what opens it for one test. `before` runs in the page
 * ahead of the game; with `opens: false` nothing waits for the game. Other options go to the browser.
 *
 * Its `again` is quicker: it gives the one page that the file's tests share, opened with `sharedOptions`.
 */
export function visitsTo(city, sharedOptions = {}) {
  let server;
  let shared;
  beforeAll(async () => {
    server = await startServer({ city });
  });
  afterAll(() => server.stop());

  async function open({ address = MIDDLE, before, opens = true, browser = blind, ...options }, whenDone) {
    const context = await browser.newContext({ viewport: VIEWPORT, ...options });
    whenDone?.(() => context.close());
    if (before) await context.addInitScript(before);
    const url = server.url + address;
    const page = await (opens ? openGame(browser, url, { context }) : context.newPage());
    if (!opens) await page.goto(url);
    return { page, errors: page.errors, devtools: await context.newCDPSession(page), ...playerOf(page) };
  }

  async function again(place = MIDDLE) {
    shared ??= await open(sharedOptions);
    await tidy(shared.page);
    await shared.follow(place);
    await runFrames(shared.page);
    return shared;
  }
  return Object.assign((options = {}) => open(options, onTestFinished), { again });
}
