import { fileURLToPath } from 'node:url';

/** The built command: `npm test` builds it first. */
export const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));
