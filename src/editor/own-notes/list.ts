import { messageOf } from '../../city/refusal.ts';
import type { CityNote } from '../../city/words.ts';
import { copyField } from '../../ui/clipboard.ts';
import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { sheet, showSheet } from '../../ui/hud/sheet.ts';
import { linkToTrail } from '../../ui/notes/link.ts';
import { headingOf, whereIs } from '../../ui/notes/where.ts';
import { repeatable } from '../../ui/presses.ts';
import { trailsOf } from '../../world/trails.ts';
import { showTitle } from '../dialogs/city-words.ts';
import { aside, field } from '../dialogs/form.ts';
import { reordered, trailName, withNote, without, withTrailRenamed } from './changes.ts';
import type { Authoring } from './index.ts';
import { showCityWriter } from './writer.ts';

/** A trail lists this many stops, and as many again each time that more are asked for. */
const PAGE = 50;

/** Lists the city's own notes by trail, to order, move, rewrite and remove. */
export function showCityNotes(authoring: Authoring): void {
  const { game, session, notes, change, write } = authoring;
  const { city } = game.world;
  const problem = el('p', { className: 'error', role: 'alert' });
  const groups = el('div');
  const shown = new Map<string | undefined, number>();
  /** The buttons of each note, by their labels, so that the focus can follow a note that is moved. */
  let controls = new Map<CityNote, Map<string, HTMLButtonElement>>();

  function attempt(act: () => void): void {
    problem.textContent = '';
    try {
      act();
    } catch (error) {
      problem.textContent = messageOf(error);
      problem.scrollIntoView({ block: 'nearest' });
    }
  }
  const button = (label: string, act: () => void) => textButton(label, () => attempt(act));
  const leaveFor = (act: () => void) => () => {
    dialog.close();
    act();
  };

  function moveHere(note: CityNote): void {
    const anchor = notes.aim();
    if (!anchor) return;
    dialog.close();
    change('the move of a note', withNote(city.notes, { ...note, anchor }, note));
    game.say('The note is now where you were looking.');
  }

  function entryFor(note: CityNote, at: number, stops: readonly CityNote[]): HTMLElement {
    const heading = headingOf(note);
    const shift = (label: string, step: -1 | 1) => () => {
      change('the order of the notes', reordered(city.notes, note, step));
      const own = controls.get(note);
      [own?.get(label), own?.get('Edit')].find((each) => each && !each.disabled)?.focus();
    };
    const acts = {
      Earlier: shift('Earlier', -1),
      Later: shift('Later', 1),
      Edit: leaveFor(() => showCityWriter(authoring, note.anchor, note)),
      'Go there': leaveFor(() => notes.goTo(note)),
      'Move here': () => moveHere(note),
      Remove: () => {
        change('the removal of a note', without(city.notes, note));
        undo.focus();
      },
    };
    const own = new Map<string, HTMLButtonElement>();
    for (const [label, act] of Object.entries(acts)) {
      const disabled = (label === 'Earlier' && at === 0) || (label === 'Later' && at === stops.length - 1);
      own.set(label, Object.assign(button(label, act), { ariaLabel: `${label}: ${heading}`, disabled }));
    }
    controls.set(note, own);
    return el(
      'li',
      {},
      el(
        'div',
        {},
        el('span', {}, note.trail && `${at + 1}. `, el('bdi', {}, heading)),
        el('span', { className: 'muted' }, whereIs(game.world, note.anchor)),
      ),
      el('p', { className: 'choices' }, ...own.values()),
    );
  }

  function headFor(trail: string): HTMLElement {
    const name = el('input', { value: trail, dir: 'auto' });
    const rename = () => change('the trail’s name', withTrailRenamed(city.notes, trail, trailName(name.value)));
    const renaming = Object.assign(button('Rename', rename), { hidden: true });
    name.oninput = () => (renaming.hidden = name.value === trail);
    name.onkeydown = ({ key, isComposing }) => void (key === 'Enter' && !isComposing && renaming.click());
    const link = el('input', {
      readOnly: true,
      hidden: true,
      value: linkToTrail(game, trail),
      ariaLabel: 'Link to this trail',
    });
    const copy = button('Copy link', () => copyField(link, copy));
    return el('div', { className: 'trail' }, field('Trail', name), renaming, copy, link);
  }

  function groupFor(trail: string | undefined, stops: readonly CityNote[]): HTMLElement {
    const count = shown.get(trail) ?? PAGE;
    const more = button('More', () => {
      shown.set(trail, count + PAGE);
      draw();
      controls.get(stops[count])?.get('Edit')?.focus();
    });
    const entries = stops.slice(0, count).map((note, at) => entryFor(note, at, stops));
    const head = trail === undefined ? el('h3', {}, 'On no trail') : headFor(trail);
    return el('div', {}, head, el('ul', {}, ...entries), stops.length > count && more);
  }

  const undo = repeatable(button('Undo', () => session.undo()));
  const redo = repeatable(button('Redo', () => session.redo()));

  function draw(): void {
    const loose = city.notes.filter(({ trail }) => !trail);
    controls = new Map();
    groups.replaceChildren(
      ...[...trailsOf(city.notes)].map(([trail, stops]) => groupFor(trail, stops)),
      ...(loose.length > 0 ? [groupFor(undefined, loose)] : []),
    );
    if (city.notes.length === 0)
      groups.append(
        aside('The city has no notes of its own yet. Look at a wall, a bench or the ground, and write one.'),
      );
  }

  let drawn: readonly CityNote[] | undefined;
  function refresh(): void {
    const focused = dialog.querySelector(':focus');
    if (drawn !== city.notes) draw();
    drawn = city.notes;
    for (const [control, label] of [
      [undo, session.undoLabel],
      [redo, session.redoLabel],
    ] as const) {
      Object.assign(control, { disabled: label === undefined, title: label ? `${control.textContent} ${label}` : '' });
    }
    if (focused && (!focused.isConnected || focused.matches(':disabled'))) dialog.focus();
  }

  const dialog = sheet(
    'The city’s own notes',
    el(
      'div',
      { className: 'row' },
      Object.assign(button('Write a note here', leaveFor(write)), { className: 'primary' }),
      undo,
      redo,
    ),
    problem,
    groups,
    el(
      'footer',
      {},
      button('Title and greeting…', () => showTitle(authoring)),
      button('Download the city', authoring.download),
      button('Publish…', leaveFor(authoring.publish)),
    ),
  );
  dialog.classList.add('editing', 'own-notes');
  dialog.addEventListener('keydown', (event) => {
    const isField = event.target instanceof HTMLInputElement;
    if (isField || !(event.ctrlKey || event.metaKey) || event.key.toUpperCase() !== 'Z') return;
    event.preventDefault();
    (event.shiftKey ? redo : undo).click();
  });
  session.addEventListener('change', refresh);
  dialog.addEventListener('close', () => session.removeEventListener('change', refresh));
  refresh();
  showSheet(game.overlay, dialog);
}
