import { el } from './dom.ts';

/** A toast stays long enough to be read. */
const SHORTEST_MS = 4000;
const MS_PER_CHARACTER = 70;
const MOST_TOASTS = 4;

function showToast(overlay: HTMLElement, ...content: (Node | string)[]): HTMLElement {
  const stack =
    overlay.querySelector<HTMLElement>('#toasts') ??
    overlay.appendChild(el('div', { id: 'toasts', popover: 'manual', ariaLive: 'polite' }));
  const toast = el('p', { className: 'toast panel', role: 'status' }, ...content);
  const others = [...stack.children].filter((other) => other.textContent !== toast.textContent);
  // Opening it again lifts it above any dialog that has opened since.
  stack.hidePopover();
  stack.showPopover();
  stack.replaceChildren(...others.slice(1 - MOST_TOASTS), toast);
  return toast;
}

/** Shows a sentence for a few seconds. */
export function say(overlay: HTMLElement, message: string): void {
  const toast = showToast(overlay, message);
  setTimeout(() => toast.remove(), Math.max(SHORTEST_MS, message.length * MS_PER_CHARACTER));
}

/** Says, in place of the city, why it cannot be shown. */
export function showFailure(overlay: HTMLElement, message: string): void {
  overlay.replaceChildren(el('p', { className: 'failure panel', role: 'alert' }, message));
}

/** An upgraded server no longer has the files that an open tab would load on demand. */
export function offerReloadWhenStale(overlay: HTMLElement): void {
  addEventListener('vite:preloadError', () =>
    showToast(
      overlay,
      'Part of the game did not load: the server was updated, or the connection dropped.',
      el('button', { className: 'primary', onclick: () => location.reload() }, 'Reload'),
    ),
  );
}
