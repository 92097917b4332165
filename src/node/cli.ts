import { Command } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../city/refusal.ts';

/** Each file in `commands/` adds one command, and loads what it needs only when it runs. */
const commands = import.meta.glob<(program: Command) => void>('./commands/*.ts', { eager: true, import: 'default' });

const program = new Command('citykit').description('Paint, grow, serve and walk a city.').version(version);
for (const addTo of Object.values(commands)) addTo(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`citykit: ${messageOf(error)}`);
  process.exit(1);
}
