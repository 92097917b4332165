import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { seed } from './measure.ts';

// Each file in rows/ exports an async generator of rows. `npm run bench -- geometry repaint` runs some of them.
const all = readdirSync(new URL('rows', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !all.includes(name));
if (unknown) throw new Error(`There are no rows called ${unknown}. Choose from: ${all.join(', ')}.`);

console.log(`Seed ${seed}; Node ${process.version}; ${cpus().length} × ${cpus()[0].model}\n`);
console.log('| Measure | CityKit | Beside | Target | Met |\n|---|---|---|---|---|');
// A process each, so that no file inherits another's heap or compiled code.
const printer = fileURLToPath(new URL('print-rows.ts', import.meta.url));
for (const name of asked.length > 0 ? asked : all) {
  const env = { ...process.env, BENCH_SEED: `${seed}` };
  const { status } = spawnSync(process.execPath, [...process.execArgv, printer, name], { env, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
