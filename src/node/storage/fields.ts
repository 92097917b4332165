// Readers for what arrives from outside: a request's body, or a line of a backup.
import { MAX_COORDINATE } from '../../city/grid.ts';
import { Refusal } from '../../city/refusal.ts';
import { object, type Reader, reader, whole } from '../../formats/json.ts';
import type { Switches } from '../../notes/api.ts';
import { cityNameProblem } from '../../notes/city-name.ts';
import { type Anchor, SPOT_NAME } from '../../notes/note.ts';
import { noteTextProblem } from '../../notes/text.ts';

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export const matching = (pattern: RegExp, expected: string) =>
  reader<string>(expected, (value) => typeof value === 'string' && pattern.test(value));

export const oneOf = <T>(options: readonly T[]) =>
  reader<T>(`one of ${options.map(String).join(', ')}`, (value) => options.includes(value as T));

export const flag = reader<boolean>('true or false', (value) => typeof value === 'boolean');
export const anyText = reader<string>('text', (value) => typeof value === 'string');

export function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (value, path) => (value === undefined ? undefined : read(value, path));
}

/** An object with these fields. Any others are dropped. */
export function fields<T>(readers: { [Name in keyof T]-?: Reader<T[Name]> }, prefix = ''): Reader<T> {
  return (value, path) => {
    const given = object(value, path);
    const read = Object.entries<Reader<unknown>>(readers).map(([name, each]) => [
      name,
      each(given[name], prefix + name),
    ]);
    return Object.fromEntries(read);
  };
}

function textWithout(problemOf: (text: string) => string | undefined): Reader<string> {
  return (value, path) => {
    const problem = problemOf(anyText(value, path));
    if (problem) throw new Refusal(problem);
    return value as string;
  };
}

export const noteText = textWithout(noteTextProblem);
export const cityName: Reader<string> = (value, path) =>
  textWithout(cityNameProblem)(anyText(value, path).normalize(), path);

export const uuid: Reader<string> = (value, path) => matching(UUID, 'a UUID')(value, path).toLowerCase();

/** Adding 0 turns -0 into 0, which is what a database gives back. */
const signless =
  (read: Reader<number>): Reader<number> =>
  (value, path) =>
    read(value, path) + 0;
const cell = signless(whole(-MAX_COORDINATE, MAX_COORDINATE));
const share = signless(
  reader('a number from 0 to 1', (value) => typeof value === 'number' && value >= 0 && value <= 1),
);
const spot = matching(SPOT_NAME, "a spot's name, such as ground or wall:north:0:1");

export const anchor = fields<Anchor>({ x: cell, z: cell, spot, u: share, v: share }, 'anchor.');

export const switches = fields<Partial<Switches>>({
  readOnly: optional(flag),
  premoderate: optional(flag),
  classroom: optional(flag),
});
