import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../city/refusal.ts';
import { causeOf } from './files.ts';
import { ignoreEchoedSignals, stopWithShell } from './signals.ts';

/** Each file in `commands/` adds the command of its name. Help, and a name that is none of them, need them all. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { import: 'default' });
const named = commands[`./commands/${process.argv[2]}.ts`];
const adders = await Promise.all((named ? [named] : Object.values(commands)).map((load) => load()));

// Commander would exit before a failure to print its help was heard.
const program = new Command('citykit')
  .description('Paint, grow, serve and walk a city.')
  .version(version)
  .exitOverride();
for (const addTo of adders) addTo(program);
program.hook('preAction', (_, command) => {
  if (command.name() === 'serve') ignoreEchoedSignals();
});
stopWithShell();

// Node lets a failed write pass in silence, or ends with a stack trace. A reader that has seen enough, such as `head`,
// is no failure. Either way the work goes on, so that no file or transaction is left half done.
let outputFailure: NodeJS.ErrnoException | undefined;
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (!outputFailure && error.code !== 'EPIPE') {
    console.error(`citykit: standard output: ${causeOf(error)}`);
    process.exitCode = 1;
  }
  outputFailure ??= error;
});
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode ||= error.exitCode;
  else if (error !== outputFailure) {
    console.error(`citykit: ${messageOf(error)}`);
    process.exit(1);
  }
}
