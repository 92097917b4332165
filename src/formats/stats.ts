import type { City } from '../city/city.ts';
import { type Bounds, forEachCell, moduleIndexOf, VOID } from '../city/grid.ts';
import { type Bucket, QUAD_WORDS } from '../kit/buckets.ts';
import { Builder, type Fault } from '../kit/builder.ts';
import { Survey } from '../kit/neighbours.ts';
import type { Registry } from '../kit/registry.ts';
import { bandsOf } from './bands.ts';

export interface Stats {
  width: number;
  height: number;
  /** By module id. The void is not counted. */
  cells: Record<string, number>;
  /** Footprints of the modules whose category is `building`. */
  buildings: number;
  triangles: number;
  materials: number;
  /** Of every vertex: position, tint and behaviour. The same on every machine. */
  geometryHash: string;
  /** The time in `build` rules and bucketing alone. */
  buildMs: number;
  faults: Fault[];
}

/** All that has been drawn with one key. The hash has two lanes of 32 bits. */
class Tally {
  triangles = 0;
  low = 0x811c9dc5 | 0;
  high = 0x9e3779b9 | 0;

  add(bucket: Bucket): void {
    for (let quad = 0; quad < bucket.quads; quad++) this.triangles += bucket.isTriangle(quad) ? 1 : 2;
    this.mix(bucket.words.subarray(0, bucket.quads * QUAD_WORDS));
  }

  mix(words: Int32Array): void {
    let { low, high } = this;
    for (let i = 0; i < words.length; i++) {
      low = Math.imul(low ^ words[i], 0x85ebca6b);
      low ^= low >>> 15;
      high = Math.imul(high + words[i], 0xc2b2ae35);
      high ^= high >>> 13;
    }
    this.low = low;
    this.high = high;
  }
}

function hashOf(tallies: Map<string, Tally>): string {
  const whole = new Tally();
  for (const [code, { low, high }] of [...tallies].sort(([a], [b]) => (a < b ? -1 : 1))) {
    whole.mix(Int32Array.of(...Array.from(code, (digit) => digit.charCodeAt(0)), low, high));
  }
  return [whole.high, whole.low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
}

function countCells({ grid, palette }: City): Record<string, number> {
  const counts = new Uint32Array(palette.length);
  for (const cell of grid.cells) counts[moduleIndexOf(cell)]++;
  const byId = new Map<string, number>();
  palette.forEach(({ module }, index) => {
    if (index !== VOID && counts[index] > 0) byId.set(module, (byId.get(module) ?? 0) + counts[index]);
  });
  return Object.fromEntries(byId);
}

/** A footprint is counted at its first cell. */
function countBuildings(survey: Survey, band: Bounds): number {
  let buildings = 0;
  forEachCell(band, (x, z) => {
    if (survey.at(x, z).category !== 'building') return;
    const [first] = survey.footprintAt(x, z).cells;
    if (first.x === x && first.z === z) buildings++;
  });
  return buildings;
}

/** Builds every cell at full detail, in level memory. `now` is a clock in milliseconds. */
export function statsOf(
  city: City,
  registry: Registry,
  now: () => number,
  onProgress?: (share: number) => void,
): Stats {
  const survey = new Survey(city, registry);
  const builder = new Builder(survey);
  const tallies = new Map<string, Tally>();
  let buildings = 0;
  let buildMs = 0;
  for (const { band, share } of bandsOf(city.grid)) {
    builder.buckets.clear();
    const start = now();
    forEachCell(band, (x, z) => builder.build(x, z, 'near'));
    buildMs += now() - start;

    for (const bucket of builder.buckets.surfaces()) {
      const tally = tallies.get(bucket.key.code) ?? new Tally();
      tallies.set(bucket.key.code, tally);
      tally.add(bucket);
    }
    buildings += countBuildings(survey, band);
    onProgress?.(share);
  }
  return {
    width: city.grid.width,
    height: city.grid.height,
    cells: countCells(city),
    buildings,
    triangles: [...tallies.values()].reduce((sum, tally) => sum + tally.triangles, 0),
    materials: tallies.size,
    geometryHash: hashOf(tallies),
    buildMs: Math.round(buildMs * 100) / 100,
    faults: [...builder.faults.values()],
  };
}
