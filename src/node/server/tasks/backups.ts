// What `citykit notes export` and `import` do.

import { createWriteStream } from 'node:fs';
import { access } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { counted } from '../../../formats/words.ts';
import { onFile } from '../../files.ts';
import { readBackup } from '../../storage/backup-file.ts';
import { lossInBackup } from '../../storage/backup-loss.ts';
import { exportBackup, type Totals } from '../../storage/export.ts';
import { importBackup } from '../../storage/import.ts';
import { writeBeside } from '../../write-beside.ts';
import { type Options, withDatabase, withExistingDatabase } from './database.ts';

const OWNER_ONLY = 0o600;

const inWords = ({ revisions, notes, reports }: Totals) =>
  `${counted(revisions, 'city revision')}, ${counted(notes, 'note')} and ${counted(reports, 'report')}`;

/** A line that is rewritten in place, on a terminal alone. */
function showProgress(totals?: Totals): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${totals ? `${inWords(totals)}…` : ''}`);
}

export function exportTo(path: string | undefined, options: Options<{ force?: boolean }>): Promise<void> {
  return withExistingDatabase(options, async (database) => {
    let written: Totals = { revisions: 0, notes: 0, reports: 0 };
    const text = exportBackup(database, (totals) => {
      written = totals;
      showProgress(totals);
    });
    const toFile = (draft: string) => pipeline(text, createWriteStream(draft, { mode: OWNER_ONLY, flush: true }));
    const overwrite = { force: options.force, lossIn: (existing: string) => lossInBackup(database.scan, existing) };
    const writing = path ? writeBeside(path, toFile, overwrite) : pipeline(text, process.stdout, { end: false });
    await writing.finally(() => showProgress());
    console.error(`Exported ${inWords(written)}.`);
  });
}

export async function importFrom(path: string, options: Options): Promise<void> {
  // A mistyped name must not leave an empty database behind.
  await onFile(path, () => access(path));
  return withDatabase(options, async (database) => {
    const importing = onFile(path, () => importBackup(database, readBackup(path), showProgress));
    const { added, changes, remarks } = await importing.finally(() => showProgress());
    console.log([`Added ${inWords(added)}.`, ...changes].join('\n'));
    for (const remark of remarks) console.error(remark);
  });
}
