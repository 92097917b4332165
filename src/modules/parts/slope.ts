import {
  BRICKS,
  type BuildContext,
  type Color,
  MASONRY,
  type Neighbours,
  type Profile,
  type Side,
  STEP_X,
  STEP_Z,
} from '../../kit/index.ts';

/** Metres up for each metre across. Pavement that is steeper becomes stairs. */
const STEEPEST_RAMP = 1 / 6;
/** In metres: a cell that is meant to be steps needs this much rise to have any. */
const LOWEST_FLIGHT = 0.16;
/** In metres: how far a tread may lie below the slope that it climbs. */
const TREAD_DIP = 0.24;

/** The height of the highest corner of the cell so far east and south of this one. */
export function highestAt(neighbours: Neighbours, east = 0, south = 0): number {
  const corners = neighbours.cornerHeights(east, south);
  return Math.max(corners[0], corners[1], corners[2], corners[3]);
}

export function lowestAt(neighbours: Neighbours, east = 0, south = 0): number {
  const corners = neighbours.cornerHeights(east, south);
  return Math.min(corners[0], corners[1], corners[2], corners[3]);
}

/** How much a cell rises from edge to edge, eastward and southward. */
export function risesOf([northWest, northEast, southEast, southWest]: readonly number[]): [number, number] {
  return [(northEast + southEast - northWest - southWest) / 2, (southWest + southEast - northWest - northEast) / 2];
}

/** Whether pavement so many cells east and south of this one is stairs. */
export function isStepped(neighbours: Neighbours, half: number, east = 0, south = 0): boolean {
  const [across, down] = risesOf(neighbours.cornerHeights(east, south));
  const most = neighbours.at(east, south).params.steps === true ? LOWEST_FLIGHT : 2 * half * STEEPEST_RAMP;
  return across * across + down * down > most * most + 1e-6 && !neighbours.isCliff(east, south);
}

export const isCliffToward = (neighbours: Neighbours, side: Side): boolean =>
  neighbours.isCliff(STEP_X[side], STEP_Z[side]);

/** Whether a cliff falls away toward a side. */
export function isOverlook(neighbours: Neighbours, side: Side): boolean {
  if (!isCliffToward(neighbours, side) || neighbours.toward(side).category === 'building') return false;
  const [east, south] = risesOf(neighbours.cornerHeights(STEP_X[side], STEP_Z[side]));
  return east * STEP_X[side] + south * STEP_Z[side] < -Math.abs(east * STEP_Z[side] + south * STEP_X[side]);
}

/** `Math.hypot` differs between engines. */
export const lengthOf = (x: number, z: number): number => Math.sqrt(x * x + z * z);

/** How far the land rises above the frame's origin and falls below it, within some metres. */
function reliefAround(ctx: BuildContext, reach: number): { rise: number; fall: number } {
  const middle = ctx.heightAt(0, 0);
  const east = ctx.heightAt(reach, 0) - middle;
  const west = ctx.heightAt(-reach, 0) - middle;
  const south = ctx.heightAt(0, reach) - middle;
  const north = ctx.heightAt(0, -reach) - middle;
  return {
    rise: lengthOf(Math.max(0, east, west), Math.max(0, south, north)),
    fall: lengthOf(Math.max(0, -east, -west), Math.max(0, -south, -north)),
  };
}

/**
 * Begins a prop at the frame's origin, whose feet are within `reach` of it. Returns the height at which they must begin
 * to meet any slope or stair: 0 on level ground, and otherwise less.
 */
export function setDown(ctx: BuildContext, reach: number): number {
  const { fall } = reliefAround(ctx.prop(), reach);
  return fall > 1e-6 ? -fall - TREAD_DIP : 0;
}

/** The same profile, beginning at the height that `setDown` gave. */
export const rooted = (profile: Profile, foot: number): Profile =>
  foot ? [[profile[0][0], foot], ...profile.slice(1)] : profile;

/**
 * Begins a wide prop at the frame's origin. On a slope it raises a solid round base to the highest ground within
 * `radius`, and moves the frame up onto it.
 */
export function podium(ctx: BuildContext, radius: number, stone: Color): void {
  const { rise, fall } = reliefAround(ctx.prop(), radius);
  if (rise + fall < 1e-6) return;
  const sides = ctx.detail === 'near' ? 12 : 6;
  const top = rise + Math.min(rise, TREAD_DIP);
  ctx.post(radius, top);
  ctx.move(0, top, 0).use(MASONRY, stone, BRICKS).shade(0.5, 1);
  ctx.prism(sides, [
    [radius, -top - fall - TREAD_DIP],
    [radius, -0.16],
  ]);
  ctx.use(MASONRY, stone).prism(sides, [
    [radius, -0.16],
    [radius + 0.06, -0.14],
    [radius + 0.06, 0],
    [0, 0],
  ]);
}
