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

/** Whether a dialog is open, or `focused` is a field. */
export function holdsKeyboard(focused: EventTarget | null): boolean {
  return (
    document.querySelector('dialog:modal') !== null || (focused instanceof Element && focused.closest(FIELD) !== null)
  );
}

/** Whether a key belongs to a field or a dialog, and so must neither walk nor paint. */
export function isTyping(event: KeyboardEvent): boolean {
  return event.isComposing || holdsKeyboard(event.composedPath()[0]);
}
