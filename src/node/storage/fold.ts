/** Full-width letters become plain ones, and what cannot be seen goes. */
export const plainOf = (text: string): string =>
  text.normalize('NFKC').replace(/\p{Default_Ignorable_Code_Point}/gu, '');

/**
 * Text as a search compares it: without case in any script, and the same however its accents were typed. The round
 * trip through capitals makes "ß" and "ss" one. Neither database can do this by itself.
 */
export function folded(text: string): string {
  return plainOf(text)
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replaceAll('i\u0307', 'i')
    .normalize();
}

/** What is stored beside a note for searching. Null for ASCII, which SQL's own `lower` handles. */
export const searchableText = (text: string): string | null => (/^\p{ASCII}*$/u.test(text) ? null : folded(text));
