import { el, isTyping, shortcutOf } from '../dom.ts';
import { oneAtATime } from '../presses.ts';

export interface Outcome {
  text: string;
  failed?: boolean;
  undo?(): Promise<unknown>;
}

/** Says what the last action did. It floats, so it is in view anywhere in a long list, and moves no button. */
export function outcomeBar() {
  const words = el('p', { role: 'status' });
  const undo = el('button', { hidden: true, ariaKeyShortcuts: 'Control+Z Meta+Z', title: 'Ctrl+Z' }, 'Undo');
  const close = el('button', { ariaLabel: 'Dismiss', hidden: true, onclick: () => show() }, '×');
  const element = el('div', { className: 'outcome' }, words, undo, close);

  function show(outcome?: Outcome): void {
    element.classList.toggle('panel', outcome !== undefined);
    Object.assign(words, { textContent: outcome?.text ?? '', className: outcome?.failed ? 'error' : '' });
    Object.assign(undo, { hidden: !outcome?.undo, onclick: outcome?.undo && oneAtATime(outcome.undo) });
    close.hidden = !outcome;
  }

  // The button is a hundred notes away by the Tab key.
  addEventListener('keydown', (event) => {
    if (shortcutOf(event) === 'Ctrl+Z' && element.isConnected && !undo.hidden && !isTyping(event)) undo.click();
  });
  return { element, show };
}
