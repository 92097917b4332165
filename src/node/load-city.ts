import { type Opened, readerFor } from '../formats/read-city.ts';
import { onFile, readAtMost } from './files.ts';

export function loadCity(path: string): Promise<Opened> {
  return onFile(path, async () => {
    const reader = readerFor(path);
    return reader.read(await readAtMost(path, reader.maxBytes));
  });
}
