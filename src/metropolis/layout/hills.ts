import { bestOf } from '../../city/lists.ts';
import { clamp, mix, smoothstep } from '../../city/math.ts';
import type { Harbour } from './coast.ts';
import type { Borough } from './sites.ts';
import {
  around,
  distance,
  distancesFrom,
  isRoad,
  isWet,
  OLD_TOWN,
  smoothField,
  Use,
  wearDown,
  type Zoning,
} from './zoning.ts';

export interface Hill {
  readonly summit: number;
  /** In cells. */
  readonly radius: number;
  /** In metres, if no road or river wears it down. */
  readonly height: number;
  readonly bears: 'town' | 'park';
}

/** Metres up for each cell along: on a road, and anywhere else. */
const RISE = { road: 0.7, land: 3.15 };
/** In metres: the lowest that the first hill may be, and the highest that the rest of the land rolls. */
const LOWEST_SUMMIT = 24;
const ROLLING = 10;
/** In cells: the level ground around a harbour. A river's is one less. */
const QUAYSIDE = 4;
/** Of the hills that lie outside the old town. */
const PARK_CHANCE = 0.5;

/** One hill for each borough, between the roads and away from the water. The first is in sight of the harbour. */
export function chooseHills(zoning: Zoning, quay: number, boroughs: readonly Borough[]): Hill[] {
  const { uses, remoteness } = zoning;
  const toRoad = distancesFrom(zoning, isRoad);
  const toWater = distancesFrom(zoning, isWet);
  const radius = clamp(Math.min(zoning.width, zoning.height) / 4, 10, 30);
  const hills = boroughs.map((cells, i): Hill => {
    const worth = (cell: number) => {
      if (uses[cell] !== Use.LOT) return -Infinity;
      const room = 2.5 * Math.min(toRoad[cell], 9) + Math.min(toWater[cell], 0.7 * radius);
      return i > 0 ? room : room - 0.4 * Math.max(0, distance(zoning, cell, quay) - radius) - 14 * remoteness[cell];
    };
    const summit =
      bestOf(
        cells.filter((_, at) => at % 3 === 0),
        worth,
      ) ?? quay;
    const isPark = radius > 20 && remoteness[summit] > OLD_TOWN && zoning.random() < PARK_CHANCE;
    return {
      summit,
      radius,
      height: (i > 0 ? 0.7 : 1) * mix(36, 46, zoning.random()),
      bears: isPark ? 'park' : 'town',
    };
  });
  // The old town climbs from the harbour.
  for (const heart of [quay, ...hills.filter(({ bears }) => bears === 'town').map(({ summit }) => summit)]) {
    for (const cell of around(zoning, heart, Math.ceil(radius)))
      remoteness[cell] = Math.min(remoteness[cell], OLD_TOWN * (0.3 + (1.4 * distance(zoning, cell, heart)) / radius));
  }
  return hills;
}

/** A knoll on a broad foot, so that its top looks over the roofs. */
const profileAt = (far: number) => 0.45 * smoothstep(1, 0, far) + 0.55 * smoothstep(0.48, 0.04, far);

function blur({ ground, width }: Zoning): void {
  for (const step of [1, width]) {
    const before = ground.slice();
    for (let cell = step; cell < ground.length - step; cell++)
      ground[cell] = (before[cell - step] + 2 * before[cell] + before[cell + step]) / 4;
  }
}

/** Rolling land with its hills, worn down to the harbours and the rivers, and to what a road can climb. */
export function raiseGround(zoning: Zoning, harbours: readonly Harbour[], hills: readonly Hill[]): void {
  const { ground, uses, width, height } = zoning;
  ground.set(smoothField(width, height, (x, z) => ROLLING * smoothstep(-0.8, 0.9, zoning.noise(x / 70 + 9, z / 70))));
  for (const { summit, radius, height: top } of hills) {
    for (const cell of around(zoning, summit, Math.ceil(radius)))
      ground[cell] = mix(ground[cell], top, profileAt(distance(zoning, cell, summit) / radius));
  }
  for (const { frame, from, to, head } of harbours) {
    for (let u = from - QUAYSIDE; u < to + QUAYSIDE; u++)
      for (let v = 0; v < head + QUAYSIDE; v++) ground[frame.at(u, v)] = 0;
  }
  const rises = new Float32Array(uses.length);
  for (let cell = 0; cell < uses.length; cell++) {
    rises[cell] = isRoad(uses[cell]) || !zoning.inTown[cell] ? RISE.road : RISE.land;
    if (uses[cell] === Use.WATER) for (const bank of around(zoning, cell, QUAYSIDE - 1)) ground[bank] = 0;
  }
  wearDown(zoning, ground, rises, 2);
  blur(zoning);
  const lowest = LOWEST_SUMMIT * Math.min(1, Math.min(width, height) / 64);
  const lift = clamp(lowest / ground[hills[0].summit], 1, 1.4);
  for (let cell = 0; cell < ground.length; cell++) ground[cell] *= lift;
}

/** How much the ground differs in height under some cells, in metres. */
export function reliefOf({ ground }: Zoning, cells: readonly number[]): number {
  let lowest = Infinity;
  let highest = -Infinity;
  for (const cell of cells) {
    lowest = Math.min(lowest, ground[cell]);
    highest = Math.max(highest, ground[cell]);
  }
  return highest - lowest;
}

/** Makes a terrace of some cells and those that touch them. The ground beyond gives way by half. */
export function terrace(zoning: Zoning, cells: readonly number[]): void {
  const { ground } = zoning;
  const level = cells.reduce((sum, cell) => sum + ground[cell], 0) / cells.length;
  for (const radius of [2, 1]) {
    for (const cell of new Set(cells.flatMap((each) => around(zoning, each, radius))))
      ground[cell] = mix(ground[cell], level, 1 / radius);
  }
}
