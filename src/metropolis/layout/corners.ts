import { type Bounds, contains, forEachCell } from '../../city/grid.ts';

/** In cells. */
const WIDEST_ROAD = 6;

/**
 * Counts the road cells, and the corners: the outsides of bends and of steps, where the road goes on to two sides that
 * are at right angles and to neither of the others. The square end of a wide road is no corner.
 */
export function cornersOfRoads(
  bounds: Bounds,
  isRoad: (x: number, z: number) => boolean,
): { corners: number; cells: number } {
  const has = (x: number, z: number) => contains(bounds, x, z) && isRoad(x, z);
  /** Whether the edge from a corner comes, within a road's width, to another outer corner. */
  const isEnd = (x: number, z: number, east: number, south: number, outX: number, outZ: number) => {
    for (let i = 1; i <= WIDEST_ROAD; i++) {
      if (!has(x + i * east, z + i * south)) return true;
      if (has(x + i * east + outX, z + i * south + outZ)) return false;
    }
    return false;
  };
  let [corners, cells] = [0, 0];
  forEachCell(bounds, (x, z) => {
    if (!has(x, z)) return;
    cells++;
    const east = Number(has(x + 1, z)) - Number(has(x - 1, z));
    const south = Number(has(x, z + 1)) - Number(has(x, z - 1));
    if (east === 0 || south === 0) return;
    const isWide = has(x + east, z + south);
    corners += Number(!isWide || !(isEnd(x, z, east, 0, 0, -south) || isEnd(x, z, 0, south, -east, 0)));
  });
  return { corners, cells };
}
