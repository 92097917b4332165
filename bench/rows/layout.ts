import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { allNames } from '../../src/naming/name-city.ts';
import { registry } from '../../tests/support/built.ts';
import { CLI } from '../../tests/support/cli.ts';
import { medianTime, ms, percentile, type Row, seed, time, times } from '../measure.ts';
import { RELEASED, releasedFolder } from '../peers/released.ts';

/** Some seeds take several layouts, so the commands are compared over this many. */
const COMMAND_SEEDS = 9;

const grown = (width: number, height = width) => growCity({ seed: String(seed), size: `${width}x${height}` });

function named(side: number) {
  const city = grown(side);
  return { ...city, names: allNames(city, registry) };
}

/** The two commands take turns, each from the start of its process to its file. */
async function commandRow(): Promise<Row> {
  const commands = [CLI, join(releasedFolder(), 'dist/node/cli.js')];
  const cwd = mkdtempSync(join(tmpdir(), 'citykit-'));
  const pairs: number[][] = [];
  try {
    for (let i = 0; i < COMMAND_SEEDS; i++) {
      const pair: number[] = [];
      for (const [side, command] of commands.entries()) {
        const args = [command, 'grow', '--seed', String(seed + i), '-o', `${i}-${side}.city.json`];
        pair.push(await time(() => execFileSync(process.execPath, args, { cwd, stdio: 'pipe' })));
      }
      pairs.push(pair);
    }
  } finally {
    rmSync(cwd, { recursive: true });
  }
  const median = (of: (pair: number[]) => number) => percentile(pairs.map(of), 0.5);
  const ratio = median(([ours, released]) => ours / released);
  return {
    measure: '`citykit grow`, 128²',
    ours: `${ms(median(([ours]) => ours))} (${times(ratio)})`,
    peer: `${RELEASED}: ${ms(median(([, released]) => released))}`,
    target: '≤ 2×',
    met: ratio <= 2,
  };
}

export default async function* (): AsyncGenerator<Row> {
  yield await commandRow();

  const small = await medianTime(5, () => grown(256));
  const large = await medianTime(3, () => grown(1024));
  yield {
    measure: 'Growing a walkable city, 1024²',
    ours: `${ms(large)} (${times(large / small)})`,
    peer: `256²: ${ms(small)}`,
    target: '≤ 20×',
    met: large <= 20 * small,
  };

  const thin = await medianTime(5, () => grown(32, 1024));
  yield {
    measure: 'Growing a walkable city, 32 × 1024',
    ours: `${ms(thin)} (${times(thin / small)})`,
    peer: `256²: ${ms(small)}`,
    target: '≤ 1×',
    met: thin <= small,
  };

  for (const side of [64, 128, 1024]) {
    const file = writeCityFile(named(side));
    const [plain, gzipped] = [Buffer.byteLength(file), gzipSync(file).length].map((bytes) => bytes / side ** 2);
    yield {
      measure: `The city file, grown, with hills, bends and names, ${side}²`,
      ours: `${plain.toFixed(2)} bytes a cell; ${gzipped.toFixed(2)} gzipped`,
      peer: 'Three 32-bit numbers: 12',
      target: '≤ 1.5 gzipped',
      met: gzipped <= 1.5,
    };
  }
}
