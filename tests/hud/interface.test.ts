import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, onTestFinished, test } from 'vitest';
import { createCity } from '../../src/city/city.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { launchBrowser } from '../support/browser.ts';
import { gameReady } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { SQUARE, visitsTo } from './visit.ts';

const CREDIT = '© <b>Mappers</b>';

const visit = visitsTo(SQUARE);
const visitEmpty = visitsTo(createCity(4, 4));
const visitBorrowed = visitsTo({
  ...plan`
    ; k = kiosk
    ; t = bus-stop
    .kt.`,
  credit: CREDIT,
});

const toasts = (page) => page.locator('.toast').allTextContents();
const preferences = (page) =>
  page.evaluate(() => ({ ...citykit.world.preferences, effects: citykit.stage.city.renderer.effects }));

test('the title is there before any script, and leaves once the city shows', async () => {
  const bare = await visit({ javaScriptEnabled: false, opens: false });
  expect(await bare.page.locator('#title').getByText('CityKit').isVisible()).toBe(true);
  expect(await bare.page.$eval('body', (body) => getComputedStyle(body).backgroundImage)).toContain('gradient');

  const { page } = await visit.again();
  await page.evaluate(() => {
    for (const fade of document.getAnimations()) fade.finish();
  });
  await page.locator('#title').waitFor({ state: 'hidden' });
  expect(await page.$eval('#city', (canvas) => getComputedStyle(canvas).opacity)).toBe('1');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a hint fades once it is followed or in time, and the first minute has no others', async () => {
  const { page, step } = await visit();
  const waiting = () => page.locator('.hints p:not(.done) .for-keys').allTextContents();
  expect(await waiting()).toEqual([expect.stringContaining('walk'), expect.stringContaining('look')]);
  await page.keyboard.down('KeyW');
  await step(2);
  expect(await waiting()).toHaveLength(1);
  await step(20, 1);
  expect(await waiting()).toEqual([]);
  await step(37, 1);
  expect(await waiting()).toEqual([]);
  await step(2, 1);
  expect(await waiting()).toEqual(['N to leave a note']);
  await step(20, 1);
  expect(await waiting()).toEqual([]);
});

test('an action gets a button and a line of help, in its own mode alone', async () => {
  const { page } = await visit.again();
  await page.evaluate(() =>
    citykit.actions.add(
      { key: 'J', label: 'Ring the <bell>', inBar: true, run: () => citykit.say('Dong') },
      { key: 'Q', label: 'Sweep', mode: 'paint', inBar: true, run() {} },
    ),
  );
  await page.getByRole('button', { name: 'Ring the <bell>' }).click();
  expect(await toasts(page)).toContain('Dong');
  expect(await page.getByRole('button', { name: 'Sweep' }).count()).toBe(0);

  await page.keyboard.press('?');
  const labels = await page.evaluate(() => citykit.actions.all.filter((a) => a.mode !== 'paint').map((a) => a.label));
  const lines = await page.locator('.help dt').allTextContents();
  expect(lines).toEqual(expect.arrayContaining(['Walk', 'Run', 'Look', ...labels]));
  expect(lines).not.toContain('Sweep');
  const studio = await page.getByRole('link', { name: 'Poster studio' }).evaluate((link) => link.href);
  expect((await page.request.get(studio)).ok()).toBe(true);
  await page.keyboard.press('?');
  await page.locator('.help').waitFor({ state: 'detached' });
});

test('the help names the keys of an AZERTY keyboard', async () => {
  const azerty = () => {
    navigator.keyboard.getLayoutMap = async () => new Map(Object.entries({ KeyW: 'z', KeyA: 'q' }));
  };
  const { page } = await visit.again();
  await page.evaluate(azerty);
  await page.keyboard.press('?');
  expect(await page.locator('.help dd').first().textContent()).toBe('ZQSD or arrows');
});

test('settings take effect and outlive a reload; one that is corrupt costs no other', async () => {
  const { page, reload } = await visit();
  await page.keyboard.press('o');
  await page.getByRole('slider', { name: 'Field of view' }).fill('80');
  await page.getByRole('radio', { name: 'low' }).check();
  expect(await preferences(page)).toMatchObject({ fov: 80, effects: false });
  await page.evaluate(() => {
    const corrupt = { headBob: '{"', reducedMotion: '"sometimes"', lookSpeed: '1e99', volume: 'null' };
    for (const [name, text] of Object.entries(corrupt)) localStorage.setItem(`citykit.settings.${name}`, text);
  });
  await reload();
  expect(await preferences(page)).toEqual({ fov: 80, effects: false, headBob: false, reducedMotion: false });
  await page.keyboard.press('o');
  expect(await page.locator('.reading').allTextContents()).toEqual(['1×', '80°', '80%']);
});

test('settings work where storage is blocked', async () => {
  const blockStorage = () =>
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
  const { page, errors } = await visit({ before: blockStorage });
  await page.keyboard.press('o');
  await page.getByRole('slider', { name: 'Field of view' }).fill('50');
  expect((await preferences(page)).fov).toBe(50);
  expect(errors).toEqual([]);
});

