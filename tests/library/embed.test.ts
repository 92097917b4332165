import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { readPlan } from '../../src/formats/plan.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame, placeOf } from '../support/game.ts';
import { press, runFrames } from '../support/page.ts';
import { startServer } from '../support/server.ts';

const BY_THE_WALL = '#at=9,10.2,180';
let browser, server, blog, line;

beforeAll(async () => {
  const city = { ...readPlan('=====\n.....\n.#...\n.....'), title: 'Quay "side" <b>' };
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city })]);
  // Another site: it is asked for as localhost, and the game as 127.0.0.1.
  blog = createServer((_, response) => {
    response.setHeader('Content-Type', 'text/html');
    response.end(`<meta name="viewport" content="width=device-width"><body style="margin: 0; height: 4000px">${line}`);
  }).listen(0, '127.0.0.1');
  await once(blog, 'listening');
});
afterAll(() => Promise.all([browser.close(), server.stop(), blog.close()]));

const game = (rest) => `http://127.0.0.1:${server.port}/${rest}`;
const framing = (src, more = '') => `<iframe width="400" height="300" style="border: 0" src="${src}" ${more}></iframe>`;
const stored = async () => (await (await fetch(game('api/cities/main/notes?chunk=0,0'))).json()).notes;
const scrolled = (page) => () => page.evaluate(() => scrollY);

/** The frame has no storage, as where a browser blocks other sites' cookies. */
async function openBlog(html, options = {}) {
  line = html;
  const context = await browser.newContext({
    viewport: { width: 480, height: 400 },
    reducedMotion: 'reduce',
    ...options,
  });
  onTestFinished(() => context.close());
  context.setDefaultTimeout(120_000);
  await context.addInitScript(() =>
    addEventListener('citykit', ({ detail }) => Object.assign(detail, { paused: true })),
  );
  await context.addInitScript(() => {
    for (const name of top === self ? [] : ['localStorage', 'sessionStorage', 'indexedDB'])
      Object.defineProperty(window, name, { get: () => new URL('storage is blocked') });
  });
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`http://localhost:${blog.address().port}/`);
  const frame = await (await page.waitForSelector('iframe')).contentFrame();
  await gameReady(frame);
  await runFrames(frame);
  return { context, page, frame, errors };
}

test('only the game with ?embed may be framed, whichever page is asked for first', async () => {
  const mayFrame = async (rest) =>
    !/frame-ancestors/.test((await fetch(game(rest))).headers.get('Content-Security-Policy'));
  const pages = { '?embed': true, '': false, '?city=town&embed': true, '?city=town': false, '?x=embed': false };
  for (const rest of ['moderate.html', 'poster.html'])
    Object.assign(pages, { [`${rest}?embed`]: false, [rest]: false });
  for (const [rest, may] of [...Object.entries(pages), ...Object.entries(pages).reverse()])
    expect([rest, await mayFrame(rest)]).toEqual([rest, may]);
});

test('the line from the help frames the city; a note is left there, and taken back on the full page', async () => {
  const own = await openGame(browser, game(`?time=20${BY_THE_WALL}`));
  await runFrames(own);
  await own.keyboard.press('?');
  await press(own, 'Put it in your page');
  const pasted = await own.getByRole('textbox', { name: 'The line to paste' }).inputValue();
  await own.close();

  const { context, page, frame, errors } = await openBlog(pasted, { viewport: { width: 480, height: 460 } });
  expect(frame.url()).toBe(game(`?time=20&city=town&embed${BY_THE_WALL}`));
  expect(await page.locator('iframe').getAttribute('title')).toBe('Quay "side" <b>');
  await press(frame, 'Leave a note');
  await frame.getByRole('textbox').fill('From the blog');
  await page.keyboard.press('Enter');
  await expect.poll(stored).toHaveLength(1);
  await expect
    .poll(() => runFrames(frame).then(() => frame.locator('.note-glance').allTextContents()))
    .toEqual([expect.stringMatching(/From the blog.*yours(?!, waiting)/s)]);
  await page.keyboard.press('e');
  const [full] = await Promise.all([context.waitForEvent('page'), press(frame, 'Take back')]);
  expect(await stored()).toHaveLength(1);

  await gameReady(full);
  await press(full, 'Add them');
  await press(full, 'Go there');
  await expect
    .poll(() => runFrames(full).then(() => full.locator('.note-glance').allTextContents()))
    .toEqual([expect.stringMatching(/From the blog.*yours/s)]);
  await full.keyboard.press('e');
  await press(full, 'Take back');
  await press(full, 'Take it back for good?');
  await expect.poll(stored).toEqual([]);
  expect(errors).toEqual([]);
});

test('a frame with no storage and no pointer lock takes no secret, offers no editor, and rests out of view', async () => {
  const secrets = `&token=${server.token}&my-notes=${crypto.randomUUID()}`;
  const html = framing(game(`?embed${BY_THE_WALL}${secrets}`), 'sandbox="allow-scripts allow-same-origin"');
  const { page, frame, errors } = await openBlog(html);
  expect(new URL(frame.url()).hash).toBe(BY_THE_WALL);
  await page.mouse.move(200, 150);
  await page.mouse.down();
  await page.mouse.move(300, 150, { steps: 2 });
  await page.mouse.up();
  for (const key of ['p', 'i']) await page.keyboard.press(key);
  await runFrames(frame);
  expect((await placeOf(frame)).heading).toBeCloseTo(200);
  expect(await frame.evaluate(() => [window.citykit.world.mode, document.querySelector('dialog')])).toEqual([
    'walk',
    null,
  ]);
  expect(await frame.evaluate(() => window.citykit.actions.all.map(({ label }) => label).join())).not.toMatch(
    /paint|inspect/i,
  );

  await page.keyboard.press('m');
  await frame.getByRole('img', { name: 'The map of the city' }).hover();
  await expect.poll(() => page.mouse.wheel(0, 500).then(scrolled(page))).toBeGreaterThan(400);
  await expect.poll(() => frame.evaluate(() => window.citykit.isInView)).toBe(false);
  await frame.evaluate(
    () => Object.assign(window.citykit, { paused: false, steps: 0, step: () => window.citykit.steps++ }) && 0,
  );
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(await frame.evaluate(() => window.citykit.steps)).toBe(0);
  await expect
    .poll(() => page.evaluate(() => scrollTo(0, 0)).then(() => frame.evaluate(() => window.citykit.steps)))
    .toBeGreaterThan(0);
  expect(errors).toEqual([]);
});

test('on a phone, the ring walks and a swipe on the picture scrolls the page', async () => {
  const { context, page, frame } = await openBlog(framing(game('?embed#at=3,3,90')), {
    hasTouch: true,
    isMobile: true,
  });
  const devtools = await context.newCDPSession(page);
  async function swipeUp(x, from, whileDown) {
    for (const y of [0, 15, 30, 60].map((up) => from - up))
      await devtools.send('Input.dispatchTouchEvent', {
        type: y === from ? 'touchStart' : 'touchMove',
        touchPoints: [{ x, y }],
      });
    await whileDown?.();
    await devtools.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }
  const ring = await frame.locator('.stick').boundingBox();
  await swipeUp(ring.x + ring.width / 2, ring.y + ring.height / 2, () =>
    expect.poll(() => runFrames(frame, 5).then(async () => (await placeOf(frame)).x)).toBeGreaterThan(4),
  );
  expect(await scrolled(page)()).toBe(0);
  await expect.poll(() => swipeUp(300, 200).then(scrolled(page))).toBeGreaterThan(0);
});
