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

/** Whether a key belongs to a field or a dialog, and so must neither walk nor paint. */
export function isTyping(event: KeyboardEvent): boolean {
  const field =
    'textarea, select, [contenteditable], [role=combobox], [role=listbox], input:not([type=checkbox], [type=radio], [type=button])';
  const target = event.composedPath()[0];
  return (
    event.isComposing ||
    document.querySelector('dialog:modal') !== null ||
    (target instanceof Element && target.closest(field) !== null)
  );
}
