import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { town } from '../../tests/formats/osm-maps.ts';
import { CLI } from '../../tests/support/cli.ts';
import { startServer } from '../../tests/support/server.ts';
import { medianTime, ms, percentile, type Row, seed } from '../measure.ts';

const RUNS = 3;

/** In order: later ones read what earlier ones wrote. The town has 128² cells. */
const COMMANDS = [
  '--help',
  `grow --seed ${seed} -o town.city.json`,
  'stats town.city.json',
  'stats night-market.plan.txt --mods mods',
  'check mods',
  'convert town.city.json town.plan.txt',
  'convert town.city.json town.glb',
  'convert place.osm place.city.json',
  'site town.city.json --mods mods --out site',
  `poster --seed ${seed}`,
  'notes list --data data',
];

export default async function* (): AsyncGenerator<Row> {
  const cwd = mkdtempSync(join(tmpdir(), 'citykit-'));
  const wallTime = (args: string[]) =>
    medianTime(RUNS, () => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' }));
  try {
    cpSync(new URL('../../examples', import.meta.url), cwd, { recursive: true });
    writeFileSync(join(cwd, 'place.osm'), String(town(12)));

    const starts: number[] = [];
    while (starts.length < RUNS) {
      const start = performance.now();
      const server = await startServer({ data: join(cwd, 'data') });
      starts.push(performance.now() - start);
      await server.stop();
    }
    const peer = `Starting Node: ${ms(await wallTime(['-e', '']))}`;
    yield { measure: '`citykit serve`, until it prints its address', ours: ms(percentile(starts, 0.5)), peer };
    for (const command of COMMANDS) {
      yield { measure: `\`citykit ${command}\``, ours: ms(await wallTime([CLI, ...command.split(' ')])) };
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
