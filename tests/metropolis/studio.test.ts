import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { grow } from '../../src/metropolis/growth/grow.ts';
import { PRESETS } from '../../src/metropolis/growth/settings.ts';
import { paint } from '../../src/metropolis/poster/drawing.ts';
import { PALETTES, paletteOf } from '../../src/metropolis/poster/palettes.ts';
import { drawPoster } from '../../src/metropolis/poster/poster.ts';
import { withPreset } from '../../src/metropolis/poster/revise.ts';
import { toSvg } from '../../src/metropolis/poster/svg.ts';
import { defaultRecipe, readRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { dropFile, press } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { hold } from '../support/presses.ts';
import { startServer } from '../support/server.ts';
import { controlsCutOff, sha256 } from './support.ts';

let browser;
let server;

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city: plan`=.` })]);
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** Growing and painting the poster after each change is most of a test's time, so only those that look at it ask to. */
async function openStudio(search = '', { hasPreview = false, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 900, height: 600 }, reducedMotion: 'reduce', ...options });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  if (!hasPreview)
    await page.route('**/preview-worker*', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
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
  const page = await openStudio('?seed=7', { hasPreview: true, reducedMotion: 'no-preference' });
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

  for (const renamed of ['for the hall.png', 'metropolis-v1-seed2027.png']) {
    await press(page, 'The seed after');
    await dropFile(page, renamed, bytes.subarray(0, 2000));
    await expect.poll(() => nameIn(page)).toBe(recipeName(recipe));
  }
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
  const { night } = PALETTES;
  expect(paletteOf(readRecipe(await nameIn(page)).palette)).toEqual({ ...night, inks: night.inks.with(0, 0xff0000) });
});

test('own colours outlast a preset, another palette and the loss of an ink', async () => {
  const page = await openStudio();
  const palette = async () => readRecipe(await nameIn(page)).palette;
  await page.getByLabel('Ink 6').fill('#ff0000');
  const own = await palette();
  for (const buttons of [['Sketch'], ['Map', 'Night', 'Own'], ['One ink fewer', 'One ink more']]) {
    for (const button of buttons) await press(page, button);
    expect(await palette(), `${buttons}`).toBe(own);
  }
});

test('paper that is turned, cut or refilled and then put back gives the city that it had', async () => {
  const page = await openStudio();
  const extent = page.getByRole('slider', { name: 'Streets across' });
  for (const choose of [() => page.getByLabel('Paper').selectOption('a3'), () => type(page, 'Size', '30x50cm')]) {
    await choose();
    const name = await nameIn(page);
    for (const shape of ['Landscape', 'Square', 'Portrait']) await press(page, shape);
    for (const value of ['60', '199']) await extent.fill(value);
    expect(await nameIn(page)).toBe(name);
  }
});

test('every step is taken back and taken again, a whole drag as one, even after a reload', async () => {
  const page = await openStudio();
  const slider = page.getByRole('slider', { name: 'Districts' });
  async function drag() {
    await slider.hover();
    const { x, y } = await slider.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + 20, y + 5, { steps: 4 });
    await page.mouse.up();
  }
  const names = [await nameIn(page)];
  for (const step of [
    () => page.getByLabel('Ink 2').fill('#00ff00'),
    () => press(page, 'Medina'),
    drag,
    () => press(page, 'Random'),
    () => type(page, "The poster's name", recipeName(defaultRecipe(3))),
  ]) {
    await step();
    names.push(await nameIn(page));
  }
  await expect.poll(() => page.url()).toContain(names.at(-1));
  await page.reload();
  for (const name of names.toReversed().slice(1)) {
    await page.keyboard.press('Control+z');
    expect(await nameIn(page)).toBe(name);
  }
  expect(await page.getByRole('button', { name: 'Undo' }).isDisabled()).toBe(true);
  await page.getByRole('button', { name: 'Redo' }).dblclick();
  await page.keyboard.press('Control+Shift+z');
  await press(page, 'Undo');
  expect(await nameIn(page)).toBe(names[2]);
});

