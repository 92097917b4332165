import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const EXAMPLES = fileURLToPath(new URL('../../examples', import.meta.url));

export function writeFiles(folder, files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** The code blocks of docs/modding.md, by the path that each names in its first line. */
export function guideFiles() {
  const guide = readFileSync(new URL('../../docs/modding.md', import.meta.url), 'utf8');
  const blocks = guide.matchAll(/```(?:ts|js|text)\n((?:\/\/|;) (\S+)\n.*?)```/gs);
  return Object.fromEntries(Array.from(blocks, ([, code, path]) => [path, code]));
}

/** A mod that draws one box on walkable ground. `more` is further fields, which replace these. */
export const boxMod = (id, height = 2, more = '') => `
import { defineModule, MASONRY } from 'citykit/kit';
export default defineModule({
  id: '${id}',
  category: 'sidewalk',
  params: {},
  build(ctx, cell) {
    ctx.ground(0);
    ctx.use(MASONRY).box(-1, 1, 0, ${height}, -1, 1);
    ctx.solid(-1, 1, -1, 1, ${height});
  },
  ...{ ${more} },
});`;
