import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { BUILDING } from '../../src/city/city.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { gameReady, openGame, placeOf, step } from '../support/game.ts';
import { dropFile } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';
import { designer } from './designer.ts';

const city = plan`
  .11.22.
  .11.22.
  .......
  =======
  ,,,,,,,`;

const mod = (params) => `
  import { defineModule } from 'citykit/kit';
  export default defineModule({ id: 'bandstand', category: 'sidewalk', params: ${params}, build(ctx) { ctx.ground(0.15); } });`;

let browser;
let server;
let mods;
let page;
let user;
let published;
const requests = [];

const pane = () => page.locator('.city-pane');
const button = (name) => pane().getByRole('button', { name, exact: true });
const control = (label) => pane().getByLabel(label, { exact: true }).filter({ visible: true });
const tab = (name) => pane().getByRole('tab', { name }).click();
/** A line of Babylon's Properties. */
const lineOf = (label) =>
  page.locator('div', { hasText: label, has: page.locator('[role=switch], [role=combobox]') }).last();
const download = () => user.download(() => button('Download').click());
const saved = async () => JSON.parse((await download()).bytes);

async function type(label, text) {
  await control(label).fill(text);
  await control(label).press('Enter');
}

async function openInspector() {
  await page.keyboard.press('i');
  await pane().waitFor();
}

/** The highest corner of wall that Babylon holds over each of the two buildings, once all is rebuilt. */
async function roofs() {
  await page.evaluate(() => {
    const { world, stage } = window.citykit;
    const { render } = stage.scene;
    stage.scene.render = () => {};
    do window.citykit.step(1 / 30);
    while (world.streaming.rebuilt.length > 0 || world.streaming.queue.length > 0);
    world.merged.compactAll();
    window.citykit.step(1 / 30);
    stage.scene.render = render;
  });
  return page.evaluate(() => {
    const mesh = window.citykit.stage.scene.getMeshByName('Masonry');
    const positions = mesh.getVertexBuffer('position');
    const floats = positions.getData();
    const tops = [0, 0];
    for (let vertex = 0; vertex < mesh.quads.live * 4; vertex++) {
      const [x, y] = floats.subarray((vertex * positions.byteStride) / 4);
      tops[Number(x > 21)] = Math.max(tops[Number(x > 21)], y);
    }
    return tops;
  });
}

beforeAll(async () => {
  mods = mkdtempSync(join(tmpdir(), 'citykit-mods-'));
  writeFileSync(join(mods, 'bandstand.js'), mod('{ posts: { default: 6, min: 4, max: 8, step: 1 } }'));
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city, args: ['--mods', mods] })]);
  const context = await browser.newContext({ viewport: { width: 700, height: 520 }, reducedMotion: 'reduce' });
  context.on('request', (request) => requests.push(request.url()));
  page = await openGame(browser, `${server.url}#at=9,21,0`, { context });
  user = designer(page);
  await openInspector();
  published = (await download()).bytes.toString();
});

// Whatever a test changed, undoing it all gives back the published file. A breach of the page's policy logs an error.
afterEach(async () => {
  while (await button('Undo').isEnabled()) await button('Undo').click();
  expect((await download()).bytes.toString()).toBe(published);
  expect(page.errors).toEqual([]);
  expect(requests.filter((url) => !url.startsWith(server.url) && !/^(blob|data):/.test(url))).toEqual([]);
});

afterAll(async () => {
  await Promise.all([browser?.close(), server?.stop()]);
  rmSync(mods, { recursive: true });
});

