import { quote, Refusal } from '../city/refusal.ts';

/** Checks one parsed JSON value, and names its path when it is wrong. */
export type Reader<T> = (value: unknown, path: string) => T;

export function reader<T>(expected: string, fits: (value: unknown) => boolean): Reader<T> {
  return (value, path) => {
    if (fits(value)) return value as T;
    throw new Refusal(value === undefined ? `${path} is missing.` : `${path} must be ${expected}.`);
  };
}

export const number = reader<number>('a number', Number.isFinite);

export const whole = (min: number, max = Number.MAX_SAFE_INTEGER) =>
  reader<number>(
    `a whole number from ${min}${max === Number.MAX_SAFE_INTEGER ? ' up' : ` to ${max}`}`,
    (value) => typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max,
  );

export const text = (longest: number) =>
  reader<string>(
    `text of at most ${longest} characters`,
    (value) => typeof value === 'string' && value.length <= longest,
  );

export const object = reader<Record<string, unknown>>(
  'an object',
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
);

export function list<T>(item: Reader<T>, most: number): Reader<T[]> {
  const array = reader<unknown[]>(`a list of at most ${most}`, (value) => Array.isArray(value) && value.length <= most);
  return (value, path) => array(value, path).map((each, index) => item(each, `${path}[${index}]`));
}

export function record<T>(item: Reader<T>): Reader<Record<string, T>> {
  return (value, path) =>
    Object.fromEntries(
      Object.entries(object(value, path)).map(([name, each]) => [name, item(each, `${path}[${quote(name)}]`)]),
    );
}
