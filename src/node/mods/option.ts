import type { Command } from 'commander';

export function withModsOption(command: Command): Command {
  return command.option('--mods <dir>', 'a folder of modules, in TypeScript or JavaScript');
}
