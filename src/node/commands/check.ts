import type { Command } from 'commander';
import { Refusal } from '../../city/refusal.ts';
import { onFile } from '../files.ts';
import { warn } from '../terminal.ts';

async function check(folder: string): Promise<void> {
  const [{ checkMod }, { compileFolder }] = await Promise.all([
    import('../mods/check-mod.ts'),
    import('../mods/load.ts'),
  ]);
  const mods = await compileFolder(folder);
  const owners = new Map<string, string>();
  let failed = 0;
  for (const mod of mods) {
    const { id, problems } = await checkMod({ mod, owners });
    if (id !== undefined) owners.set(id, mod.file);
    warn(problems);
    if (problems.length > 0) failed++;
    else if (id !== undefined) console.log(`${id} keeps the contract.`);
  }
  await onFile(folder, () => {
    if (mods.length === 0) throw new Refusal('The folder holds no .ts or .js file.');
    if (failed > 0) throw new Refusal(`${failed} of ${mods.length} mods failed.`);
  });
}

export default function addCheck(program: Command): void {
  program
    .command('check')
    .description('Run the contract test on each mod in a folder, among all patterns of neighbours.')
    .argument('<mods>', 'a folder of modules, in TypeScript or JavaScript')
    .addHelpText('after', '\nExample:\n  citykit check mods')
    .action(check);
}
