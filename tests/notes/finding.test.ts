import { expect, test } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { gameReady, placeOf } from '../support/game.ts';
import { press, runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import {
  cardOf,
  closed,
  countOf,
  followLanterns,
  inTime,
  lanternsOf,
  lookDown,
  serveStreet,
  textOf,
  visit,
} from './visitors.ts';

/** One street, five chunks of notes long. */
function longStreet(words = {}) {
  const names = [
    { name: 'Near Lane', kind: 'street', cells: [[0, 0, 40, 2]] },
    { name: 'Far Lane', kind: 'street', cells: [[40, 0, 40, 2]] },
  ];
  return Object.assign(
    plan`${'.'.repeat(80)}
${'.'.repeat(80)}`,
    { names, ...words },
  );
}
const ground = (x) => ({ x, z: 1, spot: 'ground', u: 0.5, v: 0.5 });
const toasts = (page) => textOf(page, '.toast');
const unreadPlaces = (page) =>
  page.evaluate(async () => (await citykit.notes.places()).filter(({ unread }) => unread).map(({ x }) => x));

test('G leads to each unread note of the city in turn, and someone who comes back is told what is new', async () => {
  const server = await serveStreet({ city: longStreet() });
  await server.leave('The near one. https://', ground(4));
  await server.leave('The far one', ground(70));
  const page = await visit(`${server.address}#at=3,6,270`);
  expect(await unreadPlaces(page)).toEqual([4.5, 70.5]);
  expect(await toasts(page)()).toBe('');

  await page.keyboard.press('g');
  await inTime(page, toasts(page)).toMatch(/Lanterns lead to an unread note, on .Near Lane.\. They start behind you/);
  await followLanterns(page, 'The near one');
  expect(await page.locator('.note-glance :is(a, h2, .note-plaque)').count()).toBe(0);
  expect(await lanternsOf(page)).toEqual([]);
  // Once it has been opened and closed, it no longer keeps E from a bench beside it.
  await page.keyboard.type('ee');
  await closed(page);
  await lookDown(page, 40);
  expect(await cardOf(page)()).toBe('');

  const lantern = page.getByRole('button', { name: 'Light the way to an unread note' });
  await lantern.click();
  await inTime(page, toasts(page)).toContain('Far Lane');
  expect(await lantern.getAttribute('aria-pressed')).toBe('true');
  await page.keyboard.press('g');
  await inTime(page, () => lanternsOf(page)).toEqual([]);

  await server.leave('A new one', ground(50));
  await page.reload();
  await gameReady(page);
  await expect.poll(toasts(page)).toMatch(/One note is new since your last visit, on .Far Lane/);
  expect((await unreadPlaces(page)).sort()).toEqual([50.5, 70.5]);
  await page.keyboard.press('l');
  await expect
    .poll(textOf(page, 'dialog article'))
    .toMatch(/A new one.*Far Lane.*Unread.*\n.*\n.*near one.*Near Lane.Light/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await press(page, 'Mark all as read');
  expect(await unreadPlaces(page)).toEqual([]);
  expect(page.errors).toEqual([]);
});

test('a far chunk that the map only counts is led to, and stays read once it has been', async () => {
  const server = await serveStreet({ city: longStreet() });
  await server.leave('An old one', ground(66));
  const page = await visit(`${server.address}#at=3,6,90`);
  // As in a city with a hundred newer notes.
  await page.route('**/note-map', async (route) => {
    const json = await (await server.api('cities/main/note-map')).json();
    await route.fulfill({ json: { ...json, newest: [] } });
  });
  await page.keyboard.press('g');
  await inTime(page, toasts(page)).toContain('Far Lane');
  await page.evaluate(() => void Object.assign(location, { hash: 'at=375,6,90' }));
  await inTime(page, countOf(page)).toBe(1);
  await followLanterns(page, 'An old one');

  await page.evaluate(() => void Object.assign(location, { hash: 'at=3,6,90' }));
  await inTime(page, countOf(page)).toBe(0);
  expect(await unreadPlaces(page)).toEqual([]);
  await server.leave('Another', ground(67));
  expect(await unreadPlaces(page)).toEqual([67.5]);
});

test('a city greets its visitor, says where it is closed, and is followed through a rename', async () => {
  const city = longStreet({
    title: '港町 <b>',
    about: 'Two lanes by the sea.\nMind the tide.',
    closed: [[0, 0, 2, 2]],
  });
  const server = await serveStreet({ city });
  const page = await visit(`${server.address}#at=3,6,90`, { viewport: { width: 320, height: 568 } });
  expect([await page.title(), await textOf(page, '#title')()]).toEqual(['港町 <b>', '港町 <b>']);
  const greeting = page.getByRole('complementary', { name: 'About this city' });
  expect(await greeting.textContent()).toContain('Two lanes by the sea.');
  await page.$eval('#title', (title) => title.getAnimations().map((fade) => fade.finish()));
  await page.locator('#title').waitFor({ state: 'hidden' });
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.keyboard.press('n');
  expect(await textOf(page, 'dialog')()).toContain('closed to visitors’ notes');
  expect(await page.getByRole('textbox').count()).toBe(0);
  await page.keyboard.press('Escape');
  await page.keyboard.down('w');
  await runFrames(page, 150);
  await page.keyboard.up('w');
  await greeting.waitFor({ state: 'hidden' });

  await server.api('cities/town/rename', 'POST', JSON.stringify({ name: 'port' }));
  const notes = [{ title: 'Hello', text: 'From the makers.', anchor: ground(4) }];
  const path = `${server.url}api/cities/port`;
  const etag = (await fetch(path)).headers.get('ETag');
  const headers = { Authorization: `Bearer ${server.token}`, 'If-Match': etag };
  const body = writeCityFile({ ...city, title: '', notes });
  expect((await fetch(path, { method: 'PUT', headers, body })).status).toBe(200);
  await inTime(page, () => page.title()).toBe('port · CityKit');
  await page.keyboard.press('g');
  await inTime(page, toasts(page)).toContain('Lanterns lead');
  await followLanterns(page, 'From the makers.');
  expect(await cardOf(page)()).toContain('From the city');
});

test('the first minute has the title, two hints and the first stop, and a trail says nothing twice', async () => {
  const stop = (title, x) => ({ title, text: 'Look up.', trail: 'Along', anchor: ground(x) });
  const city = longStreet({ title: 'Port', about: 'Two lanes.', notes: [stop('First', 1), stop('Second', 9)] });
  const page = await visit(`${(await serveStreet({ city })).address}#trail=Along`);
  expect(await textOf(page, '#title')()).toBe('PortTwo lanes.');
  await page.evaluate(() => {
    window.said = [];
    citykit.say = (message) => said.push(message);
  });
  await inTime(page, () => page.url()).toContain('stop=2');
  await inTime(page, () => lanternsOf(page)).not.toEqual([]);
  expect(await cardOf(page)()).toContain('Next: \u2068Second');
  // The eye is on the top of the waymark, and not on the paving at its foot.
  expect((await placeOf(page)).pitch).toBeGreaterThan(-25);
  expect((await page.evaluate('said')).join() + (await toasts(page)())).not.toMatch(/First|Second/);
  expect(await page.locator('.greeting, .hints p:not(.done)').count()).toBe(2);

  await page.keyboard.press('l');
  await expect.poll(textOf(page, 'dialog h2')).toBe('Notes\nFirst\nSecond');
  await page.keyboard.press('l');
  await closed(page);
});

test('a server’s walk-only city offers the editor to its operator alone', async () => {
  const server = await serveStreet({ args: ['--walk-only'] });
  const page = await visit(server.address);
  const paint = page.getByRole('button', { name: 'Paint', exact: true });
  expect(await paint.count()).toBe(0);
  await page.evaluate((hash) => void Object.assign(location, { hash }), `token=${server.token}`);
  await paint.waitFor();
  expect(page.url()).not.toContain(server.token);
});
