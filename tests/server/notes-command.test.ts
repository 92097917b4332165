import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { citykit, scratchFolder } from '../support/command.ts';
import {
  at,
  BEHIND_A_PROXY,
  commandOn,
  fileOf,
  newStorage,
  onEachEngine,
  serverOn,
  TOWN,
  times,
  UNLIMITED,
} from './harness.ts';

const notes = (storage, ...args) => commandOn(storage, 'notes', ...args);

/** A server on SQLite with something of every kind in it. */
async function busyServer() {
  const server = await serverOn(await newStorage('SQLite'), { args: [...UNLIMITED, ...BEHIND_A_PROXY] });
  const { operator, visitor } = server;
  const author = visitor();
  await operator.send('PUT', '/api/cities/other', fileOf(TOWN, { credit: 'Ærø' }));
  await visitor({ city: 'other' }).leave('elsewhere');
  await times(120, (index) => visitor().leave(`note ${index}`));
  const [, , rude, gone, bad] = await times(5, async (index) => {
    const text = ['cut off 👋\n"quoted"\u2028', 'example.com', 'rude', 'gone', 'bad'][index];
    return (await author.leave(text, { ...at(40, 40), u: 1 / 3 })).body.id;
  });
  await times(3, (index) => visitor({ from: `192.0.2.${index}` }).send('POST', `notes/${rude}/reports`));
  await author.send('DELETE', `notes/${gone}`);
  await operator.send('POST', '/api/moderation/hide', { ids: [bad] });
  await operator.send('PATCH', '/api/moderation/switches', { classroom: true });
  await operator.send('PUT', '', fileOf({ width: 20, height: 20 }));
  return { ...server, author, gone };
}

onEachEngine((serve, engine) => {
  test('an export from a running SQLite server imports whole, and a second import adds nothing', async () => {
    const source = await busyServer();
    const backup = join(scratchFolder(), 'backup.jsonl');
    expect((await notes(source.storage, 'export', backup)).stderr).toBe(
      'Exported 3 city revisions, 126 notes and 3 reports.\n',
    );
    const storage = await newStorage(engine);
    expect((await notes(storage, 'import', backup)).stdout).toBe('Added 3 city revisions, 126 notes and 3 reports.\n');
    expect((await notes(storage, 'import', backup)).stdout).toBe('Added 0 city revisions, 0 notes and 0 reports.\n');
    expect((await notes(storage, 'export')).stdout).toBe(readFileSync(backup, 'utf8'));

    const target = await serverOn(storage);
    const everything = async ({ operator, visitor }) => [
      ...(await Promise.all(
        ['', '/api/cities', '/api/cities/other', 'revisions', 'revisions/1', '/api/moderation/switches'].map(
          operator.get,
        ),
      )),
      ...(await Promise.all(['/api/moderation/notes?', 'notes?chunk=0,0', 'notes?chunk=1,1'].map(operator.everyPage))),
      await visitor({ secret: source.author.secret }).everyPage('my-notes?'),
    ];
    expect(await everything(target)).toEqual(await everything(source));
    expect((await target.visitor({ secret: source.author.secret }).leave('gone', at(0, 0), source.gone)).status).toBe(
      410,
    );
    expect((await target.visitor().leave('new')).status).toBe(201);
    expect((await target.anyone.texts())[0]).toBe('new');
  });

  test('an import into a server in use keeps what both had, and its players see the notes', async () => {
    const backup = join(scratchFolder(), 'backup.jsonl');
    await notes((await busyServer()).storage, 'export', backup);
    const { storage, operator, visitor, anyone } = await serve();
    await operator.send('PUT', '', fileOf(TOWN, { credit: 'local' }));
    await visitor().leave('local');
    expect(await anyone.texts()).toHaveLength(1);
    await notes(storage, 'import', backup);
    expect(await anyone.texts()).toHaveLength(121);
    expect([(await operator.get('revisions/2')).credit, (await anyone.get('')).width]).toEqual(['local', 48]);
  });

  test('list, hide, restore and switch act on a running server at once, from a process of their own', async () => {
    const { storage, visitor, anyone } = await serve();
    const run = (...args) => citykit(['notes', ...args, ...storage.flags], { env: {} });
    const spammer = visitor();
    const { id } = (await spammer.leave('spam\none\u2067')).body;
    await spammer.leave('spam two');
    await visitor().leave('kind');
    expect(run('list', '--text', 'ONE').stdout).toMatch(
      new RegExp(String.raw`^${id}  \S+Z  town 3,2  visible  "spam\\none\\u2067"\n$`),
    );
    expect(
      run('list', '--limit', '2', '--json')
        .stdout.trim()
        .split('\n')
        .map((line) => JSON.parse(line).text),
    ).toEqual(['kind', 'spam two']);
    expect(await anyone.texts()).toHaveLength(3);
    const hide = () => run('hide', '--same-visitor-as', id, '--since', '1h');
    const first = hide();
    const undo = /citykit notes (undo) (\S+)/.exec(first.stderr).slice(1);
    expect([first.stdout, run(...undo).stdout]).toEqual(['Hid 2 notes.\n', 'Restored 2 notes.\n']);
    expect(run('undo').stderr).toMatch(/no hide to undo/);
    hide();
    expect(await anyone.texts()).toEqual(['kind']);
    expect(run('restore', id).stdout).toBe('Restored 1 note.\n');
    expect(await anyone.texts()).toHaveLength(2);
    expect(run('switch', '--read-only', 'on').stdout).toMatch('read-only: on');
    expect((await visitor().leave('late')).status).toBe(403);

    expect(run('hide')).toMatchObject({ status: 1, stderr: expect.stringMatching(/no condition/) });
    expect(run('hide', crypto.randomUUID()).stderr).toMatch(/There is no note/);
    expect(run('list', '--city', 'twon').stderr).toMatch(/There are: town/);
  });
});

