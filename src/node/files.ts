import { readFile, stat } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { messageOf, Refusal } from '../city/refusal.ts';

/** Runs work on a file, so that any failure is one message that names the file and the cause. */
export async function onFile<T>(path: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const [, systemCause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    const name = path.replace(/\p{C}/gu, '\uFFFD');
    throw new Refusal(`${name}: ${systemCause ? `${systemCause}.` : messageOf(error)}`, { cause: error });
  }
}

/** Refuses a file past the limit without reading it. */
export async function readAtMost(path: string, maxBytes: number): Promise<Uint8Array> {
  if ((await stat(path)).size > maxBytes)
    throw new Refusal(`The file is larger than the limit of ${maxBytes >> 20} MB.`);
  return readFile(path);
}

/** Writes a file whole or not at all. */
export function writeWhole(path: string, data: string | Uint8Array): Promise<void> {
  const contents = typeof data === 'string' ? data : Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  return onFile(path, () => writeFileAtomic(path, contents));
}
