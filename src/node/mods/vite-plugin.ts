import { join } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { normalizePath, type Plugin } from 'vite';
import { MODS_FOLDER } from '../../mods/manifest.ts';
import type { ModHost } from './host.ts';

const SOURCE = normalizePath(join(import.meta.dirname, '../..'));
const MODULES = `${SOURCE}/modules`;

/**
 * Lets a checkout's modules import the kit by the package's name. In development it reloads them, and the mods in
 * `CITYKIT_MODS`, as `serve --mods` does.
 */
export function citykitMods(): Plugin {
  let host: ModHost | undefined;
  return {
    name: 'citykit-mods',
    config: () => ({
      resolve: { alias: { 'citykit/kit': `${SOURCE}/kit/index.ts`, 'citykit/modules': `${MODULES}/index.ts` } },
    }),
    // In development the host brings the added files, so one that does not parse cannot stop the page.
    load(id) {
      return this.environment.mode === 'dev' && id === `${SOURCE}/mods/added.ts`
        ? 'export const addedFiles = {}'
        : null;
    },
    async configureServer(vite) {
      const { hostMods } = (await vite.ssrLoadModule('/src/node/mods/host.ts')) as typeof import('./host.ts');
      host = await hostMods(process.env.CITYKIT_MODS, MODULES);
      const answer = getRequestListener(host.routes.fetch);
      vite.middlewares.use((request, response, next) =>
        request.url?.startsWith(`/${MODS_FOLDER}/`) ? answer(request, response) : next(),
      );
    },
    transformIndexHtml: (html) => host?.announce(html),
    // Vite would reload the page, and lose the city and the camera.
    hotUpdate: { order: 'post', handler: ({ file }) => (file.startsWith(`${MODULES}/`) ? [] : undefined) },
    closeBundle: () => host?.close(),
  };
}
