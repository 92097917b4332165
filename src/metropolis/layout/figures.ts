import { cornersOfRoads } from './corners.ts';
import { strays } from './main-roads.ts';
import type { Sketch } from './sketch.ts';
import type { Survey } from './survey.ts';
import { isBuilt, isGreen, isRoad, isWet, patches, Use, type Zoning } from './zoning.ts';

/** What a layout is held to. */
export interface Figures {
  /** Shares of the land. */
  road: number;
  sidewalk: number;
  building: number;
  grass: number;
  /** The mean block at the edge over that at the centre. */
  blockRatio: number;
  /** Building cover at the centre over that at the edge. */
  coverRatio: number;
}

/** Each a little inside what is promised, in docs/growing.md. */
const WANTED: Record<keyof Figures, readonly [min: number, max: number]> = {
  road: [0.105, 0.21],
  sidewalk: [0.21, 0.41],
  building: [0.295, 0.54],
  grass: [0.065, 0.21],
  blockRatio: [3.1, Infinity],
  coverRatio: [1.13, Infinity],
};
/** The same for a survey: the share of the poster's main roads that no road follows, the corners for 100 cells of road, and the hill in metres. */
const SURVEYED = { strays: 0.22, corners: 1.45, summit: 22.5 };

/** In half sides from the middle. */
const CENTRE = 0.35;
const EDGE = 0.7;
/** A city with a shorter side than this has no room for all of the main roads, and may miss more. */
const ROOMY = 128;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function figuresOf(zoning: Zoning): Figures {
  const { uses, width, height } = zoning;
  const zones = [0, 1, 2].map(() => ({ land: 0, houses: 0, blocks: [] as number[] }));
  const zoneAt = (column: number, row: number) => {
    const x = (2 * column + 1) / width - 1;
    const z = (2 * row + 1) / height - 1;
    return zones[Number(x * x + z * z > CENTRE * CENTRE) + Number(x * x + z * z > EDGE * EDGE)];
  };
  const counts = new Int32Array(Object.keys(Use).length);
  uses.forEach((use, cell) => {
    counts[use]++;
    const zone = zoneAt(cell % width, Math.floor(cell / width));
    zone.land += Number(!isWet(use));
    zone.houses += Number(isBuilt(use));
  });
  for (const block of patches(
    zoning,
    (cell) => isBuilt(uses[cell]) || isGreen(uses[cell]) || uses[cell] === Use.PASSAGE,
  )) {
    zoneAt(mean(block.map((cell) => cell % width)), mean(block.map((cell) => Math.floor(cell / width)))).blocks.push(
      block.length,
    );
  }
  const share = (...some: Use[]) =>
    some.reduce((sum: number, use) => sum + counts[use], 0) / (uses.length - counts[Use.WATER] - counts[Use.SEA]);
  const [centre, , edge] = zones;
  return {
    road: share(Use.ROAD, Use.CROSSWALK),
    sidewalk: share(Use.SIDEWALK, Use.PLAZA, Use.BRIDGE),
    building: share(Use.BUILDING, Use.LANDMARK, Use.PASSAGE),
    grass: share(Use.GRASS, Use.PATH, Use.POND),
    blockRatio: mean(edge.blocks) / mean(centre.blocks) || 0,
    coverRatio: centre.houses / centre.land / (edge.houses / edge.land) || 0,
  };
}

/** By what share a figure is too high (positive) or too low (negative); 0 when it is as wanted. */
export function miss(figures: Figures, name: keyof Figures): number {
  const [min, max] = WANTED[name];
  return figures[name] < min ? figures[name] / min - 1 : Math.max(0, figures[name] / max - 1);
}

export function layoutMiss(figures: Figures): number {
  return (Object.keys(WANTED) as (keyof Figures)[]).reduce((sum, name) => sum + Math.abs(miss(figures, name)), 0);
}

/** By what shares, all told, a survey misses what is wanted of it. */
export function surveyMiss({ zoning, rivers, hills }: Survey, { mainRoads }: Sketch): number {
  const { uses, ground, width, height } = zoning;
  const side = Math.min(width, height);
  const { all, unfollowed } = strays(zoning, mainRoads);
  const { corners, cells } = cornersOfRoads({ x: 0, z: 0, width, height }, (x, z) => isRoad(uses[z * width + x]));
  return [
    unfollowed.length / (all.length || 1) - SURVEYED.strays * (side < ROOMY ? 1.8 : 1),
    (100 * corners) / cells / SURVEYED.corners - 1,
    1 - ground[hills[0].summit] / SURVEYED.summit,
    1 - (rivers[0]?.length ?? 0) / (side / 4),
  ].reduce((sum, share) => sum + Math.max(0, share), 0);
}
