import type { City } from '../city/city.ts';
import { lostInPlan } from '../formats/losses.ts';
import { writePlan } from '../formats/plan.ts';
import { writeCityFile } from '../formats/write-city-file.ts';
import { createRegistry, type Registry } from '../kit/registry.ts';
import { builtInModules } from '../modules/index.ts';
import { allNames } from '../naming/name-city.ts';
import { onFile, writeWhole } from './files.ts';

/** Writes a plan or a city file, as the name says. Gives what the file does not keep of the city. */
export async function saveCity(
  path: string,
  city: City,
  { force, registry = createRegistry(builtInModules) }: { force?: boolean; registry?: Registry },
): Promise<string[]> {
  if (!/\.txt$/i.test(path)) {
    await writeWhole(path, writeCityFile({ ...city, names: allNames(city, registry) }), { force });
    return [];
  }
  const plan = await onFile(path, () => writePlan(city));
  await writeWhole(path, plan, { force });
  // A plan holds no names, and loses nothing with those that can be made up again.
  return lostInPlan({ ...city, names: city.names.filter(({ madeUp }) => !madeUp) }, plan);
}

export function sayDropped(dropped: string[]): void {
  if (dropped.length > 0) console.error(`Not kept in this file: ${new Intl.ListFormat('en-GB').format(dropped)}.`);
}
