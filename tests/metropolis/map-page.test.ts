import { readFileSync } from 'node:fs';
import { loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Lie } from '../../src/city/lie.ts';
import { chartOf } from '../../src/metropolis/poster/map/chart.ts';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { MapCamera } from '../../src/ui/map/camera.ts';
import { designer } from '../editor/designer.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { registry } from '../support/built.ts';
import { openGame, placeOf } from '../support/game.ts';
import { onRandomLand } from '../support/land.ts';
import { press } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { doubleTap } from '../support/presses.ts';
import { startServer } from '../support/server.ts';
import { controlsCutOff } from './support.ts';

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
city.names = [
  { name: 'Große Müllerstraße', kind: 'street', cells: [[0, 0, 16, 1]] },
  { name: '<b>東京</b> Green', kind: 'place', cells: [[7, 2, 5, 2]] },
  { name: 'Mill Lane', kind: 'street', cells: [[0, 5, 4, 1]] },
  { name: '7', kind: 'address', cells: [[13, 3, 1, 1]], side: 'south', street: 'Mill Lane' },
];
city.geo = { latitude: 0, longitude: 0, turn: 0 };
const stop = (x, z) => ({ text: 'Look up.', trail: 'Two lawns', anchor: { x, z, spot: 'ground', u: 0.5, v: 0.5 } });
city.notes = [stop(1, 7), stop(6, 7)];

let browser;
let server;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city })]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** One page for a mouse and one for a finger, as each takes seconds to open. */
const pages = new Map();

