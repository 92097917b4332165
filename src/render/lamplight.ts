import type { Lie } from '../city/lie.ts';
import { clamp } from '../city/math.ts';
import type { Light } from '../kit/declared.ts';
import { linear, type Rgb } from './daylight.ts';
import { MARGIN, type MassMap, SIDE, TILE } from './mass-map.ts';

/** A light with this reach, in metres, is at full strength beneath it. */
const FULL_REACH = 10;
/** In metres: a light this far above the ground or a roof lays no pool on it. */
const TOO_HIGH = 14;
/** In metres: a light above a body that is at least this tall lights its roof, as far as that is this level. */
const ROOF = { lowest: 6, level: 2.5 };

/** What a light gives right beneath itself. */
export const poolColor = ({ color, reach }: Light): Rgb => linear(color, 0.62 * Math.min(1, reach / FULL_REACH));

const grounds = new WeakMap<Light, number>();

/** The height of the ground beneath a light. It is kept, as a cell declares new lights whenever its land changes. */
export function groundUnder(light: Light, lie: Pick<Lie, 'heightAt'>): number {
  if (!grounds.has(light)) grounds.set(light, lie.heightAt(light));
  return grounds.get(light) as number;
}

const sums = new Float32Array(TILE * TILE * 4);
/** How much of the light in hand passes through each texel of the map. */
const passing = new Float32Array(SIDE * SIDE);

/** Spreads outward from the light, each texel taking what passed the two before it, so that walls leave soft shadows. */
function addPool(map: MassMap, light: Light, lie: Pick<Lie, 'heightAt'>): void {
  const { tops, walls, texel } = map;
  const x = (light.x - map.west) / texel - 0.5;
  const z = (light.z - map.north) / texel - 0.5;
  const radius = light.reach / texel;
  if (Math.max(Math.abs(x - SIDE / 2), Math.abs(z - SIDE / 2)) > TILE / 2 + 1 + radius) return;
  const height = light.y - groundUnder(light, lie);
  const beneath = tops[map.indexOf(light.x, light.z)];
  const floor = beneath > ROOF.lowest && beneath < height ? beneath : 0;
  if (height - floor > TOO_HIGH) return;

  const [red, green, blue] = poolColor(light);
  const [startX, startZ] = [x, z].map((place) => clamp(Math.round(place), 0, SIDE - 1));
  for (let quarter = 0; quarter < 4; quarter++) {
    const east = quarter & 1 ? -1 : 1;
    const south = quarter & 2 ? -1 : 1;
    for (let j = 0, row = startZ; j <= radius + 1 && row >= 0 && row < SIDE; j++, row += south) {
      for (let i = 0, column = startX; column >= 0 && column < SIDE; i++, column += east) {
        const out = ((column - x) * (column - x) + (row - z) * (row - z)) / (radius * radius);
        const at = row * SIDE + column;
        if (out >= 1 && i > 0) break;
        const slant = i > j ? j / i : j > 0 ? i / j : 0;
        const diagonal = slant > 0 ? passing[at - east - south * SIDE] * slant : 0;
        const arriving = i + j === 0 ? 1 : diagonal + passing[i > j ? at - east : at - south * SIDE] * (1 - slant);
        const isOffRoof = floor > 0 && Math.abs(tops[at] - floor) > ROOF.level;
        passing[at] = i + j > 0 && (floor > 0 ? isOffRoof : walls[at]) ? 0 : arriving;

        // The quarters share their edges.
        if (out >= 1 || (i === 0 && east < 0) || (j === 0 && south < 0) || isOffRoof || arriving === 0) continue;
        if (column < MARGIN || row < MARGIN || column >= MARGIN + TILE || row >= MARGIN + TILE) continue;
        const strength = (arriving * (1 - out) * (1 - out)) / (1 + 9 * out);
        const to = ((row - MARGIN) * TILE + column - MARGIN) * 4;
        sums[to] += red * strength;
        sums[to + 1] += green * strength;
        sums[to + 2] += blue * strength;
        sums[to + 3] = floor;
      }
    }
  }
}

/** A tile of lamplight: its colour, and in alpha the height in metres of the roof that it lies on. */
export function paintLamplight(
  texels: Uint8ClampedArray,
  map: MassMap,
  lights: readonly Light[],
  lie: Pick<Lie, 'heightAt'>,
): void {
  sums.fill(0);
  for (const light of lights) addPool(map, light, lie);
  // The square root spends the eight bits where the eye sees steps.
  texels.fill(0);
  for (let i = 0; i < sums.length; i += 4) {
    if (sums[i] + sums[i + 1] + sums[i + 2] === 0) continue;
    for (let channel = i; channel < i + 3; channel++) texels[channel] = Math.sqrt(sums[channel]) * 255;
    texels[i + 3] = sums[i + 3];
  }
}
