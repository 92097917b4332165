import { VOID } from '../../city/grid.ts';
import { quote } from '../../city/refusal.ts';
import { describeFault, type Fault } from '../../kit/builder.ts';
import { moduleFor, placeholder } from '../../kit/registry.ts';
import type { System, World } from '../../world/world.ts';
import { el } from '../dom.ts';
import type { Game } from '../game.ts';

const MOST_NAMED = 3;

function describeMissing({ city, survey }: World): string | undefined {
  const ids = new Set(city.palette.map((entry) => entry.module));
  const missing = [...ids].filter((id) => moduleFor(survey.registry, id) === placeholder).map(quote);
  if (missing.length === 0) return undefined;
  const unnamed = missing.length - MOST_NAMED;
  const names = new Intl.ListFormat('en').format(
    unnamed > 0 ? [...missing.slice(0, MOST_NAMED), `${unnamed} more`] : missing,
  );
  return missing.length === 1
    ? `The module ${names} is not installed, so placeholders stand in its cells.`
    : `The modules ${names} are not installed, so placeholders stand in their cells.`;
}

/** Returns the system that tells what there is to know about the open city: its credit, its emptiness and its faults. */
export function addNotices({ overlay, actions, say }: Game): System {
  const credit = el('small', { className: 'credit', hidden: true });
  const painting = () => actions.inMode('walk').find(({ key }) => key === 'P');
  const paint = el(
    'button',
    { className: 'primary', onclick: () => painting()?.run() },
    'Paint a street',
    el('kbd', {}, 'P'),
  );
  // A city that is for walking only never gets the key.
  const offerPaint = () => (paint.hidden = !painting());
  actions.addEventListener('change', offerPaint);
  offerPaint();
  const empty = el('div', { className: 'empty-city', hidden: true }, el('h2', {}, 'Nothing stands here yet'), paint);
  overlay.prepend(credit, empty);

  const told = new WeakSet<Fault>();
  let missing: string | undefined;
  let seenPalette: unknown;
  let seenRevision = 0;
  return function NoticeSystem(world) {
    const { city, builder, revision, mode } = world;
    for (const fault of builder.faults.values()) {
      if (told.has(fault)) continue;
      told.add(fault);
      // The console keeps what a message shows for a few seconds.
      console.warn(describeFault(fault));
      say(describeFault(fault));
    }
    if (city.palette !== seenPalette) {
      const before = missing;
      missing = describeMissing(world);
      if (missing && missing !== before) say(missing);
    }
    seenPalette = city.palette;
    if (credit.textContent !== city.credit) {
      Object.assign(credit, { textContent: city.credit, hidden: city.credit === '' });
    }
    // Reading the whole grid after each dab of the brush would slow it, and the hint is for walkers.
    if (mode === 'walk' && revision !== seenRevision) {
      empty.hidden = city.grid.cells.some((cell) => cell !== VOID);
      seenRevision = revision;
    }
  };
}
