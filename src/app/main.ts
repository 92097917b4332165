import { createRegistry } from '../kit/registry.ts';
import { Stage } from '../stage/stage.ts';
import { settle } from '../systems/schedule.ts';
import { Actions } from '../ui/actions.ts';
import { isEmbedded } from '../ui/embedded.ts';
import { writeFragment } from '../ui/fragment.ts';
import type { Game } from '../ui/game.ts';
import { keepEarlyKeys } from '../ui/input/early-keys.ts';
import { offerReload, offerReloadWhenStale, say, showFailure } from '../ui/messages.ts';
import { draftInAddress } from '../ui/query.ts';
import { showTitle } from '../ui/title.ts';
import { travel } from '../world/player.ts';
import { startingPlace } from '../world/start.ts';
import { keepCarriedSecrets, keepToken, placeIn, skyIn, tidied } from './address.ts';
import { loadModules } from './mods.ts';
import { openCity } from './open-city.ts';

const canvas = document.querySelector('#city') as HTMLCanvasElement;
const overlay = document.querySelector('#overlay') as HTMLElement;
/** Read before the editor starts, which may write a draft into the address. */
const opensDraft = !isEmbedded && draftInAddress() !== undefined;

async function createGame(): Promise<Game> {
  const search = new URLSearchParams(location.search);
  const fixed = skyIn(search);
  const [{ city, title, publication }, modules] = await Promise.all([openCity(search), loadModules()]);
  const stage = new Stage(canvas, city, createRegistry(modules));
  // Babylon claims every touch, and the style sheet knows better.
  canvas.style.touchAction = '';
  const { world } = stage.city;
  Object.assign(world.sky, fixed);
  travel(world, placeIn(location.hash) ?? startingPlace(world.survey));
  settle(world);
  return {
    world,
    stage,
    canvas,
    overlay,
    title,
    publication,
    actions: new Actions(() => world.mode),
    edited: false,
    paused: false,
    isInView: true,
    say: (message) => say(overlay, message),
    step(seconds) {
      stage.city.advance(seconds);
      stage.draw();
    },
  };
}

/** Only the editor can open a draft. It does so before the first frame, which would otherwise show another city. */
async function takeUpDraft(game: Game): Promise<void> {
  await (await import('./editor.ts')).start(game);
  settle(game.world);
  showTitle(game.world.city);
}

/** All that the first frame does not need. */
async function loadFeatures(game: Game): Promise<void> {
  const pressEarlyKeys = keepEarlyKeys();
  // On a slow link, the controls do not share it with the rest.
  const controls = import('./hud.ts');
  await Promise.allSettled([controls]);
  const features = [controls, import('./notes.ts'), import('./map.ts')];
  if (!isEmbedded && !opensDraft) features.push(import('./editor.ts'));
  const starts = features.map(async (feature) => (await feature).start(game));
  const naming = import('../runtime/naming.ts').then(({ keepNamed }) => keepNamed(game.world));
  await Promise.all([...starts, naming, Promise.allSettled(starts).then(pressEarlyKeys), game.stage.city.loadRest()]);
}

function play(game: Game): void {
  let before = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    if (!game.paused && game.isInView) game.step(Math.max(0, now - before) / 1000);
    before = now;
  });
}

try {
  history.replaceState(history.state, '', tidied(location.href));
  // Whoever frames the page writes its address, so no secret is taken from there.
  if (isEmbedded) for (const secret of ['token', 'my-notes']) writeFragment(secret, undefined);
  else {
    keepToken();
    keepCarriedSecrets();
  }
  document.documentElement.classList.toggle('embedded', isEmbedded);
  offerReloadWhenStale(overlay);
  const game = await createGame();
  if (opensDraft) await takeUpDraft(game);
  while (!game.stage.draw()) await new Promise(requestAnimationFrame);
  performance.mark('city-visible');
  document.body.classList.add('live');
  // For the console and for tests, which can pause the game before its second frame.
  dispatchEvent(new CustomEvent('citykit', { detail: game }));
  play(game);
  loadFeatures(game)
    .then(
      () => Object.assign(window, { citykit: game }),
      (error) => offerReload(overlay, error),
    )
    .finally(() => document.querySelector('#slow')?.remove());
} catch (error) {
  showFailure(overlay, error);
}
