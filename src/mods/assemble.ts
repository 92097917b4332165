import { messageOf, Refusal } from '../city/refusal.ts';
import * as kit from '../kit/index.ts';
import { KEPT_IDS } from '../kit/registry.ts';
import * as modules from '../modules/index.ts';
import { addedFiles } from './added.ts';
import { moduleIn } from './declaration.ts';

/** What a mod may import from CityKit. It is handed the running game's own, as material keys are interned. */
export const SHARED: Record<string, object> = { 'citykit/kit': kit, 'citykit/modules': modules };

/** A compiled mod's default export, which runs the mod and gives what it exports. */
type Factory = (require: (name: string) => unknown) => unknown;

export interface ModFile {
  /** For messages. */
  readonly file: string;
  /** The id of the built-in module whose source this is, while that is being worked on. */
  readonly replaces?: string;
  /** Gives what the file exports. */
  load(): Promise<unknown>;
}

export interface Assembly {
  registry: Map<string, kit.Module>;
  /** Why each file that was left out was, a sentence each. */
  problems: string[];
}

/** Runs a compiled mod, given as the result of importing it. */
export async function runCompiled(importing: Promise<{ default: Factory }>): Promise<unknown> {
  return (await importing).default((name) => SHARED[name]);
}

/** The files that were added to src/modules before the build. */
export const addedMods = (): ModFile[] =>
  Object.entries(addedFiles).map(([path, load]) => ({ file: path.replace('..', 'src'), load }));

/**
 * The built-in modules and these mods. A file that fails is left out, and the first to use an id keeps it.
 * A mod comes before a built-in module that may have been added after it was written.
 * `earlier` gives the files that already have ids.
 */
export async function assemble(
  files: readonly ModFile[],
  earlier: ReadonlyMap<string, string> = new Map(),
): Promise<Assembly> {
  const registry = new Map(modules.builtInModules.map((module) => [module.id, module]));
  const owners = new Map(KEPT_IDS.map((id) => [id, 'a built-in module']));
  for (const [id, file] of earlier) owners.set(id, file);
  const problems: string[] = [];
  const loaded = await Promise.allSettled(files.map(async ({ load }) => moduleIn(await load())));
  loaded.forEach((result, index) => {
    const { file, replaces } = files[index];
    try {
      if (result.status === 'rejected') throw result.reason;
      const { id } = result.value;
      if (owners.has(id) && id !== replaces && registry.get(id) !== result.value)
        throw new Refusal(`The id "${id}" already belongs to ${owners.get(id)}.`);
      owners.set(id, file);
      registry.set(id, result.value);
    } catch (error) {
      problems.push(`The mod ${file} is left out. ${messageOf(error).replace(/(?<![.?])$/, '.')}`);
    }
  });
  return { registry, problems };
}
