import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import { citykitServer } from './src/node/dev-plugin.ts';

/** Shaders ship without their comments and indentation. */
const leanShaders: Plugin = {
  name: 'lean-shaders',
  apply: 'build',
  enforce: 'pre',
  load(id) {
    if (!id.endsWith('.glsl?raw')) return null;
    const source = readFileSync(id.slice(0, -'?raw'.length), 'utf8');
    return `export default ${JSON.stringify(
      source
        .replace(/\/\/.*/g, '')
        .replace(/^\s+/gm, '')
        .replace(/ ?([=*/<>?:,{&|]+) /g, '$1'),
    )}`;
  },
};

const pages = readdirSync(import.meta.dirname).filter((file) => file.endsWith('.html'));

/** `vite build` makes the pages, and `vite build --ssr` the command. */
export default defineConfig(({ isSsrBuild }) => ({
  plugins: [citykitServer(), leanShaders],
  base: './',
  cacheDir: 'dist/cache',
  worker: { format: 'es' },
  build: isSsrBuild
    ? {
        outDir: 'dist/node',
        target: 'node20',
        rolldownOptions: {
          input: 'src/node/cli.ts',
          output: { postBanner: ({ isEntry }) => (isEntry ? '#!/usr/bin/env node' : '') },
        },
      }
    : { outDir: 'dist/web', target: 'es2023', reportCompressedSize: false, rolldownOptions: { input: pages } },
}));
