import { join } from 'node:path';
import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { Plugin } from 'vite';

const standIn = (name: string) => join(import.meta.dirname, 'stand-ins', `${name}.ts`);

/** Parts of Babylon that it refers to, and that neither the game nor its Inspector can reach. */
const LEFT_OUT = [
  // The engine is always WebGL2.
  { source: /\/(ShadersWGSL|wgsl)\//, standIn: standIn('nothing') },
  // The city has no node materials, particles, frame graphs or GUI textures to edit.
  { source: /^@babylonjs\/(gui|node[\w-]*)-editor$/, standIn: standIn('nothing') },
  { source: /\/Inputs\/scene\.inputManager\.js$/, standIn: standIn('input-manager') },
];

/**
 * A module ships with every export that any chunk uses. These ones hold only functions without state, of which the
 * Inspector uses many more than the game, so the game's classes get a copy of their own.
 */
const HELPERS = /\/materialHelper\.functions\.js$/;
const GAME_CLASSES = /\/(material\.pure|shaderMaterial\.pure|thinEffectLayer)\.js$/;

export const leanBabylon: Plugin = {
  name: 'lean-babylon',
  apply: 'build',
  enforce: 'pre',
  resolveId: {
    filter: { id: [HELPERS, ...LEFT_OUT.map(({ source }) => source)] },
    async handler(source, importer = '') {
      if (!HELPERS.test(source)) return LEFT_OUT.find((part) => part.source.test(source))?.standIn;
      return GAME_CLASSES.test(importer) ? `${(await this.resolve(source, importer))?.id}?game` : null;
    },
  },
  // Babylon writes its constants into its own code as numbers. So does the renderer, and the table stays behind.
  transform: {
    filter: { id: /\/src\/render\/[\w-]+\.ts$/, code: 'Constants.' },
    handler: (code) =>
      code.replace(/\bConstants\.([A-Z]\w+)/g, (_, name: keyof typeof Constants) => JSON.stringify(Constants[name])),
  },
};
