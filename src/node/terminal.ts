const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** JSON, with everything escaped that a terminal would obey or that would reorder the line. */
export function terminalSafe(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/(?!\n)[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, escaped);
}

/** A name, with a mark in place of each character that a terminal would obey or hide. */
export const printable = (name: string): string => name.replace(/\p{C}/gu, '\uFFFD');

/** Writes sentences to standard error. They may quote mods and cities, which can hold anything. */
export function warn(lines: readonly string[]): void {
  for (const line of lines) console.error(line.replace(/\p{C}/gu, ' '));
}