test('dragging the floor height raises every building while the button is down, and is one step to undo', async () => {
  const before = await roofs();
  const box = await pane().getByRole('slider', { name: 'Floor height' }).boundingBox();
  const middle = box.y + box.height / 2;
  await page.mouse.move(box.x + box.width / 2, middle);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width, middle, { steps: 4 });
  const raised = await roofs();
  await page.mouse.up();
  // Each has at least two floors, and each floor has grown from 3.2 m to 5 m.
  for (const building of [0, 1]) expect(raised[building] - before[building]).toBeGreaterThan(3.5);
  expect((await saved()).modules).toEqual({ building: { floorHeight: 5 } });

  await page.keyboard.press('Control+z');
  expect(await roofs()).toEqual(before);
  expect(await control('Floor height, typed').inputValue()).toBe('3.2');
  await page.keyboard.press('Control+Shift+z');
  expect(await roofs()).toEqual(raised);
});

test('a typed value takes effect on Enter, a wrong one is refused, and typing never walks', async () => {
  const place = await placeOf(page);
  await control('Floor height, typed').focus();
  await page.keyboard.down('w');
  await user.think();
  await page.keyboard.up('w');
  await page.keyboard.press('Enter');
  expect(await placeOf(page)).toEqual(place);
  expect(await pane().getByRole('alert').textContent()).toMatch(/must be a number from 2.6 to 5/);
  expect(await button('Undo').isEnabled()).toBe(false);

  await type('Floor height, typed', '4,5');
  await type('Wall color, typed', 'FF0000');
  await control('Roof').selectOption('flat');
  await control('Roof').press('Control+z');
  expect((await saved()).modules).toEqual({ building: { floorHeight: 4.5, wallColor: '#ff0000' } });
});

test('a click in the scene shows its cell and entry, whose differences are marked and can be reset', async () => {
  await page.mouse.click(...(await user.pixel([1, 1], 3)));
  expect(await control('Picked cell').textContent()).toMatch(/Cell 1, 1: Building.*footprint of 4 cells/);
  expect(await control('Name').inputValue()).toBe('Building');
  expect(await page.evaluate(() => document.pointerLockElement)).toBeNull();
  await button('Drop the pick').click();

  await type('Floor height, typed', '4');
  expect(await pane().locator('.differs').allTextContents()).toEqual([expect.stringContaining('+0.8 from')]);
  expect((await saved()).palette[BUILDING - 1].shifts).toEqual({ floorHeight: 0.8 });
  await button('Reset Floor height').click();
  expect((await saved()).palette[BUILDING - 1].shifts).toEqual({});
});

test('entries are added, duplicated, renamed and removed, and a removal says what becomes of the cells', async () => {
  await tab('Palette');
  await control('Add an entry').selectOption('bandstand');
  await control('Entry').selectOption(`${BUILDING}`);
  await button('Duplicate').click();
  await type('Name', '<b>Warehouse</b>');
  await type('Floor height, typed', '5');
  const before = await roofs();

  await control('Entry').selectOption(`${BUILDING}`);
  await button('Remove').click();
  expect(await pane().getByRole('alertdialog').textContent()).toContain('“Building” is used by 8 cells');
  expect(await control('What happens to its cells').locator(':checked').textContent()).toBe(
    'Its cells become <b>Warehouse</b>',
  );
  await button('Remove the entry').click();
  const names = (await saved()).palette.map(({ name }) => name);
  expect(names).toEqual(['Road', 'Crosswalk', 'Sidewalk', 'Grass', 'Bandstand', '<b>Warehouse</b>']);
  expect((await roofs())[0]).toBeGreaterThan(before[0] + 3.5);
  await button('Undo').click();
  expect(await roofs()).toEqual(before);
});

test('the hour, the weather, their pace and the cell size are shown at once and saved', async () => {
  await tab('Atmosphere');
  await type('Hour, typed', '7');
  await type('Day length, typed', '0');
  await type('Weather length, typed', '2');
  await control('Weather').selectOption('rain');
  await type('Cell size, typed', '8');
  await user.think();
  expect(await page.evaluate(() => window.citykit.world.sky)).toMatchObject({ hour: 7, rain: 1 });
  expect(await saved()).toMatchObject({
    cellSize: 8,
    atmosphere: { hour: 7, dayLength: 0, weather: 'rain', weatherLength: 2 },
  });
});

