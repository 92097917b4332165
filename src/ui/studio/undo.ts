import { el, shortcutOf } from '../dom.ts';
import { repeatable } from '../presses.ts';
import { hasUnsentText } from './controls.ts';
import type { Studio } from './studio.ts';

const STEPS: Record<string, -1 | 1> = { 'Ctrl+Z': -1, 'Ctrl+Shift+Z': 1, 'Ctrl+Y': 1 };

/** Undo and Redo, as buttons and as keys. */
export function undoControls(studio: Studio): HTMLElement[] {
  addEventListener('keydown', (event) => {
    const by = STEPS[shortcutOf(event)];
    if (!by || event.altKey) return;
    if (hasUnsentText(event.target) || document.querySelector('dialog:modal')) return;
    event.preventDefault();
    studio.go(by);
  });
  const button = (label: string, title: string, by: -1 | 1) => {
    const made = repeatable(el('button', { title, onclick: () => studio.go(by) }, label));
    studio.watch(() => {
      made.disabled = !studio.canGo(by);
    });
    return made;
  };
  return [button('Undo', 'Ctrl+Z', -1), button('Redo', 'Ctrl+Shift+Z', 1)];
}
