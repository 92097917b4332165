import { readFile } from 'node:fs/promises';
import { quote, Refusal } from '../../city/refusal.ts';
import { textOf } from '../../formats/text.ts';
import type { HoldReason } from '../../notes/api.ts';
import { onFile } from '../files.ts';
import { plainOf } from '../storage/fold.ts';
import { isAbuse } from './filter/abuse.ts';
import { hasLink } from './filter/links.ts';
import { wordFinder } from './filter/spelling.ts';

/** Why a note should wait for review, if it should. A guess like this may hold a note, but never refuses one. */
export type Screen = (text: string) => HoldReason | null;

export interface ScreeningOptions {
  /** False under `--no-filter`. */
  filter?: boolean;
  /** The path of the host's own list. */
  filterWords?: string;
}

const MOST_WORDS = 10_000;

/** Holds what is plainly a link or plainly abuse. The doubtful is left to reports: a held note may never be read. */
export const screen: Screen = (text) => {
  const plain = plainOf(text);
  if (hasLink(plain)) return 'link';
  return isAbuse(plain) ? 'filter' : null;
};

async function readWords(path: string): Promise<string[]> {
  const lines = plainOf(textOf(await readFile(path))).split(/\r\n?|\n/);
  const words = lines.flatMap((line, index) => {
    const word = line.trim();
    if (!word || word.startsWith('#')) return [];
    if (/^\*?[^*,;\p{Cc}\uFFFD]{1,100}\*?$/u.test(word)) return [word];
    throw new Refusal(
      `Line ${index + 1}: ${quote(word)} must be one word or phrase in UTF-8, with * at its ends alone.`,
    );
  });
  if (words.length > MOST_WORDS) throw new Refusal(`The list holds at most ${MOST_WORDS.toLocaleString('en')} words.`);
  return words;
}

export async function createScreen({ filter = true, filterWords }: ScreeningOptions): Promise<Screen> {
  if (!filter) return () => null;
  if (filterWords === undefined) return screen;
  const hasWord = wordFinder(await onFile(filterWords, () => readWords(filterWords)));
  return (text) => screen(text) ?? (hasWord(plainOf(text)) ? 'filter' : null);
}
