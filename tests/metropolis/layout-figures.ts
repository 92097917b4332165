import { Lie } from '../../src/city/lie.ts';
import { mainRoadsOf } from '../../src/metropolis/growth/streets.ts';
import { lengthOf, resampled } from '../../src/shaping/curves.ts';
import { shareNear, shareOffAxes } from '../shaping/road-measures.ts';

// Measures a finished city by its cells alone, sharing no code with the layout.

const MODULES = {
  road: ['road', 'track'],
  crosswalk: ['crosswalk', 'track-crosswalk'],
  sidewalk: [
    'sidewalk',
    'alley',
    'plaza',
    'bridge',
    'market',
    'pier',
    'crane',
    'viewpoint',
    'tram-stop',
    'ferry-landing',
  ],
  passage: ['passage', 'arcade', 'glasshouse'],
  building: ['building', 'clock-tower', 'church', 'lighthouse', 'tower'],
  grass: ['grass', 'path', 'pond', 'bandstand', 'statue'],
  water: ['water', 'mooring', 'void'],
};
const KINDS = Object.fromEntries(Object.entries(MODULES).flatMap(([kind, ids]) => ids.map((id) => [id, kind])));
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
  const arms = (group) => AROUND.filter((step) => touches(group, straight, [step])).length;
  const turns = groups(turning);
  const isEnd = (x, z) => AROUND.some(([dx, dz]) => runsOn(x, z, dx, dz) && !road(x + dx, z + dz));
  return {
    junctions: turns.filter((group) => arms(group) > 2),
    corners: turns.filter((group) => arms(group) <= 2).length,
    ends: groups((x, z) => straight(x, z) && isEnd(x, z)).length,
    cells: where(road).length,
  };
}

/** The share of a poster's main roads on land, by length, that has a road within two cells, in true metres. */
export function following(city, poster) {
  const [width, height] = [city.grid.width, city.grid.height].map((cells) => cells * city.cellSize);
  const { is } = mapOf(city);
  const lie = new Lie(city);
  const places = mainRoadsOf(poster).flatMap(({ points }) => {
    const curve = points.map(({ x, y }) => ({
      x: (x / poster.growth.width) * width,
      z: (y / poster.growth.height) * height,
    }));
    return resampled(curve, Math.ceil(lengthOf(curve) / city.cellSize));
  });
  const onLand = places.filter((place) => !is('water')(...Object.values(lie.cellAt(place))));
  return shareNear(city, is('road', 'crosswalk'), onLand, 2 * city.cellSize);
}

/** In metres. */
const TALL = { church: 30, 'clock-tower': 30, lighthouse: 24, tower: 45 };
const ROOFS = 17;

/**
 * The share of the junctions from which the top of a landmark shows over the roofs within 60 cells, or the sea lies down
 * one of the streets.
 */
function withSomethingInSight(city) {
  const map = mapOf(city);
  const { is, moduleAt, groups } = map;
  const lie = new Lie(city);
  const landmarks = groups((x, z) => moduleAt(x, z) in TALL, true).map((cells) => cells[cells.length >> 1]);
  const shows = ([x, z], [toX, toZ]) => {
    const far = Math.hypot(toX - x, toZ - z);
    const [eye, top] = [lie.cornerHeight(x, z) + 1.8, lie.cornerHeight(toX, toZ) + TALL[moduleAt(toX, toZ)]];
    for (let gone = 1; gone < far && far <= 60; gone += 0.5) {
      const at = [Math.round(x + ((toX - x) * gone) / far), Math.round(z + ((toZ - z) * gone) / far)];
      if (moduleAt(...at) in TALL) return true;
      if (lie.cornerHeight(...at) + (is('building', 'passage')(...at) ? ROOFS : 0) > eye + ((top - eye) * gone) / far)
        return false;
    }
    return far <= 60;
  };
  const endsAtSea = ([x, z], [dx, dz]) => {
    for (let gone = 1; gone <= 30; gone++) {
      if (moduleAt(x + gone * dx, z + gone * dz) === 'void') return true;
      if (is('building', 'passage')(x + gone * dx, z + gone * dz)) return false;
    }
    return false;
  };
  const sees = (junction) =>
    AROUND.some((step) => endsAtSea(junction, step)) || landmarks.some((landmark) => shows(junction, landmark));
  return mean(roadShapes(map).junctions.map(([first]) => Number(sees(first))));
}

export function figuresOf(city) {
  const { width, height } = city.grid;
  const map = mapOf(city);
  const { is, where, touches, groups } = map;
  const land = where(is('road', 'crosswalk', 'sidewalk', 'building', 'passage', 'grass'));
  const share = (...kinds) => where(is(...kinds)).length / land.length;
  const radius = ([x, z]) => Math.hypot((2 * x + 1) / width - 1, (2 * z + 1) / height - 1);
  const [central, outlying] = [(place) => radius(place) < 0.35, (place) => radius(place) > 0.7];
  const cover = (zone) => mean(land.filter(zone).map(([x, z]) => Number(is('building')(x, z))));
  const blocks = groups(is('building', 'passage', 'grass'));
  const middle = (group) => [mean(group.map(([x]) => x)), mean(group.map(([, z]) => z))];
  const blockArea = (zone) => mean(blocks.filter((block) => zone(middle(block))).map((block) => block.length));
  const { junctions, corners, ends, cells } = roadShapes(map);
  return {
    roadNetworks: groups(is('road', 'crosswalk')).length,
    walkingNetworks: groups(is('sidewalk', 'crosswalk', 'passage', 'grass')).length,
    touchingRoad: where(is('building')).filter((cell) =>
      touches([cell], is('road', 'crosswalk'), [...AROUND, ...CORNERS]),
    ).length,
    withoutFrontage: groups(is('building'), true).filter((house) => !touches(house, is('sidewalk', 'passage'))).length,
    sealedLawns: groups(is('grass')).filter((lawn) => !touches(lawn, is('sidewalk', 'passage'))).length,
    deadEnds: ends / (ends + junctions.length) || 0,
    corners: (100 * corners) / cells,
    road: share('road', 'crosswalk'),
    sidewalk: share('sidewalk'),
    building: share('building', 'passage'),
    grass: share('grass'),
    blockRatio: blockArea(outlying) / blockArea(central),
    coverRatio: cover(central) / cover(outlying),
    offAxes: shareOffAxes(city, is('road', 'crosswalk')),
    summit: (city.grid.land?.heights.values.reduce((most, steps) => Math.max(most, steps)) ?? 0) / 50,
    inSight: withSomethingInSight(city),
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
  corners: [0, 1.5],
  road: [0.1, 0.22],
  sidewalk: [0.2, 0.42],
  building: [0.28, 0.55],
  grass: [0.06, 0.22],
  blockRatio: [3, Infinity],
  coverRatio: [1.1, Infinity],
  following: [0.8, 1],
  offAxes: [0.5, 1],
  summit: [20, Infinity],
  inSight: [0.6, 1],
};

/** The figures that break their promise, in a city whose shorter side is so many cells. */
export function broken(figures, side = 128) {
  const promised = side < 128 ? { ...PROMISED, following: [0.6, 1], offAxes: [0, 1] } : PROMISED;
  return Object.entries(figures).filter(([name, value]) => !(value >= promised[name][0] && value <= promised[name][1]));
}
