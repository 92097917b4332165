import type { Module } from '../kit/module.ts';
import { addedFiles } from '../mods/added.ts';
import { builtInModules } from '../modules/index.ts';

/** A page without mods downloads nothing for them. */
export async function loadModules(): Promise<readonly Module[]> {
  const hosted = document.querySelector<HTMLMetaElement>('meta[name=citykit-mods]')?.content;
  if (!hosted && Object.keys(addedFiles).length === 0) return builtInModules;
  return (await import('./load-mods.ts')).loadMods(hosted);
}
