import { shortcutOf } from './dom.ts';

/** Shows a modal dialog, and removes it when it closes. */
export function showDialog(overlay: HTMLElement, dialog: HTMLDialogElement): void {
  overlay.append(dialog);
  dialog.showModal();
  // The browser says `close` only with the next frame. Until then the dialog would keep the focus, and take the keys.
  new MutationObserver((_, observer) => {
    observer.disconnect();
    dialog.remove();
    dialog.dispatchEvent(new Event('close'));
    dialog.addEventListener('close', (late) => late.stopImmediatePropagation(), { capture: true });
  }).observe(dialog, { attributeFilter: ['open'] });
}

/** For a dialog whose content fills it, so that a press on the element itself is on its backdrop. */
export function closeOnClickBeside(dialog: HTMLDialogElement): void {
  // A selection that is dragged out of the content ends in a click on the dialog too.
  let pressedBeside = false;
  dialog.addEventListener('pointerdown', ({ target }) => {
    pressedBeside = target === dialog;
  });
  dialog.addEventListener('click', ({ target }) => pressedBeside && target === dialog && dialog.close());
}

const isTextField = (target: EventTarget | null) =>
  target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === 'text');

/** The key that opened a dialog also closes it, unless it is being typed into a field. */
export function closeOnKey(dialog: HTMLDialogElement, key: string): void {
  dialog.addEventListener('keydown', (event) => {
    if (shortcutOf(event) !== key || event.repeat || event.altKey || isTextField(event.target)) return;
    // Or the same press would open it again.
    event.preventDefault();
    dialog.close();
  });
}
