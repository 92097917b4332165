import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { Refusal } from '../city/refusal.ts';
import { writeCityFile } from '../formats/write-city-file.ts';
import { announce, MANIFEST_FILE } from '../mods/manifest.ts';
import { CITY_NAME_TAG, WALK_ONLY_TAG } from '../notes/api.ts';
import { cityNameOfFile } from '../notes/city-name.ts';
import { EDITOR_FILES, GAME_PAGE, withHeading, withTags } from './city-page.ts';
import { checkOverwrite, onFile, writeWhole } from './files.ts';
import { manifestOf } from './mods/load.ts';
import { openWithMods } from './mods/open.ts';
import { withProgress } from './progress.ts';

/** Lists what was written, so that the next run removes its own old files and nobody else's. */
const RECORD = '.citykit-site';
/** A site has hundreds of small files, and each mostly waits for the disk. */
const FILES_AT_ONCE = 16;

export interface SiteOptions {
  cityPath: string;
  pagesFolder: string;
  out: string;
  mods?: string;
  force?: boolean;
  walkOnly?: boolean;
}

/** With forward slashes on every system. */
function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'));
}

async function inParallel(files: string[], work: (file: string) => Promise<void>): Promise<void> {
  const queue = files.values();
  async function takeTurns(): Promise<void> {
    for (const file of queue) await work(file);
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, takeTurns));
}

/** The files of an earlier site in this folder. Hidden files, such as a repository's, do not count as contents. */
function earlierFiles(out: string, force?: boolean): string[] {
  if (existsSync(join(out, RECORD))) {
    const recorded = new Set(readFileSync(join(out, RECORD), 'utf8').split('\n'));
    return filesIn(out).filter((file) => recorded.has(file));
  }
  if (force || !existsSync(out) || readdirSync(out).every((name) => name.startsWith('.'))) return [];
  throw new Refusal('The folder holds files that are not a CityKit site. Name a new or empty folder, or add --force.');
}

export async function writeSite(options: SiteOptions): Promise<void> {
  const { cityPath, pagesFolder, out, mods: modsFolder, force, walkOnly } = options;
  const earlier = await onFile(out, () => earlierFiles(out, force));
  const { city, mods } = await openWithMods(cityPath, modsFolder);
  const built = (file: string) => onFile(join(pagesFolder, file), () => readFile(join(pagesFolder, file), 'utf8'));
  const name = cityNameOfFile(basename(cityPath));
  const tags = { [CITY_NAME_TAG]: name, [WALK_ONLY_TAG]: walkOnly ? 'true' : '' };
  const page = withTags(withHeading(await built(GAME_PAGE), { ...city, name }), tags);
  const leftOut = new Set([GAME_PAGE, EDITOR_FILES, ...(walkOnly ? (await built(EDITOR_FILES)).split('\n') : [])]);

  const files = new Map<string, string | Uint8Array>();
  for (const file of filesIn(pagesFolder))
    if (!leftOut.has(file)) files.set(file, await readFile(join(pagesFolder, file)));
  for (const { url, code } of mods) if (url && code) files.set(url, code);
  if (mods.length > 0) files.set(MANIFEST_FILE, manifestOf(mods));
  // Without this file, GitHub Pages leaves out those whose names start with an underscore.
  files.set('.nojekyll', '');
  files.set('api/cities/main', writeCityFile(city));
  files.set(GAME_PAGE, mods.length > 0 ? announce(page, 'static') : page);

  const write = async (file: string, contents: string | Uint8Array) => {
    await onFile(out, () => mkdir(dirname(join(out, file)), { recursive: true }));
    await writeWhole(join(out, file), contents, { force: true });
  };
  const stale = earlier.filter((file) => !files.has(file));
  // Every file is asked about before any is written, so that a refusal leaves the earlier site whole.
  await inParallel([...files.keys(), ...stale], (file) =>
    checkOverwrite(join(out, file), { force: force || earlier.includes(file) || file.startsWith('.') }),
  );
  await write(RECORD, [...files.keys(), ...stale].join('\n'));
  await withProgress('Writing', async (advance) => {
    // Each file comes after those that it names, so a site that is being replaced works throughout.
    const assets = [...files.keys()].filter((file) => file.startsWith('assets/'));
    let written = 0;
    await inParallel(assets, async (file) => {
      await write(file, files.get(file) as Uint8Array);
      advance(++written / files.size);
    });
    for (const [file, contents] of files) if (!assets.includes(file)) await write(file, contents);
  });
  await onFile(out, () => Promise.all(stale.map((file) => rm(join(out, file)))));
  await write(RECORD, [...files.keys()].join('\n'));
}
