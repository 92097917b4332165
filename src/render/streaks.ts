import { cosTurns, sinTurns, smoothstep } from '../city/math.ts';
import type { Light } from '../kit/declared.ts';
import type { World } from '../world/world.ts';
import { linear } from './daylight.ts';
import { groundUnder } from './lamplight.ts';

/** How many lamps at once are mirrored in water and wet streets. */
export const STREAKS = 32;
/** A lamp with this reach, in metres, streaks at full strength. */
const FULL_REACH = 10;

/** The lamps that matter most in view: for each, its place from the eye and its height above the ground, and then its colour, as two vec4s. */
export function streakValues(
  { chunks, camera, survey }: World,
  moving: readonly Light[],
  strength: number,
): Float32Array {
  const aheadX = sinTurns(camera.heading / 360);
  const aheadZ = -cosTurns(camera.heading / 360);
  // One more than is shown: the others fade as they near its cost, so none pops in or out.
  const best: { light: Light; cost: number }[] = [];
  function consider(light: Light): void {
    const east = light.x - camera.x;
    const south = light.z - camera.z;
    const ahead = east * aheadX + south * aheadZ;
    const aside = Math.abs(east * aheadZ - south * aheadX);
    const cost = (ahead + 2.5 * aside + 8) / light.reach;
    if (ahead < 0 || cost >= (best[STREAKS]?.cost ?? Number.POSITIVE_INFINITY)) return;
    const rank = best.findIndex((other) => other.cost > cost);
    best.splice(rank < 0 ? best.length : rank, 0, { light, cost });
  }
  for (const chunk of chunks.values()) {
    if (chunk.detail === 'near') for (const cell of chunk.declared) cell?.lights.forEach(consider);
  }
  moving.forEach(consider);
  const cutoff = best[STREAKS]?.cost ?? Number.MAX_VALUE;
  const values = new Float32Array(STREAKS * 8).fill(1);
  for (let i = 0; i < STREAKS; i++) {
    const { light, cost } = best[i] ?? {};
    if (light)
      values.set(
        [light.x - camera.x, light.y - camera.y, light.z - camera.z, light.y - groundUnder(light, survey.lie)],
        i * 8,
      );
    values.set(
      light
        ? linear(light.color, strength * (light.reach / FULL_REACH) * smoothstep(cutoff, cutoff * 0.75, cost))
        : [0, 0, 0],
      i * 8 + 4,
    );
  }
  return values;
}
