import type { Command } from 'commander';
import { withModsOption } from '../mods/option.ts';
import { SHIPPED_CITY, SHIPPED_PAGES } from '../shipped.ts';

const EXAMPLE = `
Examples:
  citykit site town.city.json --mods mods --out public
  citykit site tour.city.json --walk-only

Any web server can host the folder, under any path.`;

export default function addSite(program: Command): void {
  withModsOption(program.command('site'))
    .description("Write a static site to walk and paint, without players' notes, and print the folder's path.")
    .argument('[city]', 'a city file, a plan or an OpenStreetMap export; without it, the default city')
    .option('-o, --out <dir>', 'a new or empty folder, or an earlier site to bring up to date', 'site')
    .option('--walk-only', 'leave out paint mode and the Inspector')
    .option('--force', 'write among other files, and replace those that have the same names')
    .addHelpText('after', EXAMPLE)
    .action(async (cityPath = SHIPPED_CITY, options) => {
      const { writeSite } = await import('../site.ts');
      await writeSite({ ...options, cityPath, pagesFolder: SHIPPED_PAGES });
      console.log(options.out);
    });
}
