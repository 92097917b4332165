import fc from 'fast-check';
import { expect, test } from 'vitest';
import { at, fileOf, onEachEngine, UNLIMITED } from './harness.ts';

const RUNS = { seed: 20260101, numRuns: 250, endOnFailure: true };

const anyString = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: 'grapheme', maxLength: 300, size: 'max' }),
  fc.constantFrom('\0', '\ud800', '__proto__', '%', '%zz', "'", '..', '1e400', '-0', '9'.repeat(30), '2147483648'),
);
const anyNumber = fc.oneof(
  fc.double(),
  fc.integer({ min: -2, max: 50 }),
  fc.constantFrom(5e-324, 2 ** 31, 2 ** 53, 1e21),
);
const anyValue = fc.oneof(anyString, anyNumber, fc.jsonValue({ maxDepth: 2 }), fc.constant(undefined));

/** A valid body with one value replaced, at any depth. */
function withOneValueChanged(valid) {
  if (typeof valid !== 'object' || valid === null || Object.keys(valid).length === 0) return anyValue;
  const changeOne = Object.keys(valid).map((key) =>
    withOneValueChanged(valid[key]).map((value) => Object.assign(structuredClone(valid), { [key]: value })),
  );
  return fc.oneof(anyValue, ...changeOne);
}

function bodiesLike(valid) {
  const bytes = Buffer.from(JSON.stringify(valid));
  const place = fc.nat(bytes.length - 1);
  return fc.oneof(
    { weight: 6, arbitrary: withOneValueChanged(valid).map((value) => JSON.stringify(value) ?? '') },
    place.map((length) => bytes.subarray(0, length)),
    fc.tuple(place, fc.nat(255)).map(([index, byte]) => bytes.with(index, byte)),
    fc.uint8Array(),
    fc.constant('['.repeat(20_000) + ']'.repeat(20_000)),
  );
}

/** Checks that each answer is a success or a refusal in words, and that the fuzzing met both. */
async function fuzz(arbitraries, send, checkSuccess = () => {}) {
  const outcomes = new Set();
  const property = fc.asyncProperty(...arbitraries, async (...inputs) => {
    const answer = await send(...inputs);
    outcomes.add(answer.status < 300);
    if (answer.status < 300) await checkSuccess(answer, ...inputs);
    else expect([answer.status < 500, answer.body.error]).toEqual([true, expect.stringMatching(/^\S.{5,400}\.$/su)]);
  });
  await fc.assert(property, RUNS);
  expect(outcomes.size).toBe(2);
}

const textOf = (body) => Buffer.from(body).toString();

onEachEngine((serve) => {
  test('any note is refused in words, or comes back as it was sent', async () => {
    const { visitor } = await serve(...UNLIMITED);
    const me = visitor();
    await fuzz(
      [bodiesLike({ text: 'hello', anchor: at(3, 2) })],
      (body) => me.send('PUT', `notes/${crypto.randomUUID()}`, body),
      async (answer, body) => {
        expect(await me.get(`notes/${answer.body.id}`)).toMatchObject(JSON.parse(textOf(body)));
        expect((await me.send('PUT', `notes/${answer.body.id}`, body)).status).toBe(200);
      },
    );
  });

  test('any city file is refused in words, or is served as it was sent', async () => {
    const { operator } = await serve();
    await fuzz(
      [bodiesLike(JSON.parse(fileOf({ width: 3, height: 2 })))],
      (body) => operator.send('PUT', '', body),
      async (_, body) => expect((await operator.send('GET', '')).text).toBe(textOf(body)),
    );
  });

  test('any selection or switch is refused in words, or done', async () => {
    const { operator, visitor } = await serve();
    const { id } = (await visitor().leave('hello')).body;
    const selection = {
      ids: [id],
      city: 'town',
      status: 'visible',
      reported: false,
      text: 'ell',
      since: 1,
      sameVisitorAs: id,
    };
    await fuzz([fc.constantFrom('hide', 'restore'), bodiesLike(selection)], (verdict, body) =>
      operator.send('POST', `/api/moderation/${verdict}`, body),
    );
    await fuzz([bodiesLike({ readOnly: false, classroom: true })], (body) =>
      operator.send('PATCH', '/api/moderation/switches', body),
    );
  });

  test('any address is refused in words, or answered', async () => {
    const { operator } = await serve();
    const templates = fc.constantFrom(
      ...[
        '/api/cities/@',
        '/api/cities/@/notes?chunk=0,0',
        'notes/@',
        'notes?chunk=@',
        'notes?chunk=@,@',
        'revisions/@',
      ],
      ...['notes?chunk=0,0&cursor=@', 'notes?chunk=0,0&order=@', 'changes?around=@,1', 'changes?around=0,0&radius=@'],
      ...['text', 'city', 'since', 'status', 'cursor'].map((name) => `/api/moderation/notes?${name}=@`),
    );
    const part = fc.oneof(
      anyString.map((text) => encodeURIComponent(text.toWellFormed().slice(0, 200).toWellFormed())),
      anyNumber,
      fc.constant('%ff%'),
    );
    await fuzz([templates, part], (template, value) => operator.send('GET', template.replaceAll('@', `${value}`)));
  });
});
