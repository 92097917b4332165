import type { City } from '../../city/city.ts';
import type { Edit } from '../../city/edits.ts';
import { Refusal } from '../../city/refusal.ts';
import type { CityWords } from '../../city/words.ts';
import { readWords } from '../../formats/words-file.ts';
import { withoutForbidden } from '../../notes/text.ts';
import type { Session } from '../session.ts';
import { isEqual } from '../steps.ts';

/** What a designer typed, as the city file can hold it. `what` begins the sentence that refuses too long a text. */
export function tidied(typed: string, what: string, longest: number, isProse = false): string {
  const clean = withoutForbidden(typed);
  const text = (isProse ? clean : clean.replace(/[\t\n]+/g, ' ')).trim();
  const { length } = [...text];
  if (length <= longest) return text;
  const [most, now] = [longest, length].map((count) => count.toLocaleString('en'));
  throw new Refusal(`${what} holds at most ${most} characters, and this one has ${now}.`);
}

/** Past a limit, neither the city's file nor its draft would open again. */
export function checkWords(words: Partial<CityWords>): void {
  try {
    readWords(words);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`A city cannot hold that: ${error.message}`) : error;
  }
}

/** Sets those of some words that differ from the city's, so that nothing else is drawn again. */
export function wordsEdit(city: City, words: Partial<CityWords>): Edit {
  const changed = Object.entries(words).filter(([field, value]) => !isEqual(value, city[field as keyof CityWords]));
  return { kind: 'properties', set: Object.fromEntries(changed) };
}

/** As one step. The label completes "Undo …". */
export function changeWords(session: Session, label: string, words: Partial<CityWords>): void {
  checkWords(words);
  session.apply(label, wordsEdit(session.world.city, words));
}
