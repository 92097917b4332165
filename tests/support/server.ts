import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { CLI } from './cli.ts';

export const TOKEN = 'the-token-of-these-tests';

/**
 * Starts the built `citykit serve` on a free port. Call `stop()` when done.
 *
 * `city` is a file's path, or a city such as `plan` gives, which is published as "town"; without it, the default city.
 * `data` is a data folder that outlives the server; without it, a scratch folder. `args` are further flags, and
 * `launcher` is a command to run it under. `cli` is another copy of the command. `url` ends in a slash.
 */
export async function startServer({ city, data, port = 0, args = [], env = {}, launcher = [], cli = CLI } = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'citykit-'));
  const cityPath = typeof city === 'object' ? join(scratch, 'town.city.json') : city;
  if (typeof city === 'object') writeFileSync(cityPath, writeCityFile(city));
  const dataFolder = data ?? join(scratch, 'data');

  const serve = [cli, 'serve', ...(cityPath ? [cityPath] : []), '--port', `${port}`, '--data', dataFolder, ...args];
  const [program, ...programArgs] = [...launcher, process.execPath, ...serve];
  const child = spawn(program, programArgs, {
    env: { ...process.env, CITYKIT_TOKEN: TOKEN, DATABASE_URL: '', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  const ended = once(child, 'close').finally(() => rmSync(scratch, { recursive: true, force: true }));

  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const link = /(http:\S+)\s/.exec(output.stdout);
      if (link) resolve(link[1]);
    });
    ended.then(() => reject(new Error(`The server ended before it was ready:\n${output.stderr}`)), reject);
  });

  /** Resolves to the exit code. */
  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    return (await ended)[0];
  }
  return { url, port: Number(new URL(url).port), token: TOKEN, data: dataFolder, pid: child.pid, output, stop };
}
