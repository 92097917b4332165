import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/command.ts';
import { commandOn, fileOf, newStorage, onEachEngine, serverOn, TOWN } from './harness.ts';

const draft = (credit) => fileOf(TOWN, { credit });

async function exported(storage) {
  const path = join(scratchFolder(), 'backup.jsonl');
  expect((await commandOn(storage, 'notes', 'export', path)).status).toBe(0);
  return path;
}

async function imported(storage, path) {
  const { status, stdout, stderr } = await commandOn(storage, 'notes', 'import', path);
  expect([status, stderr]).toEqual([0, expect.any(String)]);
  return { changes: stdout.trim().split('\n').slice(1), remarks: stderr, stdout };
}

/** A server with a backup from before, and one from after, every way of taking something from view. */
async function beforeAndAfter(server) {
  const { storage, operator, visitor } = server;
  const author = visitor();
  const ids = {};
  for (const text of ['stays', 'taken back', 'hidden', 'reported']) ids[text] = (await author.leave(text)).body.id;
  for (const city of ['unpublished', 'removed', 'renamed']) {
    await operator.send('PUT', `/api/cities/${city}`, draft(city));
    await visitor({ city }).leave(`in ${city}`);
  }
  await operator.send('PATCH', '/api/moderation/switches', { classroom: true });
  const before = await exported(storage);

  await author.send('DELETE', `notes/${ids['taken back']}`);
  await operator.send('POST', '/api/moderation/hide', { ids: [ids.hidden] });
  for (let report = 0; report < 3; report++) await visitor().send('POST', `notes/${ids.reported}/reports`);
  await operator.send('PUT', '', draft('latest'));
  await operator.send('POST', 'prune', { keep: 1 });
  await operator.send('POST', '/api/cities/unpublished/unpublish');
  await operator.send('POST', '/api/cities/renamed/rename', { name: 'new-name' });
  await operator.send('POST', '/api/cities/removed/rename', { name: 'reused' });
  await operator.send('DELETE', '/api/cities/reused?force=true');
  await operator.send('PUT', '/api/cities/reused', draft('removed'));
  await operator.send('PATCH', '/api/moderation/switches', { readOnly: true, premoderate: true, classroom: false });
  return { before, after: await exported(storage), ids };
}

async function stateOf({ operator, anyone }) {
  const { cities } = await operator.get('/api/cities');
  const { notes } = await operator.get('/api/moderation/notes');
  return {
    cities: cities.map((city) => `${city.name} ${city.public}`).sort(),
    notes: notes.map(({ text, city, status }) => `${text}, ${city}, ${status}`).sort(),
    shown: [await anyone.texts(), (await anyone.get('')).credit, (await anyone.get('/api/cities/renamed')).credit],
    switches: await operator.get('/api/moderation/switches'),
  };
}

onEachEngine((serve, engine) => {
  test('in whatever order backups are imported, nothing comes back, and each import says what it changed', async () => {
    const source = await serve();
    const { before, after } = await beforeAndAfter(source);
    const expected = {
      cities: ['new-name true', 'reused true', 'town true', 'unpublished false'],
      notes: [
        'hidden, town, hidden',
        'in renamed, new-name, visible',
        'in unpublished, unpublished, visible',
        'reported, town, held',
        'stays, town, visible',
      ],
      shown: [['stays'], 'latest', 'renamed'],
      switches: { readOnly: true, premoderate: true, classroom: false },
    };
    const old = await imported(source.storage, before);
    expect(old.stdout).toBe('Added 0 city revisions, 0 notes and 0 reports.\n');
    expect(old.remarks).toMatch(/read-only off.*"unpublished" published.*4 notes.*Left out "removed"/s);
    expect(await stateOf(source)).toEqual(expected);

    const forwards = await newStorage(engine);
    await imported(forwards, before);
    const running = await serverOn(forwards);
    expect(await running.anyone.texts()).toHaveLength(4);
    expect((await imported(forwards, after)).changes).toEqual([
      'Turned read-only on.',
      'Turned premoderate on.',
      'Turned classroom off.',
      'Removed "removed".',
      'Renamed "renamed" to "new-name".',
      '"town" is now at revision 2, from the backup.',
      'Unpublished "unpublished".',
      'Erased 2 notes that had been taken back or erased.',
      'Hid 1 note.',
      'Held 1 note for review.',
    ]);
    expect(await stateOf(running)).toEqual(expected);

    const backwards = await newStorage(engine);
    for (const backup of [after, before]) await imported(backwards, backup);
    expect(await stateOf(await serverOn(backwards))).toEqual(expected);
  });

  test("a fresh server gets back its designer's revision, and a note that was shown since stays shown", async () => {
    const { storage, operator, visitor, anyone } = await serve();
    await operator.send('PUT', '', draft('designed'));
    const ids = [(await visitor().leave('forgiven')).body.id];
    await operator.send('POST', '/api/moderation/hide', { ids });
    const backup = await exported(storage);
    await operator.send('POST', '/api/moderation/restore', { ids });
    expect([(await imported(storage, backup)).changes, await anyone.texts()]).toEqual([[], ['forgiven']]);

    const fresh = await serve();
    await imported(fresh.storage, backup);
    expect((await fresh.anyone.get('')).credit).toBe('designed');
  });

  test('an export replaces a backup only when the database has lost nothing of it', async () => {
    const source = await serve();
    const { before, after } = await beforeAndAfter(source);
    const exportOver = (storage, ...args) => commandOn(storage, 'notes', 'export', ...args);
    expect((await exportOver(source.storage, before)).status).toBe(0);
    const whole = readFileSync(after, 'utf8');
    expect(readFileSync(before, 'utf8')).toBe(whole);

    const empty = (await serve()).storage;
    expect(await exportOver(empty, after)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(
        /4 city revisions, 5 notes, 3 reports and 2 removals that the database lacks.*--force/,
      ),
    });
    expect(readFileSync(after, 'utf8')).toBe(whole);
    expect((await exportOver(empty, after, '--force')).status).toBe(0);
    expect(readFileSync(after, 'utf8')).not.toContain('stays');
  });
});

test('a removal that carries over spares a city that has gained notes of its own', async () => {
  const source = await serverOn(await newStorage('SQLite'));
  await source.operator.send('PUT', '/api/cities/fair', draft('fair'));
  const storage = await newStorage('SQLite');
  await imported(storage, await exported(source.storage));
  const { visitor, operator } = await serverOn(storage);
  await visitor({ city: 'fair' }).leave('only here');
  await source.operator.send('DELETE', '/api/cities/fair?force=true');
  expect((await imported(storage, await exported(source.storage))).changes).toEqual([
    expect.stringMatching(/^Unpublished "fair"/),
  ]);
  expect(await operator.get('/api/cities/fair/note-count')).toEqual({ notes: 1 });
});

test('an export never replaces a city, and not even --force replaces the database', async () => {
  const { storage, anyone } = await serverOn(await newStorage('SQLite'));
  const city = join(scratchFolder(), 'town.city.json');
  writeFileSync(city, fileOf());
  expect((await commandOn(storage, 'notes', 'export', city)).stderr).toMatch(
    /town\.city\.json: .*not a.* backup.*--force/,
  );
  expect((await commandOn(storage, 'notes', 'export', join(storage.data, 'citykit.sqlite'), '--force')).status).toBe(1);
  expect([readFileSync(city, 'utf8'), await anyone.get('/api/health')]).toEqual([fileOf(), { ok: true }]);
});
