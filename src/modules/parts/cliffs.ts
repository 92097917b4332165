// Ground that is too steep to walk: a retaining wall in planted tiers where it is paved, and rock where it is lawn.
import {
  AROUND,
  BRICKS,
  type BuildContext,
  blend,
  brighten,
  type Color,
  clamp,
  FOLIAGE,
  MASONRY,
  METAL,
  MOTTLED,
  mix,
  type Neighbours,
  PAVEMENT_LEVEL,
  type Point,
  pick,
  SIDES,
  type Side,
  SOUTH,
  STEP_X,
  STEP_Z,
  sinTurns,
  TOP,
  WATER_LEVEL,
  wrap,
} from '../../kit/index.ts';
import { edgeRailing, RAIL_INSET } from './edges.ts';
import { IRON, railing } from './ironwork.ts';
import { isCliffToward, lengthOf } from './slope.ts';
import { isBuilding, isWater, leftOf, xOf } from './surroundings.ts';
import { above, below, facesOf, fill, holds, type Piece, planesOf, type Stake, sideOf } from './terraces.ts';
import { bush } from './trees.ts';

/** In metres: the tiers' heights are multiples of this in the whole city, so that walls run on from cell to cell. */
const TIER = 3.2;
/** In metres: a lower wall than this needs a railing on it to keep people off, and is not worth a tier. */
const LOW_WALL = 1.1;
const COPING = 0.22;
const WALL_STONE = 0x9d9484;
const PLANTING = 0x55703f;

/** The other cells at a corner, as steps east and south. Corners count clockwise from the north-west. */
function cellsAt(corner: number): [east: number, south: number][] {
  const [east, south] = [corner === 1 || corner === 2 ? 1 : -1, corner > 1 ? 1 : -1];
  return [
    [east, 0],
    [0, south],
    [east, south],
  ];
}

const isTrodden = (neighbours: Neighbours, side: Side) =>
  !isCliffToward(neighbours, side) && !isWater(neighbours.toward(side)) && !isBuilding(neighbours.toward(side));

/** The railing on a tier's rim, where someone could otherwise step onto it. */
function tierRailing(ctx: BuildContext, half: number, [a, b]: [Stake, Stake], y: number): void {
  const side = sideOf(a, b);
  const [x0, x1] = [a, b].map(({ x, z }) => xOf(side, x, z));
  if (x1 - x0 < 0.3) return;
  const z = half - RAIL_INSET;
  railing(ctx.face(side).use(METAL, IRON), { x0, x1, y, z, pitch: 0.3 }, 1 + side * 0.004);
  for (const x of [x0 + 0.06, x1 - 0.06]) ctx.box(x - 0.05, x + 0.05, y, y + 1.12, z - 0.05, z + 0.05, AROUND | TOP);
  ctx.face(SOUTH);
}

function tier(ctx: BuildContext, half: number, neighbours: Neighbours, piece: Piece, y: number): void {
  const near = ctx.detail === 'near';
  fill(ctx.use(FOLIAGE, PLANTING, MOTTLED), piece, y - (near ? 0.05 : 0));
  for (const [a, b] of facesOf(piece)) {
    const side = a.edge === 'rim' ? sideOf(a, b) : undefined;
    const isWet = side !== undefined && isWater(neighbours.toward(side));
    const foot = isWet ? WATER_LEVEL : Math.min(a.land, b.land) - 0.3;
    ctx.use(MASONRY, WALL_STONE, BRICKS).shade(isWet ? 0.35 : 0.55, 0.95);
    ctx.upright(a.x, a.z, b.x, b.z, foot, near ? y - COPING : y);
    if (!near) continue;
    const length = lengthOf(b.x - a.x, b.z - a.z);
    // Where two copings overlap, at a corner, one lies a hair higher.
    const top = y + (side === undefined ? 0 : 0.004 * (side + 1));
    const back = ({ x, z }: Stake, height = top): Point => [
      clamp(x + ((b.z - a.z) / length) * 0.35, -half, half),
      height,
      clamp(z - ((b.x - a.x) / length) * 0.35, -half, half),
    ];
    ctx.use(MASONRY, brighten(WALL_STONE, 1.16)).upright(a.x, a.z, b.x, b.z, y - COPING, top);
    ctx.quad([a.x, top, a.z], [b.x, top, b.z], back(b), back(a));
    ctx.shade(0.6).quad(back(b, y - 0.06), back(a, y - 0.06), back(a), back(b));
    if (side !== undefined && isTrodden(neighbours, side) && y - Math.max(a.land, b.land) < LOW_WALL + PAVEMENT_LEVEL)
      tierRailing(ctx, half, [a, b], y);
  }
}

/** Now and then one grows on a tier, if that has room for it. */
function shrub(ctx: BuildContext, piece: Piece, y: number, index: number): void {
  const corner = pick(piece, ctx.cellRandom('shrub place', index));
  const [x, z] = (['x', 'z'] as const).map((axis) =>
    mix(piece.reduce((sum, stake) => sum + stake[axis], 0) / piece.length, corner[axis], 0.3),
  );
  const size = mix(0.5, 0.8, ctx.cellRandom('shrub size', index));
  const hasRoom = SIDES.every((side) => holds(piece, x + STEP_X[side] * size * 0.8, z + STEP_Z[side] * size * 0.8));
  if (hasRoom && ctx.cellRandom('shrub', index) < 0.7) bush(ctx.face(SOUTH, x, y, z), PLANTING, size);
  ctx.face(SOUTH);
}

