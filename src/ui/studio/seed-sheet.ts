import { clamp } from '../../city/math.ts';
import { SEED } from '../../metropolis/growth/settings.ts';
import { withSeed } from '../../metropolis/poster/revise.ts';
import { closeButton } from '../controls.ts';
import { el } from '../dom.ts';
import { repeatable } from '../presses.ts';
import { posterWorker, show, WHOLE } from './poster-worker.ts';
import type { Studio } from './studio.ts';

const PER_SHEET = 12;
const THUMBNAIL_PIXELS = 560;

/** A dialog of twelve seeds at a time, under the current settings. Returns what opens it. */
export function createSeedSheet(studio: Studio): () => void {
  let first = 0;
  let canvases: HTMLCanvasElement[] = [];
  const heading = el('h2');
  const grid = el('div', { className: 'thumbnails' });
  const earlier = repeatable(el('button', { onclick: () => turnTo(first - PER_SHEET) }, 'Earlier'));
  const later = repeatable(el('button', { onclick: () => turnTo(first + PER_SHEET) }, 'Later'));
  const close = closeButton(() => dialog.close());
  const header = el('header', {}, heading, earlier, later, close);
  const failure = el('p', { className: 'error', role: 'alert', hidden: true });
  const dialog = el(
    'dialog',
    { className: 'seeds', ariaLabel: 'Seeds', onclose: () => order([]) },
    header,
    failure,
    grid,
  );
  const order = posterWorker(
    ({ index, picture }) => {
      show(canvases[index], picture);
      canvases[index].ariaBusy = 'false';
    },
    (message) => Object.assign(failure, { hidden: false, textContent: message }),
  );

  function choose(seed: number): void {
    dialog.close();
    studio.revise((recipe) => withSeed(recipe, seed));
  }

  function turnTo(seed: number): void {
    first = clamp(seed, SEED.min, SEED.max - PER_SHEET + 1);
    const seeds = Array.from({ length: PER_SHEET }, (_, step) => first + step);
    const { size } = studio.recipe;
    const scale = THUMBNAIL_PIXELS / Math.max(size.width, size.height);
    const [width, height] = [Math.round(size.width * scale), Math.round(size.height * scale)];
    canvases = seeds.map(() => el('canvas', { width, height, ariaBusy: 'true' }));
    heading.textContent = `Seeds ${first} to ${seeds.at(-1)}`;
    failure.hidden = true;
    earlier.disabled = first === SEED.min;
    later.disabled = seeds.at(-1) === SEED.max;
    grid.replaceChildren(
      ...seeds.map((each, index) => el('button', { onclick: () => choose(each) }, canvases[index], `Seed ${each}`)),
    );
    order(seeds.map((each) => ({ recipe: withSeed(studio.recipe, each), width, height, crop: WHOLE, animate: false })));
  }

  document.body.append(dialog);
  return () => {
    turnTo(studio.recipe.growth.seed);
    dialog.showModal();
  };
}
