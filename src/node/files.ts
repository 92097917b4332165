import { createReadStream } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getSystemErrorMap } from 'node:util';
import { messageOf, Refusal } from '../city/refusal.ts';
import { printable } from './terminal.ts';

const HEAD_BYTES = 1024;
/** What a server keeps in its data folder. */
const DATA_FILE = /^(citykit\.sqlite(-wal|-shm|-journal)?|operator-token)$/i;
const OTHER_CONTENTS = 'The file exists, and holds something else.';

/** A failure in words, without the system call and the path that Node adds. */
export function causeOf(error: unknown): string {
  const [, systemCause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  return systemCause ? `${systemCause}.` : messageOf(error);
}

/** Runs work on a file, so that any failure is one message that names the file and the cause. */
export async function onFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw new Refusal(`${printable(path)}: ${causeOf(error)}`, { cause: error });
  }
}

/** The start of a file, a character for each byte: enough to tell its kind. */
export async function headOf(path: string): Promise<string> {
  return (await buffer(createReadStream(path, { end: HEAD_BYTES - 1 }))).toString('latin1');
}

/** Where a path leads through links, or the path itself when nothing is there yet. */
export const realPathOf = (path: string): Promise<string> => realpath(path).catch(() => path);

/** What a command may replace. By default, nothing that holds anything. */
export interface Overwrite {
  /** The user's `--force`. */
  force?: boolean;
  /**
   * Looks at the file that is there. Gives a sentence that says what replacing it would lose, or nothing when it may
   * be replaced. It is not asked about an empty file, or under `force`.
   */
  lossIn?(path: string): Promise<string | undefined>;
}

/** A database is known by its first bytes as well as its name, since a host may keep it elsewhere behind a link. */
async function isServers(path: string): Promise<boolean> {
  const real = await realPathOf(path);
  if ([path, real].some((each) => DATA_FILE.test(basename(each)))) return true;
  const database = real.replace(/-(wal|shm|journal)$/, '');
  const isFile = (await stat(database).catch(() => undefined))?.isFile();
  return isFile === true && (await headOf(database)).startsWith('SQLite format 3\0');
}

/** The one rule for every file that a command writes. A command that works long may also ask before it starts. */
export function checkOverwrite(path: string, { force, lossIn }: Overwrite): Promise<void> {
  return onFile(path, async () => {
    if (await isServers(path))
      throw new Refusal("This is a database or a server's token, which not even --force replaces. Name another file.");
    const existing = await stat(path).catch(() => undefined);
    if (!existing) return;
    if (!existing.isFile()) throw new Refusal(`This is a ${existing.isDirectory() ? 'folder' : 'device'}, not a file.`);
    if (force || existing.size === 0) return;
    const loss = lossIn ? await lossIn(path) : OTHER_CONTENTS;
    if (loss) throw new Refusal(`${loss} Name another file, or replace it with --force.`);
  });
}

/** Writes a file whole or not at all. One that would come out the same may always be replaced. */
export async function writeWhole(path: string, data: string | Uint8Array, overwrite: Overwrite): Promise<void> {
  const contents =
    typeof data === 'string' ? Buffer.from(data) : Buffer.from(data.buffer, data.byteOffset, data.length);
  await checkOverwrite(path, {
    force: overwrite.force,
    async lossIn() {
      if ((await stat(path)).size === contents.length && contents.equals(await readFile(path))) return undefined;
      return overwrite.lossIn ? overwrite.lossIn(path) : OTHER_CONTENTS;
    },
  });
  const { default: writeFileAtomic } = await import('write-file-atomic');
  await onFile(path, () => writeFileAtomic(path, contents));
}
