import { type Opened, readerFor } from '../formats/read-city.ts';
import { checkCity, createRegistry, type Registry } from '../kit/registry.ts';
import { builtInModules } from '../modules/index.ts';
import { onFile, readAtMost } from './files.ts';

/** Reads a city in any format, and refuses one whose parameters its modules do not allow. */
export function loadCity(path: string, registry: Registry = createRegistry(builtInModules)): Promise<Opened> {
  return onFile(path, async () => {
    const reader = readerFor(path);
    const opened = await reader.read(await readAtMost(path, reader.maxBytes));
    checkCity(opened.city, registry);
    return opened;
  });
}
