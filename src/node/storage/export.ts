import type { Transaction } from 'kysely';
import type { Database } from './connections.ts';
import { ownNote } from './notes.ts';
import type { Tables } from './schema.ts';
import { readSwitches } from './settings.ts';

export const BACKUP_FORMAT = 'citykit-backup';
export const BACKUP_VERSION = 1;

const NOTES_A_BATCH = 2000;

export interface Totals {
  revisions: number;
  notes: number;
  reports: number;
}

type Records = AsyncGenerator<object[]>;

async function* revisions(snapshot: Transaction<Tables>): Records {
  const all = snapshot.selectFrom('revisions');
  for (const { city, revision } of await all
    .select(['city', 'revision'])
    .orderBy('city')
    .orderBy('revision')
    .execute()) {
    const one = all.where('city', '=', city).where('revision', '=', revision);
    yield await one.select(['city', 'revision', 'source', 'published_at as publishedAt', 'file']).execute();
  }
}

async function* notes(snapshot: Transaction<Tables>): Records {
  const inOrder = snapshot.selectFrom('notes').selectAll().orderBy('sequence').limit(NOTES_A_BATCH);
  for (let rows = await inOrder.execute(); rows.length > 0; ) {
    yield rows.map((row) => {
      const { city, held_for, reports, approved, visitor } = row;
      return { city, ...ownNote(row), heldFor: held_for, reports, approved: approved === 1, visitor };
    });
    rows = await inOrder.where('sequence', '>', rows[rows.length - 1].sequence).execute();
  }
}

async function* reports(snapshot: Transaction<Tables>): Records {
  const rows = await snapshot.selectFrom('reports').select(['note', 'visitor', 'created_at as createdAt']).execute();
  yield rows.sort((a, b) => (a.note + a.visitor < b.note + b.visitor ? -1 : 1));
}

/**
 * The whole database at one instant, as JSON Lines, while servers go on writing to it. Visitors' hashes are kept, so
 * their notes stay theirs. The hashes of addresses are left out: a backup would outlive their expiry.
 */
export async function* exportBackup({ scan }: Database, onProgress: (totals: Totals) => void): AsyncGenerator<string> {
  const line = (kind: string, record: object) => `${JSON.stringify({ kind, ...record })}\n`;
  const snapshot = await scan.startTransaction().setIsolationLevel('repeatable read').execute();
  try {
    yield line(BACKUP_FORMAT, { version: BACKUP_VERSION, switches: await readSwitches(snapshot) });
    const totals: Totals = { revisions: 0, notes: 0, reports: 0 };
    for (const [kind, batches] of [
      ['revision', revisions],
      ['note', notes],
      ['report', reports],
    ] as const) {
      for await (const batch of batches(snapshot)) {
        yield batch.map((record) => line(kind, record)).join('');
        totals[`${kind}s`] += batch.length;
        onProgress(totals);
      }
    }
    yield line('end', {});
  } finally {
    await snapshot.rollback().execute();
  }
}
