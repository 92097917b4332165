import type { Command } from 'commander';
import { Refusal } from '../../city/refusal.ts';
import { onFile } from '../files.ts';

async function check(folder: string): Promise<void> {
  const [{ checkModule }, { builtInModules }, { compileFolder, runMods, warn }] = await Promise.all([
    import('../../mods/contract.ts'),
    import('../../modules/index.ts'),
    import('../mods/load.ts'),
  ]);
  const mods = await compileFolder(folder);
  const { registry, problems } = await runMods(mods, []);
  let failed = problems.length;
  for (const module of registry.values()) {
    if (builtInModules.includes(module)) continue;
    const broken = checkModule(module);
    warn(broken.map((rule) => `${module.id}: ${rule}`));
    if (broken.length > 0) failed++;
    else console.log(`${module.id} keeps the contract.`);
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
