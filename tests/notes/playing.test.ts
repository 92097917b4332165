import { expect, test } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { gameReady, placeOf, settle } from '../support/game.ts';
import { press, runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import {
  BY_THE_WALL,
  cardOf,
  closed,
  countOf,
  inTime,
  lookDown,
  ON_THE_WALL,
  regularVisitor,
  serveStreet,
  textOf,
  visit,
  write,
} from './visitors.ts';

const arrive = regularVisitor();

test('over plain HTTP, one visitor pins a note, another finds it and links to it, and the first takes it back', async () => {
  const { server, page: reader } = await arrive();
  const street = reader.url().split('#')[0];
  const author = await visit(street + BY_THE_WALL);
  expect(await author.evaluate(() => isSecureContext)).toBe(false);
  for (const page of [author, reader]) await lookDown(page);

  const stood = await placeOf(author);
  await author.keyboard.press('n');
  await inTime(author, countOf(author)).toBe(1);
  await author.keyboard.type('wasd <b>mpe');
  await author.keyboard.down('w');
  await runFrames(author, 10);
  await author.keyboard.up('w');
  await author.keyboard.press('Shift+Enter');
  await author.keyboard.insertText('مرحبا 👨‍👩‍👧');
  expect(await textOf(author, '.note-count')()).toBe('260');
  await author.keyboard.press('Enter');
  await closed(author);
  expect(await placeOf(author)).toEqual(stood);

  const text = 'wasd <b>mpew\nمرحبا 👨‍👩‍👧';
  expect(await server.stored()).toMatchObject([
    { text, anchor: { x: 1, z: 2, spot: expect.stringMatching(/^wall:north/) } },
  ]);
  await inTime(reader, textOf(reader, '[aria-live] .note-text')).toBe(text);
  expect(await textOf(reader, '.note-glance time')()).toMatch(/just now|minutes? ago/);

  await reader.keyboard.press('e');
  expect(await reader.getByRole('button', { name: 'Take back' }).count()).toBe(0);
  await press(reader, 'Copy link');
  expect(await reader.getByRole('button', { name: 'Copied' }).count()).toBe(1);
  const link = await reader.getByRole('textbox').inputValue();
  await reader.goto('about:blank');
  await reader.goto(link.replace(/at=[^&]*/, 'at=27,3,0'));
  await gameReady(reader);
  await inTime(reader, cardOf(reader)).toContain(text);
  expect(await reader.locator('#title').evaluate((title) => title.checkVisibility())).toBe(false);

  await author.goto('about:blank');
  await author.goto(`${street}#at=27,3,0`);
  await gameReady(author);
  await author.keyboard.press('l');
  await press(author, 'Go there');
  await inTime(author, cardOf(author)).toContain('yours');
  await author.keyboard.press('e');
  await press(author, 'Take back');
  await press(author, 'Take it back for good?');
  await inTime(reader, countOf(reader)).toBe(0);
  // A visited note is asked after, and by then it is gone.
  const errors = [...author.errors, ...reader.errors].filter((error) => !error.includes('status of 404'));
  expect([await server.stored(), errors]).toEqual([[], []]);
});

test('every note on a spot can be leafed to, and a reported one is hidden at once and for good', async () => {
  const { server, page } = await arrive('#at=9,7,180');
  for (let i = 1; i <= 120; i++) await server.leave(`Note ${i}.`, { x: 1, z: 1, spot: 'ground', u: 0.5, v: 0.5 });
  await lookDown(page, -40);
  await inTime(page, cardOf(page)).toContain('119 more here');
  await page.keyboard.press('e');
  const read = await page.getByRole('button', { name: 'Newer note' }).evaluate((next) =>
    Array.from({ length: 120 }, () => {
      next.click();
      return document.querySelector('dialog .note-text').textContent;
    }),
  );
  expect(new Set(read).size).toBe(120);
  await page.keyboard.press('ArrowLeft');
  expect(await textOf(page, 'dialog .note-text')()).toBe(read[118]);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.route('**/reports', (route) => route.abort());
  const text = await textOf(page, 'dialog .note-text')();
  await press(page, 'Report');
  await press(page, 'Report and hide it?');
  await expect.poll(textOf(page, '.toast')).toContain('Your report waits');
  await runFrames(page);
  expect(await countOf(page)()).toBe(119);
  await page.reload();
  await gameReady(page);
  await page.unroute('**/reports');
  const reported = async () => (await (await server.api('moderation/notes?reported=true')).json()).notes;
  await inTime(page, reported).toMatchObject([{ text }]);
  await inTime(page, countOf(page)).toBe(119);

  await page.keyboard.press('l');
  await press(page, 'Nearby');
  await press(page, 'Show the oldest first');
  await press(page, 'More');
  await expect.poll(() => page.locator('.note-board article').count()).toBe(119);
});

test('an input method keeps Enter to itself, a long note is refused, and closing keeps the words', async () => {
  const { server, page } = await arrive();
  await page.keyboard.press('n');
  const devtools = await page.context().newCDPSession(page);
  await page.keyboard.type('a');
  await devtools.send('Input.imeSetComposition', { text: 'あした', selectionStart: 3, selectionEnd: 3 });
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', code: 'Enter' });
  await devtools.send('Input.insertText', { text: '明日' });
  await page.keyboard.press('Escape');
  await closed(page);
  await page.keyboard.press('n');
  expect(await page.getByRole('textbox').inputValue()).toBe('a明日');

  await page.getByRole('textbox').fill('🌙'.repeat(281));
  await page.keyboard.press('Enter');
  expect(await textOf(page, '.note-problem')()).toContain('this one has 281');
  expect(await server.stored()).toEqual([]);
  await page.keyboard.press('Backspace');
  await page.keyboard.press('Enter');
  await expect.poll(server.stored).toMatchObject([{ text: '🌙'.repeat(280) }]);
});

test('a held note shows to its author alone, marked so, until it is let through', async () => {
  const { server, page } = await arrive();
  await lookDown(page);
  await write(page, 'See example.com');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('waiting for review');
  expect(await server.stored()).toEqual([]);
  await server.api('moderation/restore', 'POST', JSON.stringify({ status: 'held' }));
  await inTime(page, cardOf(page)).toMatch(/· yours/);
});

test('a walker picks up a new revision with its notes, but never over edits of their own', async () => {
  const { server, page } = await arrive();
  await server.leave('Still here.', ON_THE_WALL);
  const state = () => page.evaluate(() => [window.citykit.publication.revision, window.citykit.world.city.grid.width]);
  await page.evaluate(() => Object.assign(window.citykit, { edited: true }) && 0);
  await server.api(
    'cities/main',
    'PUT',
    writeCityFile(plan`
    ======
    ......`),
  );
  for (let polls = 0; polls < 2; polls++) await page.waitForResponse('**/changes?*');
  expect(await state()).toEqual([1, 5]);

  await page.evaluate(() => Object.assign(window.citykit, { edited: false }) && 0);
  await inTime(page, state).toEqual([2, 6]);
  await page.keyboard.press('l');
  await press(page, 'Nearby');
  await press(page, 'Go there');
  await inTime(page, cardOf(page)).toMatch(/Still here.*fallen/);
});

test('notes are one draw call together', async () => {
  const { server, page } = await arrive(`${BY_THE_WALL}?time=23&weather=clear`);
  const drawCalls = async () => {
    for (let pass = 0; pass < 2; pass++) await settle(page);
    return page.evaluate(() => {
      const counter = window.citykit.stage.scene.getEngine()._drawCalls;
      const before = counter.current;
      window.citykit.step(0);
      return counter.current - before;
    });
  };
  const without = await drawCalls();
  for (let x = 0; x < 5; x++) await server.leave('Here.', { x, z: 2, spot: 'wall:north:0:0', u: 0.5, v: 0.5 });
  await inTime(page, countOf(page)).toBe(5);
  await expect.poll(drawCalls).toBe(without + 1);
});

test('notes follow the city that is open, and one that is not published says that they need publishing', async () => {
  const { server, page } = await arrive();
  const published = await page.evaluate(() => citykit.publication);
  await server.leave('Here.', { x: 1, z: 1, spot: 'ground', u: 0.5, v: 0.5 });
  const open = (publication) =>
    page.evaluate((publication) => void Object.assign(window.citykit, { publication }), publication);
  await inTime(page, countOf(page)).toBe(1);
  await open(undefined);
  await inTime(page, countOf(page)).toBe(0);
  await page.keyboard.press('n');
  await expect.poll(textOf(page, 'dialog')).toContain('notes need publishing');
  expect(await page.getByRole('textbox').count()).toBe(0);
  await open(published);
  await inTime(page, countOf(page)).toBe(1);
});

test('pasted marks that a note cannot hold are left out, and a note that is left shows at once', async () => {
  const { server, page } = await arrive();
  // So high on the wall, the nearest spot lies below the picture.
  await lookDown(page, 52);
  await page.keyboard.press('n');
  await page.keyboard.insertText('Ring \u202D555 0100\u202C\u0007\u000bnow');
  await page.keyboard.press('Enter');
  await closed(page);
  await expect.poll(server.stored).toMatchObject([{ text: 'Ring 555 0100\nnow' }]);
  await inTime(page, cardOf(page)).toContain('Ring 555 0100');
  expect((await placeOf(page)).pitch).toBeLessThan(30);
});

test('a link to a note is followed in a tab that opened in the background', async () => {
  const server = await serveStreet();
  const { id } = await (await server.leave('Behind.', ON_THE_WALL)).json();
  const before = () => Object.defineProperty(document, 'hidden', { value: true });
  const page = await visit(`${server.address}?city=town#at=27,3,0&note=${id}`, { before });
  await page.waitForFunction(() => window.citykit && !location.hash.includes('note='));
  await inTime(page, cardOf(page)).toContain('Behind.');
});

test('the nearby list reaches over the edge of a chunk, in one order', async () => {
  const { server, page } = await arrive(
    '#at=95,9,90',
    plan`
    ====================
    ....................`,
  );
  for (const x of [15, 16, 14, 17]) await server.leave(`At ${x}.`, { x, z: 1, spot: 'ground', u: 0.5, v: 0.5 });
  await page.keyboard.press('l');
  await press(page, 'Nearby');
  await press(page, 'Show the oldest first');
  await expect.poll(textOf(page, '.note-board .note-text')).toBe('At 15.\nAt 16.\nAt 14.\nAt 17.');
});
