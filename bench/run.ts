import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { type Row, seed } from './measure.ts';

// Each file in rows/ exports an async generator of rows. `npm run bench -- geometry repaint` runs some of them.
const all = readdirSync(new URL('rows', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);

console.log(`Seed ${seed}; Node ${process.version}; ${cpus().length} × ${cpus()[0].model}\n`);
console.log('| Measure | CityKit | Beside | Target | Met |\n|---|---|---|---|---|');
for (const name of asked.length > 0 ? asked : all) {
  if (!all.includes(name)) throw new Error(`There are no rows called ${name}. Choose from: ${all.join(', ')}.`);
  const rows: AsyncIterable<Row> = (await import(`./rows/${name}.ts`)).default();
  for await (const { measure, ours, peer = '', target = '', met } of rows) {
    console.log(`| ${measure} | ${ours} | ${peer} | ${target} | ${met === undefined ? '' : met ? 'yes' : '**no**'} |`);
  }
}
