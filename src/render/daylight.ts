import { channels } from '../city/color.ts';
import { mix, smoothstep, wrap } from '../city/math.ts';

export type Rgb = [number, number, number];

const COLORS = ['zenith', 'horizon', 'afterglow', 'skylight', 'groundlight', 'key'] as const;

/** The light of one moment, in linear colour. The key light is the sun, or the moon. */
export type Daylight = Record<(typeof COLORS)[number], Rgb>;

export function linear(color: number, strength = 1): Rgb {
  return channels(color).map((channel) => (channel / 255) ** 2.2 * strength) as Rgb;
}

function moment(colors: Record<keyof Daylight, number>, keyStrength: number): Daylight {
  return Object.fromEntries(
    COLORS.map((name) => [name, linear(colors[name], name === 'key' ? keyStrength : 1)]),
  ) as Daylight;
}

const NIGHT = moment(
  { zenith: 0x0c152e, horizon: 0x323f63, afterglow: 0, skylight: 0x3f5078, groundlight: 0x282b3a, key: 0x8ea6e0 },
  0.09,
);
const BLUE_HOUR = moment(
  {
    zenith: 0x16255a,
    horizon: 0x55639a,
    afterglow: 0xd9824e,
    skylight: 0x6577b2,
    groundlight: 0x46425a,
    key: 0x8ea6e0,
  },
  0.04,
);
const SUNSET = moment(
  {
    zenith: 0x3a5596,
    horizon: 0xb79ca6,
    afterglow: 0xffa050,
    skylight: 0x939cc6,
    groundlight: 0x7a6a6c,
    key: 0xffa060,
  },
  1.1,
);
const DAWN = moment(
  {
    zenith: 0x2a3f7a,
    horizon: 0x8f88ad,
    afterglow: 0xf0957a,
    skylight: 0x7f8ab8,
    groundlight: 0x5a5468,
    key: 0xffb090,
  },
  0.04,
);
const GOLDEN = moment(
  {
    zenith: 0x4f80c8,
    horizon: 0xdcd0c8,
    afterglow: 0xb88850,
    skylight: 0xa9bbdf,
    groundlight: 0x9a8a7a,
    key: 0xffd2a0,
  },
  2.2,
);
const NOON = moment(
  {
    zenith: 0x3c7cd8,
    horizon: 0xc4daf2,
    afterglow: 0x404030,
    skylight: 0xb8cbec,
    groundlight: 0xaa9f8e,
    key: 0xffeccb,
  },
  2.1,
);

const DAY: readonly [hour: number, light: Daylight][] = [
  [0, NIGHT],
  [4.4, NIGHT],
  [5.8, DAWN],
  [6.6, SUNSET],
  [8, GOLDEN],
  [10.5, NOON],
  [15, NOON],
  [17.2, GOLDEN],
  [18.4, SUNSET],
  [19.3, BLUE_HOUR],
  [21.2, NIGHT],
  [24, NIGHT],
];
const SUNRISE = 6;
const SUNSET_HOUR = 19;

export function mixDaylight(from: Daylight, to: Daylight, amount: number): Daylight {
  const mixed = {} as Daylight;
  for (const name of COLORS) mixed[name] = from[name].map((channel, i) => mix(channel, to[name][i], amount)) as Rgb;
  return mixed;
}

export function daylightAt(hour: number): Daylight {
  const next = DAY.findIndex(([from]) => from > wrap(hour, 24));
  return mixDaylight(DAY[next - 1][1], DAY[next][1], smoothstep(DAY[next - 1][0], DAY[next][0], wrap(hour, 24)));
}

/** Cloud takes the sun, the afterglow and most of the sky's colour. */
export function overcast(light: Daylight): Daylight {
  const grey = ([red, green, blue]: Rgb, gain: number): Rgb => {
    const value = 0.3 * red + 0.55 * green + 0.15 * blue;
    return [
      mix(red, value * 0.9, 0.6) * gain,
      mix(green, value * 1.02, 0.6) * gain,
      mix(blue, value * 1.2, 0.6) * gain,
    ];
  };
  return {
    zenith: grey(light.horizon, 0.5),
    horizon: grey(light.horizon, 0.9),
    afterglow: grey(light.afterglow, 0.1),
    skylight: grey(light.skylight, 1.12),
    groundlight: grey(light.groundlight, 0.9),
    key: grey(light.key, 0.08),
  };
}

/** How far the lamps are on, from 0 to 1. */
export const darknessAt = (hour: number): number => smoothstep(18.1, 18.9, hour) + 1 - smoothstep(6, 6.8, hour);
/** How far the stars and the moon are out. */
export const nightAt = (hour: number): number => smoothstep(18.7, 20.4, hour) + 1 - smoothstep(4.6, 6.2, hour);

/** Toward a body that rises in the east at 0, passes south, and sets in the west at 1. */
function arc(progress: number, highest: number): Rgb {
  const angle = progress * Math.PI;
  const elevation = Math.sin(angle) * highest;
  const bearing = 0.25 + angle * 0.88;
  return [Math.cos(bearing) * Math.cos(elevation), Math.sin(elevation), Math.sin(bearing) * Math.cos(elevation)];
}

export const isSunUp = (hour: number): boolean => hour > SUNRISE - 0.2 && hour < SUNSET_HOUR + 0.3;
export const sunAt = (hour: number): Rgb => arc((hour - SUNRISE) / (SUNSET_HOUR - SUNRISE), 0.86);
export const moonAt = (hour: number): Rgb => arc(wrap(hour - 16.5, 24) / 16, 0.62);
