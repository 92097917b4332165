import { access, constants, mkdir } from 'node:fs/promises';
import { onFile } from '../files.ts';

export const DEFAULT_DATA_FOLDER = 'citykit-data';
export const DATABASE_FILE = 'citykit.sqlite';
export const TOKEN_FILE = 'operator-token';

const OWNER_ONLY = 0o700;

export function prepareDataFolder(folder: string): Promise<void> {
  return onFile(folder, async () => {
    await mkdir(folder, { recursive: true, mode: OWNER_ONLY });
    await access(folder, constants.W_OK);
  });
}
