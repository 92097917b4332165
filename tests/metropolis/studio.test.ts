import { readFileSync } from 'node:fs';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { PRESETS } from '../../src/metropolis/growth/settings.ts';
import { paint } from '../../src/metropolis/poster/drawing.ts';
import { drawPoster } from '../../src/metropolis/poster/poster.ts';
import { withPreset } from '../../src/metropolis/poster/revise.ts';
import { toSvg } from '../../src/metropolis/poster/svg.ts';
import { defaultRecipe, readRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { launchBrowser } from '../support/browser.ts';
import { dropFile, press } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';
import { sha256 } from './support.ts';

let browser;
let server;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer({ city: plan`=.` })]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

async function openStudio(search = '', reducedMotion = 'reduce') {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, reducedMotion });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  await page.goto(`${server.url}poster.html${search}`);
  return page;
}

const drawn = (page) => page.locator('main[aria-busy=false]').waitFor({ timeout: 0 });
const nameIn = (page) => page.getByLabel("The poster's name").inputValue();

async function type(page, label, text) {
  await page.getByRole('textbox', { name: label }).fill(text);
  await page.keyboard.press('Enter');
}

async function saved(page, format) {
  const [file] = await Promise.all([page.waitForEvent('download', { timeout: 0 }), press(page, `Download ${format}`)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

test('the city grows on the page, which loads little and no Babylon', async () => {
  const page = await openStudio('?seed=7', 'no-preference');
  const counts = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const main = document.querySelector('main');
        const seen = [];
        new MutationObserver(() => {
          seen.push(Number(/[\d,]+/.exec(main.textContent)?.[0].replaceAll(',', '')));
          if (main.ariaBusy === 'false') resolve(seen.filter(Number.isFinite));
        }).observe(main, { attributes: true });
        main.querySelector('.caption button').click();
      }),
  );
  expect(counts.at(-1)).toBe(grow(defaultRecipe(7).growth).count);
  expect(Math.min(...counts)).toBeLessThan(counts.at(-1));
  const loaded = await page.evaluate(() =>
    performance.getEntriesByType('resource').map((file) => file.decodedBodySize),
  );
  expect(loaded.reduce((sum, bytes) => sum + bytes)).toBeLessThan(120_000);
  expect(page.workers().length).toBeGreaterThan(0);
});

test('Chromium grows the same streets as Node, under every preset', async () => {
  const page = await openStudio();
  for (const [seed, preset] of Object.keys(PRESETS).entries()) {
    const recipe = withPreset(defaultRecipe(seed), preset);
    await type(page, "The poster's name", recipeName(recipe));
    const { name, bytes } = await saved(page, 'SVG');
    expect(name).toBe(`${recipeName(recipe)}.svg`);
    expect(sha256(bytes)).toBe(sha256(toSvg(drawPoster(grow(recipe.growth), recipe), recipe.size)));
  }
});

test('a full-size PNG is saved where a canvas stops at 16.7 megapixels, and regrows when renamed', async () => {
  const page = await openStudio('?seed=12');
  await page.route('**/print-worker*', async (route) => {
    const limit = `self.OffscreenCanvas = class extends OffscreenCanvas {
      constructor(width, height) { super(width, height); if (width * height > 2 ** 24) throw new Error('too large'); }
    };`;
    const response = await route.fetch();
    await route.fulfill({ contentType: 'text/javascript', body: limit + (await response.text()) });
  });
  const { name, bytes } = await saved(page, 'PNG');
  const image = await loadImage(bytes);
  expect([image.width, image.height]).toEqual([5197, 7559]);

  const recipe = readRecipe(name);
  const drawing = drawPoster(grow(recipe.growth), recipe);
  const [left, top, across, down] = drawing.sheet;
  const [x, y, side] = [2200, 6000, 900];
  const [printed, expected] = [0, 1].map(() => createCanvas(side, side).getContext('2d'));
  printed.drawImage(image, -x, -y);
  const box = [left + (across * x) / 5197, top + (down * y) / 7559, (across * side) / 5197, (down * side) / 7559];
  paint(expected, drawing, { box, width: side, height: side });
  const [a, b] = [printed, expected].map((pen) => pen.getImageData(0, 0, side, side).data);
  expect(a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length).toBeLessThan(2);

  await press(page, 'The seed after');
  await dropFile(page, 'for the hall.png', bytes.subarray(0, 2000));
  await expect.poll(() => nameIn(page)).toBe(recipeName(recipe));
});

test('settings reach the address, which opens the same poster and leads to the same city', async () => {
  const page = await openStudio();
  await press(page, 'Night');
  await press(page, 'Square');
  await page.getByRole('slider', { name: 'Districts' }).fill('5');
  const name = await nameIn(page);
  expect(readRecipe(name)).toMatchObject({ palette: 'night', growth: { districts: 5, width: 199, height: 199 } });
  await expect.poll(() => page.url()).toBe(`${server.url}poster.html?poster=${name}`);
  await page.reload();
  expect(await nameIn(page)).toBe(name);
  expect(await page.getByRole('link', { name: 'Walk this city' }).getAttribute('href')).toBe(`./?poster=${name}`);
  await page.getByLabel('Ink 1').fill('#ff0000');
  expect(readRecipe(await nameIn(page)).palette).toMatch(/^060d20ff0000/);
});

test('the link is copied where there is no clipboard API, as on a plain address', async () => {
  const page = await openStudio('?seed=5');
  await page.evaluate(() => {
    delete Navigator.prototype.clipboard;
    addEventListener('copy', () => Object.assign(window, { copied: getSelection().toString() }));
  });
  await press(page, 'Copy link');
  expect(await page.evaluate('copied')).toBe(`${server.url}poster.html?poster=${recipeName(defaultRecipe(5))}`);
});

test('a seed is chosen from the sheet', async () => {
  const page = await openStudio('?seed=100');
  await press(page, 'Browse');
  await press(page, 'Later');
  await expect.poll(() => page.locator('.thumbnails canvas[aria-busy=false]').count()).toBe(12);
  await press(page, 'Seed 115');
  expect(await nameIn(page)).toBe(recipeName(defaultRecipe(115)));
});

test('what cannot be read is named, and the poster stays', async () => {
  const page = await openStudio('?poster=metropolis-v1-seed<b>');
  const problem = () => page.getByRole('alert').textContent();
  expect(await problem()).toContain("The seed in the poster's name");
  await drawn(page);
  await dropFile(page, `${recipeName(defaultRecipe(9))} (1).png`);
  await expect.poll(problem).toBe('');
  await dropFile(page, '<b>cat.png');
  await expect.poll(problem).toContain('"<b>cat.png" is not a poster');
  await type(page, 'Size', '99999x10');
  expect(await problem()).toContain('pixels a side');
  expect(await nameIn(page)).toBe(recipeName(defaultRecipe(9)));
});
