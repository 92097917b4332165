import { type Feature, segmentsOf } from './features.ts';
import { Cover, type Raster } from './raster.ts';
import { type Kind, streamWidth } from './tags.ts';

/** Later kinds lie on top of earlier ones. */
const AREAS: [Kind, cover: number][] = [
  ['paving', Cover.PAVING],
  ['square', Cover.SQUARE],
  ['park', Cover.PARK],
  ['water', Cover.WATER],
];

/** A coastline has the sea on its right. Sea and land each spread from their side of it, and never across it. */
function floodSea(raster: Raster, coasts: Feature[], taken: Set<Feature>): void {
  const [SHORE, SEA, LAND] = [1, 2, 3];
  const sides = new Uint8Array(raster.cover.length);
  for (const coast of coasts) {
    raster.stroke(coast, 1, (cell) => {
      sides[cell] = SHORE;
      taken.add(coast);
    });
  }
  const regions: { cells: number[]; votes: number }[] = [];
  const regionOf = new Int32Array(sides.length);
  function vote(cell: number | undefined, side: number): void {
    if (cell === undefined || sides[cell] === SHORE) return;
    if (!regionOf[cell]) {
      const cells = [cell];
      regionOf[cell] = regions.push({ cells, votes: 0 });
      for (const reached of cells) {
        for (const next of raster.beside(reached)) {
          if (sides[next] === SHORE || regionOf[next]) continue;
          regionOf[next] = regions.length;
          cells.push(next);
        }
      }
    }
    regions[regionOf[cell] - 1].votes += side === SEA ? 1 : -1;
  }
  for (const segment of coasts.flatMap((coast) => [...segmentsOf(coast)])) {
    const [from, to] = raster.clip(...segment, 0) ?? [];
    if (!from || !to) continue;
    const offset = 1.5 / Math.hypot(to.x - from.x, to.z - from.z);
    const [x, z] = [(from.x + to.x) / 2, (from.z + to.z) / 2];
    const right = { x: (from.z - to.z) * offset, z: (to.x - from.x) * offset };
    vote(raster.cellAt({ x: x + right.x, z: z + right.z }), SEA);
    vote(raster.cellAt({ x: x - right.x, z: z - right.z }), LAND);
  }
  for (const { cells, votes } of regions) if (votes > 0) for (const cell of cells) raster.cover[cell] = Cover.WATER;
}

/** Lays the sea, paving, parks and water, and then the paths over them. Returns the features that reach the grid. */
export function layGround(raster: Raster, features: Feature[], cellSize: number): Set<Feature> {
  const { cover } = raster;
  const taken = new Set<Feature>();
  const all = (kind: Kind) => features.filter((feature) => feature.kind === kind);
  const painter = (feature: Feature, paint: (under: number) => number) => (cell: number) => {
    cover[cell] = paint(cover[cell]);
    taken.add(feature);
  };
  floodSea(raster, all('coast'), taken);
  for (const [kind, laid] of AREAS)
    for (const area of all(kind))
      raster.fill(
        area,
        painter(area, () => laid),
      );
  for (const stream of all('stream')) {
    raster.stroke(
      stream,
      Math.ceil(streamWidth(stream.tags) / cellSize),
      painter(stream, () => Cover.WATER),
    );
  }
  const trodden = (under: number) => {
    if (under === Cover.WATER || under === Cover.BRIDGE) return Cover.BRIDGE;
    return under === Cover.SQUARE ? under : Cover.PAVING;
  };
  for (const path of all('path')) raster.stroke(path, 1, painter(path, trodden));
  return taken;
}

/** Paves the quay around the edge, and the slivers of unmapped land between two pavements or a pavement and a wall. */
export function tidy(raster: Raster): void {
  const { cover, width } = raster;
  const before = cover.slice();
  const isHard = (cell: number) => before[cell] === Cover.PAVING || before[cell] === Cover.BUILDING;
  for (let cell = 0; cell < cover.length; cell++) {
    if (raster.isEdge(cell)) {
      if (cover[cell] !== Cover.WATER && cover[cell] !== Cover.BRIDGE) cover[cell] = Cover.PAVING;
    } else if (cover[cell] === Cover.OPEN) {
      const isSliver = (step: number) =>
        isHard(cell - step) &&
        isHard(cell + step) &&
        Math.min(before[cell - step], before[cell + step]) === Cover.PAVING;
      if (isSliver(1) || isSliver(width)) cover[cell] = Cover.PAVING;
    }
  }
}
