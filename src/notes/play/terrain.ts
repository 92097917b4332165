import { keyOf } from '../../city/grid.ts';
import { moved } from '../../city/points.ts';
import { spotsAt } from '../../world/cells.ts';
import { canWalkOn, cellsOutwardFrom, isWalkable } from '../../world/open-ground.ts';
import type { BuiltCity } from '../../world/world.ts';
import type { Anchor } from '../note.ts';
import { fallFrom, type Rest, restInCell, type Terrain } from '../resolve.ts';
import { faceOf, isLevel } from '../resolve-spot.ts';

/** The share of a cell that lies between a wall and whoever reads a note on it. */
const IN_FRONT = 0.6;

function remembered<T>(work: (x: number, z: number) => T): (x: number, z: number) => T {
  const known = new Map<number, T>();
  return (x, z) => {
    if (!known.has(keyOf(x, z))) known.set(keyOf(x, z), work(x, z));
    return known.get(keyOf(x, z)) as T;
  };
}

/** Resolves anchors in the city as it stands. It asks about each cell once, so it must not outlive an edit. */
export function createResolver(world: BuiltCity): (anchor: Anchor) => Rest | undefined {
  const { survey, city, openGround } = world;
  const terrain: Terrain = {
    spotsAt: remembered((x, z) => spotsAt(world, x, z)),
    isOpen: (x, z) => openGround.has(x, z),
    canReach(x, z, spot) {
      if (isWalkable(survey.at(x, z).module)) return openGround.has(x, z);
      const face = faceOf(spot);
      // A roof or a jetty is reached by whatever stairs its module has.
      if (isLevel(face)) return true;
      const [east, , south] = moved(moved(spot.origin, spot.across, 0.5), face.normal, city.cellSize * IN_FRONT);
      const front = survey.lie.cellAt({ x: east, z: south });
      return openGround.has(front.x, front.z);
    },
    outwardFrom: (x, z) => cellsOutwardFrom(city.grid, x, z),
  };
  // Where there is no open ground in reach, a closed yard is better than nowhere.
  const anywhere: Terrain = { ...terrain, isOpen: (x, z) => canWalkOn(survey, x, z), canReach: () => true };
  const [landing, anyLanding] = [terrain, anywhere].map((each) => remembered((x, z) => fallFrom(each, x, z)));
  return (anchor) =>
    restInCell(terrain, anchor) ??
    landing(anchor.x, anchor.z) ??
    restInCell(anywhere, anchor) ??
    anyLanding(anchor.x, anchor.z);
}
