import { type CompiledQuery, sql } from 'kysely';
import type { NoteChunk } from '../../notes/chunks.ts';
import type { Queries } from './schema.ts';

const LARGEST_BATCH = 32;

interface Question {
  parameters: [city: string, x: number, z: number];
  answer(revision: number | undefined): void;
  fail(error: unknown): void;
}

type Batch = CompiledQuery<{ place: number; revision: number }>;

/** Its parameters are blanks, to be replaced by each question's. */
function compileBatch(queries: Queries, size: number): Batch {
  const rows = Array.from(
    { length: size },
    (_, place) => sql`(${sql.lit(place)}, ${''}, cast(${0} as integer), cast(${0} as integer))`,
  );
  return sql`
    with asked (place, city, x, z) as (values ${sql.join(rows)})
    select place, coalesce(chunks.revision, 0) as revision from asked
    join cities on name = asked.city
    left join chunks on chunks.city = asked.city and chunk_x = asked.x and chunk_z = asked.z`.compile(queries);
}

/**
 * Tells a chunk's revision, or nothing when there is no such city. Every chunk read asks, so those that arrive in one
 * turn of the event loop share a query. It starts after they all arrived, so none gets a stale answer.
 */
export function chunkRevisionReader(queries: Queries) {
  const batches: Batch[] = [];
  const waiting: Question[] = [];

  async function ask(questions: Question[]): Promise<void> {
    batches[questions.length] ??= compileBatch(queries, questions.length);
    const batch: Batch = {
      ...batches[questions.length],
      parameters: questions.flatMap(({ parameters }) => parameters),
    };
    try {
      const revisions: number[] = [];
      for (const { place, revision } of (await queries.executeQuery(batch)).rows) revisions[place] = revision;
      for (const [place, { answer }] of questions.entries()) answer(revisions[place]);
    } catch (error) {
      for (const { fail } of questions) fail(error);
    }
  }

  function askAll(): void {
    while (waiting.length > 0) ask(waiting.splice(0, LARGEST_BATCH));
  }

  return (city: string, { x, z }: NoteChunk) =>
    new Promise<number | undefined>((answer, fail) => {
      if (waiting.push({ parameters: [city, x, z], answer, fail }) === 1) setImmediate(askAll);
    });
}
