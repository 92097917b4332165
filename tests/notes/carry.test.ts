import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { accessibilityFaults } from '../support/axe.ts';
import { gameReady } from '../support/game.ts';
import { press } from '../support/page.ts';
import {
  BY_THE_WALL,
  cardOf,
  closed,
  inTime,
  lookDown,
  ON_THE_WALL,
  serveStreet,
  textOf,
  visit,
  write,
} from './visitors.ts';

const listed = (page) => textOf(page, '.note-board .note-text');

test('a private link carries notes to a browser that has its own, once the player agrees', async () => {
  const server = await serveStreet();
  // Loopback is a secure context, where a page can ask for lasting storage.
  const first = await visit(server.url + BY_THE_WALL);
  await first.evaluate(() => {
    navigator.storage.persist = async () => Object.assign(window, { askedToLast: true });
  });
  await lookDown(first);
  await write(first, 'Carried, and held for example.com');
  await closed(first);
  expect(await first.evaluate(() => window.askedToLast)).toBe(true);
  await first.keyboard.press('l');
  await press(first, 'Carry them to another browser');
  const link = await first.getByRole('textbox', { name: 'Your private link' }).inputValue();
  expect(await accessibilityFaults(first)).toEqual([]);
  const secret = new URL(link).hash.split('=')[1];
  await first.close();

  const second = await visit(`${server.url}#at=21,9,180`);
  await write(second, 'Written here.');
  await closed(second);
  const asked = second.getByRole('dialog', { name: 'Are these your notes?' });
  const stored = () => second.evaluate(() => JSON.stringify(localStorage));
  await second.goto(link);
  expect(await second.evaluate(() => location.href)).not.toContain(secret);
  await asked.waitFor();
  expect(await accessibilityFaults(second)).toEqual([]);
  await press(second, 'Not here');
  await closed(second);
  expect(await stored()).not.toContain(secret);

  // This time the link is pasted into the open tab.
  await second.goto(link);
  await press(second, 'Add them');
  expect(await second.evaluate(() => location.href)).not.toContain(secret);
  await expect.poll(listed(second)).toBe('Written here.\nCarried, and held for example.com');

  await second.reload();
  await gameReady(second);
  expect(await asked.count()).toBe(0);
  for (const text of ['Carried', 'Written here.']) {
    await second.keyboard.press('l');
    await second.getByRole('article').filter({ hasText: text }).getByRole('button', { name: 'Go there' }).click();
    await inTime(second, cardOf(second)).toContain(text);
    await second.keyboard.press('e');
    await press(second, 'Take back');
    await press(second, 'Take it back for good?');
    await closed(second);
  }
  const kept = async () => (await (await server.api('moderation/notes')).json()).notes;
  await expect.poll(kept).toEqual([]);

  await second.goto(link.slice(0, -5));
  await expect.poll(textOf(second, '.toast')).toContain('damaged or cut short');
});

test('what release 0.1 kept in the browser goes on working', async () => {
  const server = await serveStreet();
  const [secret, sent, waiting] = [randomUUID(), randomUUID(), randomUUID()];
  await server.api(`cities/main/notes/${sent}`, 'PUT', JSON.stringify({ text: 'Sent.', anchor: ON_THE_WALL }), secret);
  const stored = {
    'notes.visitor.secret': secret,
    [`notes.outbox.${waiting}`]: {
      act: 'leave',
      city: 'town',
      note: { id: waiting, text: 'Waiting.', anchor: ON_THE_WALL, createdAt: 1 },
    },
    [`notes.drafts.${randomUUID()}`]: { text: 'Unfinished', savedAt: 1 },
    'settings.fov': 80,
  };
  const localStorage = Object.entries(stored).map(([name, value]) => ({
    name: `citykit.${name}`,
    value: JSON.stringify(value),
  }));
  const origins = [{ origin: new URL(server.address).origin, localStorage }];
  const page = await visit(server.address + BY_THE_WALL, { storageState: { cookies: [], origins } });

  const own = async () => (await (await server.api('cities/main/my-notes', 'GET', undefined, secret)).json()).notes;
  await expect.poll(own).toHaveLength(2);
  await page.keyboard.press('n');
  expect(await page.getByRole('textbox').inputValue()).toBe('Unfinished');
  await press(page, 'List notes');
  await expect.poll(listed(page)).toBe('Waiting.\nSent.');
  expect(await page.evaluate(() => citykit.world.preferences.fov)).toBe(80);
});
