import { clamp, wrap } from '../city/math.ts';
import { quote } from '../city/refusal.ts';
import { AIRS, type Air } from './air.ts';

/** Four bytes on every vertex, which tell the shader how the face lives: a kind, two arguments and a phase. */
export type Behaviour = number;

/** The shaders are given these same names and numbers. */
export const KINDS = {
  STILL: 0,
  ROOM: 1,
  TELEVISION: 2,
  SHOP: 3,
  AFTER_DARK: 4,
  BLINK: 5,
  SIGNAL: 6,
  NEON: 7,
  DIAL: 8,
  SWAY: 9,
  RIPPLE: 10,
  SLABS: 11,
  COBBLES: 12,
  BRICKS: 13,
  MOTTLED: 14,
  TILES: 15,
  CASCADE: 16,
  CURTAIN: 17,
  BOARDS: 18,
  STIR: 24,
  ROCK: 25,
  AIR: 26,
} as const;

/** A phase runs from 0 to 1, and keeps neighbours out of step. */
export function pack(kind: number, phase = 0, a = 0, b = 0): Behaviour {
  return kind | (a << 8) | (b << 16) | ((phase * 256) << 24);
}

/** A mod's types are not checked, so a slip in a name is caught here. */
export function checkChoice(name: string, names: readonly string[]): void {
  if (!names.includes(name)) throw new Error(`${quote(String(name))} is not one of ${names.join(', ')}`);
}

export function numberOf(name: string, names: readonly string[]): number {
  checkChoice(name, names);
  return names.indexOf(name);
}

/** Hours are kept in whole tenths from noon. A span that ends before it starts runs across noon. */
const tenths = (hour: number) => Math.floor(wrap(hour - 12, 24) * 10);
const DAY_IN_TENTHS = 240;

function lit(kind: number, from: number, until: number, phase: number): Behaviour {
  const start = tenths(from);
  const end = tenths(until);
  const allDay = until - from >= 24 || (start === end && wrap(until - from, 24) > 12);
  // The whole day is a span across noon whose gap lies at an hour that never comes.
  return allDay ? pack(kind, phase, DAY_IN_TENTHS + 1, DAY_IN_TENTHS) : pack(kind, phase, start, end);
}

export const STILL = pack(KINDS.STILL);
/** A lamp that is off by day. */
export const AFTER_DARK = pack(KINDS.AFTER_DARK);
/** A clock face that shows the hour, on one quad. */
export const DIAL = pack(KINDS.DIAL);
export const RIPPLE = pack(KINDS.RIPPLE);
/** Falling water. */
export const CASCADE = pack(KINDS.CASCADE);

/** Faint patterns, which fade to flat colour with distance. */
export const SLABS = pack(KINDS.SLABS);
export const COBBLES = pack(KINDS.COBBLES);
export const BRICKS = pack(KINDS.BRICKS);
export const MOTTLED = pack(KINDS.MOTTLED);
export const TILES = pack(KINDS.TILES);
export const BOARDS = pack(KINDS.BOARDS);

/** A pane with a room behind it, lit between any two hours: 0 and 24 are the whole day. The phase furnishes it. */
export const room = (from: number, until: number, phase: number) => lit(KINDS.ROOM, from, until, phase);
export const television = (from: number, until: number, phase: number) => lit(KINDS.TELEVISION, from, until, phase);

/** What a shop shows. The shaders are given these names too, in capitals. */
export const WARES = [
  'tables',
  'books',
  'bottles',
  'loaves',
  'fruit',
  'fish',
  'discs',
  'clothes',
  'flowers',
  'boxes',
  'counter',
] as const;
export type Wares = (typeof WARES)[number];
/** A pane with a shop behind it, lit from seven in the morning until any hour, and dimly after that. */
export const shop = (until: number, phase: number, wares: Wares = phase < 0.3 ? 'tables' : 'books') =>
  pack(KINDS.SHOP, phase, numberOf(wares, WARES), tenths(until));

export const blink = (phase: number) => pack(KINDS.BLINK, phase);
export const neon = (phase: number, faulty = false) => pack(KINDS.NEON, phase, faulty ? 1 : 0);
/** Moves in the wind, more the higher it is. */
export const sway = (phase: number) => pack(KINDS.SWAY, phase);

/** Cloth. Each of a quad's corners stirs by so many metres, up to 0.6. */
export function stir(phase: number, corners: readonly number[]): Behaviour {
  const [a, b, c, d] = corners.map((metres) => clamp(Math.round(metres * 25), 0, 15));
  return pack(KINDS.STIR, phase, a | (b << 4), c | (d << 4));
}
/** Afloat. A lamp that rocks is off by day. */
export const rock = (phase: number) => pack(KINDS.ROCK, phase);
const AIR_NAMES = Object.keys(AIRS);
/** One particle of the steam key. */
export const airborne = (air: Air, reach: number, phase: number) =>
  pack(KINDS.AIR, phase, numberOf(air, AIR_NAMES), clamp(Math.round(reach), 1, 255));

export const SIGNAL_LAMPS = ['green', 'amber', 'red'] as const;
/** One lamp of a traffic signal. Crossing roads are half a phase apart. */
export const signal = (lamp: (typeof SIGNAL_LAMPS)[number], phase: number) =>
  pack(KINDS.SIGNAL, phase, numberOf(lamp, SIGNAL_LAMPS));
