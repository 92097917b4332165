import type { Position } from '../city/lie.ts';
import { cosTurns, sinTurns } from '../city/math.ts';
import { offsetFrom } from '../kit/outline.ts';
import { PLAYER_RADIUS, type Stance, Surroundings } from './surroundings.ts';
import type { BuiltCity } from './world.ts';

const PUSHES = 4;
/** In turns: how far a step is turned aside, each time further, to follow an edge. */
const SWERVES = [0.08, -0.08, 0.16, -0.16, 0.24, -0.24];
const HALVINGS = 5;
/** In metres: the rings on which room is looked for. */
const RING_SPACING = 0.1;
const RINGS = 30;
const PLACES_A_RING = 16;

/** Where someone can stand at a place: on the level nearest to `y`, or else on the lowest. */
export function standAt(
  world: BuiltCity,
  at: Position,
  y?: number,
  around = new Surroundings(world, at),
): Stance | undefined {
  const levels = around.levelsAt(at.x, at.z);
  const offness = (level: Stance) => (y === undefined ? 0 : Math.abs(level.y - y));
  const [level] = levels.sort((a, b) => offness(a) - offness(b));
  return level && around.stanceAt(at.x, at.z, level.y);
}

/** Where a step ends once the solids that it meets have pushed it back. */
function pushedOut(around: Surroundings, from: Stance, east: number, south: number): Stance | undefined {
  const solids = around.obstacles(from);
  let [x, z] = [from.x + east, from.z + south];
  for (let push = 0, touched = true; touched && push < PUSHES; push++) {
    touched = false;
    for (const solid of solids) {
      const offset = offsetFrom(solid, x, z);
      const depth = solid.radius + PLAYER_RADIUS - offset.length;
      if (depth <= 0 || offset.length === 0) continue;
      x += (offset.east / offset.length) * depth;
      z += (offset.south / offset.length) * depth;
      touched = true;
    }
  }
  return around.stanceAt(x, z, from.y);
}

/** The value nearest to `bad` that still gives a stance. */
function lastGood(good: number, bad: number, attempt: (value: number) => Stance | undefined): number {
  let [kept, dropped] = [good, bad];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (kept + dropped) / 2;
    if (attempt(middle)) kept = middle;
    else dropped = middle;
  }
  return kept;
}

/** Takes a step shorter than the player's radius, sliding along solids and edges. Stays put where there is no room. */
export function slide(around: Surroundings, from: Stance, east: number, south: number): Stance {
  const straight = (share: number) => pushedOut(around, from, east * share, south * share);
  const whole = straight(1);
  if (whole) return whole;

  const share = lastGood(0, 1, straight);
  const edge = straight(share) ?? from;
  const swerved = (turns: number) => {
    const [cos, sin] = [cosTurns(turns), sinTurns(turns)];
    const length = (1 - share) * cos;
    return pushedOut(around, edge, (east * cos - south * sin) * length, (east * sin + south * cos) * length);
  };
  const turns = SWERVES.find(swerved);
  return (turns && swerved(lastGood(turns, turns - Math.sign(turns) * SWERVES[0], swerved))) || edge;
}

/** The nearest room on the same level, for someone whom a mover or a changed cell has left with none. */
export function roomNear(
  around: Surroundings,
  { x, z }: Position,
  feet: number,
  suits = (_stance: Stance) => true,
): Stance | undefined {
  for (let ring = 1; ring <= RINGS; ring++) {
    for (let place = 0; place < PLACES_A_RING; place++) {
      const [radius, turns] = [ring * RING_SPACING, place / PLACES_A_RING];
      const stance = around.stanceAt(x + sinTurns(turns) * radius, z + cosTurns(turns) * radius, feet);
      if (stance && suits(stance)) return stance;
    }
  }
  return undefined;
}
