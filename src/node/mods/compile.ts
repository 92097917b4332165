import { dirname, resolve } from 'node:path';
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { messageOf } from '../../city/refusal.ts';
import { SHARED } from '../../mods/assemble.ts';
import { MODEL_FILE } from './find.ts';

export interface Compiled {
  /** An ES module for Node and browsers alike, whose default export takes a `require` and runs the mod. */
  code?: string;
  /** Why there is no code. */
  error?: string;
  /** Every file that went into it, in full. */
  inputs: string[];
}

const NAMESPACE = 'shared';

const share = (path: string) => ({ path, external: true });
const refuse = (path: string) => ({
  errors: [{ text: `A mod imports ${Object.keys(SHARED).join(' or ')}, not ${path}` }],
});

/**
 * Leaves CityKit out of the bundle, also where a checkout's module names the kit by its path. The compiler is shown the
 * names that CityKit exports, so that a misspelt one is an error and not `undefined`.
 */
const shareKit: Plugin = {
  name: 'share-kit',
  setup(bundler) {
    bundler.onResolve({ filter: /^citykit(\/|$)/ }, ({ path, namespace }) => {
      if (!Object.hasOwn(SHARED, path)) return refuse(path);
      return namespace === NAMESPACE ? share(path) : { path, namespace: NAMESPACE };
    });
    bundler.onLoad({ filter: /^/, namespace: NAMESPACE }, ({ path }) => ({
      contents: `export { ${Object.keys(SHARED[path])} } from '${path}';`,
    }));
    bundler.onResolve({ filter: /^\.\.?\/(.*\/)?kit\// }, ({ path, resolveDir }) => {
      const [, file] = /[\\/]src[\\/]kit[\\/](\w+)/.exec(resolve(resolveDir, path)) ?? [];
      if (file) return file === 'index' ? share('citykit/kit') : refuse(path);
    });
  },
};

/** Reads models now, so that a page gets plain triangles. The files read are added to `inputs`, also if it fails. */
const readModels = (inputs: string[]): Plugin => ({
  name: 'read-models',
  setup(bundler) {
    bundler.onLoad({ filter: MODEL_FILE }, async ({ path }) => {
      const { modelSource } = await import('./model/read.ts');
      return modelSource(path, (file) => inputs.push(file)).then(
        (contents) => ({ contents }),
        (error) => ({ errors: [{ text: messageOf(error) }] }),
      );
    });
  },
});

/** Bundles one mod with all that it imports. Types are stripped, not checked. */
export async function compileMod(path: string): Promise<Compiled> {
  const entry = resolve(path);
  const folder = dirname(entry);
  const inputs = [entry];
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: folder,
      bundle: true,
      format: 'cjs',
      target: 'es2023',
      banner: { js: 'export default function (require) {\nconst exports = {}, module = { exports };' },
      footer: { js: 'return module.exports;\n}' },
      plugins: [shareKit, readModels(inputs)],
      write: false,
      metafile: true,
      logLevel: 'silent',
    });
    inputs.push(...Object.keys(metafile.inputs).map((input) => resolve(folder, input)));
    return { code: outputFiles[0].text, inputs };
  } catch (failure) {
    if (!(failure as BuildFailure).errors?.length) throw failure;
    const [{ text: found, location, notes }] = (failure as BuildFailure).errors;
    const guess = notes.find((note) => note.text.startsWith('Did you mean'));
    const text = found.replace(`"${NAMESPACE}:`, '"') + (guess ? `. ${guess.text}` : '');
    if (!location) return { error: text, inputs };
    return {
      error: `${location.file}, line ${location.line}, column ${location.column + 1}: ${text}`,
      inputs: [...inputs, resolve(folder, location.file)],
    };
  }
}
