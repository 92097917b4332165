import { mainRoadsOf } from '../../src/metropolis/growth/streets.ts';

// Measures a finished city by its cells alone, sharing no code with the layout.

const KINDS = {
  road: 'road',
  crosswalk: 'crosswalk',
  sidewalk: 'sidewalk',
  plaza: 'sidewalk',
  bridge: 'sidewalk',
  building: 'building',
  'clock-tower': 'building',
  grass: 'grass',
  water: 'water',
};
const AROUND = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

export function mapOf({ grid: { width, height, cells }, palette }) {
  const valueAt = (x, z) => (x >= 0 && z >= 0 && x < width && z < height ? cells[z * width + x] : 0);
  const moduleAt = (x, z) => palette[valueAt(x, z) & 255].module;
  const is =
    (...kinds) =>
    (x, z) =>
      kinds.includes(KINDS[moduleAt(x, z)]);
  const all = Array.from(cells, (_, i) => [i % width, Math.floor(i / width)]);
  const where = (test) => all.filter(([x, z]) => test(x, z));
  const touches = (group, test, steps = AROUND) =>
    group.some(([x, z]) => steps.some(([dx, dz]) => test(x + dx, z + dz)));

  /** The connected groups of the cells that pass a test; with `alike`, of equal cells only. */
  function groups(test, alike = false) {
    const seen = new Uint8Array(cells.length);
    return where(test).flatMap(([x, z]) => {
      if (seen[z * width + x]++) return [];
      const group = [[x, z]];
      for (const [atX, atZ] of group) {
        for (const [dx, dz] of AROUND) {
          const [nextX, nextZ] = [atX + dx, atZ + dz];
          if (!test(nextX, nextZ) || seen[nextZ * width + nextX]) continue;
          if (alike && valueAt(nextX, nextZ) !== valueAt(x, z)) continue;
          seen[nextZ * width + nextX] = 1;
          group.push([nextX, nextZ]);
        }
      }
      return [group];
    });
  }
  return { valueAt, moduleAt, is, where, touches, groups };
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Junctions, bends and ends, for roads one or two cells wide. */
function roadShapes({ is, where, groups, touches }) {
  const road = is('road', 'crosswalk');
  const runsOn = (x, z, dx, dz) =>
    [-2, -1, 0].some((from) => [0, 1, 2].every((i) => road(x + (from + i) * dx, z + (from + i) * dz)));
  const turning = (x, z) => runsOn(x, z, 1, 0) && runsOn(x, z, 0, 1);
  const straight = (x, z) => road(x, z) && !turning(x, z);
  const arms = groups(turning).map((group) => AROUND.filter((step) => touches(group, straight, [step])).length);
  const isEnd = (x, z) => AROUND.some(([dx, dz]) => runsOn(x, z, dx, dz) && !road(x + dx, z + dz));
  return {
    junctions: arms.filter((count) => count > 2).length,
    corners: arms.filter((count) => count <= 2).length,
    ends: groups((x, z) => straight(x, z) && isEnd(x, z)).length,
    cells: where(road).length,
  };
}

/** The share of a poster's main roads, by length, within three cells of a road. */
export function following(city, poster) {
  const { width, height } = city.grid;
  const road = mapOf(city).is('road', 'crosswalk');
  const near = [];
  for (const { points } of mainRoadsOf(poster)) {
    const placed = points.map(({ x, y }) => [(x / poster.growth.width) * width, (y / poster.growth.height) * height]);
    for (let i = 1; i < placed.length; i++) {
      const [[fromX, fromZ], [toX, toZ]] = [placed[i - 1], placed[i]];
      const samples = Math.round(Math.hypot(toX - fromX, toZ - fromZ) * 8);
      for (let sample = 0; sample < samples; sample++) {
        const x = Math.floor(fromX + ((toX - fromX) * sample) / samples);
        const z = Math.floor(fromZ + ((toZ - fromZ) * sample) / samples);
        const offsets = [-3, -2, -1, 0, 1, 2, 3];
        near.push(Number(offsets.some((dx) => offsets.some((dz) => Math.hypot(dx, dz) <= 3 && road(x + dx, z + dz)))));
      }
    }
  }
  return mean(near);
}

export function figuresOf(city) {
  const { width, height } = city.grid;
  const map = mapOf(city);
  const { is, where, touches, groups } = map;
  const land = where(is('road', 'crosswalk', 'sidewalk', 'building', 'grass'));
  const share = (...kinds) => where(is(...kinds)).length / land.length;
  const radius = ([x, z]) => Math.hypot((2 * x + 1) / width - 1, (2 * z + 1) / height - 1);
  const [central, outlying] = [(place) => radius(place) < 0.35, (place) => radius(place) > 0.7];
  const cover = (zone) => mean(land.filter(zone).map(([x, z]) => Number(is('building')(x, z))));
  const blocks = groups(is('building', 'grass'));
  const middle = (group) => [mean(group.map(([x]) => x)), mean(group.map(([, z]) => z))];
  const blockArea = (zone) => mean(blocks.filter((block) => zone(middle(block))).map((block) => block.length));
  const { junctions, corners, ends, cells } = roadShapes(map);
  return {
    roadNetworks: groups(is('road', 'crosswalk')).length,
    walkingNetworks: groups(is('sidewalk', 'crosswalk')).length,
    touchingRoad: where(is('building')).filter((cell) =>
      touches([cell], is('road', 'crosswalk'), [...AROUND, ...CORNERS]),
    ).length,
    withoutFrontage: groups(is('building'), true).filter((house) => !touches(house, is('sidewalk'))).length,
    sealedLawns: groups(is('grass')).filter((lawn) => !touches(lawn, is('sidewalk'))).length,
    deadEnds: ends / (ends + junctions),
    corners: (100 * corners) / cells,
    road: share('road', 'crosswalk'),
    sidewalk: share('sidewalk'),
    building: share('building'),
    grass: share('grass'),
    blockRatio: blockArea(outlying) / blockArea(central),
    coverRatio: cover(central) / cover(outlying),
  };
}

/** The least and the most that each figure may be, from 64 × 64 up. */
const PROMISED = {
  roadNetworks: [1, 1],
  walkingNetworks: [1, 1],
  touchingRoad: [0, 0],
  withoutFrontage: [0, 0],
  sealedLawns: [0, 0],
  deadEnds: [0, 0.05],
  corners: [0, 3],
  road: [0.1, 0.22],
  sidewalk: [0.2, 0.36],
  building: [0.33, 0.55],
  grass: [0.06, 0.22],
  blockRatio: [3, Infinity],
  coverRatio: [1.1, Infinity],
  following: [0.6, 1],
};

/** The figures that break their promise. */
export function broken(figures) {
  return Object.entries(figures).filter(([name, value]) => !(value >= PROMISED[name][0] && value <= PROMISED[name][1]));
}
