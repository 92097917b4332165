import type { Params, Values } from './params.ts';

export const WEATHERS = ['clear', 'mist', 'rain'] as const;
export type Weather = (typeof WEATHERS)[number];

export const ATMOSPHERE = {
  /** The hour at which a visit starts. */
  hour: { default: 19.4, min: 0, max: 24, step: 0.05, unit: 'h' },
  /** Real minutes for one whole day; 0 stops the clock. */
  dayLength: { default: 96, min: 0, max: 1440, step: 1, unit: 'min' },
  weather: { default: 'clear', options: WEATHERS },
  /** Real minutes that one spell of weather lasts; 0 keeps it as set. */
  weatherLength: { default: 9, min: 0, max: 120, step: 1, unit: 'min' },
  fogDensity: { default: 0.007, min: 0, max: 0.04, step: 0.0005 },
  /** Multiplies the colours of the sky and the fog. */
  skyTint: { color: '#ffffff' },
  glow: { default: 0.7, min: 0, max: 2, step: 0.05 },
} as const satisfies Params;

export type Atmosphere = Values<typeof ATMOSPHERE>;
