import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createCity, GRASS } from '../../src/city/city.ts';
import { cellAt, rotationOf } from '../../src/city/grid.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { allNames } from '../../src/naming/name-city.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { registry } from '../support/built.ts';
import { openGame, placeOf, settle } from '../support/game.ts';
import { runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';
import { designer } from './designer.ts';
import { buildingsOf, rowsOf } from './painter.ts';

const lawn = createCity(10, 7);
lawn.grid.cells.fill(GRASS);
lawn.names = allNames(lawn, registry);
const UNTOUCHED = writeCityFile(lawn);

let browser;
let server;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city: lawn })]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

async function open(options) {
  const page = await openGame(browser, server.url, { viewport: { width: 800, height: 600 }, ...options });
  onTestFinished(() => page.close());
  return { page, ...designer(page) };
}
const cameraOf = (page) => page.evaluate(() => ({ ...window.citykit.world.camera }));

test('a designer paints, erases, resizes, undoes and redoes, and the file is exact at each end', async () => {
  const { page, paint, keys, drag, city, file, button, think } = await open();
  await paint();
  await keys('t');
  await drag([0, 1], [9, 1]);
  await drag([6, 6], [6, 2]);
  await keys('b', '5');
  for (const z of [3, 4, 5]) for (const x of [1, 2]) await drag([x, z]);
  await page.keyboard.down('Shift');
  await drag([0, 6], [3, 6]);
  await page.keyboard.up('Shift');
  await button('Sidewalk').click();
  await keys('r');
  await drag([8, 4]);

  await keys('c');
  await page.getByLabel('West', { exact: true }).fill('1');
  await button('Shrink the east side').click();
  await think();
  expect(await page.locator('.resize output').textContent()).toBe('10 × 7 cuts 7 cells');
  await button('Apply').click();

  const painted = await city();
  expect(rowsOf(painted).map((row) => row.slice(1))).toEqual(
    rowsOf(plan`
      .........
      =====+=+=
      ......+..
      ,##,,.=.,
      ,##,,.=..
      ,##,,.=.,
          ,.=.,`),
  );
  expect([painted.grid.x, buildingsOf(painted).length, rotationOf(cellAt(painted.grid, 8, 4))]).toEqual([-1, 1, 1]);

  const steps = 2 + 6 + 1 + 1 + 1;
  await keys(...Array(steps - 1).fill('Control+z'));
  expect(await file()).not.toBe(UNTOUCHED);
  await keys('Control+z');
  expect(await file()).toBe(UNTOUCHED);
  await keys(...Array(steps).fill('Control+Shift+z'));
  expect(await file()).toBe(writeCityFile(painted));
  expect(page.errors).toEqual([]);
});

test('Escape cancels a stroke, a release outside the window ends it, and typing never paints', async () => {
  const { page, paint, keys, hover, pixel, file, city, menu, button } = await open();
  await paint();
  await keys('1');
  await hover([1, 1]);
  await page.mouse.down();
  await hover([5, 1]);
  await keys('Escape');
  await hover([5, 4]);
  await page.mouse.up();
  expect(await file()).toBe(UNTOUCHED);

  await hover([7, 3]);
  await page.mouse.down();
  const [, y] = await pixel([9, 3]);
  await page.mouse.move(900, y);
  await page.mouse.up();
  await hover([2, 5]);
  expect(rowsOf(await city()).filter((row) => row.includes('='))).toEqual([',,,,,,,===']);

  const camera = await cameraOf(page);
  await menu('Grow…');
  await page.getByLabel('Seed').pressSequentially('5wpf');
  await keys('Escape');
  expect(await cameraOf(page)).toEqual(camera);
  expect([
    await button('Road').getAttribute('aria-pressed'),
    await button('Brush').getAttribute('aria-pressed'),
  ]).toEqual(['true', 'true']);
});

test('the wheel zooms, a trackpad and the right button move, the middle one orbits, and P walks from the pointer', async () => {
  const { page, paint, hover, pixel, think, file, keys } = await open();
  await paint();
  const changeBy = async (gesture) => {
    const before = await cameraOf(page);
    await hover([5, 3]);
    await gesture();
    await expect.poll(() => think().then(() => cameraOf(page))).not.toEqual(before);
    const after = await cameraOf(page);
    return Object.keys(after).filter((field) => ['y', 'heading'].includes(field) && after[field] !== before[field]);
  };
  const dragWith = (button) => async () => {
    await page.mouse.down({ button });
    await page.mouse.move(...(await pixel([6, 3])));
    await page.mouse.up({ button });
  };
  expect(await changeBy(() => page.mouse.wheel(0, -200))).toEqual(['y']);
  expect(await changeBy(() => page.mouse.wheel(12, 5))).toEqual([]);
  expect(await changeBy(dragWith('right'))).toEqual([]);
  expect(await changeBy(dragWith('middle'))).toContain('heading');
  expect(await file()).toBe(UNTOUCHED);

  await hover([7, 2]);
  await keys('p');
  const { x, z } = await placeOf(page);
  expect([Math.floor(x / 6), Math.floor(z / 6), await page.evaluate(() => window.citykit.world.mode)]).toEqual([
    7,
    2,
    'walk',
  ]);
});

