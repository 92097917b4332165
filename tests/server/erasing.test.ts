import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { at, inspect, newStorage, processOn } from './harness.ts';

/** Read by another process: closing a file here would drop this process's locks on it. */
function holds({ data }, text) {
  const files = readdirSync(data).map((file) => join(data, file));
  return execFileSync('cat', files, { maxBuffer: 1 << 26 }).includes(text);
}

/** Long enough to spill out of its page, as a note of many emoji does. */
const long = (ending) => `${'👨‍👩‍👧‍👦'.repeat(250)} ${ending}`;

async function serverWithNote(text) {
  const server = await processOn(await newStorage('SQLite'));
  const [author, id] = [server.visitor(), randomUUID()];
  expect((await author.leave(text, at(1, 1), id)).status).toBe(201);
  await author.leave('stays');
  return { ...server, erase: async (by = author) => expect((await by.send('DELETE', `notes/${id}`)).status).toBe(204) };
}

test.each([
  ['its author', 'my secret', () => undefined],
  ['the operator', long('my secret'), ({ operator }) => operator],
])('a note erased by %s is in no file once the server has answered', async (_, text, by) => {
  const server = await serverWithNote(text);
  expect(holds(server.storage, 'my secret')).toBe(true);
  await server.erase(by(server));
  expect([holds(server.storage, 'my secret'), holds(server.storage, 'stays')]).toEqual([false, true]);
});

test('an export under way delays no erasure, and the text goes when it ends', async () => {
  const { storage, erase, anyone } = await serverWithNote('my secret');
  const snapshot = await (await inspect(storage)).scan.startTransaction().execute();
  await snapshot.selectFrom('notes').selectAll().execute();
  await erase();
  expect([await anyone.texts(), holds(storage, 'my secret')]).toEqual([['stays'], true]);
  await snapshot.rollback().execute();
  await expect.poll(() => holds(storage, 'my secret')).toBe(false);
});

test('the copies that SQLite leaves as it moves rows go too', async () => {
  const { storage, visitor } = await serverWithNote('first');
  const { write } = await inspect(storage);
  await visitor().leave('my secret');
  // A row that is dropped with secure_delete off leaves such a copy for certain.
  await sql`pragma secure_delete = off`.execute(write);
  await sql`delete from notes where text = 'my secret'`.execute(write);
  await expect.poll(() => holds(storage, 'my secret')).toBe(false);
});

test('text that the first release left in a free page goes at the start', async () => {
  const { storage, stop } = await serverWithNote(long('my secret'));
  await stop();
  const released = new DatabaseSync(join(storage.data, 'citykit.sqlite'));
  released.exec('pragma user_version = 0; pragma secure_delete = fast; delete from notes');
  released.close();
  expect(holds(storage, 'my secret')).toBe(true);
  await processOn(storage);
  expect(holds(storage, 'my secret')).toBe(false);
});
