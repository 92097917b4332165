import { Hono } from 'hono';
import { type SSEStreamingApi, streamSSE } from 'hono/streaming';
import { messageOf } from '../../city/refusal.ts';
import type { Module } from '../../kit/module.ts';
import type { Registry } from '../../kit/registry.ts';
import { announce, MANIFEST_EVENTS, MANIFEST_FILE, MODS_FOLDER } from '../../mods/manifest.ts';
import { builtInModules } from '../../modules/index.ts';
import { JSON_TYPE, Payload } from '../server/payload.ts';
import { warn } from '../terminal.ts';
import { type CompiledMod, compileFolder, manifestOf, runMods } from './load.ts';
import { ModWatcher } from './watch.ts';

export interface ModHost {
  /** Always the same map, which follows the folder. */
  registry: Registry;
  routes: Hono;
  /** Tells a page that there are mods to load. */
  announce(html: string): string;
  /** Stops watching, and ends the pages' event streams, which would hold a server open. */
  close(): void;
}

/** In development, a checkout's own modules reload like any mod. */
async function compileSources(folder: string | undefined): Promise<CompiledMod[]> {
  return (await compileFolder(folder))
    .filter(({ file }) => file !== 'index.ts')
    .map((mod) => {
      const replaces = builtInModules.find(({ id }) => id === mod.file.split(/[./]/)[0])?.id;
      return { ...mod, file: `src/modules/${mod.file}`, replaces };
    });
}

/** Compiles a folder's mods, serves them, and does so again when one is saved. `sources` is a checkout's src/modules. */
export async function hostMods(folder: string | undefined, sources?: string): Promise<ModHost> {
  const roots = [sources, folder].filter((root) => root !== undefined);
  const registry = new Map<string, Module>();
  const streams = new Set<SSEStreamingApi>();
  let manifest = '';
  let files = new Map<string, Payload>();

  async function refresh(): Promise<void> {
    const mods = (await Promise.all([compileSources(sources), compileFolder(folder)])).flat();
    watcher.follow(
      roots,
      mods.flatMap(({ inputs }) => inputs),
    );
    if (manifestOf(mods) === manifest) return;
    const assembly = await runMods(mods, sources === undefined ? undefined : []);
    registry.clear();
    for (const [id, module] of assembly.registry) registry.set(id, module);

    manifest = manifestOf(mods);
    files = new Map([[`/${MANIFEST_FILE}`, new Payload(manifest, JSON_TYPE)]]);
    for (const { url, code } of mods)
      if (code) files.set(`/${url}`, new Payload(code, 'text/javascript; charset=utf-8'));
    for (const stream of streams) stream.writeSSE({ data: manifest });
  }

  let turn: Promise<void>;
  const watcher = new ModWatcher(() => {
    turn = turn.then(refresh).catch((error) => warn([`The mods stay as they were. ${messageOf(error)}`]));
  });
  turn = refresh();
  await turn;

  const routes = new Hono()
    .get(`/${MANIFEST_EVENTS}`, (c) => {
      // Asks nginx not to hold events back.
      c.header('X-Accel-Buffering', 'no');
      return streamSSE(c, async (stream) => {
        streams.add(stream);
        const left = new Promise<void>((resolve) => stream.onAbort(resolve));
        await stream.writeSSE({ data: manifest });
        await left;
        streams.delete(stream);
      });
    })
    .get(`/${MODS_FOLDER}/:file`, (c) => files.get(c.req.path)?.answer(c) ?? c.notFound());

  return {
    registry,
    routes: roots.length > 0 ? routes : new Hono(),
    announce: (html) => (roots.length > 0 ? announce(html, 'live') : html),
    close() {
      watcher.close();
      for (const stream of streams) stream.close();
    },
  };
}
