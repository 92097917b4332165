import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { onTestFinished, vi } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import addServe from '../../src/node/commands/serve.ts';
import { DEFAULT_CITY } from '../../src/node/server/default-city.ts';
import { startServing } from '../../src/node/server/serve.ts';
import { scratchFolder } from '../support/command.ts';
import { TOKEN } from '../support/server.ts';

const ROOT = join(import.meta.dirname, '../..');

/** The flags as `citykit serve` reads them. */
function optionsFrom(flags) {
  const program = new Command().exitOverride();
  addServe(program);
  const serve = program.commands[0].action(() => {});
  return serve.parse(flags, { from: 'user' }).opts();
}

/**
 * `startServer` without a process of its own, which takes a quarter of the time. `output.stderr` holds all that any
 * server of this test says from now on.
 */
export async function startInProcess({ city, data, args }) {
  const cityPath = typeof city === 'object' ? join(scratchFolder(), 'town.city.json') : city;
  if (typeof city === 'object') writeFileSync(cityPath, writeCityFile(city));
  vi.stubEnv('CITYKIT_TOKEN', TOKEN).stubEnv('DATABASE_URL', '').stubEnv('HOST', '');
  const said = vi.spyOn(console, 'error').mockImplementation(() => {}).mock.calls;
  const saidBefore = said.length;
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());

  const { address, stop } = await startServing({
    ...optionsFrom(['--port', '0', '--data', data, ...args]),
    ...{ cityPath, shippedCity: join(ROOT, DEFAULT_CITY), pagesFolder: join(ROOT, 'dist/web') },
  });
  let stopped;
  return {
    ...{ url: `http://127.0.0.1:${address.port}/`, port: address.port, token: TOKEN, data },
    output: {
      get stderr() {
        return said.slice(saidBefore).reduce((all, [line]) => `${all}${line}\n`, '');
      },
    },
    stop: () => (stopped ??= stop()),
  };
}
