import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../city/refusal.ts';

const SOURCE = /\.m?[jt]s$/;
export const MODEL_FILE = /\.(glb|GLB)$/;
/** Hidden files, helpers, declarations, tests and tools' settings. */
const NOT_A_MOD = /^[._]|^node_modules$|\.(d|test|spec|config)\.m?[jt]s$/;

/** The mods in a folder, as paths within it: each source file, and each subfolder's index. */
export function findMods(folder: string): string[] {
  if (statSync(folder).isFile()) throw new Refusal('This is a file. Name the folder that holds it.');
  const names = readdirSync(folder).filter((name) => !NOT_A_MOD.test(name));
  return names.sort().flatMap((name) => {
    if (!statSync(join(folder, name), { throwIfNoEntry: false })?.isDirectory()) return SOURCE.test(name) ? name : [];
    const index = readdirSync(join(folder, name)).find((inner) => inner.replace(SOURCE, '') === 'index');
    return index ? `${name}/${index}` : [];
  });
}
