import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import { Refusal } from '../../city/refusal.ts';
import type { ModeratedNote, Page, Selection } from '../../notes/api.ts';
import { CHUNK_KEY, type ChunkKey, raiseRevision } from './chunks.ts';
import { findCity } from './cities.ts';
import type { Database } from './connections.ts';
import { type Caller, spend } from './limits.ts';
import { findNoteRow, ownNote, type Paging, pagedNotes, pageOf } from './notes.ts';
import type { Queries, Tables } from './schema.ts';
import { readSwitches } from './settings.ts';

const REPORTS_TO_HOLD = 3;

type Builder = ExpressionBuilder<Tables, 'notes'>;

function conditions(is: Builder, selection: Selection): Expression<SqlBool>[] {
  const { ids, city, status, reported, text, since, sameVisitorAs, sameNetworkAs } = selection;
  const sameAs = (column: 'visitor' | 'network', id: string) =>
    is(column, '=', is.selectFrom('notes as example').select(`example.${column}`).where('example.id', '=', id));
  const containing = (part: string) =>
    sql<SqlBool>`lower(text) like lower(${`%${part.replace(/[!%_]/g, '!$&')}%`}) escape '!'`;
  return [
    ids && (ids.length > 0 ? is('id', 'in', ids) : is.lit(false)),
    city && is('city', '=', city),
    status && is('status', '=', status),
    reported && is('reports', '>', 0),
    text && containing(text),
    since !== undefined && is('created_at', '>=', since),
    sameVisitorAs && sameAs('visitor', sameVisitorAs),
    sameNetworkAs && sameAs('network', sameNetworkAs),
  ].filter((condition) => typeof condition === 'object');
}

export async function listNotes(queries: Queries, selection: Selection, paging: Paging): Promise<Page<ModeratedNote>> {
  const rows = await pagedNotes(queries, paging)
    .selectAll()
    .where('status', '<>', 'deleted')
    .where((is) => is.and(conditions(is, selection)))
    .execute();
  return pageOf(rows, (row) => ({ ...ownNote(row), city: row.city, heldFor: row.held_for, reports: row.reports }));
}

/** Hides or restores a selection, and returns how many notes that changed. */
export function moderate({ write }: Database, verdict: 'hide' | 'restore', selection: Selection): Promise<number> {
  const selected = (is: Builder) => {
    const given = conditions(is, selection);
    if (given.length === 0) throw new Refusal(`Say which notes to ${verdict}: the selection has no condition.`);
    const differs =
      verdict === 'hide' ? is('status', '<>', 'hidden') : is.or([is('status', '<>', 'visible'), is('reports', '>', 0)]);
    return is.and([...given, differs, is('status', '<>', 'deleted')]);
  };
  return write.transaction().execute(async (transaction) => {
    const changed = await transaction
      .updateTable('notes')
      .set({ held_for: null })
      .set(verdict === 'hide' ? { status: 'hidden' } : { status: 'visible', reports: 0, approved: 1 })
      .where(selected)
      .returning(CHUNK_KEY)
      .execute();
    const chunks = new Map<string, ChunkKey>(changed.map((chunk) => [JSON.stringify(chunk), chunk]));
    // In one order, so that two moderators cannot each hold a chunk that the other waits for.
    for (const [, chunk] of [...chunks].sort(([a], [b]) => (a < b ? -1 : 1))) await raiseRevision(transaction, chunk);
    return changed.length;
  });
}

export function reportNote({ write, engine }: Database, city: string, id: string, caller: Caller): Promise<void> {
  return write.transaction().execute(async (transaction) => {
    await findCity(transaction, city, { engine, mode: 'forShare' });
    if ((await findNoteRow(transaction, city, id)).status !== 'visible') return;
    const added = await transaction
      .insertInto('reports')
      .values({ note: id, visitor: caller.visitor, network: caller.network, created_at: Date.now() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('note')
      .executeTakeFirst();
    if (!added) return;

    // This locks the note, so reports that arrive together are counted one after the other.
    const note = await transaction
      .updateTable('notes')
      .set((is) => ({ reports: is('reports', '+', 1) }))
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    await spend(transaction, 'reports', caller);
    const counted = (await readSwitches(transaction)).classroom ? 'visitor' : 'network';
    const { reporters } = await transaction
      .selectFrom('reports')
      .select(({ fn }) => fn.count<number>(counted).distinct().as('reporters'))
      .where('note', '=', id)
      .executeTakeFirstOrThrow();
    if (reporters < REPORTS_TO_HOLD || note.approved || note.status !== 'visible') return;
    await transaction.updateTable('notes').set({ status: 'held', held_for: 'reports' }).where('id', '=', id).execute();
    await raiseRevision(transaction, note);
  });
}
