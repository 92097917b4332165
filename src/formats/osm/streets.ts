import { padded } from '../../city/bounds.ts';
import { type Bounds, MAX_SIDE } from '../../city/grid.ts';
import { createLand, LATTICE, type Land, resizeLand, STEPS_A_CELL, unlessBlank } from '../../city/land.ts';
import { Lie, type Position } from '../../city/lie.ts';
import { clamp, mix } from '../../city/math.ts';
import { Refusal } from '../../city/refusal.ts';
import { distance, lengthOf } from '../../shaping/curves.ts';
import { fitNetwork } from '../../shaping/network/fit-network.ts';
import { extentOf, type Feature } from './features.ts';
import type { Frame } from './frame.ts';
import { type Roundabout, takeRoundabouts } from './roundabouts.ts';
import { mergePairs, waysOf, widthsOf } from './ways.ts';

/** A road or a tram line as whole cells, each beside the last. It may leave the grid. */
export interface Course {
  readonly feature: Feature;
  readonly cells: Position[];
  readonly width: number;
}

/** A grid that covers a frame, the land under it, and where its streets run. */
export interface StreetPlan {
  readonly width: number;
  readonly height: number;
  readonly land?: Land;
  readonly courses: Course[];
  readonly roundabouts: Roundabout[];
  /** The roads that are one carriageway of an avenue. */
  readonly carriageways: Set<Feature>;
}

/** In metres: about how far a road may be from where the map has it before it takes a corner. */
const STRAY = 10.5;
/** In cells, with one for each node. A town of 5 km a side with a street every 50 m has about 300,000. */
const MOST_ROAD = 800_000;
/** In cells. A longer wall is traced with gaps. */
const LONGEST_WALL = 32;
/** Bent land leaves some of the frame bare, so the fit takes in so many cells around it, and this share of its side. */
const SPARE = { cells: 8, share: 1 / 16 };

/** The cells of some land that cover a frame. They start at a point of the lattice. */
function cellsUnder({ width, height, cellSize }: Frame, bounds: Bounds, land: Land): Bounds {
  const grid = { x: bounds.x, z: bounds.z, width: bounds.width, height: bounds.height, cells: new Uint32Array(), land };
  const lie = new Lie({ grid, cellSize });
  const outline: Position[] = [];
  for (const z of [0, height])
    for (let x = 0; x < width + LATTICE; x += LATTICE) outline.push({ x: Math.min(x, width), z });
  for (const x of [0, width]) for (let z = 0; z < height; z += LATTICE) outline.push({ x, z });
  const { west, east, north, south } = extentOf(
    outline.map(({ x, z }) => lie.toCells({ x: x * cellSize, z: z * cellSize })),
  );
  const span = (from: number, to: number, first: number, length: number) => {
    const excess = Math.max(0, to - from - MAX_SIDE) / 2;
    const start = Math.max(first, LATTICE * Math.floor((from + excess + 0.5) / LATTICE));
    return [start, clamp(Math.round(to) - start, 1, Math.min(MAX_SIDE, first + length - start))];
  };
  const [[x, across], [z, down]] = [
    span(west, east, bounds.x, bounds.width),
    span(north, south, bounds.z, bounds.height),
  ];
  return { x, z, width: across, height: down };
}

/** The land under some cells, which lie where they did when the first of them is numbered (0, 0). */
function renumbered(land: Land, cells: Bounds): Land | undefined {
  const cut = resizeLand(land, cells) ?? createLand(cells);
  const moved = createLand({ x: 0, z: 0, width: cells.width, height: cells.height });
  moved.east.values.set(cut.east.values.map((steps) => steps + cells.x * STEPS_A_CELL));
  moved.south.values.set(cut.south.values.map((steps) => steps + cells.z * STEPS_A_CELL));
  return unlessBlank(moved);
}

/** Whether a wall runs through the square cell at a place in metres. They are traced when it is first asked. */
function wallsOf(features: readonly Feature[], { width, height, cellSize }: Frame): (x: number, z: number) => boolean {
  let walls: Uint8Array | undefined;
  const slotOf = (x: number, z: number) =>
    x >= 0 && x < width * cellSize ? Math.floor(z / cellSize) * width + Math.floor(x / cellSize) : -1;
  const trace = () => {
    const traced = new Uint8Array(width * height);
    for (const { kind, lines } of features) {
      for (const line of kind === 'building' ? lines : []) {
        for (let i = 1; i < line.length; i++) {
          const steps = Math.min(LONGEST_WALL, Math.ceil(distance(line[i - 1], line[i]) / cellSize));
          for (let step = 0; step < steps; step++)
            traced[slotOf(mix(line[i - 1].x, line[i].x, step / steps), mix(line[i - 1].z, line[i].z, step / steps))] =
              1;
        }
      }
    }
    return traced;
  };
  return (x, z) => {
    walls ??= trace();
    return walls[slotOf(x, z)] === 1;
  };
}

/** Fits the land to a map's roads and tram lines, whose points are in metres from the frame's north-west corner. */
export function planStreets(features: readonly Feature[], frame: Frame): StreetPlan {
  const { width, height, cellSize } = frame;
  const spare = LATTICE * Math.round((SPARE.cells + SPARE.share * Math.min(width, height)) / LATTICE);
  const bounds = padded({ x: 0, z: 0, width, height }, spare);
  const margin = spare * cellSize;
  const near = { west: -margin, north: -margin, east: width * cellSize + margin, south: height * cellSize + margin };
  const lines = features.filter(({ kind }) => kind === 'road' || kind === 'tram');
  const { ways, roundabouts } = takeRoundabouts(waysOf(lines, near), cellSize);
  if (ways.reduce((sum, { points }) => sum + points.length + lengthOf(points) / cellSize, 0) > MOST_ROAD)
    throw new Refusal(`The map has more than ${MOST_ROAD.toLocaleString('en')} cells of road: export a smaller area.`);
  const carriageways = new Set(mergePairs(ways).map(({ feature }) => feature));
  const widths = widthsOf(ways, cellSize);
  // A track gives way to the roads, in which it most often lies.
  const streets = ways.map(({ feature, points }, i) => ({
    points,
    width: widths[i],
    weight: feature.kind === 'tram' ? 0.9 : 1 + (widths[i] - 1) / 4,
  }));
  const fitted = fitNetwork(bounds, cellSize, streets, {
    apart: 1,
    stray: STRAY / cellSize,
    roomy: false,
    inward: spare - 2,
    // Steps that gain less are a third of all, and bring no road nearer to its place on the map.
    leastGain: 0.005,
    round: roundabouts,
    isBuilt: wallsOf(features, frame),
  });
  const bends = unlessBlank(fitted.land);
  const cells = bends ? cellsUnder(frame, bounds, bends) : { x: 0, z: 0, width, height };
  const courses = ways.map(({ feature }, i) => ({
    feature,
    cells: fitted.courses[i].map(({ x, z }) => ({ x: x - cells.x, z: z - cells.z })),
    width: widths[i],
  }));
  return {
    width: cells.width,
    height: cells.height,
    land: bends && renumbered(bends, cells),
    courses,
    roundabouts,
    carriageways,
  };
}
