import { setImmediate } from 'node:timers/promises';
import type { CityChunk, Database } from './connections.ts';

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
      const query = database.chunkRevisions(questions.map(({ chunk }) => chunk));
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
