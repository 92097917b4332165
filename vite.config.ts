import { readdirSync } from 'node:fs';
import { defineConfig } from 'vite';

const pages = readdirSync(import.meta.dirname).filter((file) => file.endsWith('.html'));

/** `vite build` makes the pages, and `vite build --ssr` the command. */
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  cacheDir: 'dist/cache',
  worker: { format: 'es' },
  build: isSsrBuild
    ? { outDir: 'dist/node', target: 'node20', rolldownOptions: { input: 'src/node/cli.ts' } }
    : { outDir: 'dist/web', target: 'es2023', reportCompressedSize: false, rolldownOptions: { input: pages } },
}));
