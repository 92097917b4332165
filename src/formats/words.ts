/** "1 note", "1,200 notes". */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const capitalised = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);
