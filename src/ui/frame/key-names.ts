import { el } from '../dom.ts';

declare global {
  interface Navigator {
    /** In Chromium, on HTTPS and localhost. */
    keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
  }
}

const QWERTY: Record<string, string> = { KeyW: 'W', KeyA: 'A', KeyS: 'S', KeyD: 'D', Comma: ',', Period: '.' };

/** A key that goes by position, named as on this keyboard where the browser tells: ZQSD on AZERTY. */
function keyAt(code: string): HTMLElement {
  const key = el('kbd', {}, QWERTY[code]);
  navigator.keyboard?.getLayoutMap().then(
    (layout) => key.replaceChildren(layout.get(code)?.toUpperCase() ?? QWERTY[code]),
    // A page in a frame may not ask.
    () => {},
  );
  return key;
}

export const walkKeys = (): HTMLElement[] => ['KeyW', 'KeyA', 'KeyS', 'KeyD'].map(keyAt);
export const turnKeys = (): HTMLElement[] => ['Comma', 'Period'].map(keyAt);

/** `Ctrl+Shift+Z` as three keys. */
export function keysOf(shortcut: string): HTMLElement[] {
  const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);
  return shortcut.split(/\+(?=.)/).map((key) => el('kbd', {}, key === 'Ctrl' && onApple ? '⌘' : key));
}
