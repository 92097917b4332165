import { join } from 'node:path';
import type { Command } from 'commander';
import { withModsOption } from '../mods/option.ts';
import { DEFAULT_CITY } from '../server/default-city.ts';

/** This file is built into dist/node/cli.js. */
const PACKAGE_ROOT = join(import.meta.dirname, '../..');

const EXAMPLE = `
Example:
  citykit site town.city.json --mods mods --out public

Any web server can host the folder, under any path.`;

export default function addSite(program: Command): void {
  withModsOption(program.command('site'))
    .description("Write a static site to walk and paint, without notes, and print the folder's path.")
    .argument('[city]', 'a .city.json, .plan.txt or .osm file; without it, the default city')
    .requiredOption('-o, --out <dir>', 'a new or empty folder, or an earlier site to bring up to date')
    .addHelpText('after', EXAMPLE)
    .action(async (cityPath = join(PACKAGE_ROOT, DEFAULT_CITY), options) => {
      const { writeSite } = await import('../site.ts');
      await writeSite({ ...options, cityPath, pagesFolder: join(PACKAGE_ROOT, 'dist/web') });
      console.log(options.out);
    });
}