test('a double click or a held Enter saves one file, and a double click moves two seeds', async () => {
  const page = await openStudio('?seed=1');
  const button = page.getByRole('button', { name: 'Download SVG' });
  const files = [];
  page.on('download', (file) => files.push(readRecipe(file.suggestedFilename()).growth.seed));
  for (const save of [() => button.dblclick(), () => button.focus().then(() => hold(page, 'Enter'))]) {
    await Promise.all([page.waitForEvent('download', { timeout: 0 }), save()]);
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Download SVG');
    await page.getByRole('button', { name: 'The seed after' }).dblclick();
  }
  await saved(page, 'SVG');
  expect(files).toEqual([1, 3, 5]);
});

test('a failure is shown where it happened, until a later try works', async () => {
  const page = await openStudio('', { hasPreview: true });
  const alerts = async () => (await page.getByRole('alert').allTextContents()).join('');
  await drawn(page);
  await page.route('**/*-worker*', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: 'import "data:,"' }),
  );
  await press(page, 'Download SVG');
  await expect.poll(alerts).toContain('could not be saved');
  await press(page, 'Browse');
  await expect.poll(() => page.getByRole('dialog').textContent()).toContain('could not be drawn');
  await page.unrouteAll();
  await press(page, 'Later');
  await page.locator('.thumbnails canvas[aria-busy=false]').first().waitFor();
  expect(await page.getByRole('dialog').getByRole('alert').count()).toBe(0);
  await press(page, 'Close');
  await saved(page, 'SVG');
  expect(await alerts()).toBe('');
});

test('the studio fits a phone, passes axe-core, and its papers are reached by the keyboard', async () => {
  const page = await openStudio('', { viewport: { width: 320, height: 568 }, hasTouch: true, hasPreview: true });
  await press(page, 'Night');
  await page.getByText('Every rule').click();
  await page.getByLabel('Paper').focus();
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('ArrowDown');
  expect(readRecipe(await nameIn(page)).size).toEqual({ width: 3508, height: 4961 });
  for (const show of [() => drawn(page), () => press(page, 'Browse')]) {
    await show();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(controlsCutOff)).toEqual([]);
  }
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
  const page = await openStudio('?seed=100', { hasPreview: true });
  await press(page, 'Browse');
  await press(page, 'Later');
  await expect.poll(() => page.locator('.thumbnails canvas[aria-busy=false]').count()).toBe(12);
  await press(page, 'Seed 115');
  expect(await nameIn(page)).toBe(recipeName(defaultRecipe(115)));
});

test('what cannot be read is named, and the poster stays', async () => {
  const page = await openStudio('?poster=metropolis-v1-seed<b>', { hasPreview: true });
  const problem = () => page.locator('aside').getByRole('alert').textContent();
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

test('a city opens on a phone, takes a title, a palette and a paper, outlasts a reload, and prints as the command does', async () => {
  const folder = scratchFolder();
  const path = join(folder, 'Hafen Süd.plan.txt');
  copyFileSync('assets/harbour-quarter.plan.txt', path);
  const page = await openStudio('', { viewport: { width: 320, height: 568 }, hasTouch: true, hasPreview: true });
  const title = page.getByRole('textbox', { name: 'Title' });
  await dropFile(page, 'broken.city.json', Buffer.from('{"format": "citykit"'));
  await expect.poll(() => page.locator('aside [role=alert]').textContent()).toContain('broken.city.json');
  await page.locator('input[type=file]').first().setInputFiles(path);
  expect(await title.inputValue()).toBe('Hafen Süd');
  await type(page, 'Title', '<Neukölln>');
  await press(page, 'Night');
  await page.getByRole('combobox', { name: 'Paper' }).selectOption('a4');
  await drawn(page);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate(controlsCutOff)).toEqual([]);
  expect(await page.getByRole('textbox', { name: 'Seed' }).count()).toBe(0);

  const size = await page.getByRole('textbox', { name: 'Size' }).inputValue();
  await page.waitForFunction(() => history.state.names.length === 5);
  await page.reload();
  const { name, bytes } = await saved(page, 'SVG');
  const flags = ['--title', '<Neukölln>', '--palette', 'night', '--size', size, '--format', 'svg'];
  expect(citykit(['poster', path, ...flags], { cwd: folder }).stdout).toBe(`${name}\n`);
  const words = (svg) => `${svg}`.match(/<title>.*?<|label="[^"]*"|viewBox="[^"]*"/g);
  expect(words(bytes)).toEqual(words(readFileSync(join(folder, name))));
  for (let steps = 0; steps < 4; steps++) await press(page, 'Undo');
  expect(await nameIn(page)).toBe(recipeName(defaultRecipe(41)));
});