test('a style is one step, saves to a file and loads again, and a bad file changes nothing', async () => {
  const load = (name, buffer) => pane().locator('[type=file]').setInputFiles({ name, mimeType: 'text/json', buffer });
  await tab('Styles');
  await pane().getByRole('button', { name: 'Whitewash' }).click();
  const low = await roofs();
  await pane().getByRole('button', { name: 'Neon Rain' }).click();
  expect((await roofs())[0]).toBeGreaterThan(low[0] * 1.5);
  const styled = await saved();
  expect(styled.cells).toBe(JSON.parse(published).cells);

  const style = await user.download(() => button('Save').click());
  expect(style.name).toBe('my-style.style.json');
  await button('Undo').click();
  expect(await roofs()).toEqual(low);
  await load(style.name, style.bytes);
  await expect.poll(saved).toEqual(styled);

  await load('town.city.json', Buffer.from(published));
  expect(await pane().getByRole('alert').textContent()).toMatch(/"town.city.json" was not loaded.*not a style/);
  expect(await saved()).toEqual(styled);
});

test('a mod has controls too, which follow it when it is saved again', async () => {
  await tab('Modules');
  const section = control('Bandstand');
  await section.locator('summary').click();
  expect(await section.getByRole('slider', { name: 'Posts' }).inputValue()).toBe('6');
  writeFileSync(join(mods, 'bandstand.js'), mod('{ hasFlag: { default: false }, sign: { default: "Tonight" } }'));
  await page.getByText('Modules reloaded.').waitFor();
  await user.think();
  await section.getByRole('checkbox', { name: 'Has flag' }).check();
  expect(await section.getByRole('slider').count()).toBe(0);
  await type('Sign', 'Open, 1 to 5');
  expect((await saved()).modules).toEqual({ bandstand: { hasFlag: true, sign: 'Open, 1 to 5' } });

  await tab('Palette');
  await control('Add an entry').selectOption('bandstand');
  await type('Sign', '');
  expect((await saved()).palette.at(-1).shifts).toEqual({ sign: '' });
  await control('Entry').selectOption(`${BUILDING}`);
});

test('changes in Babylon’s own panes are marked as previews, and end with the Inspector', async () => {
  const masonry = () =>
    page.evaluate(() => {
      const mesh = window.citykit.stage.scene.getMeshByName('Masonry');
      return mesh && { enabled: mesh.isEnabled(), visible: mesh.isVisible, inherits: mesh.inheritVisibility };
    });
  const before = await masonry();
  await page.setViewportSize({ width: 900, height: 520 });
  await page.locator('#inspector-room ~ div button').click();
  await page.getByRole('treeitem', { name: 'Nodes' }).press('ArrowRight');
  const item = page.getByRole('treeitem', { name: 'Masonry' });
  await item.click();
  await page.getByText('Changes here are previews').waitFor();
  await item.press('Delete');
  await item.getByRole('button', { name: 'Hide Mesh' }).click();
  for (const index of [0, 1]) await page.getByRole('switch').nth(index).click();
  await page.getByText('Preview: 3 changes').waitFor();
  await step(page);
  expect(await masonry()).toEqual({ enabled: false, visible: false, inherits: true });

  await page.keyboard.press('i');
  await pane().waitFor({ state: 'detached' });
  await expect.poll(masonry).toEqual(before);
  expect(await page.locator('#city').boundingBox()).toMatchObject({ x: 0, width: 900 });
  await openInspector();
});

test('Dispose does nothing, and Discard ends the views that Properties switches on without a word', async () => {
  const look = () =>
    page.evaluate(() => {
      const { scene } = window.citykit.stage;
      return [scene.getMeshByName('Masonry')?.material.name, scene.meshes.length, scene.forceWireframe];
    });
  const before = await look();
  await page.locator('#inspector-room ~ div button').click();
  await page.getByRole('treeitem', { name: 'Nodes' }).press('ArrowRight');
  await page.getByRole('treeitem', { name: 'Masonry' }).click();
  await user.button('Dispose').click();
  for (const label of ['Display Vertex Colors', 'Render Wireframe over Mesh'])
    await lineOf(label).getByRole('switch').click();
  await page.getByRole('treeitem', { name: 'Scene' }).click();
  await lineOf('Rendering Mode').getByRole('combobox').click();
  await page.getByRole('option', { name: 'Wireframe' }).click();
  await user.think();
  await page.getByText('Preview: 3 changes').waitFor();
  await user.button('Discard').click();
  await step(page);
  expect(await look()).toEqual(before);
  await page.locator('button[value=City]').click();
});

