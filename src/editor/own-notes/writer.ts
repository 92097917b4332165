import { messageOf } from '../../city/refusal.ts';
import type { Anchor, CityNote } from '../../city/words.ts';
import { textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { showPaperDialog, stayAboveKeyboard } from '../../ui/notes/paper.ts';
import { StoredMap } from '../../ui/stored-map.ts';
import { trailsOf } from '../../world/trails.ts';
import { noteFrom, type Typed, withNote } from './changes.ts';
import type { Authoring } from './index.ts';

/** Words that were typed and not saved, by the place of the note that they would change. They return with the writer. */
const unsaved = new StoredMap<Typed>('notes.unsaved');
const NEW = 'new';

/** Opens one of the city's own notes to be rewritten, or a blank one with its ghost at an anchor. */
export function showCityWriter(authoring: Authoring, anchor: Anchor, old?: CityNote): void {
  const { game, notes, change, showList } = authoring;
  const { city } = game.world;
  const key = old ? JSON.stringify([old.anchor, old.title, old.text.length]) : NEW;
  // A new note goes on with the trail of the last.
  const before = { title: old?.title ?? '', text: old?.text ?? '', trail: (old ?? city.notes.at(-1))?.trail ?? '' };
  const typed = unsaved.items.get(key) ?? before;

  const title = el('input', {
    value: typed.title,
    ariaLabel: 'Title',
    placeholder: 'A title, if you like',
    dir: 'auto',
  });
  const text = el('textarea', {
    value: typed.text,
    ariaLabel: 'Text',
    placeholder: 'What the city says here. An https://… address becomes a link.',
    dir: 'auto',
  });
  const trail = el('input', { value: typed.trail, placeholder: 'None', dir: 'auto' });
  const trails = el(
    'datalist',
    { id: 'trails' },
    ...[...trailsOf(city.notes).keys()].map((value) => el('option', { value })),
  );
  trail.setAttribute('list', trails.id);
  const problem = el('p', { className: 'note-problem', role: 'alert' });
  const read = (): Typed => ({ title: title.value, text: text.value, trail: trail.value });

  function save(): void {
    try {
      change(old ? 'the change to a note' : 'the new note', withNote(city.notes, noteFrom(read(), anchor), old));
    } catch (error) {
      problem.textContent = messageOf(error);
      return;
    }
    unsaved.drop(key);
    dialog.close();
    game.say('The note is in your draft. Others see it once you publish the city.');
  }

  const form = el(
    'form',
    { className: 'note-paper note-plaque' },
    el('p', { className: 'note-origin' }, 'The city’s own note'),
    title,
    text,
    el('label', {}, 'Trail', trail, trails),
    problem,
    el(
      'div',
      { className: 'note-actions' },
      textButton('All notes', () => {
        dialog.close();
        showList();
      }),
      textButton('Cancel', () => {
        if (old) unsaved.drop(key);
        dialog.close();
      }),
      el('button', { className: 'inked' }, 'Save'),
    ),
  );
  form.oninput = () => {
    unsaved.put(key, read());
    problem.textContent = '';
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    if (dialog.open) save();
  };
  form.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) form.requestSubmit();
  };
  const dialog = el('dialog', { className: 'note-dialog note-writer', ariaLabel: 'Write the city’s own note' }, form);

  if (!old) dialog.addEventListener('close', notes.showGhost({ text: '', anchor }));
  stayAboveKeyboard(dialog);
  showPaperDialog(game, dialog);
  title.focus();
}