test('a damaged backup is refused with its line, and adds nothing', async () => {
  const whole = (await notes((await busyServer()).storage, 'export')).stdout;
  const [storage, file] = [await newStorage('SQLite'), join(scratchFolder(), 'backup.jsonl')];
  const cases = [
    [whole.slice(0, whole.lastIndexOf('{"kind"')), /cut short/],
    [whole.slice(0, -500), /Line \d+: .*cut short/],
    [whole.replace('"text":"elsewhere"', '"text":"\\u0000"'), /Line 7: .*control/],
    [whole.replace('"text":"elsewhere"', '"text":""'), /Line 7: .*empty/],
    [whole.replace(/"createdAt":\d+/, '"createdAt":9000000000000000'), /Line 7: createdAt must be/],
    [whole.replace('"version":2', '"version":3'), /newer CityKit/],
    [Buffer.from(whole, 'latin1'), /utf-8/i],
    [fileOf(), /not a backup/],
    ['', /not a backup/],
  ];
  for (const [contents, error] of cases) {
    writeFileSync(file, contents);
    expect(await notes(storage, 'import', file)).toMatchObject({ status: 1, stderr: expect.stringMatching(error) });
  }
  writeFileSync(file, `\ufeff${whole.replaceAll('\n', '\r\n')}\r\n`, 'utf16le');
  expect((await notes(storage, 'import', file)).stdout).toBe('Added 3 city revisions, 126 notes and 3 reports.\n');

  const folder = scratchFolder();
  expect((await notes(storage, 'export', join(folder, 'missing/backup.jsonl'))).stderr).toMatch(
    /backup\.jsonl: no such file/,
  );
  expect(readdirSync(folder)).toEqual([]);
});

test('a folder without a database is not taken for a server without notes', async () => {
  const storage = await newStorage('SQLite');
  expect(await notes(storage, 'list')).toMatchObject({ status: 1, stderr: expect.stringMatching(/holds no database/) });
  expect((await notes(storage, 'import', 'none.jsonl')).stderr).toMatch(/none.jsonl: no such file/);
  expect(existsSync(storage.data)).toBe(false);
});
