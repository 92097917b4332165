import { rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { onFile } from './files.ts';

const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/** Writes a file too large for one buffer under another name, and then moves it: whole or not at all. */
export async function writeBeside(path: string, write: (draft: string) => Promise<unknown>): Promise<void> {
  const draft = join(dirname(resolve(path)), `.${basename(resolve(path))}.${process.pid}.part`);
  const discard = () => rmSync(draft, { force: true });
  const stop = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    await onFile(path, () => write(draft).then(() => rename(draft, path)));
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    await onFile(path, discard);
  }
}
