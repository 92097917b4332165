import { counted } from '../../formats/words.ts';
import type { HoldReason, ModeratedNote, Selection } from '../../notes/api.ts';
import { el } from '../dom.ts';
import type { Verdict } from './client.ts';

const REASONS: Record<HoldReason, string> = {
  link: 'Has a link',
  filter: 'Caught by the filter',
  premoderation: 'New',
  reports: 'Hidden by reports',
};

const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export interface NoteActions {
  /** With a question, asks it first. */
  judge(verdict: Verdict, selection: Selection, question?: string): void;
  erase(note: ModeratedNote): void;
}

function rareActions(note: ModeratedNote, { judge, erase }: NoteActions): HTMLElement {
  const hideAll = (source: string, selection: Selection) => {
    const onclick = () => judge('hide', selection, `Hide every note from this ${source}, in every city?`);
    return el('button', { onclick }, `Hide all from this ${source}`);
  };
  return el(
    'details',
    { name: 'more' },
    el('summary', { className: 'button' }, 'More'),
    el(
      'div',
      { className: 'panel' },
      hideAll('visitor', { sameVisitorAs: note.id }),
      hideAll('network', { sameNetworkAs: note.id }),
      el('button', { className: 'error', onclick: () => erase(note) }, 'Erase for good'),
    ),
  );
}

export function noteRow(note: ModeratedNote, actions: NoteActions): HTMLLIElement {
  const { id, text, city, anchor, createdAt, status, heldFor, reports } = note;
  const tags = [heldFor && REASONS[heldFor], reports > 0 && counted(reports, 'report')];
  const place = `${city} · cell ${anchor.x}, ${anchor.z}`;
  const href = `./?${new URLSearchParams({ city })}#note=${id}`;
  const verdict = (name: string, kind: Verdict) =>
    el('button', { onclick: () => actions.judge(kind, { ids: [id] }) }, name);
  return el(
    'li',
    { className: 'panel' },
    el('input', { type: 'checkbox', value: id, ariaLabel: 'Select this note' }),
    el('blockquote', { dir: 'auto' }, text),
    el(
      'div',
      { className: 'about muted' },
      el('p', {}, ...tags.map((tag) => (tag ? el('mark', {}, tag) : false))),
      el('p', {}, status === 'visible' ? el('a', { href, target: '_blank' }, place) : place),
      el('p', {}, dateAndTime.format(createdAt)),
    ),
    el(
      'div',
      { className: 'verdicts' },
      (status !== 'visible' || reports > 0) && verdict(status === 'visible' ? 'Keep' : 'Show', 'restore'),
      status !== 'hidden' && verdict('Hide', 'hide'),
      rareActions(note, actions),
    ),
  );
}
