import { covers } from '../../city/words.ts';
import type { Anchor } from '../../notes/note.ts';
import { bringIntoView } from '../../notes/play/visit.ts';
import { countGraphemes, MAX_NOTE_GRAPHEMES, noteTextProblem, withoutForbidden } from '../../notes/text.ts';
import { textButton } from '../controls.ts';
import { el, isTouch } from '../dom.ts';
import type { Game } from '../game.ts';
import { randomId } from '../random-id.ts';
import { ageInWords, showPaperDialog, stayAboveKeyboard } from './paper.ts';
import type { Draft, NoteSync } from './sync.ts';

const CLOSED = 'This area is closed to visitors’ notes. You can leave one further on.';
/** Counting is slow for a pasted book, and its exact length does not matter. */
const LONGEST_COUNTED = 20_000;
/** Safari ends a composition before the key that ended it, which then has this code. */
const COMPOSING_KEY_CODE = 229;

/** What holds now comes first. A draft's refusal may no longer hold, so it is told as past. */
function cautionFor({ edited }: Game, sync: NoteSync, draft: Draft | undefined): string {
  if (sync.book?.readOnly) return 'This city takes no new notes for now.';
  if (draft?.refusal)
    return `Your last try, ${ageInWords(Date.now() - draft.savedAt)}, was refused: “${draft.refusal}”`;
  return edited ? 'Others will find it in the published city, without your edits.' : '';
}

/** Keeps the caret where it was among the characters that stay. */
function dropForbidden(field: HTMLTextAreaElement): void {
  const text = withoutForbidden(field.value);
  if (text === field.value) return;
  const caret = withoutForbidden(field.value.slice(0, field.selectionEnd)).length;
  field.value = text;
  field.setSelectionRange(caret, caret);
}

/** Opens a blank note, or the latest draft, with its ghost at an anchor. Closing it keeps the words as a draft. */
export function showWriter(game: Game, sync: NoteSync, city: string, anchor: Anchor, showList: () => void): void {
  const { drafts } = sync;
  const [latest] = [...drafts.items].sort(([, a], [, b]) => b.savedAt - a.savedAt);
  let draftId = latest?.[0] ?? randomId();
  // The ghost has the id of the note to come, and so hangs at the same slant.
  let note = { id: randomId(), text: '', anchor, createdAt: Number.MAX_SAFE_INTEGER };

  const field = el('textarea', {
    value: withoutForbidden(latest?.[1].text ?? ''),
    placeholder: 'For whoever comes by…',
    ariaLabel: 'Your note',
    dir: 'auto',
    autofocus: true,
  });
  const problem = el('p', { className: 'note-problem', role: 'alert' }, cautionFor(game, sync, latest?.[1]));
  const left = el('span', { className: 'note-count', title: 'Characters left' });
  const submit = el('button', { className: 'inked' }, 'Leave note');
  const list = textButton('List notes', () => {
    dialog.close();
    showList();
  });
  const actions = el(
    'div',
    { className: 'note-actions' },
    list,
    textButton('Close', () => dialog.close()),
    submit,
  );
  const form = el('form', { className: 'note-paper' }, left, field, problem, actions);
  const dialog = el('dialog', { className: 'note-dialog note-writer', ariaLabel: 'Leave a note' }, form);

  function count(): void {
    const room = MAX_NOTE_GRAPHEMES - countGraphemes(field.value.trim().slice(0, LONGEST_COUNTED));
    left.textContent = String(room).replace('-', '−');
    left.classList.toggle('over', room < 0);
  }

  async function leave(): Promise<void> {
    const text = field.value.trim();
    problem.textContent = noteTextProblem(text) ?? '';
    if (problem.textContent || submit.disabled) return;
    submit.disabled = field.readOnly = true;
    const answer = sync.leave(city, { ...note, text, createdAt: Date.now() });
    sync.hold(note.id);
    drafts.drop(draftId);
    const refusal = await answer;
    if (refusal === undefined) return dialog.close();
    if (!dialog.open) return game.say(`Your note was refused. ${refusal} Its text is kept.`);
    draftId = note.id;
    note = { ...note, id: randomId() };
    sync.showGhost(note);
    problem.textContent = refusal;
    submit.disabled = field.readOnly = false;
    field.focus();
  }

  field.oninput = () => {
    dropForbidden(field);
    if (field.value) drafts.put(draftId, { text: field.value, savedAt: Date.now() });
    else drafts.drop(draftId);
    problem.textContent = '';
    count();
  };
  field.onkeydown = (event) => {
    const isComposing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    // A phone has no Shift+Enter, so there Enter starts a line.
    if (event.key !== 'Enter' || event.shiftKey || isComposing || isTouch()) return;
    event.preventDefault();
    leave();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    leave();
  };
  dialog.addEventListener('close', () => sync.showGhost(undefined));

  if (game.world.city.closed.some((area) => covers(area, anchor.x, anchor.z))) {
    form.replaceChildren(el('p', { className: 'note-text', role: 'alert' }, CLOSED), actions);
    submit.remove();
    showPaperDialog(game, dialog);
    stayAboveKeyboard(dialog);
    return;
  }
  count();
  bringIntoView(game.world, anchor);
  sync.showGhost(note);
  stayAboveKeyboard(dialog);
  showPaperDialog(game, dialog);
  field.setSelectionRange(field.value.length, field.value.length);
}
