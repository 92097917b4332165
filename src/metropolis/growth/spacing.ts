import Alea from 'alea';
import { createNoise2D } from 'simplex-noise';
import { mix, smoothstep } from '../../city/math.ts';
import { Refusal } from '../../city/refusal.ts';
import { checkRanges, type Growth } from './settings.ts';

/** The least distance between points at a place: 1 at the edge, less toward the centre. */
export type Spacing = (x: number, y: number) => number;

/** The share of the centre's reach that is as dense as can be. */
const CORE = 0.12;
const NOISE_WAVES_PER_RADIUS = 1.5;
const POINTS_PER_SQUARE_SPACING = 0.8;
const SAMPLES_PER_SIDE = 24;
const MAX_POINTS = 1_500_000;

export function spacingField({ seed, width, height, centreSpacing, centreSize, centreNoise }: Growth): Spacing {
  const noise = createNoise2D(Alea(seed, 'centre'));
  const radius = Math.sqrt(width * height) / 2;
  const reach = centreSize / 100;
  return (x, y) => {
    const u = (x - width / 2) / radius;
    const v = (y - height / 2) / radius;
    const distance = Math.sqrt(u * u + v * v) / reach;
    // The noise fades out at the very middle, which so is always at its densest.
    const unevenness = (centreNoise / 100) * Math.min(1, distance * 2);
    const disturbed = distance + unevenness * noise(u * NOISE_WAVES_PER_RADIUS, v * NOISE_WAVES_PER_RADIUS);
    return mix(centreSpacing / 100, 1, smoothstep(CORE, 1, disturbed));
  };
}

/** About how many points the finished city holds. */
export function expectedPoints(growth: Growth): number {
  const spacingAt = spacingField(growth);
  const across = growth.width / SAMPLES_PER_SIDE;
  const down = growth.height / SAMPLES_PER_SIDE;
  let squareSpacings = 0;
  for (let row = 0.5; row < SAMPLES_PER_SIDE; row++) {
    for (let column = 0.5; column < SAMPLES_PER_SIDE; column++) {
      const spacing = spacingAt(column * across, row * down);
      squareSpacings += (across * down) / (spacing * spacing);
    }
  }
  return Math.round(squareSpacings * POINTS_PER_SQUARE_SPACING);
}

/** Refuses, without growing anything, what is out of range or too large to finish. */
export function checkGrowth(growth: Growth): void {
  checkRanges(growth);
  const points = expectedPoints(growth);
  if (points <= MAX_POINTS) return;
  throw new Refusal(
    `This city would have about ${points.toLocaleString('en')} points, and the limit is ` +
      `${MAX_POINTS.toLocaleString('en')}: choose a smaller extent or a larger centreSpacing.`,
  );
}
