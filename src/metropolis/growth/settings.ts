import { checkSettings, type NumberParam } from '../../city/params.ts';
import { quote, Refusal } from '../../city/refusal.ts';

/** A whole number with a name for people, and a letter for the file name. */
export interface Dial extends NumberParam {
  label: string;
  letter: string;
}

export function dial(letter: string, label: string, value: number, [min, max]: [number, number], unit = ''): Dial {
  return { letter, label, default: value, min, max, step: 1, unit };
}

export function defaultsOf<Name extends string>(dials: Record<Name, Dial>): Record<Name, number> {
  const entries = Object.entries<Dial>(dials).map(([name, setting]) => [name, setting.default]);
  return Object.fromEntries(entries);
}

/** Lengths are in spacings: the least distance between two points where they stand, which is 1 at the edge. */
export const RULES = {
  centreSpacing: dial('c', 'Spacing at the centre', 40, [20, 100], '%'),
  centreSize: dial('z', 'Reach of the centre', 85, [20, 200], '%'),
  centreNoise: dial('n', 'Unevenness of the centre', 18, [0, 60], '%'),
  roadLevels: dial('l', 'Levels of main road', 3, [0, 4]),
  roadStep: dial('e', 'Main road step, in spacings', 2, [2, 6]),
  roadGap: dial('g', 'Spacings between main roads', 38, [10, 99]),
  roadBend: dial('r', 'Main road bend', 6, [0, 20], '°'),
  axisPull: dial('x', 'Pull toward north and east', 3, [0, 30], '%'),
  ringPull: dial('o', 'Pull toward rings and spokes', 5, [0, 50], '%'),
  laneStep: dial('s', 'Shortest lane step', 102, [101, 200], '%'),
  laneBend: dial('b', 'Lane bend', 2, [0, 30], '°'),
  sideStreets: dial('t', 'Side streets', 10, [2, 60], '%'),
  joins: dial('j', 'Lanes that join the street ahead', 70, [0, 100], '%'),
  clearance: dial('k', 'Clearance between streets', 70, [30, 90], '%'),
  recency: dial('w', 'Recent points to pick from', 300, [1, 999]),
  patience: dial('p', 'Failures before a point retires', 24, [1, 99]),
  wake: dial('a', 'Reach of a new point', 220, [100, 500], '%'),
  districts: dial('d', 'Districts', 14, [1, 40]),
  smallestDistrict: dial('f', 'Smallest district', 33, [10, 90], '%'),
};

export type Rules = Readonly<Record<keyof typeof RULES, number>>;

/** All that decides a city. The field is `width` × `height` edge spacings, from its north-west corner. */
export interface Growth extends Rules {
  readonly seed: number;
  readonly width: number;
  readonly height: number;
}

export const SEED: NumberParam = { default: 41, min: 0, max: 2 ** 32 - 1, step: 1 };
const SIDE: NumberParam = { default: 200, min: 8, max: 4000, step: 1 };

export function readSeed(text: string): number {
  if (/^\d+$/.test(text.trim()) && Number(text) <= SEED.max) return Number(text);
  throw new Refusal(`The seed ${quote(text)} is not a whole number from 0 to ${SEED.max}.`);
}

/** The side of a square field with the default area. */
export const DEFAULT_EXTENT = 199;

/** The field of a given shape. It is rounded, so that a preview and a print of one shape share it. */
export function fieldFor(aspect: number, extent = DEFAULT_EXTENT): { width: number; height: number } {
  const stretch = Math.sqrt(aspect);
  const short = Math.max(SIDE.min, Math.round(extent * Math.min(stretch, 1 / stretch)));
  const long = Math.max(short, Math.round((extent * extent) / short));
  return aspect > 1 ? { width: long, height: short } : { width: short, height: long };
}

/** The default rules, on a field whose width over its height is `aspect`. */
export function defaultGrowth(seed: number, aspect = 1): Growth {
  return { seed, ...fieldFor(aspect), ...defaultsOf(RULES) };
}

/** Departures from the default rules. */
export const PRESETS = {
  city: {},
  sketch: { centreSpacing: 100, roadLevels: 0, joins: 0, districts: 1 },
  rings: { axisPull: 0, ringPull: 30, roadBend: 3 },
  grid: { axisPull: 20, ringPull: 0, roadBend: 2, laneBend: 0 },
  medina: { axisPull: 0, roadBend: 12, laneBend: 10, joins: 40 },
} satisfies Record<string, Partial<Rules>>;

export function checkRanges(growth: Growth): void {
  checkSettings({ seed: SEED, width: SIDE, height: SIDE, ...RULES }, { ...growth }, 'Growth');
}
