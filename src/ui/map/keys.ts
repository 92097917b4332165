import { closeOnKey } from '../dialog.ts';

interface MapKeys {
  /** By one step each way, or none. */
  moveAim(right: number, down: number): void;
  zoomBy(steps: number): void;
  go(): void;
  search(): void;
}

/**
 * The map's keys work wherever in its dialog the focus is. Only a control that was reached by the keyboard keeps keys
 * of its own: Enter, and a list's arrows. A field keeps them all.
 */
export function listenForKeys(
  dialog: HTMLDialogElement,
  canvas: HTMLElement,
  { moveAim, zoomBy, go, search }: MapKeys,
): void {
  const keys = new Map<string, () => void>([
    ['+', () => zoomBy(1)],
    ['=', () => zoomBy(1)],
    ['-', () => zoomBy(-1)],
    ['arrowleft', () => moveAim(-1, 0)],
    ['arrowright', () => moveAim(1, 0)],
    ['arrowup', () => moveAim(0, -1)],
    ['arrowdown', () => moveAim(0, 1)],
    ['enter', go],
    ['/', search],
  ]);
  closeOnKey(dialog, 'M');
  /** A list that the pointer opened. It needs the focus while it is open, and says nothing if it closes unchanged. */
  let pointedAt: EventTarget | null = null;
  dialog.onpointerdown = ({ target }) => {
    pointedAt = target;
  };
  dialog.addEventListener('focusout', ({ target }) => {
    if (target === pointedAt) pointedAt = null;
  });
  dialog.onchange = ({ target }) => {
    if (target === pointedAt && target instanceof HTMLSelectElement) canvas.focus();
  };
  dialog.onclick = ({ target, detail }) => {
    if (detail > 0 && !(target as Element).closest('select, input')) canvas.focus();
  };

  dialog.onkeydown = (event) => {
    const { target } = event;
    const key = event.key.toLowerCase();
    const run = keys.get(key);
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    const isButtonsOwn = target instanceof HTMLButtonElement && key === 'enter';
    const isListsOwn = target instanceof HTMLSelectElement && target !== pointedAt && /^(arrow|enter)/.test(key);
    if (isButtonsOwn || isListsOwn || target instanceof HTMLInputElement) return;
    event.preventDefault();
    dialog.classList.add('keyed');
    canvas.focus();
    run();
  };
}
