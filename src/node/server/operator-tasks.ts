// What `citykit notes` does. It works on the database itself, so no server need be running.

import { createWriteStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { quote, Refusal } from '../../city/refusal.ts';
import { counted } from '../../formats/words.ts';
import type { ModeratedNote, Selection, Switches } from '../../notes/api.ts';
import { onFile } from '../files.ts';
import { readBackup } from '../storage/backup-file.ts';
import { listCities } from '../storage/cities.ts';
import { closeDatabase, type Database } from '../storage/connections.ts';
import { DATABASE_FILE } from '../storage/data-folder.ts';
import { exportBackup, type Totals } from '../storage/export.ts';
import { importBackup } from '../storage/import.ts';
import { listNotes, moderate } from '../storage/moderation.ts';
import { openDatabase, type StorageOptions } from '../storage/open.ts';
import { setSwitches } from '../storage/settings.ts';
import { writeBeside } from '../write-beside.ts';
import { selection } from './selection.ts';

const OWNER_ONLY = 0o600;

type Options<More = unknown> = StorageOptions & More;
type SelectionFlags = Omit<Selection, 'ids'>;

const inWords = ({ revisions, notes, reports }: Totals) =>
  `${counted(revisions, 'city revision')}, ${counted(notes, 'note')} and ${counted(reports, 'report')}`;

async function withDatabase<T>(options: Options, work: (database: Database) => Promise<T>): Promise<T> {
  const database = await openDatabase(options);
  try {
    return await work(database);
  } finally {
    await closeDatabase(database);
  }
}

/** A mistyped folder must not pass for a server without notes. */
function withExistingDatabase<T>(options: Options, work: (database: Database) => Promise<T>): Promise<T> {
  if (options.database || existsSync(join(options.data, DATABASE_FILE))) return withDatabase(options, work);
  throw new Refusal(
    `${quote(options.data)} holds no database. Give the --data or --database that "citykit serve" uses.`,
  );
}

async function select(database: Database, flags: Selection): Promise<Selection> {
  const chosen = selection(flags, 'The selection');
  const names = (await listCities(database.read)).map(({ name }) => name);
  if (!chosen.city || names.includes(chosen.city)) return chosen;
  throw new Refusal(`No city is published as ${quote(chosen.city)}. There are: ${names.join(', ')}.`);
}

/** A line that is rewritten in place, on a terminal alone. */
function showProgress(totals?: Totals): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${totals ? `${inWords(totals)}…` : ''}`);
}

/** JSON, with everything escaped that a terminal would obey or that would reorder the line. */
function terminalSafe(value: unknown): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}

function describe({ id, createdAt, city, anchor, status, heldFor, reports, text }: ModeratedNote): string {
  const when = new Date(createdAt).toISOString().replace(/\.\d+/, '');
  const state = [status, heldFor && `for ${heldFor}`, reports > 0 && `(${counted(reports, 'report')})`].filter(Boolean);
  return [id, when, `${city} ${anchor.x},${anchor.z}`, state.join(' '), terminalSafe(text)].join('  ');
}

export function list(options: Options<SelectionFlags & { limit: number; json?: boolean }>): Promise<void> {
  return withExistingDatabase(options, async (database) => {
    const chosen = await select(database, options);
    let [room, cursor]: [number, number?] = [options.limit || Number.POSITIVE_INFINITY];
    do {
      const { notes, next } = await listNotes(database.scan, chosen, { cursor });
      if (notes.length === 0) return console.error('No notes match.');
      console.log(
        notes
          .slice(0, room)
          .map(options.json ? terminalSafe : describe)
          .join('\n'),
      );
      room -= notes.length;
      if (room < 0 || (room === 0 && next)) return console.error('There are more: --limit 0 lists them all.');
      cursor = next ? Number(next) : undefined;
    } while (cursor);
  });
}

export function judge(verdict: 'hide' | 'restore', ids: string[], options: Options<SelectionFlags>): Promise<void> {
  return withExistingDatabase(options, async (database) => {
    const chosen = await select(database, { ...options, ids: ids.length > 0 ? ids : undefined });
    for (const id of [chosen.ids, chosen.sameVisitorAs, chosen.sameNetworkAs].flat()) {
      const isMissing = id && (await listNotes(database.scan, { ids: [id] }, {})).notes.length === 0;
      if (isMissing) throw new Refusal(`There is no note ${id}.`);
    }
    const changed = await moderate(database, verdict, chosen);
    console.log(`${verdict === 'hide' ? 'Hid' : 'Restored'} ${counted(changed, 'note')}.`);
  });
}

export function flip(options: Options<Partial<Switches>>): Promise<void> {
  return withExistingDatabase(options, async ({ write }) => {
    const { readOnly, premoderate, classroom } = await setSwitches(write, options);
    for (const [name, on] of Object.entries({ 'read-only': readOnly, premoderate, classroom })) {
      console.log(`${name}: ${on ? 'on' : 'off'}`);
    }
  });
}

export function exportTo(path: string | undefined, options: Options): Promise<void> {
  return withExistingDatabase(options, async (database) => {
    let written: Totals = { revisions: 0, notes: 0, reports: 0 };
    const text = exportBackup(database, (totals) => {
      written = totals;
      showProgress(totals);
    });
    const toFile = (draft: string) => pipeline(text, createWriteStream(draft, { mode: OWNER_ONLY, flush: true }));
    const writing = path ? writeBeside(path, toFile) : pipeline(text, process.stdout, { end: false });
    await writing.finally(() => showProgress());
    console.error(`Exported ${inWords(written)}.`);
  });
}

export function importFrom(path: string, options: Options): Promise<void> {
  return withDatabase(options, async (database) => {
    const added = await onFile(path, () => importBackup(database, readBackup(path), showProgress)).finally(() =>
      showProgress(),
    );
    console.log(`Added ${inWords(added)}.`);
  });
}
