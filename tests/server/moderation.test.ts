import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { forgetExpired, NETWORK_LIFETIME_MS } from '../../src/node/storage/limits.ts';
import { scratchFolder } from '../support/command.ts';
import { at, BEHIND_A_PROXY, inspect, newStorage, onEachEngine, processOn, serverOn, times } from './harness.ts';

const report = (who, id) => who.send('POST', `notes/${id}/reports`);
const flip = (operator, switches) => operator.send('PATCH', '/api/moderation/switches', switches);
const judge = async (operator, verdict, selection) =>
  (await operator.send('POST', `/api/moderation/${verdict}`, selection)).body;
const accepted = (answers) => answers.filter(({ status }) => status === 201).length;

onEachEngine((serve, engine) => {
  test('a link or a filter hit is seen by its author alone until the operator restores it', async () => {
    const { visitor, anyone, operator } = await serve();
    const author = visitor();
    const { id, status } = (await author.leave('see https://example.com')).body;
    await author.leave('oh shit');
    expect([status, await anyone.texts()]).toEqual(['held', []]);
    expect((await author.get('my-notes')).notes).toMatchObject([{ status: 'held' }, { id, status: 'held' }]);
    expect((await author.get(`notes/${id}`)).status).toBe('held');
    expect((await visitor().send('GET', `notes/${id}`)).status).toBe(404);
    expect((await visitor().get('my-notes')).notes).toEqual([]);

    const waiting = await operator.get('/api/moderation/notes?status=held&city=main');
    expect(waiting.notes.map(({ heldFor }) => heldFor)).toEqual(['filter', 'link']);
    expect(await judge(operator, 'restore', { ids: [id] })).toEqual({ changed: 1 });
    expect(await anyone.texts()).toEqual(['see https://example.com']);
  });

  test('reports from three networks hide a note until review, and never again after it', async () => {
    const { visitor, anyone, operator } = await serve(...BEHIND_A_PROXY);
    const { id } = (await visitor().leave('rude')).body;
    await times(4, (index) => report(visitor({ from: `2001:db8:0:${index}::1` }), id));
    const secret = randomUUID();
    for (const from of ['192.0.2.1', '192.0.2.2'])
      expect((await report(visitor({ secret, from }), id)).status).toBe(204);
    expect(await anyone.texts()).toEqual(['rude']);

    await report(visitor({ from: '192.0.2.3' }), id);
    expect(await anyone.texts()).toEqual([]);
    expect((await operator.get('/api/moderation/notes?reported=true')).notes).toMatchObject([
      { heldFor: 'reports', reports: 6 },
    ]);
    await judge(operator, 'restore', { ids: [id] });
    await times(4, (index) => report(visitor({ from: `198.51.100.${index}` }), id));
    expect(await anyone.texts()).toEqual(['rude']);
  });

  test('with no proxy configured a forged address counts for nothing; in a classroom visitors count', async () => {
    const { visitor, anyone, operator } = await serve();
    const [first, second] = [(await visitor().leave('first')).body.id, (await visitor().leave('second')).body.id];
    await times(5, (index) => report(visitor({ from: `192.0.2.${index}` }), first));
    await flip(operator, { classroom: true });
    await times(3, () => report(visitor(), second));
    expect(await anyone.texts()).toEqual(['first']);
  });

  test('the switches hold every new note, or take none', async () => {
    const { visitor, anyone, operator } = await serve();
    const [author, id] = [visitor(), randomUUID()];
    expect((await flip(operator, { premoderate: true })).body).toEqual({
      readOnly: false,
      premoderate: true,
      classroom: false,
    });
    expect((await author.leave('hello', at(1, 1), id)).body.status).toBe('held');
    await flip(operator, { premoderate: false, readOnly: true });
    expect(await author.leave('too late')).toMatchObject({
      status: 403,
      body: { error: expect.stringMatching(/read-only/) },
    });
    expect((await author.leave('hello', at(1, 1), id)).status).toBe(200);
    expect((await anyone.get('changes?around=0,0')).readOnly).toBe(true);
    await flip(operator, { readOnly: false });
    expect((await author.leave('open again')).body.status).toBe('visible');
  });

  test('the operator hides in bulk by text, visitor or network, and can undo it', async () => {
    const { visitor, anyone, operator } = await serve(...BEHIND_A_PROXY);
    const [spammer, neighbour] = [visitor({ from: '192.0.2.1' }), visitor({ from: '192.0.2.1' })];
    const { id } = (await spammer.leave('100% OFF')).body;
    await spammer.leave('buy now');
    await neighbour.leave('same network');
    await visitor({ from: '192.0.2.2' }).leave('100 offers of help');

    expect(await judge(operator, 'hide', { text: '100% off' })).toEqual({ changed: 1 });
    expect(await judge(operator, 'hide', { sameVisitorAs: id })).toEqual({ changed: 1 });
    expect(await anyone.texts()).toEqual(['100 offers of help', 'same network']);
    expect(await judge(operator, 'hide', { sameNetworkAs: id })).toEqual({ changed: 1 });
    expect(await judge(operator, 'hide', { ids: [] })).toEqual({ changed: 0 });
    expect(await judge(operator, 'hide', { since: Date.now() + 1e6 })).toEqual({ changed: 0 });
    expect((await judge(operator, 'hide', {})).error).toMatch(/no condition/);
    expect((await judge(operator, 'hide', { city: 'main', txet: 'buy' })).error).toMatch(/"txet"/);
    expect(await judge(operator, 'restore', { status: 'hidden', city: 'town' })).toEqual({ changed: 3 });
    expect(await anyone.texts()).toHaveLength(4);

    for (const [method, path] of [
      ['GET', 'notes'],
      ['POST', 'hide'],
      ['POST', 'restore'],
      ['PATCH', 'switches'],
      ['GET', 'counts'],
      ['GET', 'warnings'],
      ['POST', `hides/${id}/undo`],
    ]) {
      expect((await spammer.send(method, `/api/moderation/${path}`)).status).toBe(401);
    }
  });

  test('a search ignores case in any script, and how an accent was typed', async () => {
    const { visitor, operator } = await serve();
    const found = {
      écoles: 'Les E\u0301coles',
      МОСКВА: 'в Москве, Москва',
      οδοσ: 'ΟΔΟΣ',
      STRASSE: 'Straße 1',
      istanbul: 'İSTANBUL',
      ＣＨＥＡＰ_: 'Cheap_ tea',
      watches: 'wat\u200bches',
    };
    for (const text of [...Object.values(found), 'Cheaper ecoles']) await visitor().leave(text);
    for (const [text, note] of Object.entries(found)) {
      const { notes } = await operator.get(`/api/moderation/notes?${new URLSearchParams({ text })}`);
      expect(notes.map((each) => each.text)).toEqual([note]);
    }
    expect(await judge(operator, 'hide', { text: '\u00ad' })).toEqual({ changed: 0 });
    expect(await judge(operator, 'hide', { text: 'ÉCOLES' })).toEqual({ changed: 1 });
  });

  test('undoing a bulk hide puts every note back as it was, and restoring by text publishes none that was held', async () => {
    const { visitor, anyone, operator } = await serve();
    const texts = ['tea', 'tea, reported', 'tea at example.com', 'tea, hidden before', 'tea, shown since'];
    const [, reported, , before, since] = await times(
      5,
      async (index) => (await visitor().leave(texts[index])).body.id,
    );
    await report(visitor(), reported);
    await judge(operator, 'hide', { ids: [before] });
    const everything = async () => (await operator.get('/api/moderation/notes')).notes;
    const original = await everything();

    const id = (await operator.send('POST', '/api/moderation/hide', { text: 'tea' })).headers.get('CityKit-Hide');
    await judge(operator, 'restore', { ids: [since] });
    expect((await operator.get('/api/moderation/hides')).hides).toMatchObject([{ id, notes: 3 }, { notes: 1 }]);
    expect(await anyone.texts()).toEqual(['tea, shown since']);
    expect(await judge(operator, `hides/${id}/undo`)).toEqual({ changed: 3, held: 1 });
    expect([await everything(), (await anyone.texts()).length]).toEqual([original, 3]);

    await judge(operator, 'hide', { text: 'tea' });
    expect(await judge(operator, 'restore', { text: 'tea' })).toEqual({ changed: 5, held: 1 });
    expect(await anyone.texts()).not.toContain('tea at example.com');
  });

  test('two processes share the limits per visitor, network and chunk, and a classroom fits within them', async () => {
    const storage = await newStorage(engine);
    const servers = await times(2, () => processOn(storage, { args: BEHIND_A_PROXY }));
    const leave = (index, identity, anchor) => servers[index % 2].visitor(identity).leave('hello', anchor);
    const secret = randomUUID();
    const eager = await times(25, (index) => leave(index, { secret, from: `192.0.2.${index}` }, at(40, 40)));
    expect(accepted(eager)).toBe(20);
    const { body, headers } = eager.find(({ status }) => status === 429);
    expect(body.error).toMatch(/too many notes from you\. Try again in/);
    expect(Number(headers.get('Retry-After'))).toSatisfy((seconds) => seconds >= 1 && seconds <= 60);

    const pupils = Array.from({ length: 35 }, () => ({ secret: randomUUID(), from: '198.51.100.1' }));
    for (let round = 0; round < 5; round++)
      expect(accepted(await times(35, (index) => leave(index, pupils[index])))).toBe(35);

    const strict = await times(2, () => serverOn(storage, { args: [...BEHIND_A_PROXY, '--limit-scale', '0.02'] }));
    const flood = (from, x) =>
      times(15, (index) => strict[index % 2].visitor({ from: from(index) }).leave('hi', at(x, 20)));
    const oneNetwork = await flood((index) => `10.0.0.${index}, 203.0.113.1`, 0);
    expect([accepted(oneNetwork), oneNetwork.find(({ status }) => status === 429).body.error]).toEqual([
      6,
      expect.stringMatching(/your network/),
    ]);
    const oneChunk = await flood((index) => `203.0.113.${100 + index}`, 20);
    expect([accepted(oneChunk), oneChunk.find(({ status }) => status === 429).body.error]).toEqual([
      12,
      expect.stringMatching(/part of the city/),
    ]);

    await (await inspect(storage)).write.updateTable('limits').set({ resets_at: Date.now() }).execute();
    expect((await leave(0, { secret })).status).toBe(201);
  });

  test('secrets and addresses are never stored, logged or returned, and hashes of addresses expire', async () => {
    const { visitor, operator, storage, output } = await serve(...BEHIND_A_PROXY);
    const author = visitor({ from: '192.0.2.77' });
    const { id } = (await author.leave('hello')).body;
    await report(author, id);
    const { read, write } = await inspect(storage);
    const stored = () =>
      Promise.all(['notes', 'reports', 'limits'].map((table) => read.selectFrom(table).selectAll().execute()));
    const [[note]] = await stored();
    expect(JSON.stringify([await stored(), output])).not.toMatch(new RegExp(`${author.secret}|192\\.0\\.2\\.77`));
    const answers = [
      await author.get('my-notes'),
      await author.get('notes?chunk=0,0'),
      await operator.get('/api/moderation/notes'),
    ];
    expect(JSON.stringify(answers)).not.toMatch(new RegExp(`${author.secret}|${note.visitor}|${note.network}`));

    await forgetExpired(write);
    expect(JSON.stringify(await stored())).toContain(note.network);
    await forgetExpired(write, Date.now() + NETWORK_LIFETIME_MS);
    expect(JSON.stringify(await stored())).not.toContain(note.network);
  });
});

