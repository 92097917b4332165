import type { Scene } from '@babylonjs/core/scene.pure.js';
import { landBeyond } from '../city/beyond.ts';
import { smoothstep, wrap } from '../city/math.ts';
import type { Viewing, World } from '../world/world.ts';
import { darknessAt, daylightAt, isSunUp, mixDaylight, moonAt, nightAt, overcast, sunAt } from './daylight.ts';

/** What all shaders know of a frame. Each row is one vec4: a vector and a number, or up to four numbers. */
const LAYOUT = [
  ['EYE', 'TIME'],
  ['KEY', 'TENTHS'],
  ['KEY_COLOR', 'DARK'],
  ['SUN', 'NIGHT'],
  ['MOON', 'OVERCAST'],
  ['ZENITH', 'FOG_DENSITY'],
  ['HORIZON', 'FOG_END'],
  ['AFTERGLOW', 'WET'],
  ['SKYLIGHT', 'RAIN'],
  ['GROUNDLIGHT', 'POOL_LIGHT'],
  ['BEYOND', 'HAZE'],
  ['FOCUS', 'POOL_SCALE'],
  ['NEAR_SHADOWS', 'FAR_SHADOWS', 'EYE_GROUND', 'MIST'],
  ['MIRROR_LEVEL', 'MIRROR_SHARE', 'MIRRORED'],
] as const;

const NAMES = LAYOUT.flat();

export const FRAME_DEFINES = [
  `#define FRAME_SIZE ${LAYOUT.length}`,
  ...LAYOUT.flatMap((names, row) =>
    names.map((name, i) => `#define ${name} frame[${row}].${(names.length === 2 ? ['xyz', 'w'] : 'xyzw')[i]}`),
  ),
].join('\n');

/** The shaders' clock starts again after this many seconds, while 32-bit floats are still fine enough. */
const CLOCK_PERIOD = 3600;
/** The paint view is lit mostly as at this hour, so that it reads at any other. */
const PAINTING = { hour: 15.2, share: 0.8 };
/** A key light that is no redder than this casts no shadow. */
const FAINT_SUN = 0.15;
const POOL_LIGHT = 4.2;
/** In metres: how far a walker sees. */
const SIGHT = 3000;
/** Far beyond anything drawn. */
const ENDLESS = 1e6;

/** Texels along each map of the sun's shadows. */
export const SHADOW_SIZES = { near: 1536, far: 2048 };

export type Fog = Pick<Scene, 'fogColor' | 'fogDensity' | 'fogEnabled' | 'fogMode'>;

export function lightingOf({ sky, mode }: Viewing, fog: Fog) {
  const painting = mode === 'paint';
  const cloud = painting ? 0 : Math.max(sky.rain, sky.mist * 0.8);
  const clear = daylightAt(sky.hour);
  const light = painting
    ? mixDaylight(clear, daylightAt(PAINTING.hour), PAINTING.share)
    : mixDaylight(clear, overcast(clear), cloud);
  const tint = fog.fogColor.asArray();
  for (let i = 0; i < 3; i++) {
    light.zenith[i] *= tint[i] ** 2.2;
    light.horizon[i] *= tint[i] ** 2.2;
    light.skylight[i] *= tint[i];
  }
  const sun = sunAt(painting ? PAINTING.hour : sky.hour);
  const sunUp = painting || isSunUp(sky.hour);
  // The sun's light never comes from below the horizon, where it would cast shadows upward.
  const key = sunUp ? [sun[0], Math.max(sun[1], 0.12), sun[2]] : moonAt(sky.hour);
  return {
    light,
    sun,
    key,
    cloud,
    sunny: smoothstep(FAINT_SUN, 2 * FAINT_SUN, light.key[0]) * (1 - smoothstep(0.6, 0.75, cloud)),
  };
}

export type Lighting = ReturnType<typeof lightingOf>;

/**
 * How strong each costly effect is, when `share` of them is wanted. To keep a frame's draw calls down, halos are never
 * on together with the near map of shadows, nor lamps' streaks with the far one.
 */
export function effectsOf({ sky, mode }: Viewing, { sunny, light }: Lighting, share: number) {
  const dark = darknessAt(sky.hour);
  return {
    share,
    halos: share * smoothstep(0.2, 0.8, dark),
    nearShadows: share * sunny * Number(mode === 'walk') * (1 - smoothstep(0, 0.2, dark)),
    farShadows: share * sunny,
    streaks: sunny > 0 ? 0 : dark * (1 - smoothstep(FAINT_SUN / 3, FAINT_SUN, light.key[0])),
  };
}

export type Effects = ReturnType<typeof effectsOf>;

/** The values for `FRAME_DEFINES`. Fog follows the scene's own settings, so the Inspector's controls work. */
export function frameValues(
  world: World,
  fog: Fog,
  lighting: Lighting,
  effects: Effects,
  poolScale: number,
  mirror = { level: 0, share: 0, strength: 0 },
): Float32Array {
  const { camera, sky, time, preferences, focus } = world;
  const { light, sun, key, cloud } = lighting;
  const walking = Number(world.mode === 'walk');
  const dark = darknessAt(sky.hour);
  const density = fog.fogEnabled && fog.fogMode !== 0 ? fog.fogDensity : 0;
  const values: Record<(typeof NAMES)[number], number | readonly number[]> = {
    EYE: [camera.x, camera.y, camera.z],
    TIME: preferences.reducedMotion ? 0 : time.elapsed % CLOCK_PERIOD,
    KEY: key,
    TENTHS: wrap(sky.hour - 12, 24) * 10,
    KEY_COLOR: light.key,
    DARK: dark,
    SUN: sun,
    NIGHT: nightAt(sky.hour) * walking,
    MOON: moonAt(sky.hour),
    OVERCAST: cloud,
    ZENITH: light.zenith,
    FOG_DENSITY: density * (0.3 + 0.7 * dark + 2 * sky.mist + 0.6 * sky.rain) * walking,
    HORIZON: light.horizon,
    FOG_END: walking ? SIGHT : ENDLESS,
    AFTERGLOW: light.afterglow,
    WET: sky.wet * walking,
    SKYLIGHT: light.skylight,
    RAIN: sky.rain * walking,
    GROUNDLIGHT: light.groundlight,
    POOL_LIGHT: POOL_LIGHT * dark * (walking || 0.4),
    POOL_SCALE: poolScale,
    EYE_GROUND: world.survey.lie.heightAt(camera),
    MIST: sky.mist,
    HAZE: density * (0.085 + 0.07 * sky.rain) * walking,
    BEYOND: landBeyond(world.city),
    FOCUS: [focus.x, focus.z, 0],
    NEAR_SHADOWS: effects.nearShadows,
    FAR_SHADOWS: effects.farShadows,
    MIRROR_LEVEL: mirror.level,
    MIRROR_SHARE: mirror.share,
    MIRRORED: [mirror.strength, 0],
  };
  return new Float32Array(([] as number[]).concat(...NAMES.map((name) => values[name])));
}
