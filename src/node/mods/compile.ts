import { dirname, resolve } from 'node:path';
import { type BuildFailure, build, type Plugin } from 'esbuild';

export interface Compiled {
  /** An ES module for Node and browsers alike, whose default export takes a `require` and runs the mod. */
  code?: string;
  /** Why there is no code. */
  error?: string;
  /** Every file that went into it, in full. */
  inputs: string[];
}

const SHARED = ['citykit/kit', 'citykit/modules'];

const share = (path: string) => ({ path, external: true });
const refuse = (path: string) => ({ errors: [{ text: `A mod imports ${SHARED.join(' or ')}, not ${path}` }] });

/** Leaves CityKit out of the bundle, also where a checkout's module names the kit by its path. */
const shareKit: Plugin = {
  name: 'share-kit',
  setup(bundler) {
    bundler.onResolve({ filter: /^citykit(\/|$)/ }, ({ path }) => (SHARED.includes(path) ? share(path) : refuse(path)));
    bundler.onResolve({ filter: /^\.\.?\/(.*\/)?kit\// }, ({ path, resolveDir }) => {
      const [, file] = /[\\/]src[\\/]kit[\\/](\w+)/.exec(resolve(resolveDir, path)) ?? [];
      if (file) return file === 'index' ? share('citykit/kit') : refuse(path);
    });
  },
};

/** Bundles one mod with all that it imports. Types are stripped, not checked. */
export async function compileMod(path: string): Promise<Compiled> {
  const entry = resolve(path);
  const folder = dirname(entry);
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      bundle: true,
      format: 'cjs',
      target: 'es2023',
      banner: { js: 'export default function (require) {\nconst exports = {}, module = { exports };' },
      footer: { js: 'return module.exports;\n}' },
      plugins: [shareKit],
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs).map((input) => resolve(folder, input)) };
  } catch (failure) {
    if (!(failure as BuildFailure).errors?.length) throw failure;
    const [{ text, location }] = (failure as BuildFailure).errors;
    if (!location) return { error: text, inputs: [entry] };
    return {
      error: `${location.file}, line ${location.line}, column ${location.column + 1}: ${text}`,
      inputs: [entry, resolve(folder, location.file)],
    };
  }
}