async function openMap({ viewport = { width: 640, height: 400 }, hasTouch = false } = {}) {
  if (!pages.has(hasTouch)) pages.set(hasTouch, await openGame(browser, server.url, { viewport, hasTouch }));
  const page = pages.get(hasTouch);
  onTestFinished(() => expect(page.errors.splice(0)).toEqual([]));
  await page.setViewportSize(viewport);
  await page.evaluate(async () => {
    document.querySelector('dialog')?.close();
    history.replaceState(null, '', '#');
    await new Promise((resolve) => Object.assign(window, { onhashchange: resolve }).location.assign('#at=9,9,90'));
    window.citykit.notes.places = async () => [
      { x: 10.5, z: 6.5, kind: 'players', notes: 3, unread: true },
      { x: 12.5, z: 6.5, kind: 'players', notes: 1, unread: false },
    ];
  });
  await page.keyboard.press('m');
  const canvas = page.getByRole('img', { name: 'The map of the city' });
  const { width, height } = await canvas.boundingBox();
  const camera = new MapCamera([0, 0, WIDTH * CELL, HEIGHT * CELL]);
  camera.resize(width, height);
  const [left, top] = camera.box;
  /** Where a cell's middle is when the map opens. */
  const at = (x, z) => [((x + 0.5) * CELL - left) * camera.scale, ((z + 0.5) * CELL - top) * camera.scale];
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

test('M shows the city, the player, notes read and unread, and trails, and M again closes it', async () => {
  const { page, canvas, colorAt } = await openMap();
  const AMBER = [255, 193, 112];
  await expect.poll(() => colorAt(1, 1)).toEqual(AMBER);
  await expect.poll(() => colorAt(10, 6)).toEqual(AMBER);
  expect(await colorAt(12, 6)).toEqual([255, 255, 255]);
  expect(await page.locator('.map .legend').textContent()).toContain('4 notes');
  await expect.poll(() => colorAt(5.8, 7)).toEqual([0xb9, 0x50, 0x2f]);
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

test('two fingers zoom, and one taps, of which a second tap never reaches the city', async () => {
  const { page, canvas, at, colorAt } = await openMap({ hasTouch: true });
  await expect.poll(() => colorAt(8, 5)).toEqual([0x2f, 0x38, 0x45]);
  const session = await page.context().newCDPSession(page);
  const [x, y] = at(8, 4);
  const fingers = (apart) => [-apart, apart].map((offset, id) => ({ id, x: x + offset, y }));
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(30) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(() => colorAt(8, 5)).not.toEqual([0x2f, 0x38, 0x45]);
  expect(await cellOf(page)).toEqual([1, 1]);
  await page.evaluate(() => {
    window.cityTaps = 0;
    window.citykit.canvas.addEventListener('pointerdown', () => window.cityTaps++);
  });
  await doubleTap(canvas);
  await expect.poll(async () => [3, 4].includes((await cellOf(page))[1])).toBe(true);
  expect(await page.evaluate('cityTaps')).toBe(0);
});

test('the keys work after a click on any control, and Enter goes to the mark, even at the edge', async () => {
  const { page, canvas, at } = await openMap();
  const list = page.getByLabel('Palette');
  for (const button of ['Zoom in', 'Zoom out']) await press(page, button);
  await list.click();
  await page.keyboard.press('Escape');
  for (let presses = 0; presses < 6; presses++) {
    for (const key of ['ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
  }
  expect(await list.inputValue()).toBe('map');
  const { x, y, width, height } = await page.locator('.map .aim').boundingBox();
  expect([x + width / 2, y + height / 2]).toEqual(
    at(15.5 - 1 / 3, 7.5 - 1 / 3).map((pixel) => expect.closeTo(pixel, 0)),
  );
  await page.keyboard.press('Enter');
  expect(await cellOf(page)).toEqual([15, 7]);
  await expect.poll(() => canvas.count()).toBe(0);
});

test('a name is found without its case or accents, and one goes there by keys or by touch', async () => {
  const { page, canvas } = await openMap({ viewport: { width: 320, height: 568 }, hasTouch: true });
  const names = page.getByRole('listbox', { name: 'Names' }).getByRole('option');
  await page.keyboard.press('/');
  await page.keyboard.type('m');
  expect(await names.count()).toBeGreaterThan(1);
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.keyboard.type('zz');
  expect(await page.getByRole('search').getByRole('status').textContent()).toContain('Nothing');
  await page.keyboard.press('Escape');
  await page.keyboard.type('GROSSE muller');
  expect(await names.allTextContents()).toEqual([expect.stringContaining('Große Müllerstraße')]);
  for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
  expect(await cellOf(page)).toEqual([8, 0]);

  await expect.poll(() => canvas.count()).toBe(0);
  await page.keyboard.press('m');
  const field = page.getByRole('combobox', { name: 'Find a name' });
  for (const [typed, shown] of [
    ['mill ln 7', '7 Mill LaneAddress'],
    ['9 Mill Lane', 'No house there has that number.'],
    ['-0.0002, 0.0005', '-0.00020, 0.00050Coordinates'],
    ['0.0002, 0.0005', 'That place is outside this map.'],
  ]) {
    await field.fill(typed);
    expect(await page.getByRole('search').textContent()).toContain(shown);
  }
  await field.fill('7 mill');
  for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
  expect(await cellOf(page)).toEqual([13, 4]);
  await expect.poll(() => canvas.count()).toBe(0);
  await page.keyboard.press('m');
  await field.fill('京');
  expect(await names.textContent()).toContain('<b>東京</b> Green');
  await names.tap();
  expect(await page.evaluate(controlsCutOff)).toEqual([]);
  await press(page, /^Go there/);
  const [x, z] = await cellOf(page);
  expect([x, [2, 3].includes(z)]).toEqual([9, true]);
});

test('on bent land, the mark is where the player stands, and a click leads to what it is on', async () => {
  const { page, canvas } = await openMap();
  await page.keyboard.press('m');
  await expect.poll(() => canvas.count()).toBe(0);
  const bent = onRandomLand(structuredClone(city), 5);
  const lay = (land) =>
    page.evaluate((land) => {
      const { city, survey } = window.citykit.world;
      city.grid.land = land;
      survey.lie.forget();
    }, land);
  await lay(bent.grid.land);
  onTestFinished(() => lay(undefined));
  const lie = new Lie(bent);
  const camera = new MapCamera(chartOf(bent, registry).field);
  const pixelOf = (x, z) => [(x - camera.box[0]) * camera.scale, (z - camera.box[1]) * camera.scale];
  await page.keyboard.press('m');
  const { width, height } = await canvas.boundingBox();
  camera.resize(width, height);
  const [east, , south] = lie.toMetres(13.5, 5.5);
  await page.mouse.click(...pixelOf(east, south));
  const place = await placeOf(page);
  expect(lie.cellAt(place)).toEqual({ x: 13, z: 5 });
  await expect.poll(() => canvas.count()).toBe(0);
  await page.keyboard.press('m');
  const color = (element, [x, y]) => [...element.getContext('2d').getImageData(x, y, 1, 1).data];
  await expect.poll(() => canvas.evaluate(color, pixelOf(place.x, place.z))).toEqual([255, 193, 112, 255]);
});

test('the map fits a phone with buttons for fingers, passes axe-core, and its controls keep their keys', async () => {
  const { page } = await openMap({ viewport: { width: 320, height: 568 }, hasTouch: true });
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(controlsCutOff)).toEqual([]);
  const sides = await page
    .locator('.map :is(button, select, input):visible')
    .evaluateAll((controls) => controls.flatMap(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]));
  expect(Math.min(...sides)).toBeGreaterThanOrEqual(44);
  for (const key of ['Tab', 'Tab', 'Enter', 'Tab', 'Tab', 'ArrowDown']) await page.keyboard.press(key);
  expect(await page.getByLabel('Palette').inputValue()).toBe('night');
  expect(await cellOf(page)).toEqual([1, 1]);
  await page.getByLabel('Palette').selectOption('map');
});

test('the map saves as a poster, once for a double click, and forgets a failure when it has', async () => {
  const { page } = await openMap();
  const alert = page.getByRole('dialog').getByRole('alert');
  await page.route('**/print-worker*', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'import "data:,"' }),
  );
  await press(page, 'Download PNG');
  expect(await alert.textContent()).toContain('could not be saved');
  await page.unrouteAll();

  const files = [];
  page.on('download', (file) => files.push(file));
  await Promise.all([page.waitForEvent('download'), page.getByText('Download SVG').dblclick()]);
  expect(await alert.count()).toBe(0);
  await press(page, 'Download PNG');
  await expect.poll(() => files.map((file) => file.suggestedFilename())).toEqual(['town-map.svg', 'town-map.png']);
  const { width, height } = await loadImage(readFileSync(await files[1].path()));
  expect([width, height]).toEqual([7559, 5197]);
});

test('a poster’s city keeps its colours and its title, whole on the map and in the names of downloads', async () => {
  const address = `${server.url}?poster=${recipeName({ ...defaultRecipe(41), palette: '102030ffcc00' })}&size=32`;
  const page = await openGame(browser, address, { viewport: { width: 900, height: 600 } });
  onTestFinished(() => page.close());
  const { download, button } = designer(page);
  expect((await download()).name).toBe('metropolis-41.city.json');

  await page.keyboard.press('m');
  const { name, bytes } = await download(() => button('Download SVG').click());
  expect(name).toBe('metropolis-41-map.svg');
  for (const color of ['#102030', '#ffcc00']) expect(`${bytes}`).toContain(color);
  const colorsIn = (share) => () =>
    page.getByRole('img', { name: 'The map of the city' }).evaluate((canvas, share) => {
      const row = canvas.getContext('2d').getImageData(0, (canvas.height - 1) * share, canvas.width, 1);
      return new Set(new Uint32Array(row.data.buffer)).size;
    }, share);
  await expect.poll(colorsIn(0.5)).toBeGreaterThan(1);
  expect(await colorsIn(1)()).toBe(1);
});
