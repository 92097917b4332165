import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { editorFiles } from './scripts/bundling/editor-files.ts';
import { brotliOfFirstLoad, firstLoad } from './scripts/bundling/first-load.ts';
import { lateMethods } from './scripts/bundling/late-methods.ts';
import { leanBabylon } from './scripts/bundling/lean-babylon.ts';
import { leanShaders } from './scripts/bundling/lean-shaders.ts';
import { citykitServer } from './src/node/dev-plugin.ts';
import { citykitMods } from './src/node/mods/vite-plugin.ts';

const pages = readdirSync(import.meta.dirname).filter((file) => file.endsWith('.html'));
/** The Inspector is one large file, which only designers load. tests/first-load.test.ts holds the players' limit. */
const LARGEST_CHUNK_KB = 5000;
/** Vite would turn each top-level `const` into a `var`, which V8 cannot fold: the rules run 7% slower. */
const topLevelVar = false;
/** Any other package is built into the command, as Node takes longer to find a package's many files than to run them. */
const installed = Object.keys(manifest.dependencies);

/** `vite build` makes the pages, and `vite build --ssr` the command. */
export default defineConfig(({ isSsrBuild }) => ({
  plugins: [citykitServer(), citykitMods(), leanShaders, leanBabylon, lateMethods(), editorFiles, brotliOfFirstLoad],
  base: './',
  cacheDir: 'dist/cache',
  worker: { format: 'es' },
  ssr: isSsrBuild ? { noExternal: true, external: installed } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/node',
        target: 'node20',
        license: { fileName: 'licences.md' },
        rolldownOptions: {
          input: 'src/node/cli.ts',
          treeshake: { moduleSideEffects: 'no-external' },
          output: { topLevelVar, postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : '') },
        },
      }
    : {
        outDir: 'dist/web',
        target: 'es2023',
        reportCompressedSize: false,
        chunkSizeWarningLimit: LARGEST_CHUNK_KB,
        modulePreload: { polyfill: false },
        rolldownOptions: {
          input: pages,
          output: { topLevelVar, codeSplitting: { groups: [firstLoad] } },
          // The Inspector's components are marked "use client", which means nothing without a React server.
          checks: { moduleLevelDirective: false },
        },
      },
}));
