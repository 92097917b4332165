type Child = Node | string | false | undefined;

/** Makes an element. Strings among its children are always text, never markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'style' | 'innerHTML' | 'outerHTML'>> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

const FIELD =
  'textarea, select, [contenteditable], [role=combobox], [role=listbox], input:not([type=checkbox], [type=radio], [type=button])';

const isField = (target: EventTarget | null): boolean => target instanceof Element && target.closest(FIELD) !== null;

/** Whether a dialog is open, or `focused` is a field. */
export function holdsKeyboard(focused: EventTarget | null): boolean {
  return document.querySelector('dialog:modal') !== null || isField(focused);
}

/** Whether a key belongs to a field or a dialog, and so must neither walk nor paint. */
export function isTyping(event: KeyboardEvent): boolean {
  return event.isComposing || holdsKeyboard(event.composedPath()[0]);
}

/**
 * A key press as the help writes it: `N`, `?`, `Escape`, `Ctrl+Shift+Z`. Letters go by what the key says, unless it is
 * not Latin; digits go by position, as AZERTY shifts them.
 */
export function shortcutOf(event: KeyboardEvent): string {
  const byPosition = /^Digit\d$/.test(event.code) || (/^Key/.test(event.code) && /^[^ -~]$/.test(event.key));
  const key = byPosition ? event.code.slice(-1) : event.key;
  const name = key.length === 1 ? key.toUpperCase() : key;
  return event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? 'Shift+' : ''}${name}` : name;
}

/** Whether a finger is what points at the game. */
export const isTouch = (): boolean => document.body.classList.contains('touch');
