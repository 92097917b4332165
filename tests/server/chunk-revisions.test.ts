import { expect, test } from 'vitest';
import { chunkRevisionReader } from '../../src/node/storage/chunk-revisions.ts';

test('reads that arrive during a query share the next one, even if that query fails', async () => {
  const queries = [];
  const revisionOf = chunkRevisionReader({
    chunkRevisions: (chunks) => new Promise((resolve, reject) => queries.push({ chunks, resolve, reject })),
  });
  const [a, b] = [0, 1].map((x) => ({ city: 'town', x, z: 0 }));

  const first = revisionOf(a);
  await expect.poll(() => queries.length).toBe(1);
  const later = Promise.all([revisionOf(a), revisionOf(b)]);
  queries[0].reject(new Error('away'));
  await expect(first).rejects.toThrow('away');

  await expect.poll(() => queries.map(({ chunks }) => chunks)).toEqual([[a], [a, b]]);
  queries[1].resolve({ version: 1, revisions: [7, null] });
  expect(await later).toEqual([{ revision: 3, published: true }, undefined]);
});

test('a revision is looked up once, and again after any write', async () => {
  const [stored, asked] = [{ version: 1, 0: 2, 1: 4 }, []];
  const revisionOf = chunkRevisionReader({
    async chunkRevisions(chunks) {
      asked.push(chunks.map(({ x }) => x));
      return { version: stored.version, revisions: chunks.map(({ x }) => stored[x]) };
    },
  });
  const read = (...xs) => Promise.all(xs.map(async (x) => (await revisionOf({ city: 'town', x, z: 0 })).revision));
  expect([await read(0), await read(0, 1), await read(1)]).toEqual([[1], [1, 2], [2]]);
  Object.assign(stored, { version: 2, 0: 6, 1: 8 });
  expect([await read(0), await read(1), asked]).toEqual([[3], [4], [[0], [1], [], [], [0], [1]]]);
});
