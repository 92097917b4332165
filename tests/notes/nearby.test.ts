import { expect, test } from 'vitest';
import { Nearby } from '../../src/ui/notes/nearby.ts';
import { noteAt } from './support.ts';

/** One chunk that pages as the server does, and a reader of it. */
function chunkOf(count) {
  const chunk = { notes: [], revision: 0, requests: 0, failsAt: -1 };
  let sequence = 0;
  const server = {
    async chunk(_name, { order, cursor } = {}) {
      if (chunk.requests++ === chunk.failsAt) throw new Error('dropped');
      const rest =
        order === 'oldest'
          ? chunk.notes.filter(({ createdAt }) => !cursor || createdAt > Number(cursor))
          : chunk.notes.filter(({ createdAt }) => !cursor || createdAt < Number(cursor)).reverse();
      const next = rest.length > 100 ? String(rest[99].createdAt) : null;
      return { notes: rest.slice(0, 100), next, revision: chunk.revision };
    },
  };
  const nearby = new Nearby(server, () => {});
  chunk.add = (more) => {
    for (let i = 0; i < more; i++) chunk.notes.push(noteAt(0, 0, 'ground', { createdAt: sequence++ }));
    chunk.revision += more;
  };
  /** The ages of the notes held after a poll. This server answers within one turn of the event loop. */
  chunk.poll = async () => {
    chunk.requests = 0;
    nearby.follow({ '0,0': chunk.revision });
    await new Promise(setImmediate);
    return [...nearby.notes()].map(({ createdAt }) => createdAt).sort((a, b) => a - b);
  };
  chunk.add(count);
  return Object.assign(chunk, { nearby });
}

test.each([1, 100, 101, 200, 250, 1999, 2000])('a chunk of %i is read whole, and once', async (count) => {
  const chunk = chunkOf(count);
  expect(await chunk.poll()).toHaveLength(count);
  await chunk.poll();
  expect(chunk.requests).toBe(0);
});

test('a flood leaves the oldest thousand and the newest thousand in play', async () => {
  const held = await chunkOf(20_000).poll();
  expect([held.length, held[0], held[999], held[1000], held[1999]]).toEqual([2000, 0, 999, 19_000, 19_999]);
});

test('new notes in a crowded chunk cost one request, and a removal is noticed among them', async () => {
  const chunk = chunkOf(450);
  await chunk.poll();
  chunk.add(3);
  expect([(await chunk.poll()).length, chunk.requests]).toEqual([453, 1]);
  chunk.add(1);
  chunk.notes.splice(200, 1);
  chunk.revision++;
  expect(await chunk.poll()).toEqual(chunk.notes.map(({ createdAt }) => createdAt));
});

test('a read that is cut short keeps what came, and the next poll finishes it', async () => {
  const chunk = chunkOf(450);
  chunk.failsAt = 2;
  expect(await chunk.poll()).toHaveLength(200);
  chunk.failsAt = -1;
  expect(await chunk.poll()).toHaveLength(450);
});

test('a chunk that is left behind is let go', async () => {
  const { nearby, poll } = chunkOf(5);
  await poll();
  nearby.keepAround({ x: 2, z: -2 }, 2);
  expect([...nearby.notes()]).toHaveLength(5);
  nearby.keepAround({ x: 3, z: 0 }, 2);
  expect([...nearby.notes()]).toEqual([]);
});
