import { closeButton } from '../controls.ts';
import { closeOnClickBeside, showDialog } from '../dialog.ts';
import { el } from '../dom.ts';
import { withScrollSign } from '../scroll-sign.ts';

/** A dialog with a heading. Its button, Escape and a click beside it all close it. */
export function sheet(title: string, ...children: Node[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = el(
    'dialog',
    { className: 'sheet', ariaLabel: title, tabIndex: -1 },
    el(
      'header',
      {},
      el('h2', {}, title),
      closeButton(() => dialog.close()),
    ),
    withScrollSign(el('div', {}, ...children)),
  );
  closeOnClickBeside(dialog);
  return dialog;
}

/** The sheet itself takes the focus, and not its first button. */
export function showSheet(overlay: HTMLElement, dialog: HTMLDialogElement): void {
  showDialog(overlay, dialog);
  dialog.focus();
}
