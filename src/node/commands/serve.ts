import { type Command, Option } from 'commander';
import { withModsOption } from '../mods/option.ts';
import { numberFrom, withStorageOptions } from '../server/options.ts';
import { SHIPPED_CITY, SHIPPED_PAGES } from '../shipped.ts';

const LOOPBACK = '127.0.0.1';

const EXAMPLES = `
Examples:
  citykit serve town.city.json
  citykit serve map.osm --name harbour
  citykit serve --host 0.0.0.0     for phones on the same network, with a QR code

The operator's token is CITYKIT_TOKEN. Without it, one is made in the data folder.`;

export default function addServe(program: Command): void {
  withModsOption(withStorageOptions(program.command('serve')))
    .description('Serve the game, cities and notes.')
    .argument('[city]', 'a .city.json, .plan.txt or .osm file, served under its name')
    .addOption(
      new Option('--port <n>', '0 picks a free port').env('PORT').argParser(numberFrom(0, 65535)).default(8080),
    )
    .addOption(
      new Option('--host <address>', 'the address to listen on; 0.0.0.0 for all')
        .env('HOST')
        // An empty address would listen on every interface.
        .argParser((given) => given.trim() || LOOPBACK)
        .default(LOOPBACK),
    )
    .option('--name <name>', "serve the city under this name, and not its file's")
    .option('--replace', "publish the file over the stored city, even over a designer's work or under its notes")
    .addOption(new Option('--keep', 'serve the stored city, even if the file has changed').conflicts('replace'))
    .option('--walk-only', 'from now on, offer paint mode and the Inspector to the designer alone')
    .option('--no-walk-only', 'offer them to everyone again')
    .option('--filter-words <file>', 'also hold notes with these words: one word or phrase a line')
    .addOption(new Option('--no-filter', 'hold no note for its words or links').conflicts('filterWords'))
    .option('--trust-proxy <n>', 'how many proxies stand in front, each adding to X-Forwarded-For', numberFrom(0, 10))
    .option('--limit-scale <n>', 'multiply every limit on notes and reports', numberFrom(0.01, 1e6, 'number'))
    .addHelpText('after', EXAMPLES)
    .action(async (cityPath, options) => {
      const { serve } = await import('../server/serve.ts');
      await serve({ ...options, cityPath, shippedCity: SHIPPED_CITY, pagesFolder: SHIPPED_PAGES });
    });
}
