import { keyOf } from '../../city/grid.ts';
import type { ShownNote } from '../../components/note.ts';
import { type Notes, pileOn, restOf } from '../../notes/play/notes.ts';
import type { System } from '../../world/world.ts';
import { textButton } from '../controls.ts';
import { el } from '../dom.ts';
import type { Game } from '../game.ts';
import { paperOf } from './paper.ts';

/** Shows the note in view beside the crosshair, where a screen reader announces it. Returns the system that follows it. */
export function addGlance({ overlay }: Game, notes: Notes, openNote: () => void): System {
  const card = el('section', {
    className: 'note-glance',
    ariaLabel: 'The note in view',
    ariaLive: 'polite',
    ariaAtomic: 'true',
  });
  overlay.append(card);
  let shown: ShownNote | undefined;
  let shownBeside: unknown;

  return function NoteGlanceSystem(world) {
    const { inView } = notes;
    const note = inView === undefined ? undefined : notes.Note.value[inView];
    const rest = inView === undefined ? undefined : restOf(world, notes, inView);
    const beside = rest && `${notes.restingIn.get(keyOf(rest.x, rest.z))?.size} ${rest.fallen}`;
    if (note === shown && beside === shownBeside) return;
    [shown, shownBeside] = [note, beside];
    if (!note || !rest) return card.replaceChildren();

    const others = pileOn(notes, rest).length - 1;
    const paper = paperOf(world, note, rest.fallen && !note.ofCity && 'fallen from its place');
    const button = textButton(others > 0 ? `${others.toLocaleString('en')} more here` : 'Open', openNote);
    button.append(el('kbd', { className: 'for-keys' }, 'E'));
    paper.lastElementChild?.append(button);
    card.replaceChildren(paper);
  };
}
