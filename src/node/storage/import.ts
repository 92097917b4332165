import type { Insertable } from 'kysely';
import type { Bounds } from '../../city/grid.ts';
import { servingChunk } from '../../notes/chunks.ts';
import type { BackupRecord } from './backup-file.ts';
import { refileNotes } from './chunks.ts';
import { findCity, publishWithin } from './cities.ts';
import type { Database } from './connections.ts';
import { BACKUP_FORMAT, type Totals } from './export.ts';
import { hashOf } from './hash.ts';
import type { Engine, Queries, Tables } from './schema.ts';
import { setSwitches } from './settings.ts';

/** Few enough to keep a statement's parameters within both databases' limits. */
const ROWS_A_STATEMENT = 1000;

type Of<Kind> = Extract<BackupRecord, { kind: Kind }>;

/** A revision that the database lacks goes after those that it has, so that neither side loses one. */
async function importRevision(transaction: Queries, engine: Engine, record: Of<'revision'>): Promise<number> {
  const { city, revision, source, publishedAt, file } = record;
  const known = await transaction
    .selectFrom('revisions')
    .select('revision')
    .where('city', '=', city)
    .where('hash', '=', hashOf(file.file))
    .where((is) => is.or([is('revision', '=', revision), is('published_at', '=', publishedAt)]))
    .executeTakeFirst();
  if (known) return 0;
  const { result } = await publishWithin(transaction, engine, { name: city, source, publishedAt, ...file });
  return result === 'published' ? 1 : 0;
}

function noteRow(note: Of<'note'>, bounds: Bounds): Insertable<Tables['notes']> {
  const { id, city, text, anchor, status, reports, visitor } = note;
  const chunk = servingChunk(bounds, anchor.x, anchor.z);
  const review = { status, held_for: note.heldFor, reports, approved: Number(note.approved) };
  return {
    id,
    city,
    chunk_x: chunk.x,
    chunk_z: chunk.z,
    ...anchor,
    text,
    created_at: note.createdAt,
    ...review,
    visitor,
  };
}

/** Adds what the database lacks, all of it or none, and returns how much that was. */
export function importBackup(
  { write, engine }: Database,
  records: AsyncIterable<BackupRecord>,
  onProgress: (added: Totals) => void,
): Promise<Totals> {
  return write.transaction().execute(async (transaction) => {
    const added: Totals = { revisions: 0, notes: 0, reports: 0 };
    const waiting = { notes: [] as Insertable<Tables['notes']>[], reports: [] as Insertable<Tables['reports']>[] };
    const cities = new Map<string, Bounds>();

    async function insertWaiting(): Promise<void> {
      for (const table of ['notes', 'reports'] as const) {
        if (waiting[table].length === 0) continue;
        const insert = transaction.insertInto(table).values(waiting[table].splice(0));
        const result = await insert.onConflict((conflict) => conflict.doNothing()).executeTakeFirstOrThrow();
        added[table] += Number(result.numInsertedOrUpdatedRows);
      }
      onProgress(added);
    }

    for await (const record of records) {
      if (record.kind === BACKUP_FORMAT) await setSwitches(transaction, record.switches);
      if (record.kind === 'revision') added.revisions += await importRevision(transaction, engine, record);
      if (record.kind === 'note') {
        const bounds =
          cities.get(record.city) ?? (await findCity(transaction, record.city, { engine, mode: 'forUpdate' }));
        cities.set(record.city, bounds);
        waiting.notes.push(noteRow(record, bounds));
      }
      if (record.kind === 'report') {
        waiting.reports.push({ note: record.note, visitor: record.visitor, created_at: record.createdAt });
      }
      if (waiting.notes.length + waiting.reports.length >= ROWS_A_STATEMENT) await insertWaiting();
    }
    await insertWaiting();
    for (const city of cities.keys()) await refileNotes(transaction, city, await findCity(transaction, city));
    return added;
  });
}
