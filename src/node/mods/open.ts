import type { City } from '../../city/city.ts';
import type { Registry } from '../../kit/registry.ts';
import { describeMissing } from '../../mods/missing.ts';
import { loadCity } from '../load-city.ts';
import { withProgress } from '../progress.ts';
import { warn } from '../terminal.ts';
import { type CompiledMod, compileFolder, runMods } from './load.ts';

/** Opens a command's CITY with its `--mods`, and says on stderr what was left out of either. */
export async function openWithMods(
  path: string,
  folder: string | undefined,
): Promise<{ city: City; registry: Registry; mods: CompiledMod[]; unkept: string[] }> {
  const mods = await compileFolder(folder);
  const { registry } = await runMods(mods);
  const { city, report, unkept } = await withProgress('Reading', () => loadCity(path, registry));
  warn([...report, ...describeMissing(city, registry)]);
  return { city, registry, mods, unkept };
}
