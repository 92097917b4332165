import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { Refusal } from '../../city/refusal.ts';
import { type Assembly, addedMods, assemble, type ModFile, runCompiled } from '../../mods/assemble.ts';
import { type ListedMod, MODS_FOLDER } from '../../mods/manifest.ts';
import { onFile } from '../files.ts';
import { warn } from '../terminal.ts';
import type { Compiled } from './compile.ts';
import { findMods } from './find.ts';

export type CompiledMod = ListedMod & Compiled;

const urlOf = (code: string) => `${MODS_FOLDER}/${createHash('sha256').update(code).digest('hex').slice(0, 16)}.js`;

export async function compileFolder(folder: string | undefined): Promise<CompiledMod[]> {
  if (folder === undefined) return [];
  const files = await onFile(folder, () => findMods(folder));
  // Loaded here, so that a command without mods does not wait for the compiler.
  const { compileMod } = await import('./compile.ts');
  return Promise.all(
    files.map(async (file) => {
      const compiled = await compileMod(join(folder, file));
      return { file, url: compiled.code && urlOf(compiled.code), ...compiled };
    }),
  );
}

/** What a page is told. It names no path outside the folder. */
export function manifestOf(mods: readonly CompiledMod[]): string {
  return JSON.stringify(mods.map(({ file, replaces, url, error }): ListedMod => ({ file, replaces, url, error })));
}

export function toModFile({ file, replaces, code, error }: CompiledMod): ModFile {
  return {
    file,
    replaces,
    load() {
      if (code === undefined) throw new Refusal(error);
      return runCompiled(import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(code)}`));
    },
  };
}

/** Runs compiled mods in this process, and reports those that fail. */
export async function runMods(mods: readonly CompiledMod[], added = addedMods()): Promise<Assembly> {
  const assembly = await assemble([...added, ...mods.map(toModFile)]);
  warn(assembly.problems);
  return assembly;
}
