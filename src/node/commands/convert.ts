import type { Command } from 'commander';
import { quote, Refusal } from '../../city/refusal.ts';
import { writeWhole } from '../files.ts';
import { withModsOption } from '../mods/option.ts';

async function convert(input: string, out: string, { mods }: { mods?: string }): Promise<void> {
  if (!/\.(json|txt)$/i.test(out)) throw new Refusal(`${quote(out)} must end in .city.json or .plan.txt.`);
  const [{ openWithMods }, { writeCityFile }, { writePlan }] = await Promise.all([
    import('../mods/open.ts'),
    import('../../formats/write-city-file.ts'),
    import('../../formats/plan.ts'),
  ]);
  const { city } = await openWithMods(input, mods);
  await writeWhole(out, /\.txt$/i.test(out) ? writePlan(city) : writeCityFile(city));
  console.log(out);
}

export default function addConvert(program: Command): void {
  withModsOption(program.command('convert'))
    .description("Turn a city into another format, and print the new file's path.")
    .argument('<in>', 'a .city.json, .plan.txt or .osm file')
    .argument('<out>', 'the .city.json or .plan.txt to write')
    .addHelpText('after', '\nExample:\n  citykit convert place.osm place.city.json')
    .action(convert);
}
