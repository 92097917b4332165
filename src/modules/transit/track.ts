import {
  ASPHALT,
  type BuildContext,
  defineModule,
  METAL,
  MOTTLED,
  type Neighbours,
  PAVEMENT_LEVEL,
  type Path,
  type Point,
  ROAD_LEVEL,
  SIDES,
  SOUTH,
  tracksThrough,
} from '../../kit/index.ts';
import bridge from '../bridge.ts';
import crosswalk from '../crosswalk.ts';
import { deckHeightAt, deckHeights } from '../parts/span.ts';
import { zOf } from '../parts/surroundings.ts';
import road from '../road.ts';

/** In metres from the middle of the track. */
const RAIL = 0.6;
const BED = 0.88;
const BRIDGED = 'track-bridge';

/** Rails at a height, on a bed that hides the road's paint. From afar the bed is all that shows. */
function rails(
  ctx: BuildContext,
  cellSize: number,
  tracks: readonly Path[],
  bedded: boolean,
  heightAt = (_x: number, _z: number) => ROAD_LEVEL,
): void {
  const isNear = ctx.detail === 'near';
  // In small cells a bend is too tight for the whole bed.
  const bed = Math.min(BED, cellSize * 0.17);
  ctx.face(SOUTH);
  tracks.forEach((path, index) => {
    const points = path.points.filter((_, i, all) => isNear || i % ((all.length - 1) / 2) === 0);
    const line = { points: points.map(([x, , z]): Point => [x, heightAt(x, z), z]) };
    // Where two tracks cross, one lies a little higher.
    const y = (isNear ? 0.024 : 0.09) + index * 0.005;
    if (bedded) ctx.use(ASPHALT, 0x625d5c, MOTTLED).ribbon(line, -bed, bed, y);
    if (isNear) for (const x of [-RAIL, RAIL]) ctx.use(METAL, 0xc3c6ca).ribbon(line, x - 0.045, x + 0.045, y + 0.016);
  });
}

export const trackParams = {
  paint: { color: '#b5402f' },
  speed: { default: 8, min: 2, max: 14, step: 0.5, unit: 'm/s' },
  interval: { default: 60, min: 30, max: 600, step: 5, unit: 's' },
} as const;

export const track = defineModule({
  id: 'track',
  category: 'road',
  base: 'road',
  params: trackParams,
  live: () => import('./trams.ts'),
  build(ctx, _cell, cellSize, neighbours) {
    const half = cellSize / 2;
    const tracks = tracksThrough(neighbours, cellSize);
    const isStraight = tracks.every(({ points }) => points.length === 3);
    const bridges = SIDES.filter((side) => neighbours.toward(side).id === BRIDGED);
    ctx.include(road, isStraight && bridges.length === 0 ? {} : { markings: false });
    if (neighbours.isCliff()) return;
    // A bridge is as high as a pavement, so the road climbs to it.
    const climb = (x: number, z: number) =>
      Math.max(ROAD_LEVEL, ...bridges.map((side) => (zOf(side, x, z) / half) * PAVEMENT_LEVEL));
    for (const side of bridges) {
      ctx.face(side).use(ASPHALT, ctx.paramsOf(road).asphalt, MOTTLED);
      ctx.floor(-half, half, 0, half, PAVEMENT_LEVEL + 0.003, ROAD_LEVEL);
    }
    rails(ctx, cellSize, tracks, true, climb);
  },
});

export const trackCrosswalk = defineModule({
  id: 'track-crosswalk',
  category: 'road',
  base: 'crosswalk',
  routesOf: track.id,
  params: {},
  build(ctx, _cell, cellSize, neighbours) {
    ctx.include(crosswalk);
    rails(ctx, cellSize, tracksThrough(neighbours, cellSize), false);
  },
});

const onDeck = (neighbours: Neighbours, u: number, v: number) =>
  deckHeightAt(deckHeights(neighbours), u, v) + PAVEMENT_LEVEL;

export const trackBridge = defineModule({
  id: BRIDGED,
  category: 'sidewalk',
  base: 'bridge',
  routesOf: track.id,
  routeHeight: onDeck,
  joins: true,
  fitsLand: true,
  params: {},
  build(ctx, _cell, cellSize, neighbours) {
    ctx.include(bridge);
    rails(ctx.level(0), cellSize, tracksThrough(neighbours, cellSize), true, (x, z) =>
      onDeck(neighbours, x / cellSize + 0.5, z / cellSize + 0.5),
    );
  },
});
