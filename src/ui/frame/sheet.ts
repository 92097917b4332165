import { el } from '../dom.ts';
import { icon } from './icons.ts';

/** A dialog with a heading. Its button, Escape and a click beside it all close it. */
export function sheet(title: string, ...children: Node[]): HTMLDialogElement {
  const close = el('button', { className: 'icon', ariaLabel: 'Close', onclick: () => dialog.close() }, icon('close'));
  const dialog = el(
    'dialog',
    { className: 'sheet', ariaLabel: title, tabIndex: -1 },
    el('header', {}, el('h2', {}, title), close),
    el('div', {}, ...children),
  );
  // The dialog has no padding, so a press on the element itself is on its backdrop.
  let pressedBeside = false;
  dialog.addEventListener('pointerdown', ({ target }) => {
    pressedBeside = target === dialog;
  });
  dialog.addEventListener('click', ({ target }) => pressedBeside && target === dialog && dialog.close());
  return dialog;
}

/** Shows a sheet, and removes it when it closes. */
export function showSheet(overlay: HTMLElement, dialog: HTMLDialogElement): void {
  dialog.addEventListener('close', () => dialog.remove());
  overlay.append(dialog);
  dialog.showModal();
  dialog.focus();
}