/** Holds the cell up with walls along its contours. They stand on or above the land, and nobody can get onto them. */
export function retainingWall(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  const corners = neighbours.cornerHeights();
  const [low, high] = [Math.min(...corners), Math.max(...corners)];
  // The highest tier stops level with the ground above it, unless the cliff goes on up.
  const goesOn = corners.every(
    (height, corner) => height < high || cellsAt(corner).every((cell) => neighbours.isCliff(...cell)),
  );
  const square = [-half, half, half, -half].map((x, i): Point => [x, 0, i < 2 ? half : -half]);
  const planes = planesOf(ctx.face(SOUTH).level(0), square, corners);
  for (let from = low - 1, next = Math.ceil((low + LOW_WALL) / TIER); from < high; next++) {
    const isLast = next * TIER > high - (goesOn ? 0 : LOW_WALL);
    const to = isLast && !goesOn ? high : next * TIER;
    const y = to + PAVEMENT_LEVEL;
    for (const [part, plane] of planes.entries()) {
      const piece = below(above(plane, from), isLast ? high + 1 : to);
      if (piece.length === 0) continue;
      tier(ctx, half, neighbours, piece, y);
      if (ctx.detail === 'near') shrub(ctx, piece, y - 0.05, 2 * next + part);
    }
    from = isLast ? high : to;
  }
  ctx.follow();
}

/** Shares of the half cell at which rock has its corners. The outer ring rises steeply from the ground beside it. */
const FACETS = [-1, -0.72, 0, 0.72, 1];
const ROCK = 0x74746f;

/** In [0, 1), and the same from every cell that shares a corner. */
const roughness = (x: number, z: number, salt: number) =>
  wrap(sinTurns(wrap(x * 0.1731 + z * 0.4177 + salt, 1)) * 437.585, 1);

/** A crag of flat facets that runs on into the next, with moss where they lie flat, and a railing against a street above. */
export function rock(ctx: BuildContext, half: number, neighbours: Neighbours, lawn: Color): void {
  const last = FACETS.length - 1;
  const isRock = (east: number, south: number) =>
    neighbours.at(east, south).id === 'grass' && neighbours.at(0, 0).id === 'grass' && neighbours.isCliff(east, south);
  const pointAt = (column: number, row: number): Point => {
    const [east, south] = [Math.trunc(FACETS[column]), Math.trunc(FACETS[row])];
    const rough = (salt: number) => roughness(neighbours.x * last + column, neighbours.z * last + row, salt);
    const isFoot = [
      [east, 0],
      [0, south],
      [east, south],
    ].some(([x, z]) => (x || z) && !isRock(x, z));
    const x = (FACETS[column] + (east || isFoot ? 0 : (rough(0.3) - 0.5) * (FACETS[column] ? 0.2 : 0.7))) * half;
    const z = (FACETS[row] + (south || isFoot ? 0 : (rough(0.6) - 0.5) * (FACETS[row] ? 0.2 : 0.7))) * half;
    return [x, ctx.heightAt(x, z) + PAVEMENT_LEVEL + (isFoot ? 0 : mix(0.7, 1.9, rough(0))), z];
  };
  const facet = (a: Point, b: Point, c: Point) => {
    const [u, v] = [b, c].map((point) => point.map((value, axis) => value - a[axis]));
    const [east, up, south] = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const tone = roughness(a[0] + b[2], c[1], 0);
    if (up * up > 1.3 * (east * east + south * south))
      ctx.use(FOLIAGE, blend(brighten(lawn, 0.85), ROCK, 0.15 + tone * 0.35), MOTTLED);
    else ctx.use(MASONRY, brighten(ROCK, mix(0.8, 1.08, tone)), MOTTLED);
    ctx.triangle(a, b, c);
  };
  ctx.face(SOUTH).level(0);
  const points = FACETS.map((_, row) => FACETS.map((_, column) => pointAt(column, row)));
  for (let row = 0; row < last; row++) {
    for (let column = 0; column < last; column++) {
      const [southWest, northEast] = [points[row + 1][column], points[row][column + 1]];
      facet(southWest, northEast, points[row][column]);
      facet(southWest, points[row + 1][column + 1], northEast);
    }
  }
  if (ctx.detail === 'near' && ctx.cellRandom('bush') < 0.5)
    bush(ctx.face(SOUTH, ...points[2][2]).move(0, -0.25, 0), brighten(lawn, 0.8), 1.1);
  ctx.follow();

  const corners = neighbours.cornerHeights();
  const middle = (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
  for (const side of SIDES) {
    const isAbove = corners[side] + corners[leftOf(side)] > 2 * middle + LOW_WALL;
    if (ctx.detail === 'near' && isAbove && isTrodden(neighbours, side) && neighbours.toward(side).category !== 'grass')
      edgeRailing(ctx, half, side, PAVEMENT_LEVEL, 0.07);
  }
}
