import { rmSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { checkOverwrite, type Overwrite, onFile, realPathOf } from './files.ts';
import { SIGNALS } from './signals.ts';

/** Writes a file too large for one buffer under another name, and then moves it: whole or not at all. */
export async function writeBeside(
  path: string,
  write: (draft: string) => Promise<unknown>,
  overwrite: Overwrite = {},
): Promise<void> {
  await checkOverwrite(path, overwrite);
  const real = await realPathOf(path);
  const draft = join(dirname(real), `.${basename(real)}.${process.pid}.part`);
  const discard = () => rmSync(draft, { force: true });
  const stop = (signal: NodeJS.Signals) => {
    discard();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.once(signal, stop);
  try {
    await onFile(path, () => write(draft).then(() => rename(draft, real)));
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    await onFile(path, discard);
  }
}
