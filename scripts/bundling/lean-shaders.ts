import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Shaders ship without their comments and indentation. */
export const leanShaders: Plugin = {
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
