import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { at, fileOf, onEachEngine, TOWN, times, UNLIMITED } from './harness.ts';

onEachEngine((serve) => {
  test('one visitor finds what another left, exactly as it was written, and nothing about who wrote it', async () => {
    const { visitor, anyone } = await serve();
    const text = ` <img src=x onerror=alert(1)> '); drop table notes; --\nשלום 東京 👩‍👩‍👧‍👦 `;
    const anchor = { x: 17, z: 2, spot: 'wall:north:0:1', u: 0.1, v: 1 / 3 };
    const id = randomUUID();
    expect(await visitor().leave(text, anchor, id)).toMatchObject({ status: 201, body: { id, status: 'visible' } });

    const note = { id, text, anchor, createdAt: expect.closeTo(Date.now(), -6) };
    expect(await anyone.get('notes?chunk=1,0')).toEqual({ notes: [note], next: null, revision: 1 });
    expect(await anyone.get(`/api/cities/town/notes/${id.toUpperCase()}`)).toEqual(note);
    expect(await anyone.get('notes?chunk=0,0')).toEqual({ notes: [], next: null, revision: 0 });
  });

  test('a retry changes nothing, and an id cannot be reused or brought back', async () => {
    const { visitor, anyone } = await serve();
    const [author, id] = [visitor(), randomUUID()];
    const tries = await times(30, () => author.leave('once', at(1, 1), id));
    expect(tries.map(({ status }) => status).sort()).toEqual([...Array(29).fill(200), 201]);
    expect(await anyone.get('notes?chunk=0,0')).toMatchObject({ notes: [{ text: 'once' }], revision: 1 });

    expect((await author.leave('twice', at(1, 1), id)).status).toBe(409);
    expect((await visitor().leave('once', at(1, 1), id)).status).toBe(409);
    await author.send('DELETE', `notes/${id}`);
    expect((await author.leave('once', at(1, 1), id)).status).toBe(410);
    expect(await anyone.texts()).toEqual([]);
  });

  test('only its author or the operator takes a note back', async () => {
    const { visitor, anyone, operator } = await serve();
    const author = visitor();
    const [first, second] = [(await author.leave('first')).body.id, (await author.leave('second')).body.id];
    const takeBack = async (who, id) => (await who.send('DELETE', `notes/${id}`)).status;
    expect([await takeBack(anyone, first), await takeBack(visitor(), first)]).toEqual([401, 403]);
    expect(await anyone.texts()).toEqual(['second', 'first']);
    expect([await takeBack(author, first), await takeBack(author, first)]).toEqual([204, 204]);
    expect((await author.get('my-notes')).notes).toMatchObject([{ text: 'second' }]);
    expect([await takeBack(operator, second), await takeBack(operator, randomUUID())]).toEqual([204, 404]);
    expect(await anyone.texts()).toEqual([]);
    expect((await author.send('GET', `notes/${first}`)).status).toBe(404);
  });

  test('pages reach every note once from either end, even while more arrive', async () => {
    const { visitor, anyone } = await serve(...UNLIMITED);
    const author = visitor();
    const written = Array.from({ length: 205 }, (_, index) => `note ${index}`);
    for (const text of written) await author.leave(text);
    const first = await anyone.get('notes?chunk=0,0');
    expect((await anyone.everyPage('notes?chunk=0,0&order=oldest')).map(({ text }) => text)).toEqual(written);
    expect(await author.everyPage('my-notes?')).toHaveLength(205);

    await author.leave('late');
    const second = await anyone.get(`notes?chunk=0,0&cursor=${first.next}`);
    const third = await anyone.get(`notes?chunk=0,0&cursor=${second.next}`);
    expect([first, second, third].flatMap(({ notes }) => notes.map(({ text }) => text))).toEqual(written.toReversed());
    expect(third.next).toBeNull();
  });

  test('polling tells which chunks changed, and an unchanged chunk is not sent again', async () => {
    const { visitor, anyone, operator } = await serve();
    const author = visitor();
    const { id } = (await author.leave('near', at(0, 0))).body;
    await author.leave('far', at(40, 40));
    expect(await anyone.get('changes?around=0,0')).toEqual({
      name: 'town',
      revision: 1,
      readOnly: false,
      chunks: { '0,0': 1 },
    });

    const unchanged = { 'If-None-Match': (await anyone.send('GET', 'notes?chunk=0,0')).headers.get('ETag') };
    expect((await anyone.send('GET', 'notes?chunk=0,0', undefined, unchanged)).status).toBe(304);
    await author.send('DELETE', `notes/${id}`);
    await operator.send('PUT', '', fileOf(TOWN, { credit: 'new' }));
    expect((await anyone.send('GET', 'notes?chunk=0,0', undefined, unchanged)).status).toBe(200);
    expect(await anyone.get('changes?around=0,0&radius=2')).toMatchObject({
      revision: 2,
      chunks: { '0,0': 2, '2,2': 1 },
    });
  });

  test('a note that a resize cuts off comes with the nearest chunk, and goes home when that is undone', async () => {
    const { visitor, anyone, operator } = await serve();
    const [author, id] = [visitor(), randomUUID()];
    const wide = fileOf({ x: -40, z: -40, width: 88, height: 88 });
    await operator.send('PUT', '', wide);
    await author.leave('north-west', at(-33, -17), id);
    await author.leave('east', at(47, 5));
    await author.leave('inside', at(-1, -1));
    expect([await anyone.texts('-3,-2'), await anyone.texts('0,0')]).toEqual([['north-west'], []]);

    await operator.send('PUT', '', fileOf({ x: -4, z: -4, width: 8, height: 8 }));
    expect(await anyone.texts('-1,-1')).toEqual(['inside', 'north-west']);
    expect((await anyone.get('notes?chunk=0,0')).notes).toMatchObject([{ text: 'east', anchor: at(47, 5) }]);
    expect(await anyone.texts('-3,-2')).toEqual([]);
    expect((await author.leave('north-west', at(-33, -17), id)).status).toBe(200);

    await operator.send('PUT', '', wide);
    const chunks = await Promise.all(['-3,-2', '2,0', '-1,-1', '0,0'].map(anyone.texts));
    expect(chunks).toEqual([['north-west'], ['east'], ['inside'], []]);
  });

  test('reads that arrive together each get their own chunk', async () => {
    const { visitor, anyone } = await serve();
    for (const x of [0, 16, 16]) await visitor().leave('here', at(x, 0));
    const paths = ['notes?chunk=0,0', '/api/cities/nowhere/notes?chunk=0,0', 'notes?chunk=1,0', 'notes?chunk=0,1'];
    const answers = await times(100, async (index) => (await anyone.get(paths[index % 4])).revision);
    expect(answers).toEqual(answers.map((_, index) => [1, undefined, 2, 0][index % 4]));
  });

  test('notes belong to one city', async () => {
    const { visitor, operator } = await serve();
    await operator.send('PUT', '/api/cities/other', fileOf());
    const author = visitor();
    const { id } = (await author.leave('in town')).body;
    const elsewhere = visitor({ city: 'other', secret: author.secret });
    expect([await elsewhere.texts(), (await elsewhere.get('my-notes')).notes]).toEqual([[], []]);
    expect((await elsewhere.send('DELETE', `notes/${id}`)).status).toBe(404);
    expect((await visitor({ city: 'nowhere' }).leave('lost')).status).toBe(404);
  });

  test('a bad note is refused with the reason, and nothing is stored', async () => {
    const { visitor, anyone } = await serve();
    const note = (text, anchor = {}) => ({ text, anchor: { ...at(1, 1), ...anchor } });
    const cases = [
      [note(''), 400, /empty/],
      [note(' \n\u200b\u3164'), 400, /empty/],
      [note('a\0b'), 400, /control.*U\+0000/],
      [note('\x1b[2J'), 400, /control.*U\+001B/],
      [note('half \ud83d'), 400, /U\+D83D/],
      [note('é'.repeat(281)), 400, /280.*281/],
      [note(`z${'\u0301'.repeat(4100)}`), 400, /8 kB/],
      [note('x'.repeat(100_000)), 413, /48 kB/],
      [note(7), 400, /text must be/],
      [note('ok', { x: 48 }), 400, /\(48, 1\) is outside the city/],
      [note('ok', { z: -1 }), 400, /outside the city/],
      [note('ok', { x: 1.5 }), 400, /anchor.x must be a whole/],
      [note('ok', { u: 1.01 }), 400, /anchor.u must be/],
      [note('ok', { spot: '<b>' }), 400, /anchor.spot must be/],
      [{ text: 'ok' }, 400, /anchor is missing/],
      ['{"text":', 400, /not JSON/],
      [new Uint8Array([0x22, 0xff, 0x22]), 400, /UTF-8/],
    ];
    for (const [body, status, error] of cases) {
      const answer = await visitor().send('PUT', `notes/${randomUUID()}`, body);
      expect([answer.status, answer.body.error]).toEqual([status, expect.stringMatching(error)]);
    }
    expect((await anyone.leave('no secret')).status).toBe(401);
    expect((await visitor().leave('ok', at(1, 1), 'not-a-uuid')).body.error).toMatch(/UUID/);
    expect(await anyone.texts()).toEqual([]);
    expect((await visitor().leave('👩‍👩‍👧‍👦'.repeat(280))).status).toBe(201);
  });
});
