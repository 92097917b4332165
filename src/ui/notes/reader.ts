import { wrap } from '../../city/math.ts';
import type { ShownNote } from '../../components/note.ts';
import { cityNotesOf, stopOf } from '../../notes/play/city-notes.ts';
import { copyField } from '../clipboard.ts';
import { textButton } from '../controls.ts';
import { closeOnKey } from '../dialog.ts';
import { el } from '../dom.ts';
import { isEmbedded } from '../embedded.ts';
import { openFullPage } from '../hud/embed.ts';
import { repeatable } from '../presses.ts';
import { privatePart } from './carry.ts';
import { linkTo } from './link.ts';
import { paperOf, showPaperDialog } from './paper.ts';
import type { Reading } from './reading.ts';

const LEAFING: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * A button that asks before it acts. The question covers the note's age, where there was no button, and nothing moves.
 * So no press that was meant for something else can answer it.
 */
function confirming(paper: HTMLElement, label: string, question: string, act: () => void): HTMLButtonElement {
  const ask = (isAsking: boolean) => {
    answers.hidden = !isAsking;
    button.ariaExpanded = String(isAsking);
  };
  const button = textButton(label, () => {
    ask(true);
    // A key's click leaves the focus on the button, and the harmless answer takes it from there.
    if (document.activeElement === button) no.focus();
  });
  const no = textButton('No', () => {
    if (document.activeElement === no) button.focus();
    ask(false);
  });
  const answers = el('div', { className: 'note-question' }, textButton(question, act, 'asking'), no);
  paper.querySelector('footer')?.append(answers);
  ask(false);
  return button;
}

/** Holds a note up to be read and acted on, and leafs through the others on its spot. */
export function showReader({ game, sync, finder }: Reading, pile: readonly ShownNote[], first: number): void {
  const dialog = el('dialog', { className: 'note-dialog note-reader', ariaLabel: 'Note', tabIndex: -1 });
  const page = el('div', { ariaLive: 'polite' });
  const count = el('span');
  let at = first;

  function withdraw(act: 'take back' | 'report'): void {
    sync.withdraw(act, pile[at]);
    dialog.close();
  }

  function actionFor(note: ShownNote, paper: HTMLElement): HTMLButtonElement | undefined {
    // A site that frames the game can lay anything over it, so what cannot be undone is done on the game's own page.
    if (isEmbedded && !note.ofCity && note.status !== 'pending') {
      const isListed = note.status === undefined || note.status === 'visible';
      // That page may have other storage than the frame, and so not know that the note is the player's.
      const parts = [isListed && `note=${note.id}`, note.status !== undefined && privatePart(sync)] as const;
      const button = textButton(note.status ? 'Take back' : 'Report', () => openFullPage(game, ...parts));
      return Object.assign(button, { title: 'Opens the full page, in a new tab' });
    }
    if (note.status) return confirming(paper, 'Take back', 'Take it back for good?', () => withdraw('take back'));
    if (!note.ofCity) return confirming(paper, 'Report', 'Report and hide it?', () => withdraw('report'));
    const stop = stopOf(cityNotesOf(game.world.city.notes), note.id);
    const next = stop?.stops[stop.index + 1];
    return (
      next &&
      textButton('Walk on', () => {
        dialog.close();
        finder.leadTo(next);
      })
    );
  }

  function leaf(step: number): void {
    at = wrap(at + step, pile.length);
    const note = pile[at];
    const paper = paperOf(game.world, note);
    finder.read(note);
    const isShared = note.status === undefined || note.status === 'visible';
    const link = el('input', {
      readOnly: true,
      hidden: true,
      value: linkTo(game, note),
      ariaLabel: 'Link to this note',
    });
    const copy = textButton('Copy link', () => copyField(link, copy));
    const close = textButton('Close', () => dialog.close(), 'inked');
    paper.append(el('div', { className: 'note-actions' }, isShared && copy, actionFor(note, paper), close), link);
    page.replaceChildren(paper);
    count.textContent = `${(at + 1).toLocaleString('en')} of ${pile.length.toLocaleString('en')}`;
    if (!dialog.contains(document.activeElement)) dialog.focus();
  }

  const arrow = (sign: string, ariaLabel: string, step: number) =>
    repeatable(el('button', { className: 'note-leaf', ariaLabel, onclick: () => leaf(step) }, sign));
  const leaves = el(
    'nav',
    { hidden: pile.length < 2, ariaLabel: 'Notes on this spot' },
    arrow('‹', 'Older note', -1),
    count,
    arrow('›', 'Newer note', 1),
  );
  dialog.append(leaves, page);
  dialog.onkeydown = (event) => {
    if (event.key in LEAFING && !(event.target instanceof HTMLInputElement)) leaf(LEAFING[event.key]);
  };
  closeOnKey(dialog, 'E');
  leaf(0);
  showPaperDialog(game, dialog);
  dialog.focus();
}
