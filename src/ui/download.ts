import { el } from './dom.ts';

/** Long enough for a browser that asks first where to save. */
const KEPT_MS = 120_000;

export function download(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  el('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
