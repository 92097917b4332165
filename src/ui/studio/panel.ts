import { PRESETS, RULES, readSeed, SEED } from '../../metropolis/growth/settings.ts';
import { isOwn } from '../../metropolis/poster/palettes.ts';
import { type Preset, type SettingName, withPreset, withSeed } from '../../metropolis/poster/revise.ts';
import { mapName, type Recipe, readRecipe, recipeName } from '../../metropolis/recipe.ts';
import { copyField } from '../clipboard.ts';
import { el } from '../dom.ts';
import { repeatable } from '../presses.ts';
import { citySection } from './city.ts';
import { choices, dialFor, field, row, section } from './controls.ts';
import { filePicker } from './open-poster.ts';
import { paletteSection } from './palette.ts';
import { paperSection } from './paper.ts';
import { printControls } from './print.ts';
import { createSeedSheet } from './seed-sheet.ts';
import type { Studio } from './studio.ts';

const FIRST_DIALS: readonly SettingName[] = ['extent', 'centreSpacing', 'districts'];
/** Short enough to read out. */
const RANDOM_SEEDS = 100_000;

function seedSection(studio: Studio): HTMLElement {
  const button = (label: string, text: string, seedAfter: (seed: number) => number) => {
    const onclick = () => studio.revise((recipe) => withSeed(recipe, seedAfter(recipe.growth.seed)));
    return repeatable(el('button', { ariaLabel: label, title: label, onclick }, text));
  };
  const seed = field(
    studio,
    'Seed',
    ({ growth }) => `${growth.seed}`,
    (text) => studio.revise((recipe) => withSeed(recipe, readSeed(text))),
  );
  seed.inputMode = 'numeric';
  return section(
    'Seed',
    row(
      button('The seed before', '‹', (now) => Math.max(SEED.min, now - 1)),
      seed,
      button('The seed after', '›', (now) => Math.min(SEED.max, now + 1)),
      button('Random', 'Random', () => Math.floor(Math.random() * RANDOM_SEEDS)),
      el('button', { onclick: createSeedSheet(studio) }, 'Browse'),
    ),
  );
}

/** A preset may choose a palette, but never in place of the user's own colours. */
function withRulesOf(recipe: Recipe, preset: Preset): Recipe {
  const changed = withPreset(recipe, preset);
  return isOwn(recipe.palette) ? { ...changed, palette: recipe.palette } : changed;
}

function growthSection(studio: Studio): HTMLElement {
  const presets = choices(
    studio,
    'Presets',
    Object.keys(PRESETS) as Preset[],
    withRulesOf,
    (recipe, preset) => JSON.stringify(withPreset(recipe, preset).growth) === JSON.stringify(recipe.growth),
  );
  const others = (Object.keys(RULES) as SettingName[]).filter((name) => !FIRST_DIALS.includes(name));
  const dials = (names: readonly SettingName[]) => names.map((name) => dialFor(studio, name));
  const more = el('details', {}, el('summary', {}, 'Every rule'), ...dials(others));
  return section('Growth', presets, ...dials(FIRST_DIALS), more);
}

function recipeSection(studio: Studio): HTMLElement {
  const name = field(studio, "The poster's name", recipeName, (text) => studio.open(() => readRecipe(text)));
  const link = el('input', { readOnly: true, ariaLabel: 'Link to this poster' });
  const share = el('button', { onclick: () => copyField(link, share) });
  studio.watch((recipe) => {
    Object.assign(link, { hidden: true, value: new URL(`?poster=${recipeName(recipe)}`, location.href).href });
    share.textContent = 'Copy link';
  });
  return section(
    'Recipe',
    el(
      'p',
      { className: 'muted' },
      "A poster's file name holds every setting. Drop one on this page to grow it again, or a city to draw its map.",
    ),
    row(name),
    row(...filePicker(studio, 'Open a poster or a city'), share),
    link,
  );
}

export function createPanel(studio: Studio): HTMLElement {
  const problem = el('p', { className: 'error', role: 'alert' });
  const walk = el('a', { className: 'button primary' }, 'Walk this city');
  studio.watch((recipe) => {
    problem.textContent = studio.problem;
    walk.href = `./?poster=${recipeName(recipe)}`;
  });
  const print = printControls(
    () => {
      const { recipe, map } = studio;
      return { name: map ? mapName(map.city.name, recipe) : recipeName(recipe), subject: { recipe, map } };
    },
    (message) => studio.report(message),
  );
  const heading = el(
    'header',
    {},
    el('h1', {}, 'Poster studio'),
    el('p', { className: 'muted' }, 'Metropolis, a city that draws itself'),
  );
  const [city, seed, growth, recipe] = [citySection, seedSection, growthSection, recipeSection].map((make) =>
    make(studio),
  );
  const sections = [city, seed, paletteSection(studio), growth, paperSection(studio), recipe];
  const settings = el('div', { className: 'settings' }, heading, ...sections);
  studio.watch(() => {
    const focused = document.activeElement;
    city.hidden = !studio.map;
    for (const part of [seed, growth, recipe, walk]) part.hidden = !city.hidden;
    // The focus would be lost with the part that held it.
    if (focused?.closest('[hidden]')) (city.hidden ? recipe : city).querySelector('button')?.focus();
  });
  return el('aside', { ariaLabel: 'Settings' }, settings, el('footer', {}, problem, print, walk));
}
