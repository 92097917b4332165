import { Refusal } from '../../city/refusal.ts';
import { type CityNote, WORD_LIMITS } from '../../city/words.ts';
import { tidied } from '../words/changes.ts';

// Each change gives a new list of the city's own notes, for a `properties` edit.

type Notes = readonly CityNote[];

export const trailName = (typed: string): string => tidied(typed, 'A trail’s name', WORD_LIMITS.title);

/** What the writer's fields hold. */
export type Typed = Readonly<Record<'title' | 'text' | 'trail', string>>;

export function noteFrom(typed: Typed, anchor: CityNote['anchor']): CityNote {
  const title = tidied(typed.title, 'A title', WORD_LIMITS.title);
  const text = tidied(typed.text, 'A note of the city’s', WORD_LIMITS.noteText, true);
  const trail = trailName(typed.trail);
  if (text === '') throw new Refusal('A note cannot be empty.');
  return { text, anchor, ...(title && { title }), ...(trail && { trail }) };
}

/** Puts a note in the place of `old`. A new one goes last, and so does one that joins another trail. */
export function withNote(notes: Notes, note: CityNote, old?: CityNote): Notes {
  if (old && notes.includes(old) && old.trail === note.trail) return notes.map((each) => (each === old ? note : each));
  const others = without(notes, old);
  if (others.length >= WORD_LIMITS.notes)
    throw new Refusal(`A city holds at most ${WORD_LIMITS.notes.toLocaleString('en')} notes of its own.`);
  return [...others, note];
}

export const without = (notes: Notes, note: CityNote | undefined): Notes => notes.filter((each) => each !== note);

/** Swaps a note with the one before (-1) or after (1) it on its trail. */
export function reordered(notes: Notes, note: CityNote, step: -1 | 1): Notes {
  const stops = notes.filter(({ trail }) => trail === note.trail);
  const other = stops[stops.indexOf(note) + step];
  return other ? notes.map((each) => (each === note ? other : each === other ? note : each)) : notes;
}

export function withTrailRenamed(notes: Notes, from: string, to: string): Notes {
  if (to === '') throw new Refusal('A trail needs a name.');
  if (to !== from && notes.some(({ trail }) => trail === to)) throw new Refusal('Another trail has that name.');
  return notes.map((note) => (note.trail === from ? { ...note, trail: to } : note));
}
