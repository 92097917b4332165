// Reading the values of tags.
import { WORD_LIMITS } from '../../city/words.ts';
import type { Tags } from './parse.ts';

export const words = (list: string) => new Set<string | undefined>(list.split(/\s+/));

/** Turns lists of tag values round, so that each value gives the key under which it is listed. */
export function byValue<Key extends string>(lists: Partial<Record<Key, string>>): Map<string | undefined, Key> {
  return new Map(
    Object.entries<string | undefined>(lists).flatMap(([key, list = '']) =>
      list.split(/\s+/).map((value) => [value, key as Key] as const),
    ),
  );
}

export const isSet = (value: string | undefined): boolean => value !== undefined && value !== 'no';

/** The first number of a value such as `4`, `2,5` or `3;4`. */
export function amount(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const number = Number.parseFloat(value.replace(',', '.'));
  return Number.isFinite(number) ? number : undefined;
}

const FOOT = 0.3048;
const UNITS: [RegExp, metres: number][] = [
  [/^(ft|f[eo]+t|['′’])/, FOOT],
  [/^(in|["″”])/, FOOT / 12],
  [/^(yd|yard)/, 3 * FOOT],
  [/^(cm|centimet)/, 0.01],
  [/^(mm|millimet)/, 0.001],
  [/^(km|kilomet)/, 1000],
  [/^mi/, 5280 * FOOT],
];

/** A length above 0, such as `12`, `12 m`, `40 feet` or `7'4"`, in metres. */
export function metres(value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  const length = /^[\s~≈]*(\d*[.,]?\d+)(?:\s*-\s*[\d.,]+)?\s*([^\d;]*)([\d.]*)/.exec(value.slice(0, 40).toLowerCase());
  const [, number, unit = '', inches] = length ?? [];
  const size = UNITS.find(([pattern]) => pattern.test(unit))?.[1] ?? 1;
  return (amount(number) ?? 0) * size + (size === FOOT ? ((amount(inches) ?? 0) * FOOT) / 12 : 0) || undefined;
}

const PLAIN = /^[!-~]+( [!-~]+)*$/;

/** A value as one line that a city file can hold and a terminal can show. */
export function plainText(value: string | undefined, longest = WORD_LIMITS.name): string {
  if (!value) return '';
  if (value.length <= longest && PLAIN.test(value)) return value;
  const line = value.slice(0, 4 * longest).replace(/[\s\p{Cc}\p{Cs}\u202A-\u202E]+/gu, ' ');
  return [...line.trim()].slice(0, longest).join('').trim();
}

/** The name on the spot, in its own script. Where the map has only translations, one of those. */
export function nameOf(tags: Tags): string {
  if (tags.name) return plainText(tags.name);
  for (const key in tags) if (/^name:[a-z]{2,3}(-[A-Z]\w+)?$/.test(key)) return plainText(tags[key]);
  return '';
}

export function isCrossing({ highway, crossing, footway }: Tags): boolean {
  return crossing !== 'no' && (highway === 'crossing' || footway === 'crossing' || crossing !== undefined);
}
