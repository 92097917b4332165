import { mkdirSync, writeFileSync } from 'node:fs';
import { Key } from 'selenium-webdriver';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BUILDING, createCity, GRASS } from '../../src/city/city.ts';
import { moduleIndexOf } from '../../src/city/grid.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { photograph } from '../look/camera.ts';
import { expectPort, twoPorts } from '../look/port.ts';
import { expectLook, geometrySum, KEPT_VIEWS, VIEWPORT } from '../look/sameness.ts';
import { MOMENTS, PLACES, showcase } from '../look/views.ts';
import { worldOf } from '../support/built.ts';
import { gameReady, placeOf } from '../support/game.ts';
import { notesInPlay } from '../support/notes-in-play.ts';
import { runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';
import { BROWSERS, launch } from './webdriver.ts';

const street = plan`
  =====
  .....
  .#...
  .....`;

/** In the page. WebDriver cannot hear the console, so errors are collected there. */
function pauseAndListen() {
  if (window.citykit) window.citykit.paused = true;
  window.errors = [];
  addEventListener('error', ({ message }) => window.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)));
  console.error = (...parts) => window.errors.push(parts.join(' '));
}

/** In the page. How many colours a canvas shows. */
function colorsOn(selector) {
  const context = new OffscreenCanvas(64, 64).getContext('2d');
  context.drawImage(document.querySelector(selector), 0, 0, 64, 64);
  return new Set(new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer)).size;
}

/** Runs in Node and in the page alike. */
function layoutOf({ palette, grid: { cells, land } } = window.citykit.world.city) {
  const layers = [land.heights, land.water, land.east, land.south].map(({ values }) => values.join());
  return [JSON.stringify(palette), cells.join(), ...layers];
}

for (const browser of BROWSERS) {
  const title = `in ${browser.name}${browser.installed ? '' : ' (skipped: source .ci/browsers first)'}`;
  describe.skipIf(!browser.installed)(title, () => {
    let page;
    beforeAll(async () => {
      page = await launch(browser);
    });
    afterEach(async ({ task }) => {
      mkdirSync('shots', { recursive: true });
      const shot = `shots/${browser.name}-${task.name.split(' ')[1]}.png`;
      writeFileSync(shot, await page.driver.takeScreenshot(), 'base64');
      expect(await page.evaluate(() => window.errors), shot).toEqual([]);
    });
    afterAll(() => page?.close());

    const act = () => page.driver.actions();
    const type = (...keys) =>
      act()
        .sendKeys(...keys)
        .perform();
    const cells = () => page.evaluate(() => [...window.citykit.world.city.grid.cells]);
    const inTime = (read) => expect.poll(() => runFrames(page).then(read));

    async function serve(city) {
      const server = await startServer({ city });
      onTestFinished(() => server.stop());
      return server.url;
    }

    async function open(url) {
      await page.driver.get('about:blank');
      await page.driver.get(url);
      await gameReady(page);
      await page.evaluate(pauseAndListen);
    }

    const likeness = { browser: browser.name, mayDiffer: 0.03 };
    async function openForPictures(city) {
      await open(await serve(city));
      await page.evaluate(({ width, height }) => {
        Object.assign(window.citykit.canvas.style, { width: `${width}px`, height: `${height}px` });
        Object.assign(window.citykit.stage, { resolution: 1 });
      }, VIEWPORT);
    }

    test('the city has the geometry that it has in Node, and looks as it does in Chromium', async () => {
      await openForPictures(showcase());
      for (const [place, moment] of KEPT_VIEWS) {
        const taken = await photograph(page, { ...PLACES[place], ...MOMENTS[moment], letters: false });
        await expectLook(taken, place, moment, likeness);
      }
      expect(await page.evaluate(geometrySum)).toEqual(geometrySum(worldOf(showcase())));
    });

    test('a port with a tower, movers and a skyline looks as in Chromium, also after a lost context', async () => {
      await openForPictures(twoPorts());
      await expectPort(page, likeness);
    });

    test('a seed grows the land and the cells that it grows in Node', async () => {
      await open(`${await serve(street)}?seed=12&size=96`);
      const city = growCity({ seed: '12', size: '96' });
      expect(city.palette.map(({ module }) => module)).toEqual(expect.arrayContaining(['tower', 'track']));
      expect(await page.evaluate(layoutOf)).toEqual(layoutOf(city));
    });

    test('a player walks, looks, leaves a note, finds it after a reload, and opens the map', async () => {
      const url = await serve(street);
      await open(`${url}#at=9,7,180`);
      await act().keyDown('w').perform();
      await runFrames(page, 30);
      await act().keyUp('w').perform();
      await runFrames(page, 30);
      expect((await placeOf(page)).z).toBeCloseTo(10.2, 0);

      const text = 'wasd <b>é';
      await type('n');
      await (await page.find('dialog textarea')).sendKeys(text, Key.ENTER);
      const stored = async () => (await (await fetch(`${url}api/cities/main/notes?chunk=0,0`)).json()).notes;
      await inTime(stored).toMatchObject([{ text, anchor: { x: 1, z: 2 } }]);

      await act().move({ x: 300, y: 250 }).press().move({ x: 400, y: 250 }).release().perform();
      await inTime(async () => (await placeOf(page)).heading).toBeGreaterThan(185);

      await open(`${url}#at=9,10,180`);
      await inTime(() => page.evaluate(notesInPlay)).toHaveLength(1);
      await type('m');
      await page.find('dialog canvas');
      await expect.poll(() => page.evaluate(colorsOn, 'dialog canvas')).toBeGreaterThan(3);
    });

    test('a designer paints, undoes, gets the draft back after a reload, and opens the Inspector', async () => {
      const lawn = createCity(12, 12);
      lawn.grid.cells.fill(GRASS);
      const url = await serve(lawn);
      const buildings = async () => (await cells()).filter((cell) => moduleIndexOf(cell) === BUILDING).length;
      await open(url);
      await type('p');
      await page.find('[role=toolbar]');
      await type(Key.HOME, '5');
      await runFrames(page, 60);
      await act().move({ x: 400, y: 300 }).press().move({ x: 520, y: 300 }).release().perform();
      await inTime(buildings).toBeGreaterThan(1);
      const painted = await cells();
      await act().keyDown(Key.CONTROL).sendKeys('z').keyUp(Key.CONTROL).perform();
      await inTime(buildings).toBe(0);
      await act().keyDown(Key.CONTROL).sendKeys('y').keyUp(Key.CONTROL).perform();
      await inTime(cells).toEqual(painted);
      await inTime(async () => (await page.find('.paint .name p > span')).getText()).toMatch(/draft/i);

      await open(url);
      await type('i');
      expect(await (await page.find('.city-pane')).isDisplayed()).toBe(true);
      expect(await cells()).toEqual(painted);
      await page.evaluate(() => void Object.assign(window.citykit, { paused: false }));
      const widths = () =>
        page.evaluate(() => innerWidth - window.citykit.canvas.width / window.citykit.stage.resolution);
      await expect.poll(widths).toBeGreaterThan(200);
    });

    test('the studio draws a poster', async () => {
      await page.driver.get(`${await serve(street)}poster.html?seed=41`);
      await page.evaluate(pauseAndListen);
      await page.find('main[aria-busy=false]');
      expect(await page.evaluate(colorsOn, 'main canvas')).toBeGreaterThan(100);
    });
  });
}
