import { el } from './dom.ts';

const SHOWN_MS = 5000;

/** Shows a sentence for a few seconds. */
export function say(overlay: HTMLElement, message: string): void {
  const toast = el('p', { className: 'toast panel', role: 'status' }, message);
  overlay.append(toast);
  setTimeout(() => toast.remove(), SHOWN_MS);
}

/** Says, in place of the city, why it cannot be shown. */
export function showFailure(overlay: HTMLElement, message: string): void {
  overlay.replaceChildren(el('p', { className: 'failure panel', role: 'alert' }, message));
}