test('reduced motion follows the system until the player chooses', async () => {
  const { page } = await visit.again();
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(() => preferences(page)).toMatchObject({ reducedMotion: true });
  await page.keyboard.press('o');
  await page.getByRole('radio', { name: 'off' }).check();
  expect(await preferences(page)).toMatchObject({ reducedMotion: false });
});

test('sound waits for a gesture, follows the walk, and can be muted', async () => {
  const listen = () => {
    // A driven browser counts each of the driver's scripts as a gesture.
    const activation = { hasBeenActive: false };
    Object.defineProperty(navigator, 'userActivation', { value: activation });
    addEventListener('keydown', () => Object.assign(activation, { hasBeenActive: true }), { capture: true });
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        const ear = new AnalyserNode(this);
        Object.defineProperty(this, 'destination', { value: ear });
        window.heard = { context: this, ear };
      }
    };
  };
  const { page, step } = await visit({ before: listen });
  const state = () => page.evaluate(() => window.heard?.context.state);
  await step(1);
  expect(await state()).toBeUndefined();

  await page.keyboard.down('KeyW');
  const loudness = async () => {
    await step(0.2);
    return page.evaluate(() => {
      const samples = new Float32Array(2048);
      heard.ear.getFloatTimeDomainData(samples);
      return Math.max(...samples);
    });
  };
  await expect.poll(loudness).toBeGreaterThan(0.005);
  await page.keyboard.press('v');
  await expect.poll(state).toBe('suspended');
  await page.keyboard.press('v');
  await expect.poll(state).toBe('running');
});

test('photo mode hides the interface, and saves the city at full resolution, with a real place’s credit', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { page } = await visit({ browser });
  await page.evaluate(() => void Object.assign(citykit.stage, { resolution: 0.5 }));
  await page.keyboard.press('f');
  const shown = () =>
    page.$$eval('#overlay > :not(.unseen)', (all) =>
      all.filter((each) => each.checkVisibility()).map((each) => each.className),
    );
  expect(await shown()).toEqual([expect.stringContaining('shutter')]);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save a picture').click()]);
  expect(download.suggestedFilename()).toMatch(/^citykit-\d{4}-\d\d-\d\d-\d{6}\.png$/);
  const png = readFileSync(await download.path());
  expect({ width: png.readUint32BE(16), height: png.readUint32BE(20) }).toEqual(page.viewportSize());
  // A blank picture of this size takes under 3 kB.
  expect(png.length).toBeGreaterThan(10_000);
  expect(await page.evaluate(() => citykit.stage.resolution)).toBe(0.5);

  await page.keyboard.press('Escape');
  expect(await shown()).toContain('bar');

  async function saved(credit) {
    await page.evaluate((credit) => void Object.assign(citykit.world.city, { credit }), credit);
    const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('c')]);
    const picture = await loadImage(readFileSync(await download.path()));
    const pen = createCanvas(picture.width, picture.height).getContext('2d');
    pen.drawImage(picture, 0, 0);
    return [0, picture.height - 16].map((top) => pen.getImageData(picture.width - 100, top, 100, 16).data.join());
  }
  const [bare, credited] = [await saved(''), await saved('© OpenStreetMap contributors')];
  expect(credited.map((corner, at) => corner === bare[at])).toEqual([true, false]);
});

test('an empty city says what to do', async () => {
  const { page, step } = await visitEmpty();
  expect(await page.getByText('Nothing stands here yet').isVisible()).toBe(true);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.evaluate(() => {
    citykit.world.city.grid.cells[0] = 1;
    citykit.world.revision++;
  });
  await step(0.1);
  expect(await page.getByText('Nothing stands here yet').isVisible()).toBe(false);
});

test('a credit is shown as text; missing and failing modules are said once', async () => {
  const recordToasts = () => {
    window.said = new Set();
    const record = () => document.querySelectorAll('.toast').forEach(said.add, said);
    new MutationObserver(record).observe(document, { childList: true, subtree: true });
  };
  const { page, step } = await visitBorrowed({ before: recordToasts });
  expect(await page.locator('.credit').innerText()).toBe(CREDIT);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.evaluate(() => {
    citykit.world.builder.faults.set('well', { module: 'well', x: 1, z: 0, message: 'it is dry' });
  });
  await step(0.1);
  await step(1);
  expect(await page.evaluate(() => [...said].map((toast) => toast.textContent))).toEqual([
    'The modules "kiosk" and "bus-stop" are not installed, so placeholders stand in their cells.',
    'The module "well" failed in cell (1, 0): it is dry.',
  ]);
});

test('when an upgraded server no longer has a file, the game says so and offers a reload', async () => {
  const { page } = await visit.again();
  await page.route('**/assets/**', (route) => route.fulfill({ status: 404 }));
  await page.keyboard.press('m');
  const reload = page.getByRole('button', { name: 'Reload' });
  await reload.waitFor();
  expect(await toasts(page)).toContainEqual(expect.stringContaining('the server was updated'));
  await page.unrouteAll();
  await Promise.all([page.waitForEvent('load'), reload.click()]);
  await gameReady(page);
});
