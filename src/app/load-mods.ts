import { messageOf, Refusal } from '../city/refusal.ts';
import type { Module } from '../kit/module.ts';
import { checkCity } from '../kit/registry.ts';
import { type Assembly, addedMods, assemble, type ModFile, runCompiled } from '../mods/assemble.ts';
import { type ListedMod, MANIFEST_EVENTS, MANIFEST_FILE, type Manifest } from '../mods/manifest.ts';
import { describeMissing } from '../mods/missing.ts';
import type { Game } from '../ui/game.ts';
import { installModules } from '../world/edit-city.ts';

function toModFile({ file, replaces, url, error }: ListedMod): ModFile {
  return {
    file,
    replaces,
    load() {
      if (url === undefined) throw new Refusal(error);
      return runCompiled(import(/* @vite-ignore */ new URL(url, document.baseURI).href));
    },
  };
}

const assembleFrom = (manifest: string): Promise<Assembly> =>
  assemble([...addedMods(), ...(JSON.parse(manifest) as Manifest).map(toModFile)]);

/** The console keeps what a toast shows for a few seconds. */
function report(game: Game, lines: readonly string[]): void {
  for (const line of lines) {
    console.warn(line);
    game.say(line);
  }
}

async function reload(game: Game, manifest: string): Promise<void> {
  const { registry, problems } = await assembleFrom(manifest);
  const { world } = game;
  checkCity(world.city, registry);
  installModules(world, registry);
  const lines = problems.length > 0 ? problems : describeMissing(world.city, registry);
  if (lines.length > 0) report(game, lines);
  else game.say('Modules reloaded.');
}

/** Listens only while the tab shows, as a browser allows a site six connections in all. */
function followSaves(game: Game, installed: string): void {
  let latest = installed;
  let turn = Promise.resolve();
  let events: EventSource | undefined;
  function listen(): void {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(MANIFEST_EVENTS);
    events.onmessage = ({ data }) => {
      if (data === latest) return;
      latest = data;
      turn = turn
        .then(() => reload(game, data))
        .catch((error) => report(game, [`The modules stay as they were. ${messageOf(error)}`]));
    };
  }
  document.addEventListener('visibilitychange', listen);
  listen();
}

async function fetchManifest(): Promise<string> {
  const response = await fetch(MANIFEST_FILE, { cache: 'no-cache' }).catch(() => {
    throw new Refusal('The list of mods did not arrive: the server cannot be reached.');
  });
  if (!response.ok) throw new Refusal(`The list of mods did not load (status ${response.status}). Try again.`);
  return response.text();
}

/** The built-in modules and the mods. `hosted` is what the page's server or site has announced. */
export async function loadMods(hosted: string | undefined): Promise<Module[]> {
  const manifest = hosted ? await fetchManifest() : '[]';
  const { registry, problems } = await assembleFrom(manifest);
  addEventListener('citykit', (event) => {
    const game = (event as CustomEvent<Game>).detail;
    report(game, problems);
    if (hosted === 'live') followSaves(game, manifest);
  });
  return [...registry.values()];
}
