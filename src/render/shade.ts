import type { Solid } from '../kit/declared.ts';
import { MARGIN, type MassMap, SIDE, TILE } from './mass-map.ts';

/** In metres: heights are kept up to this. */
export const TALLEST_SHADE = 64;
/** How much of a body's shade a crown casts, close by and all around. */
const CANOPY = { contact: 0.55, enclosure: 0.6 };
/** In metres: a solid that is wider than this is a building, whose mass shades it. */
const WIDEST_PROP = 4;
/** A prop is smaller than the blur, so it counts as more square metres than it covers. */
const PROP = { perArea: 3.8, perRadius: 11, most: 6 };
/** In metres: how far the shade of a street's walls spreads, by each of two blurs. */
const SPREAD = 3.75;

const [contact, enclosure, heights, eaves, spare] = Array.from({ length: 5 }, () => new Float32Array(SIDE * SIDE));

/** Each row's running mean, written as a column. It leaves out so many rows at each side, and columns at each end. */
function smear(from: Float32Array, to: Float32Array, radius: number, rowsLeft: number, columnsLeft: number): void {
  const share = 1 / (2 * radius + 1);
  for (let row = rowsLeft; row < SIDE - rowsLeft; row++) {
    const start = row * SIDE;
    let sum = 0;
    for (let i = columnsLeft - radius; i < columnsLeft + radius; i++) sum += from[start + i];
    for (let i = columnsLeft; i < SIDE - columnsLeft; i++) {
      const coming = from[start + i + radius];
      to[i * SIDE + row] = (sum + coming) * share;
      sum += coming - from[start + i - radius];
    }
  }
}

/** Blurs the tile, and so many texels beyond it as a later blur will read. */
function blur(layer: Float32Array, radius: number, beyond = 0): void {
  const left = MARGIN - beyond;
  smear(layer, spare, radius, left - radius, left);
  smear(spare, layer, radius, left, left);
}

/** The highest of a texel and the two on each side of it. */
function highestNear(layer: Float32Array, at: number, step: number): number {
  let highest = layer[at - 2 * step];
  for (let i = -1; i <= 2; i++) if (layer[at + i * step] > highest) highest = layer[at + i * step];
  return highest;
}

function addProp(map: MassMap, { outline, radius, bottom }: Solid): void {
  const [a, b = a, c = a, d = a] = outline;
  if (bottom > -Infinity || Math.hypot(c[0] - a[0], c[2] - a[2]) > WIDEST_PROP) return;
  const area = Math.hypot(b[0] - a[0], b[2] - a[2]) * Math.hypot(d[0] - a[0], d[2] - a[2]);
  const weight = Math.min(PROP.most, area * PROP.perArea + radius * PROP.perRadius) / map.texel ** 2;
  // Spread over a texel more than its own outline, so that the shade lies evenly about it, wherever the texels fall.
  for (let i = 0; i < 16; i++) {
    const u = ((i & 3) + 0.5) / 4;
    const v = ((i >> 2) + 0.5) / 4;
    const x = a[0] + (b[0] - a[0]) * u + (d[0] - a[0]) * v + (((i * 0.618) % 1) - 0.5) * map.texel;
    const z = a[2] + (b[2] - a[2]) * u + (d[2] - a[2]) * v + (((i * 0.755) % 1) - 0.5) * map.texel;
    const at = map.indexOf(x, z);
    if (at >= 0) contact[at] += weight / 16;
  }
}

/**
 * A tile of shade: how much stands within a step, how much within a few metres, the top of the nearest wall, for its
 * eaves, and the mean height of what stands around.
 */
export function paintShade(texels: Uint8ClampedArray, map: MassMap, solids: readonly Solid[]): void {
  const { tops, canopies } = map;
  for (const layer of [contact, enclosure, heights]) layer.fill(0);
  for (let at = 0; at < tops.length; at++) {
    const isBody = tops[at] > 0;
    const top = isBody ? tops[at] : canopies[at];
    if (top === 0) continue;
    contact[at] = isBody ? 1 : CANOPY.contact;
    enclosure[at] = isBody ? 1 : CANOPY.enclosure;
    heights[at] = enclosure[at] * Math.min(top, TALLEST_SHADE);
  }
  for (let row = MARGIN - 2; row < MARGIN + TILE + 2; row++) {
    for (let at = row * SIDE + MARGIN; at < row * SIDE + MARGIN + TILE; at++) eaves[at] = highestNear(tops, at, 1);
  }
  for (const solid of solids) addProp(map, solid);
  blur(contact, 1);
  const radius = Math.min(Math.round(SPREAD / map.texel), MARGIN / 2);
  for (const layer of [enclosure, heights]) {
    blur(layer, radius, radius);
    blur(layer, radius);
  }

  const perMetre = 255 / TALLEST_SHADE;
  for (let row = 0, to = 0; row < TILE; row++) {
    for (let i = 0, at = (row + MARGIN) * SIDE + MARGIN; i < TILE; i++, at++) {
      texels[to++] = contact[at] * 255;
      texels[to++] = enclosure[at] * 255;
      texels[to++] = highestNear(eaves, at, SIDE) * perMetre;
      texels[to++] = (heights[at] / (enclosure[at] + 1e-3)) * perMetre;
    }
  }
}
