// `node --import ./scripts/typescript.js FILE.ts` runs TypeScript on Node 20 with its types stripped and nothing added,
// so that benchmarks time the code as it ships.
import { readFile } from 'node:fs/promises';
import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';
import { transform } from 'esbuild';

if (isMainThread) register(import.meta.url);

export async function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const { code } = await transform(await readFile(new URL(url), 'utf8'), {
    loader: 'ts',
    target: 'node20',
    sourcefile: url,
  });
  return { format: 'module', source: code, shortCircuit: true };
}
