import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import {
  at,
  commandOn,
  expectTrueNoteMap,
  fileOf,
  newStorage,
  onEachEngine,
  serverOn,
  times,
  UNLIMITED,
} from './harness.ts';

onEachEngine((serve, engine) => {
  test('the note map follows every change to what is visible, and tells nothing of the rest', async () => {
    const { visitor, operator, anyone, storage } = await serve(...UNLIMITED);
    const author = visitor();
    const check = (count) => expectTrueNoteMap(anyone, count);
    const backup = async (name) => {
      const path = join(scratchFolder(), name);
      writeFileSync(path, (await commandOn(storage, 'notes', 'export')).stdout);
      return path;
    };
    await check(0);

    const left = await times(120, async (i) => (await visitor().leave(`Note ${i}`, at((i * 7) % 48, i % 30))).body);
    await check(120);
    const early = await backup('early.jsonl');

    const before = await anyone.send('GET', 'note-map');
    const held = (await author.leave('See https://example.com', at(40, 40))).body;
    await author.send('DELETE', `notes/${(await author.leave('And https://example.org', at(1, 1))).body.id}`);
    const after = await anyone.send('GET', 'note-map', undefined, { 'If-None-Match': before.headers.get('ETag') });
    expect([held.status, after.status]).toEqual(['held', 304]);
    await operator.send('POST', '/api/moderation/restore', { ids: [held.id] });
    await check(121);

    // All at once, and in the same chunks.
    const hide = randomUUID();
    await Promise.all([
      operator.send('POST', `/api/moderation/hide?id=${hide}`, { ids: left.slice(60).map(({ id }) => id) }),
      times(10, (i) => operator.send('DELETE', `notes/${left[i].id}`)),
      times(20, (i) => visitor().leave('Meanwhile', at(i * 2, 5))),
    ]);
    await check(71);
    const late = await backup('late.jsonl');
    await operator.send('POST', `/api/moderation/hides/${hide}/undo`);
    await operator.send('PATCH', '/api/moderation/switches', { classroom: true });
    await times(3, () => visitor().send('POST', `notes/${left[20].id}/reports`));
    await check(130);

    await operator.send('PUT', '', fileOf({ width: 20, height: 10 }));
    await check(130);
    await operator.send('POST', 'rename', { name: 'harbour' });
    await check(130);

    const other = await serverOn(await newStorage(engine));
    await other.visitor().leave('Newer than all that is imported', at(2, 2));
    await commandOn(other.storage, 'notes', 'import', early);
    await expectTrueNoteMap(other.anyone, 121);
    await commandOn(other.storage, 'notes', 'import', late);
    await expectTrueNoteMap(other.anyone, 72);
  });
});
