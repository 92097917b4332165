import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBlindBrowser } from '../support/browser.ts';
import { openGame } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { startServer, TOKEN } from '../support/server.ts';
import { designer } from './designer.ts';

const town = plan`
  ,,,,,,,,,,,,
  ............
  ..11........
  ..11........
  ............
  ============
  ............
  ,,,,,,,,,,,,`;
const MARKUP = '<img src=x> 港通り';

let browser;
let server;
let page;
let user;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city: town })]);
  const phone = { viewport: { width: 320, height: 568 }, hasTouch: true };
  page = await openGame(browser, `${server.url}#token=${TOKEN}`, phone);
  user = designer(page);
  await user.paint();
  await touch(user.button('Tilt'));
  await touch(user.button('Names'));
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

let tapped = [0, 0];
/** A press within half a second of a tap on the same spot is the second half of a double tap, and does nothing. */
async function beforeTapping([x, y]) {
  if (Math.hypot(x - tapped[0], y - tapped[1]) < 30) await page.waitForTimeout(550);
  tapped = [x, y];
}
async function touch(control) {
  await control.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await control.boundingBox();
  await beforeTapping([x + width / 2, y + height / 2]);
  await control.tap();
}
async function tap(cell) {
  await beforeTapping(await user.pixel(cell));
  await page.touchscreen.tap(...tapped);
}
const field = (name) => page.getByRole('dialog').getByLabel(name, { exact: true });
const given = () => page.evaluate(() => window.citykit.world.city.names.filter(({ madeUp }) => !madeUp));
const words = (list) => page.evaluate((list) => window.citykit.world.city[list], list);

/** Checks the open dialog as it stands, and then saves it. */
async function save(button = 'Save') {
  await user.button(button).waitFor();
  expect(await user.faultsIn('dialog')).toEqual([]);
  await touch(user.button(button));
  await page.locator('dialog').waitFor({ state: 'detached' });
  await user.think();
}

test('a finger names a street and a shop, and the keyboard renames and removes by a label', async () => {
  await tap([1, 5]);
  await field('Street').waitFor();
  await page.keyboard.insertText(MARKUP);
  await save();
  await tap([3, 3]);
  await field('Shop').fill('مخبز الميناء');
  await page.getByRole('combobox', { name: 'In its window' }).selectOption('Loaves');
  await field('House number').fill('12a');
  await save();
  expect(await given()).toEqual([
    { name: MARKUP, kind: 'street', cells: [[0, 5, 12, 1]] },
    { name: 'مخبز الميناء', kind: 'shop', cells: [[3, 3, 1, 1]], side: 'south', wares: 'loaves' },
    { name: '12a', kind: 'address', cells: [[2, 2, 2, 2]] },
  ]);
  expect(await user.faultsIn('.paint')).toEqual([]);

  const label = await user.button(`Street: ${MARKUP}`).boundingBox();
  const [, roadY] = await user.pixel([5, 5]);
  expect(Math.abs(label.y + label.height / 2 - roadY)).toBeLessThan(3);
  await user.button(`Street: ${MARKUP}`).press('Enter');
  await field('Street').waitFor();
  await page.keyboard.type('Quay\n');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await user.think();
  await user.button('Street: Quay').press('Enter');
  await save('Remove');
  expect((await given()).map(({ kind }) => kind)).toEqual(['shop', 'address']);
});

test('a drag names a district, a double click on its label opens one dialog, and too long a name is kept to mend', async () => {
  await beforeTapping(await user.pixel([6, 0]));
  await user.drag([6, 0], [11, 3]);
  await field('Name').fill('x'.repeat(256));
  await page.keyboard.press('Enter');
  await page.getByText('A name holds at most 255 characters, and this one has 256.').waitFor();
  await field('Name').fill('Neukölln');
  await save();
  const { x, y, width, height } = await user.button('District: Neukölln').boundingBox();
  await page.mouse.dblclick(x + width / 2, y + height / 2);
  expect([await field('District').inputValue(), await page.locator('dialog').count()]).toEqual(['Neukölln', 1]);
  await user.keys('Escape');
});

test('word lists rename what was made up, and the title, a closed area and walk-only reach the server', async () => {
  await touch(user.button('Word lists…'));
  await page.getByRole('combobox', { name: 'List' }).selectOption('Streets');
  await page.getByRole('textbox', { name: 'Its words' }).fill('\nHafenstraße\n');
  await save();
  await user.button('Street: Hafenstraße').waitFor();

  await touch(user.button('Title…'));
  await field('Title').fill('Le Vieux Port');
  await page.getByRole('textbox', { name: 'Greeting' }).fill('Five stops.\nMind the steps.');
  await save();
  await touch(user.button('Close to notes'));
  await user.drag([0, 6], [4, 7]);
  expect(await words('closed')).toEqual([[0, 6, 5, 2]]);

  await user.menu('Publish…');
  await page.getByRole('checkbox', { name: 'Walk-only' }).check();
  await touch(page.getByRole('dialog').getByRole('button', { name: 'Publish' }));
  await touch(user.button('Replace'));
  await save('Done');
  const published = await fetch(`${server.url}api/cities/town`);
  expect(published.headers.get('CityKit-Walk-Only')).toBe('true');
  expect(await published.json()).toMatchObject({
    title: 'Le Vieux Port',
    about: 'Five stops.\nMind the steps.',
    closed: [[0, 6, 5, 2]],
    wordLists: { street: ['Hafenstraße'] },
  });
  await user.menu('Publish…');
  expect(await page.getByRole('checkbox', { name: 'Walk-only' }).isChecked()).toBe(true);
  expect(page.errors).toEqual([]);
});

test('Ctrl+Enter saves a note from any of its fields, and a walker can publish the draft', async () => {
  await user.keys('Escape', 'p', 'k');
  await field('Text').fill('Mind the steps.');
  await page.getByRole('combobox', { name: 'Trail' }).fill('Quay walk');
  await page.keyboard.press('Control+Enter');
  await expect.poll(() => words('notes')).toMatchObject([{ text: 'Mind the steps.', trail: 'Quay walk' }]);
  await user.think();
  expect(await user.faultsIn('.draft-notice')).toEqual([]);
  await touch(page.getByRole('complementary', { name: 'Draft' }).getByRole('button', { name: 'Publish…' }));
  expect(await field('Name').inputValue()).toBe('town');
});
