import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { link, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../../city/refusal.ts';
import { onFile } from '../files.ts';
import { prepareDataFolder, TOKEN_FILE } from '../storage/data-folder.ts';

const OWNER_ONLY = 0o600;

function checked(token: string, what: string): string {
  if (/^[!-~]+$/.test(token)) return token;
  throw new Refusal(`${what} must be plain ASCII without spaces, so that it fits in an HTTP header.`);
}

/** Linked into place, so that servers which start together all read the same whole token. */
async function generate(path: string): Promise<void> {
  const draft = `${path}.${randomBytes(6).toString('hex')}`;
  try {
    await writeFile(draft, `${randomBytes(24).toString('base64url')}\n`, { mode: OWNER_ONLY, flush: true });
    await link(draft, path);
  } catch (error) {
    if (!existsSync(path)) throw error;
  } finally {
    await rm(draft, { force: true });
  }
}

/** `CITYKIT_TOKEN`, or else the token in the data folder, which is made when it is missing. */
export async function operatorToken(dataFolder: string): Promise<{ token: string; keptIn: string }> {
  const given = process.env.CITYKIT_TOKEN?.trim();
  if (given) return { token: checked(given, 'CITYKIT_TOKEN'), keptIn: 'CITYKIT_TOKEN' };
  await prepareDataFolder(dataFolder);
  const path = join(dataFolder, TOKEN_FILE);
  return onFile(path, async () => {
    if (!existsSync(path)) await generate(path);
    return { token: checked((await readFile(path, 'utf8')).trim(), 'The token'), keptIn: path };
  });
}
