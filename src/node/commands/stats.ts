import type { Command } from 'commander';
import type { City } from '../../city/city.ts';
import type { Stats } from '../../formats/stats.ts';
import { withModsOption } from '../mods/option.ts';
import { printable, terminalSafe, warn } from '../terminal.ts';

const count = (value: number) => Math.round(value).toLocaleString('en');

const wordsOf = ({ title, names, notes }: City) => ({ title, names: names.length, notes: notes.length });

function table(stats: Stats & ReturnType<typeof wordsOf>): string {
  const { title, width, height, cells, buildings, names, notes, triangles, materials, geometryHash, buildMs } = stats;
  const rows = [
    ...(title ? [['Title', terminalSafe(title)]] : []),
    ['Cells', `${width} × ${height}`],
    ...Object.entries(cells).map(([id, amount]) => [`  ${printable(id)}`, count(amount)]),
    ['Buildings', count(buildings)],
    ['Names', count(names)],
    ['Own notes', count(notes)],
    ['Triangles', count(triangles)],
    ['Materials', count(materials)],
    ['Geometry hash', geometryHash],
    ['Build time', `${count(buildMs)} ms`],
  ];
  const column = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, value]) => `${label.padEnd(column)}  ${value}`).join('\n');
}

async function printStats(path: string, { json, mods }: { json?: boolean; mods?: string }): Promise<void> {
  const [{ statsOf }, { describeFault }, { openWithMods }, { withProgress }] = await Promise.all([
    import('../../formats/stats.ts'),
    import('../../kit/builder.ts'),
    import('../mods/open.ts'),
    import('../progress.ts'),
  ]);
  const { city, registry } = await openWithMods(path, mods);
  const stats = await withProgress('Building', (advance) => statsOf(city, registry, () => performance.now(), advance));
  warn(stats.faults.map(describeFault));
  const all = { ...wordsOf(city), ...stats };
  console.log(json ? terminalSafe(all, 2) : table(all));
}

export default function addStats(program: Command): void {
  withModsOption(program.command('stats'))
    .description('Build every cell at full detail, with no browser, and print the counts.')
    .argument('<city>', 'a city file, a plan or an OpenStreetMap export')
    .option('--json', 'print JSON instead of a table')
    .addHelpText(
      'after',
      '\nExamples:\n  citykit stats town.city.json\n  citykit stats market.plan.txt --json --mods mods',
    )
    .action(printStats);
}
