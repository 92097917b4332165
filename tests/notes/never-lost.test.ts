import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import { gameReady } from '../support/game.ts';
import { boxesOf, overlap, press } from '../support/page.ts';
import {
  BY_THE_WALL,
  cardOf,
  closed,
  countOf,
  inTime,
  lookDown,
  openTab,
  regularVisitor,
  serveStreet,
  textOf,
  visit,
  write,
} from './visitors.ts';

const NOTE = /\/notes\/[\w-]+$/;

const arrive = regularVisitor();
const atTheWall = () => arrive(`${BY_THE_WALL},-12`);

test('a note written while the server is away waits, marked so, outlives its tab and arrives once', async () => {
  const data = scratchFolder();
  const first = await serveStreet({ data });
  const page = await visit(`${first.address}${BY_THE_WALL},-12`);
  await first.stop();
  await write(page, 'Anyone there?');
  await closed(page);
  await inTime(page, cardOf(page)).toMatch(/Anyone there\?.*waiting to be sent/);
  const context = page.context();
  await page.close();

  const second = await serveStreet({ data, port: first.port });
  const [tab] = await Promise.all([0, 1].map(() => openTab(context, second.address + BY_THE_WALL)));
  await lookDown(tab);
  await inTime(tab, cardOf(tab)).toMatch(/· yours(?!,)/);
  expect(await second.stored()).toMatchObject([{ text: 'Anyone there?' }]);
});

test('on a slow connection the editor lets go, and an answer that is lost doubles nothing', async () => {
  const { server, page } = await atTheWall();
  const held = [];
  await page.route(NOTE, (route) => held.push(route));
  await write(page, 'Slowly.');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('waiting to be sent');

  // The request gets through, and its answer does not.
  const request = held[0].request();
  const secret = request.headers().authorization.replace('Bearer ', '');
  const landed = await server.api(request.url().split('/api/')[1], 'PUT', request.postData(), secret);
  expect(landed.status).toBe(201);
  await held[0].abort('connectionreset');
  await expect.poll(() => held.length).toBeGreaterThan(1);
  await held[1].fulfill({ contentType: 'text/html', body: '<h1>Sign in to the hotel network</h1>' });
  await expect.poll(() => held.length).toBeGreaterThan(2);
  await page.unroute(NOTE);
  await inTime(page, cardOf(page)).toMatch(/· yours(?!,)/);
  expect([(await server.stored()).length, await countOf(page)()]).toEqual([1, 1]);
});

test('a waiting note that is taken back is never sent', async () => {
  const { server, page } = await atTheWall();
  await page.context().setOffline(true);
  await write(page, 'On second thoughts…');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('waiting to be sent');
  await page.keyboard.press('e');
  await press(page, 'Take back');
  await press(page, 'Take it back for good?');
  await page.context().setOffline(false);
  const waiting = () => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('outbox')));
  await inTime(page, waiting).toEqual([]);
  expect([await server.stored(), await countOf(page)()]).toEqual([[], 0]);
});

test('a refused note keeps its text with the reason, whether the refusal comes at once or later', async () => {
  const { server, page } = await atTheWall();
  const readOnly = (on) => server.api('moderation/switches', 'PATCH', JSON.stringify({ readOnly: on }));
  const editor = async () => {
    if ((await page.locator('dialog').count()) === 0) await page.keyboard.press('n');
    return [await page.getByRole('textbox').inputValue(), await textOf(page, '.note-problem')()];
  };
  const refused = ['Keep these words.', 'This city is read-only for now, and takes no new notes.'];
  await readOnly(true);
  await write(page, refused[0]);
  await expect.poll(editor).toEqual(refused);

  await page.context().setOffline(true);
  await page.keyboard.press('Enter');
  await closed(page);
  await page.context().setOffline(false);
  await expect.poll(textOf(page, '.toast')).toContain('Your note was refused');
  await readOnly(false);
  await page.reload();
  await gameReady(page);
  expect(await editor()).toEqual([
    refused[0],
    expect.stringMatching(/^Your last try, .*, was refused: “This city is read-only/),
  ]);

  await page.keyboard.press('Enter');
  await closed(page);
  await expect.poll(server.stored).toMatchObject([{ text: refused[0] }]);
  expect(await editor()).toMatchObject({ 0: '' });
});

test('a waiting note that meets a limit goes when the limit allows', async () => {
  const { server, page } = await atTheWall();
  await page.route(NOTE, (route) => route.abort());
  await write(page, 'Patience.');
  await closed(page);
  const limit = { status: 429, headers: { 'Retry-After': '1' }, json: { error: 'Too many.' } };
  await page.route(NOTE, (route) => route.fulfill(limit));
  await page.waitForResponse((response) => response.status() === 429);
  await page.unroute(NOTE);
  await expect.poll(server.stored).toMatchObject([{ text: 'Patience.' }]);
});

test('with storage full, a note still goes, and the player is told to keep the tab open', async () => {
  const { server, page } = await atTheWall();
  await page.evaluate(() => {
    window.hasRoom = Storage.prototype.setItem;
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  onTestFinished(() => page.evaluate('void (Storage.prototype.setItem = hasRoom)'));
  await page.context().setOffline(true);
  await write(page, 'From memory.');
  await expect.poll(textOf(page, '.toast')).toContain('keep it open');
  await page.context().setOffline(false);
  await expect.poll(server.stored).toMatchObject([{ text: 'From memory.' }]);
});

test('with the server away, nothing is said to be done that is only waiting', async () => {
  const { server, page } = await atTheWall();
  const toasts = textOf(page, '.toast');
  await write(page, 'Mine.');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('yours');
  await page.route('**/api/cities/*/**', (route) => route.abort());
  await page.keyboard.press('e');
  await press(page, 'Take back');
  await press(page, 'Take it back for good?');
  await expect.poll(toasts).toContain('Taking it back waits');
  expect(await toasts()).not.toContain('You took');

  await page.keyboard.press('l');
  await expect.poll(textOf(page, '.sheet [role=status]')).toContain('not answering');
  await page.unrouteAll();
  await expect.poll(toasts).toContain('You took your note back.');
  await expect.poll(textOf(page, '.sheet [role=status]')).toBe('You have left no notes in this city.');
  expect(await server.stored()).toEqual([]);
});

test('no double click takes a note back, and the question is asked where no button was', async () => {
  const { page } = await atTheWall();
  await write(page, 'Held, for example.com');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('waiting for review');
  await page.keyboard.press('e');
  const before = await boxesOf(page, '.note-actions button');
  await page.getByRole('button', { name: 'Take back' }).dblclick();
  const [question] = await boxesOf(page, '.asking');
  expect(await boxesOf(page, '.note-actions button')).toEqual(before);
  expect(before.filter((box) => overlap(box, question))).toEqual([]);
  await press(page, 'No');
  await press(page, 'Close');
  await inTime(page, cardOf(page)).toContain('Held');
});
