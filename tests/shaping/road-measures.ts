// How well a city's roads follow their source. Each reads only the finished city.
import { contains, forEachCell } from '../../src/city/grid.ts';
import { STRETCH } from '../../src/city/land.ts';
import { Lie } from '../../src/city/lie.ts';
import { distanceTo } from '../../src/shaping/curves.ts';

/** A road is off the compass axes by more than the angle of this sine: 5°. */
const OFF_AXIS = Math.sin(Math.PI / 36);
/** In cells. */
const WIDEST_ROAD = 6;

const within = (bounds, isRoad) => (x, z) => contains(bounds, x, z) && isRoad(x, z);

/** The share of some places, in true metres, that have a part of a road's cell within so many metres. */
export function shareNear(city, isRoad, places, metres) {
  const lie = new Lie(city);
  const has = within(city.grid, isRoad);
  const reach = Math.ceil(metres / city.cellSize / STRETCH.least);
  const near = places.filter((place) => {
    const { x, z } = lie.cellAt(place);
    if (has(x, z)) return true;
    for (let row = z - reach; row <= z + reach; row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (!has(column, row)) continue;
        const { east, south } = lie.patchAt(column, row);
        const outline = [0, 1, 3, 2, 0].map((corner) => ({ x: east[corner], z: south[corner] }));
        if (distanceTo(outline, place) <= metres) return true;
      }
    }
    return false;
  });
  return places.length > 0 ? near.length / places.length : 1;
}

/** The share of the road cells in which the road runs off the compass axes. */
export function shareOffAxes(city, isRoad) {
  const lie = new Lie(city);
  const has = within(city.grid, isRoad);
  let [all, off] = [0, 0];
  forEachCell(city.grid, (x, z) => {
    if (!has(x, z)) return;
    let lead = 0;
    for (let i = -WIDEST_ROAD; i <= WIDEST_ROAD; i++) lead += Number(has(x + i, z)) - Number(has(x, z + i));
    const [east, south] = lie
      .patchAt(x, z)
      .axesAt(0.5, 0.5)
      .slice(lead < 0 ? 2 : 0);
    all++;
    off += Number(Math.min(east * east, south * south) > OFF_AXIS * OFF_AXIS * (east * east + south * south));
  });
  return all > 0 ? off / all : 0;
}