test('a double click on Remove takes one entry, and on Undo two steps', async () => {
  const entries = () => control('Entry').locator('option').count();
  await tab('Palette');
  const before = await entries();
  for (const module of ['plaza', 'water']) await control('Add an entry').selectOption(module);
  await button('Remove').dblclick();
  expect(await entries()).toBe(before + 1);
  await button('Undo').click();
  await button('Undo').dblclick();
  expect(await entries()).toBe(before);
  await control('Entry').selectOption(`${BUILDING}`);
});

test('after a list or a field has been used, letters are the game’s and change nothing', async () => {
  const mode = () => page.evaluate(() => window.citykit.world.mode);
  await tab('Palette');
  await control('Add an entry').press('p');
  await expect.poll(mode).toBe('paint');
  await type('Name', 'Building');
  await page.keyboard.press('p');
  await expect.poll(mode).toBe('walk');

  const place = await placeOf(page);
  await control('Roof').focus();
  await page.keyboard.down('s');
  await user.think();
  await page.keyboard.up('s');
  expect(await placeOf(page)).not.toEqual(place);
  expect(await button('Undo').isEnabled()).toBe(false);
});

test('a style file that is dropped is applied, and the pane can publish', async () => {
  const style = { format: 'citykit-style', version: 1, name: 'Flat', modules: { building: { roof: 'flat' } } };
  await dropFile(page, 'flat.json', Buffer.from(`\ufeff${JSON.stringify(style)}`, 'utf16le'));
  await page.getByText('Loaded the style "Flat"').waitFor();
  expect((await saved()).modules).toEqual(style.modules);
  await button('Publish').click();
  await page.getByRole('dialog', { name: 'Publish' }).getByLabel('Name').press('Escape');
});

test('while painting, Pick takes the next click, which paints nothing', async () => {
  // Between the Inspector's two panes, the city must show clear of the tools and of any message.
  await page.setViewportSize({ width: 1400, height: 900 });
  await user.paint();
  await button('Pick').click();
  await page.mouse.click(...(await user.pixel([3, 3])));
  expect(await control('Picked cell').textContent()).toContain('Cell 3, 3: Road');
  await user.think();
  expect(await button('Undo').isEnabled()).toBe(false);
  await button('Drop the pick').click();
});

test('the module that is being painted comes first, and is open', async () => {
  await tab('Modules');
  await user.button('Bandstand').click();
  await user.drag([3, 4]);
  const first = pane().locator('details').first();
  await expect.poll(() => first.evaluate(({ ariaLabel, open }) => [ariaLabel, open])).toEqual(['Bandstand', true]);
  await user.button('Building').click();
});

test('a restyle is in the draft after a reload, however impatiently I is pressed', async () => {
  await tab('Modules');
  await type('Floor height, typed', '4');
  await user.draftWritten();
  await page.reload();
  await gameReady(page);

  // It says that it is loading, and a second press meanwhile does no harm.
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/\.js$/, (route) => released.then(() => route.continue()));
  await user.keys('i', 'i');
  await page.getByText('Loading the Inspector…').waitFor();
  release();
  await page.getByText('Loading the Inspector…').waitFor({ state: 'detached' });
  for (const key of 'iii') await page.keyboard.press(key);
  await page.getByText('Loading the Inspector…').waitFor({ state: 'detached' });
  expect(await control('Floor height, typed').inputValue()).toBe('4');
  published = (await download()).bytes.toString();
});
