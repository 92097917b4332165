import { messageOf, Refusal } from '../city/refusal.ts';
import { type Builder, describeFault } from '../kit/builder.ts';
import type { Module } from '../kit/module.ts';
import { KEPT_IDS, type Registry } from '../kit/registry.ts';
import { moduleIn } from '../mods/declaration.ts';
import { describeMissing } from '../mods/missing.ts';
import { builtInModules } from '../modules/index.ts';

export interface ModOptions {
  /** Modules beside the built-in ones: each is what a mod's file exports by default. */
  mods?: readonly Module[];
}

/** The built-in modules and these. Refuses a mod that is no module, or whose id is taken. */
export function registryWith(mods: readonly Module[] = []): Registry {
  const registry = new Map(builtInModules.map((module) => [module.id, module]));
  const taken = new Set(KEPT_IDS);
  mods.forEach((mod, index) => {
    try {
      const { id } = moduleIn({ default: mod });
      if (registry.get(id) !== mod && taken.has(id)) throw new Refusal(`The id "${id}" is taken.`);
      taken.add(id);
      registry.set(id, mod);
    } catch (error) {
      throw new Refusal(`mods[${index}]: ${messageOf(error)}`);
    }
  });
  return registry;
}

/** A sentence for each module that is missing, or that has failed in a builder so far. */
export function problemsOf({ survey, faults }: Builder): string[] {
  return [...describeMissing(survey.city, survey.registry), ...Array.from(faults.values(), describeFault)];
}
