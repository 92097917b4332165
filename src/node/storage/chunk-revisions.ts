import { setImmediate } from 'node:timers/promises';
import type { ChunkRevisions, CityChunk, Database } from './connections.ts';

/**
 * Every chunk read asks this. Each engine supplies `asked`, whose rows are a city, an x and a z. The answer is one
 * number: twice the chunk's revision, and one more if the city is published.
 */
export const CHUNK_REVISION = `(select published + 2 * coalesce(
  (select revision from chunks where chunks.city = asked.city and chunk_x = asked.x and chunk_z = asked.z), 0)
  from cities where name = asked.city)`;

interface ChunkRevision {
  revision: number;
  published: boolean;
}

const decoded = (answer: number | null): ChunkRevision | undefined =>
  answer === null ? undefined : { revision: Math.floor(answer / 2), published: answer % 2 === 1 };

const MOST_KEPT = 50_000;
const keyOf = ({ city, x, z }: CityChunk) => `${city} ${x} ${z}`;

/**
 * Keeps revisions until the next write, as asking whether there has been one costs far less than looking them up.
 * What it returns takes one call at a time.
 */
function keepingRevisions(database: Database) {
  const kept = new Map<string, number | null>();
  let keptVersion: ChunkRevisions['version'] | undefined;
  return async function revisionsOf(chunks: CityChunk[]): Promise<(number | null)[]> {
    if (kept.size > MOST_KEPT) kept.clear();
    const keys = chunks.map(keyOf);
    const unknown = chunks.filter((_, place) => !kept.has(keys[place]));
    const { version, revisions } = await database.chunkRevisions(unknown);
    if (version !== keptVersion) {
      kept.clear();
      keptVersion = version;
      if (unknown.length < chunks.length) return revisionsOf(chunks);
    }
    for (const [place, chunk] of unknown.entries()) kept.set(keyOf(chunk), revisions[place]);
    return keys.map((key) => kept.get(key) ?? null);
  };
}

interface Question {
  chunk: CityChunk;
  resolve(answer: ChunkRevision | undefined): void;
  reject(error: unknown): void;
}

/**
 * Tells a chunk's revision, or nothing when no city has that name. One query is in flight, and the reads that arrive
 * meanwhile share the next. It starts after they all arrived, so none gets a stale answer.
 */
export function chunkRevisionReader(database: Database) {
  const revisionsOf = keepingRevisions(database);
  const waiting: Question[] = [];
  let asking = false;

  async function answer(questions: Question[], query: Promise<(number | null)[]>): Promise<void> {
    try {
      const found = await query;
      // The next query leaves before these answers do, so that the database works while they are sent.
      if (waiting.length > 0) await setImmediate();
      for (const [place, { resolve }] of questions.entries()) resolve(decoded(found[place]));
    } catch (error) {
      for (const { reject } of questions) reject(error);
    }
  }

  async function askAll(): Promise<void> {
    asking = true;
    await setImmediate();
    while (waiting.length > 0) {
      const questions = waiting.splice(0);
      const query = revisionsOf(questions.map(({ chunk }) => chunk));
      answer(questions, query);
      await Promise.allSettled([query]);
    }
    asking = false;
  }

  return (chunk: CityChunk) =>
    new Promise<ChunkRevision | undefined>((resolve, reject) => {
      waiting.push({ chunk, resolve, reject });
      if (!asking) askAll();
    });
}
