import { readFileSync } from 'node:fs';
import { loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { MapCamera } from '../../src/ui/map/camera.ts';
import { designer } from '../editor/designer.ts';
import { launchBrowser } from '../support/browser.ts';
import { openGame, placeOf } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';

const CELL = 6;
const [WIDTH, HEIGHT] = [16, 8];
const city = plan`
  ================
  ................
  .##.11.,,,,,.22.
  .##.11.,,,,,.22.
  ................
  ================
  ................
  ,,,,,,,,,,,,,,,,`;

let browser;
let server;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer({ city })]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

async function openMap(options = {}) {
  const page = await openGame(browser, `${server.url}#at=9,9,90`, {
    viewport: { width: 640, height: 400 },
    ...options,
  });
  onTestFinished(async () => {
    await page.close();
    expect(page.errors).toEqual([]);
  });
  await page.evaluate(() => {
    window.citykit.notePlaces = () => [{ x: 63, z: 39 }];
  });
  await page.keyboard.press('m');
  const canvas = page.getByRole('img', { name: 'The map of the city' });
  const { width, height } = await canvas.boundingBox();
  const camera = new MapCamera({ width: WIDTH, height: HEIGHT });
  camera.resize(width, height);
  const [left, top] = camera.box;
  /** Where a cell's middle is when the map opens. */
  const at = (x, z) => [(x + 0.5 - left) * camera.scale, (z + 0.5 - top) * camera.scale];
  const colorAt = (x, z) =>
    canvas.evaluate(
      (element, [x, y]) => [...element.getContext('2d').getImageData(x, y, 1, 1).data].slice(0, 3),
      at(x, z),
    );
  return { page, canvas, at, colorAt };
}

async function cellOf(page) {
  const { x, z } = await placeOf(page);
  return [Math.floor(x / CELL), Math.floor(z / CELL)];
}

test('M shows the city, the player and the notes, and M again closes it', async () => {
  const { page, canvas, colorAt } = await openMap();
  const AMBER = [255, 193, 112];
  await expect.poll(() => colorAt(1, 1)).toEqual(AMBER);
  expect(await colorAt(10, 6)).toEqual(AMBER);
  expect(await colorAt(8, 5)).toEqual([0x2f, 0x38, 0x45]);
  await page.keyboard.press('m');
  await expect.poll(() => canvas.count()).toBe(0);
});

test('a click goes there, and never into a building', async () => {
  const { page, canvas, at } = await openMap();
  await page.mouse.click(...at(12, 5));
  expect(await cellOf(page)).toEqual([12, 5]);
  await expect.poll(() => canvas.count()).toBe(0);

  await page.keyboard.press('m');
  await canvas.waitFor();
  await page.mouse.click(...at(4, 2));
  const [x, z] = await cellOf(page);
  expect(Math.max(Math.abs(x - 4), Math.abs(z - 2))).toBe(1);
  expect(x === 3 || z === 1).toBe(true);
});

test('the wheel zooms and a drag pans, and neither travels', async () => {
  const { page, at, colorAt } = await openMap();
  await expect.poll(() => colorAt(8, 5)).toEqual([0x2f, 0x38, 0x45]);
  await page.mouse.move(...at(8, 4));
  await page.mouse.wheel(0, -600);
  await expect.poll(() => colorAt(8, 5)).not.toEqual([0x2f, 0x38, 0x45]);
  await page.mouse.down();
  await page.mouse.move(at(8, 4)[0] - 192, at(8, 4)[1], { steps: 4 });
  await page.mouse.up();
  expect(await cellOf(page)).toEqual([1, 1]);
  await page.mouse.click(...at(8, 4));
  expect(await cellOf(page)).toEqual([10, 4]);
});

test('two fingers zoom, and one taps', async () => {
  const { page, at, colorAt } = await openMap({ hasTouch: true });
  await expect.poll(() => colorAt(8, 5)).toEqual([0x2f, 0x38, 0x45]);
  const session = await page.context().newCDPSession(page);
  const [x, y] = at(8, 4);
  const fingers = (apart) => [-apart, apart].map((offset, id) => ({ id, x: x + offset, y }));
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => colorAt(8, 5)).not.toEqual([0x2f, 0x38, 0x45]);
  expect(await cellOf(page)).toEqual([1, 1]);
  await page.touchscreen.tap(x, y);
  await expect.poll(async () => (await cellOf(page))[1]).toBe(4);
});

test('the map saves as a poster', async () => {
  const { page } = await openMap();
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Download PNG').click()]);
  const { width, height } = await loadImage(readFileSync(await file.path()));
  expect([file.suggestedFilename(), width, height]).toEqual(['town-map.png', 7559, 5197]);
});

test('a poster’s city keeps its title, whole on the map and in the names of downloads', async () => {
  const address = `${server.url}?poster=${recipeName(defaultRecipe(41))}&size=32`;
  const page = await openGame(browser, address, { viewport: { width: 900, height: 600 } });
  onTestFinished(() => page.close());
  const { download, button } = designer(page);
  expect((await download()).name).toBe('metropolis-41.city.json');

  await page.keyboard.press('m');
  expect((await download(() => button('Download SVG').click())).name).toBe('metropolis-41-map.svg');
  const colorsIn = (share) => () =>
    page.getByRole('img', { name: 'The map of the city' }).evaluate((canvas, share) => {
      const row = canvas.getContext('2d').getImageData(0, (canvas.height - 1) * share, canvas.width, 1);
      return new Set(new Uint32Array(row.data.buffer)).size;
    }, share);
  await expect.poll(colorsIn(0.5)).toBeGreaterThan(1);
  expect(await colorsIn(1)()).toBe(1);
});