test('the first sight of a proxy that is not trusted is told once, in the log and to the operator', async () => {
  const storage = await newStorage('SQLite');
  const [server, trusting] = [await serverOn(storage), await serverOn(storage, { args: BEHIND_A_PROXY })];
  const warnings = async ({ operator }) => (await operator.get('/api/moderation/warnings')).warnings;
  expect(await warnings(server)).toEqual([]);
  for (const { visitor } of [server, server, trusting]) await visitor({ from: '192.0.2.1' }).get('');
  expect([await warnings(server), await warnings(trusting)]).toEqual([[expect.stringMatching(/--trust-proxy 1/)], []]);
  await server.stop();
  expect(server.output.stderr.match(/came through a proxy/g)).toHaveLength(1);
});

test('a host adds words to the filter, or turns it off', async () => {
  const [storage, words] = [await newStorage('SQLite'), join(scratchFolder(), 'words.txt')];
  writeFileSync(words, 'turnip*\n');
  async function statusesUnder(...args) {
    const { visitor } = await serverOn(storage, { args });
    return times(2, async (index) => (await visitor().leave(['Turnips!', 'example.com'][index])).body.status);
  }
  expect(await statusesUnder('--filter-words', words)).toEqual(['held', 'held']);
  expect(await statusesUnder('--no-filter')).toEqual(['visible', 'visible']);
});
