import { strip, textButton } from '../../ui/controls.ts';
import { el } from '../../ui/dom.ts';
import { keysOf } from '../../ui/hud/key-names.ts';
import { iconOf } from './icons.ts';

/** A part of the interface. `refresh` runs in every frame of paint mode, and does little unless something changed. */
export interface Panel {
  readonly element: HTMLElement;
  refresh(): void;
}

export function iconButton(name: string, key: string | undefined, onclick: () => void): HTMLButtonElement {
  const tip = el('span', { className: 'tip panel', ariaHidden: 'true' }, name, ...(key ? keysOf(key) : []));
  return el(
    'button',
    { className: 'icon', ariaLabel: name, ariaKeyShortcuts: key ?? null, onclick },
    iconOf(name),
    tip,
  );
}

/** Buttons of which one is pressed. */
export function segments<T>(
  label: string,
  options: [value: T, text: string, title?: string][],
  chosen: T,
  choose: (value: T) => void,
): HTMLElement {
  const buttons = options.map(([value, text, title = '']) =>
    Object.assign(
      textButton(text, () => choose(value)),
      { ariaPressed: String(value === chosen), title },
    ),
  );
  return strip(label, ...buttons);
}
