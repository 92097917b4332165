import type { Command } from 'commander';
import { quote, Refusal } from '../../city/refusal.ts';
import { SEED } from '../../metropolis/growth/settings.ts';

interface Flags {
  seed?: string;
  size?: string;
  flat?: boolean;
  out: string;
  force?: boolean;
}

async function growToFile(poster: string | undefined, { seed, size, flat, out, force }: Flags): Promise<void> {
  if (!/\.(json|txt)$/i.test(out)) throw new Refusal(`${quote(out)} must end in .city.json or .plan.txt.`);
  const [{ growCity }, { saveCity, sayDropped }, { withProgress }] = await Promise.all([
    import('../../metropolis/layout/grow-city.ts'),
    import('../save-city.ts'),
    import('../progress.ts'),
  ]);
  const dropped = await withProgress('Growing', (advance) => {
    const city = growCity({ seed, size, poster, flat });
    advance(0.5);
    return saveCity(out, city, { force });
  });
  sayDropped(dropped);
  console.log(out);
}

export default function addGrow(program: Command): void {
  program
    .command('grow')
    .description("Grow a city to walk and paint, and print the file's path.")
    .argument('[name]', "a poster's file name, to lay out that poster's main roads and districts")
    .option('--seed <n>', `a whole number (default: the poster's, or ${SEED.default})`)
    .option('--size <size>', "cells, 32 to 1024 a side (default: 128x128, or the poster's shape)")
    .option('--flat', 'on square, level land, with no hills or bends')
    .requiredOption('-o, --out <file>', 'the .city.json or .plan.txt to write')
    .option('--force', 'replace the file even if it holds other work')
    .addHelpText(
      'after',
      `
Examples:
  citykit grow --seed 7 --size 256x128 -o town.city.json
  citykit grow metropolis-v1-seed7-….png -o town.city.json`,
    )
    .action(growToFile);
}