test('the keyboard alone paints, wherever the mouse was left, and the panels say what is in hand', async () => {
  const { page, paint, keys, hover, city, button, think } = await open();
  const hold = async (key, frames) => {
    await page.keyboard.down(key);
    await runFrames(page, frames);
    await page.keyboard.up(key);
  };
  const roads = async () => rowsOf(await city()).filter((row) => row.includes('='));
  const lit = () => page.locator('.tile[aria-pressed=true]').allTextContents();
  await paint();
  await hover([0, 0]);
  await button('Road').press('Enter');
  await hold('ArrowLeft', 2);
  await page.locator('.paint-sight').waitFor();
  await keys('Enter');
  expect(await roads()).toEqual([',,,,=,,,,,']);
  // A dialog that closes gives the focus back to the menu's button.
  await button('Menu').focus();
  await hold('ArrowLeft', 0);
  await page.keyboard.down('Enter');
  await hold('ArrowRight', 30);
  await page.keyboard.up('Enter');
  expect(await roads()).toEqual([',,,,======']);
  await keys('Control+z');
  expect(await roads()).toEqual([',,,,=,,,,,']);

  await keys('3');
  expect([await lit(), await page.locator('.status').textContent()]).toEqual([
    ['Sidewalk3'],
    expect.stringContaining('stairs'),
  ]);
  await keys('x', 'm');
  expect(await lit()).toEqual([]);
  await keys('x');
  expect(await lit()).toEqual(['EraseX']);

  await keys('Control+z');
  await button('Menu').click();
  await think();
  expect(await page.locator('.menu button:visible').last().textContent()).toBe('Publish…');
});

test('on a phone one finger paints, two zoom and paint nothing, and every control is on the screen', async () => {
  const { page, button, pixel, think, city } = await open({
    viewport: { width: 390, height: 844 },
    hasTouch: true,
    isMobile: true,
  });
  await button('Paint').tap();
  await button('Road').tap();
  await button('Whole city').tap();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });

  await touch('touchStart', await pixel([1, 1]));
  await touch('touchMove', await pixel([8, 1]));
  await touch('touchEnd');
  const [a, b, far] = [await pixel([4, 4]), await pixel([6, 4]), await pixel([8, 4])];
  const before = await cameraOf(page);
  await touch('touchStart', a);
  await touch('touchStart', a, b);
  await touch('touchMove', a, far);
  await touch('touchEnd');
  await think();
  expect((await cameraOf(page)).y).toBeCloseTo(before.y / 2, 0);
  expect(rowsOf(await city()).filter((row) => row.includes('='))).toEqual([',========,']);

  const strays = await page.evaluate(() =>
    [...document.querySelectorAll('.paint button:not(.tile), .bar button')].flatMap((each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      const reached = width === 0 || each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      return reached ? [] : (each.ariaLabel ?? each.textContent);
    }),
  );
  expect(strays).toEqual([]);
});

test('players do not download the editor; it pictures each entry, and its overlays are two meshes', async () => {
  const { page, paint, hover, keys } = await open();
  const fetched = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /editor-app/.test(name)));
  const meshes = () =>
    page.evaluate(
      () => window.citykit.stage.scene.meshes.filter((mesh) => /^Paint/.test(mesh.name) && mesh.isEnabled()).length,
    );
  expect(await fetched()).toBe(false);
  await paint();
  await hover([4, 3]);
  await settle(page);
  expect([await fetched(), await meshes()]).toEqual([true, 2]);
  const distinctPictures = () =>
    page.evaluate(() => {
      window.citykit.step(0);
      const drawn = [...document.querySelectorAll('.tile canvas')].filter((canvas) =>
        canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      );
      return new Set(drawn.map((canvas) => canvas.toDataURL())).size;
    });
  await expect.poll(distinctPictures).toBe(await page.evaluate(() => window.citykit.world.survey.registry.size));
  await keys('p');
  expect([await meshes(), page.errors]).toEqual([0, []]);
});
