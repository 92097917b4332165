import { afterAll, beforeAll, expect, test } from 'vitest';
import { createCity, GRASS } from '../../src/city/city.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame } from '../support/game.ts';
import { startServer, TOKEN } from '../support/server.ts';
import { designer } from './designer.ts';

const UPRIGHT = { width: 320, height: 568 };
const ON_ITS_SIDE = { width: 568, height: 320 };
const lawn = createCity(12, 9);
lawn.grid.cells.fill(GRASS);

let browser;
let server;
let page;
let user;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city: lawn })]);
  const headers = { Authorization: `Bearer ${TOKEN}` };
  await fetch(`${server.url}api/cities/pier`, { method: 'PUT', body: writeCityFile(lawn), headers });
  page = await openGame(browser, `${server.url}#token=${TOKEN}`, { viewport: UPRIGHT, hasTouch: true });
  user = designer(page);
  await user.paint();
  await user.drag([3, 3]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test('paint mode and its dialogs fit 320 px and pass axe-core', async () => {
  for (const tool of ['Brush', 'Land', 'Names', 'Select', 'Resize']) {
    await user.button(tool).click();
    expect(await user.faultsIn('.paint'), tool).toEqual([]);
  }
  await user.button('Brush').click();
  for (const item of ['New…', 'Open…', 'Grow…', 'Title and greeting…', 'Export .glb…', 'Publish…']) {
    await user.menu(item);
    await page.getByText('Asking the server…').waitFor({ state: 'detached' });
    expect(await user.faultsIn('dialog'), item).toEqual([]);
    await user.keys('Escape');
  }
});

test("a group's name brings its tiles into view, and takes up the first", async () => {
  await user.button('Parks').click();
  await user.think();
  expect(await user.button('Glasshouse').getAttribute('aria-pressed')).toBe('true');
  const { x, width } = await user.button('Bandstand').boundingBox();
  expect([x > 0, x + width < UPRIGHT.width]).toEqual([true, true]);
  await user.button('Basics').click();
});

test.each([UPRIGHT, ON_ITS_SIDE])(
  'while resizing at $width × $height, every edge of the city can be touched',
  async (size) => {
    await page.setViewportSize(size);
    await expect.poll(() => page.evaluate(() => window.citykit.canvas.clientWidth)).toBe(size.width);
    await user.button('Resize').click();
    for (const x of [-0.5, 5.5, 11.5]) {
      for (const z of [-0.5, 4, 8.5]) {
        const touched = await page.evaluate(
          ([left, top]) => document.elementFromPoint(left, top)?.id,
          await user.pixel([x, z]),
        );
        expect(touched, `${x}, ${z}`).toBe('city');
      }
    }
    await user.drag([5, 8.4], [5, 6.4]);
    expect(await page.locator('.resize output').textContent()).toBe('12 × 7 cuts 24 cells');
    await user.button('Cancel').click();
  },
);

test('fingers make a new city on a hill, raise it, lay a curved street and bend it, and its draft keeps it all', async () => {
  await page.setViewportSize(UPRIGHT);
  await expect.poll(() => page.evaluate(() => window.citykit.canvas.clientWidth)).toBe(UPRIGHT.width);
  await user.menu('New…');
  await page.getByRole('combobox', { name: 'Land' }).selectOption('A hill');
  await user.button('Create').click();
  await page.locator('dialog').waitFor({ state: 'detached' });
  const touch = await page.context().newCDPSession(page);
  const swipe = async (...cells) => {
    const points = [];
    for (const cell of cells) points.push(await user.pixel(cell));
    for (const [i, [x, y]] of points.entries())
      await touch.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints: [{ x, y }] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await user.think();
    return page.evaluate(() => window.citykit.world.survey.lie.toMetres(14.5, 12.5));
  };
  // A new city gets its names in its first frame.
  await user.think();
  const hill = await user.file();
  const start = await swipe([-9, 12]);

  await user.button('Land').click();
  const raised = await swipe([12, 12], [16, 12]);
  expect(raised[1]).toBeGreaterThan(start[1] + 1);
  await user.button('Street').click();
  const curved = await swipe([3, 14], [8, 11], [14, 10], [20, 11], [25, 14]);
  expect(curved[2]).toBeLessThan(raised[2] - 3);
  await user.button('Land').click();
  await user.button('Bend').click();
  const bent = await swipe([14, 12], [14, 15]);
  expect(bent[2]).toBeGreaterThan(curved[2] + 9);

  const shaped = await user.file();
  await user.keys('Control+z', 'Control+z', 'Control+z');
  expect(await user.file()).toBe(hill);
  await user.keys('Control+y', 'Control+y', 'Control+y');
  expect(await user.state()).toBe('Draft');
  await user.draftWritten();
  await page.reload();
  await gameReady(page);
  await user.paint();
  await expect.poll(() => user.file()).toBe(shaped);
  expect(page.errors).toEqual([]);
});

test('each tab of the City pane fits 320 px and passes axe-core', async () => {
  await page.setViewportSize(UPRIGHT);
  await user.keys('p', 'i');
  for (const name of ['Modules', 'Palette', 'Atmosphere', 'Styles']) {
    await page.getByRole('tab', { name }).click();
    // The frame around the pane is Babylon's.
    expect(await user.faultsIn('.city-pane', '.city-pane'), name).toEqual([]);
  }
});
