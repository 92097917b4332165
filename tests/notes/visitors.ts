import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { openGame } from '../support/game.ts';
import { notesInPlay } from '../support/notes-in-play.ts';
import { runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';

/** A made-up name for loopback. Over plain HTTP it is no secure context, like an address in a local network. */
const HOST = 'classroom.test';
/** Two metres before the house's north wall, facing it. */
export const BY_THE_WALL = '#at=9,10.2,180';
export const ON_THE_WALL = { x: 1, z: 2, spot: 'wall:north:0:0', u: 0.5, v: 0.5 };

const street = () => plan`
  =====
  .....
  .#...
  .....`;

let browser;
beforeAll(async () => {
  browser = await launchBlindBrowser([`--host-resolver-rules=MAP ${HOST} 127.0.0.1`, '--no-proxy-server']);
});
afterAll(() => browser.close());

/** What tests ask of a server, about one of its cities. */
function asking(server, city) {
  const api = (path, method = 'GET', body = undefined, token = server.token) =>
    fetch(`${server.url}api/${path.replace(/^cities\/main/, `cities/${city}`)}`, {
      method,
      body,
      headers: { Authorization: `Bearer ${token}` },
    });
  return {
    ...server,
    api,
    address: `http://${HOST}:${server.port}/`,
    stored: async () => (await (await api('cities/main/notes?chunk=0,0')).json()).notes,
    leave: (text, anchor) =>
      api(`cities/main/notes/${randomUUID()}`, 'PUT', JSON.stringify({ text, anchor }), randomUUID()),
  };
}

export async function serveStreet(options) {
  const server = await startServer({ city: street(), ...options });
  onTestFinished(() => server.stop());
  return asking(server, 'main');
}

/** In the page. The game asks the server for news every two seconds, which tests would spend waiting. */
function pollOften() {
  const { setInterval } = window;
  window.setInterval = (tick, ms) => setInterval(tick, Math.min(ms, 400));
}

async function newContext({ before, ...options }) {
  const context = await browser.newContext({
    viewport: { width: 480, height: 300 },
    reducedMotion: 'reduce',
    ...options,
  });
  for (const script of [pollOften, before]) if (script) await context.addInitScript(script);
  return context;
}

/**
 * One server and one page for a file's tests, as each takes seconds to start. Returns what publishes a city with no
 * notes for one test, and takes the visitor there. In that test's `server.api`, `cities/main` stands for its own city.
 */
export function regularVisitor(options = {}) {
  let server;
  let page;
  let cities = 0;
  beforeAll(async () => {
    server = await startServer({ city: street() });
    page = await openTab(await newContext(options), asking(server).address);
  });
  afterAll(() => server.stop());

  return async (place = BY_THE_WALL, city = street()) => {
    const name = `town-${++cities}`;
    const own = asking(server, name);
    await own.api('cities/main', 'PUT', writeCityFile(city));
    await page.unrouteAll();
    await page.evaluate((name) => {
      for (const dialog of document.querySelectorAll('dialog')) dialog.close();
      history.replaceState(null, '', `?city=${name}`);
      citykit.publication = { name, revision: 0 };
    }, name);
    await inTime(page, () => page.evaluate(() => citykit.publication.revision)).toBe(1);
    await page.evaluate(async (hash) => {
      for (const toast of document.querySelectorAll('.toast')) toast.remove();
      history.replaceState(null, '', location.search);
      await new Promise((resolve) => Object.assign(window, { onhashchange: resolve }).location.assign(hash));
    }, place);
    await runFrames(page);
    page.errors.length = 0;
    return { server: own, page };
  };
}

/** A visitor with a browser of their own. */
export async function visit(url, options = {}) {
  const context = await newContext(options);
  onTestFinished(() => context.close());
  return openTab(context, url);
}

export async function openTab(context, url) {
  const page = await openGame(browser, url, { context });
  await runFrames(page);
  return page;
}

/** Runs frames until what `read` gives passes the matcher that follows. */
export const inTime = (page, read) => expect.poll(() => runFrames(page).then(read));

export const textOf = (page, selector) => async () => (await page.locator(selector).allTextContents()).join('\n');
export const cardOf = (page) => textOf(page, '.note-glance');
export const countOf = (page) => () => page.evaluate(notesInPlay).then(({ length }) => length);

export async function lookDown(page, pitch = -12) {
  await page.evaluate((pitch) => {
    const { components, player } = window.citykit.world;
    components.Pose.pitch[player] = pitch;
  }, pitch);
  await runFrames(page);
}

export async function write(page, text) {
  await page.keyboard.press('n');
  await page.getByRole('textbox').fill(text);
  await page.keyboard.press('Enter');
}

export const closed = (page) => page.waitForSelector('dialog', { state: 'detached' });

let lastTouch = 0;
/** A time for a touch, in seconds, that is too late to make a double tap of the last, however quick the machine. */
export const wellAfterLastTouch = () => Math.max(Date.now() / 1000, lastTouch + 0.5);

/**
 * Moves a finger along a path, and lifts it once `whileDown` is over.
 * Times are given, so that a slow machine cannot turn a tap into a long press.
 */
export async function touch(page, path, whileDown, timestamp = wellAfterLastTouch()) {
  lastTouch = timestamp;
  const devtools = await page.context().newCDPSession(page);
  for (const [at, [x, y]] of path.entries()) {
    const type = at === 0 ? 'touchStart' : 'touchMove';
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y }], timestamp });
  }
  if (whileDown) await page.evaluate(() => new Promise(requestAnimationFrame)).then(whileDown);
  await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.05 });
}

/** The little lamps that lead to a note, as they are in the picture: the middle of each, in metres. */
export const lanternsOf = (page) =>
  page.evaluate(() => {
    const FLAME = 0x4ea2ff;
    window.citykit.world.merged.compactAll();
    const buffers = [...window.citykit.world.merged.buffers.values()];
    const { quads, words, floats } = buffers.find(({ key }) => key.name === 'Lamps and neon') ?? { quads: 0 };
    const faces = Array.from({ length: quads }, (_, quad) => quad * 24).filter(
      (at) => (words[at + 3] & 0xffffff) === FLAME,
    );
    return faces.filter((_, face) => face % 6 === 0).map((at) => ({ x: floats[at], z: floats[at + 2] }));
  });

/** Walks from lantern to lantern, as someone does who has nothing else to go by, until a card with these words shows. */
export async function followLanterns(page, words) {
  await page.keyboard.down('w');
  for (let turn = 0; !(await cardOf(page)()).includes(words); turn++) {
    if (turn === 400) throw new Error(`The lanterns did not lead to “${words}”.`);
    const [first] = await lanternsOf(page);
    if (first) {
      await page.evaluate(({ x, z }) => {
        const {
          components: { Pose },
          player,
        } = window.citykit.world;
        Pose.heading[player] = (Math.atan2(x - Pose.x[player], Pose.z[player] - z) * 180) / Math.PI;
      }, first);
    }
    await page.keyboard[first || turn > 3 ? 'down' : 'up']('w');
    await runFrames(page, 8);
  }
  await page.keyboard.up('w');
  // Long enough to count as read.
  await runFrames(page, 25);
}
