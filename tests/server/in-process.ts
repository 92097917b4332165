import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { onTestFinished, vi } from 'vitest';
import { messageOf } from '../../src/city/refusal.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import addCities from '../../src/node/commands/cities.ts';
import addNotes from '../../src/node/commands/notes.ts';
import addServe from '../../src/node/commands/serve.ts';
import { DEFAULT_CITY } from '../../src/node/server/default-city.ts';
import { startServing } from '../../src/node/server/serve.ts';
import { scratchFolder } from '../support/command.ts';
import { TOKEN } from '../support/server.ts';

const ROOT = join(import.meta.dirname, '../..');

/** Listens to the console until the test ends. Returns what gives all that was written from now on. */
function listenTo(method) {
  const { calls } = vi.spyOn(console, method).mockImplementation(() => {}).mock;
  const before = calls.length;
  onTestFinished(() => void vi.unstubAllEnvs().restoreAllMocks());
  return () => calls.slice(before).reduce((all, [line]) => `${all}${line}\n`, '');
}

/** Runs `citykit notes` or `citykit cities` without a process of its own, and gives what `citykit` would. */
export async function runInProcess(args) {
  vi.stubEnv('DATABASE_URL', '');
  const [logged, warned] = [listenTo('log'), listenTo('error')];
  let streamed = '';
  const stream = vi.spyOn(process.stdout, 'write').mockImplementation((text) => {
    streamed += text;
    return true;
  });
  const program = new Command().exitOverride();
  for (const addTo of [addCities, addNotes]) addTo(program);
  const failure = await program.parseAsync(args, { from: 'user' }).then(
    () => '',
    (error) => `${messageOf(error)}\n`,
  );
  stream.mockRestore();
  return { status: failure ? 1 : 0, stdout: logged() + streamed, stderr: warned() + failure };
}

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
  const warned = listenTo('error');

  const { address, stop } = await startServing({
    ...optionsFrom(['--port', '0', '--data', data, ...args]),
    ...{ cityPath, shippedCity: join(ROOT, DEFAULT_CITY), pagesFolder: join(ROOT, 'dist/web') },
  });
  let stopped;
  return {
    ...{ url: `http://127.0.0.1:${address.port}/`, port: address.port, token: TOKEN, data },
    output: {
      get stderr() {
        return warned();
      },
    },
    stop: () => (stopped ??= stop()),
  };
}
