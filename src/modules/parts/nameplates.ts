import {
  type BuildContext,
  type Color,
  METAL,
  type NameHere,
  type NameKind,
  type Neighbours,
  NORTH,
  PAVEMENT_LEVEL,
  type Profile,
  SIDE_NAMES,
  SIDES,
  type Side,
  SOUTH,
  turn,
  type Upright,
} from '../../kit/index.ts';
import { IRON } from './ironwork.ts';
import { cellsEast, cellsSouth, isBuilding, isRoad, isWater, leftOf, rightOf } from './surroundings.ts';
import { ON_WALL } from './wall.ts';

export const ENAMEL = { street: 0x24457c, place: 0x24553f, building: 0x4a2c24, rim: 0xe9e4d4 };
/** In metres. */
const PLATE = { width: 1.5, height: 0.34, rim: 0.018, half: 0.02 };
const POST_INSET = 0.45;
/** From the corner of a curb, clear of its rounding. */
const CORNER_INSET = 1.15;
const POST_HEIGHT = 2.45;
/** It goes on into the ground, so that on stairs it still stands on a tread. */
const POST: Profile = [
  [0.08, -0.3],
  [0.04, 0.7],
  [0.035, POST_HEIGHT],
];

/** The names of a kind on the cell so far along +z and +x, in the frame of `ctx.face(side)`. */
function namesToward(ctx: BuildContext, kind: NameKind, side: Side, ahead: number, right = 0): readonly NameHere[] {
  return ctx.namesAt(kind, cellsEast(side, ahead, right), cellsSouth(side, ahead, right));
}

const isAmong = (names: readonly NameHere[], { name }: NameHere) => names.some((each) => each.name === name);

/** One that runs along several cells is written once. It `leads` on the wall furthest to the left, and `ends` on the right. */
type NameOnWall = NameHere & { leads: boolean; ends: boolean };

/** The name of a kind that is meant for a wall of this cell. */
export function nameOnWall(ctx: BuildContext, kind: NameKind, side: Side): NameOnWall | undefined {
  const names = ctx.namesAt(kind);
  if (names.length === 0) return undefined;
  const name = names.find((each) => each.side === SIDE_NAMES[side]) ?? names.find((each) => !each.side);
  if (!name) return undefined;
  const stops = (right: number) =>
    !isAmong(namesToward(ctx, kind, side, 0, right), name) || isAmong(namesToward(ctx, kind, side, 1, right), name);
  return { name: name.name, kind, side: name.side, wares: name.wares, leads: stops(-1), ends: stops(1) };
}

/** The enamel and the letters of a plate whose rim has been drawn. */
function enamel(ctx: BuildContext, { x0, x1, y0, y1, z }: Upright, text: string, color: Color): void {
  const { rim } = PLATE;
  ctx.use(METAL, color).wall(x0 + rim, x1 - rim, y0 + rim, y1 - rim, z + 0.008);
  const letters = { x0: x0 + 2 * rim, x1: x1 - 2 * rim, y0: y0 + 1.5 * rim, y1: y1 - 1.5 * rim, z: z + 0.008 };
  ctx.sign(letters, text, { color: 0xfffaf0, font: color === ENAMEL.street ? 'sans' : 'serif' });
}

/** An enamel plate with a text, fixed to a wall that faces +z. */
export function nameplate(ctx: BuildContext, area: Upright, text: string, color: Color = ENAMEL.street): void {
  if (ctx.detail !== 'near') return;
  const { x0, x1, y0, y1, z } = area;
  ctx.use(METAL, ENAMEL.rim).box(x0, x1, y0, y1, z, z + 0.03, ON_WALL);
  enamel(ctx, { x0, x1, y0, y1, z: z + 0.03 }, text, color);
}

/** A post at the frame's origin. Its first plate reads from +z and from behind, and its second from the sides. */
function signpost(ctx: BuildContext, color: Color, ...texts: string[]): void {
  const { width, height, half } = PLATE;
  ctx.prop().use(METAL, IRON).shade(0.7, 1).prism(6, POST);
  ctx.post(0.07, POST_HEIGHT);
  for (const [i, text] of texts.entries()) {
    const y0 = POST_HEIGHT + i * (height + 0.01);
    const area = { x0: -width / 2, x1: width / 2, y0, y1: y0 + height, z: half };
    ctx.use(METAL, ENAMEL.rim).box(area.x0, area.x1, y0, area.y1, -half, half);
    for (const turns of [0.5, 0.25]) {
      enamel(ctx, area, text, color);
      ctx.spin(turns);
    }
  }
}

/** Of the four corners of a crossing, two that face each other have a post. */
function atCorner(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  for (const side of [NORTH, SOUTH] as const) {
    const other = rightOf(side);
    if (!isRoad(neighbours.toward(side)) || !isRoad(neighbours.toward(other))) continue;
    const [a, b] = [side, other].map((each) => namesToward(ctx, 'street', each, 1)[0]?.name);
    if (a === b) continue;
    ctx.face(a ? side : other, (half - CORNER_INSET) * (a ? 1 : -1), PAVEMENT_LEVEL, half - CORNER_INSET);
    signpost(ctx, ENAMEL.street, ...[a, b].filter(Boolean));
    return;
  }
}

/** Where a lane comes out, by the house on its right. */
function atMouth(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  if (!SIDES.some((side) => isBuilding(neighbours.toward(side)))) return;
  for (const lane of ctx.namesAt('street'))
    for (const side of SIDES) {
      const beyond = neighbours.toward(side);
      if (!isBuilding(neighbours.toward(rightOf(side))) || isBuilding(beyond) || isWater(beyond)) continue;
      if (isAmong(namesToward(ctx, 'street', side, 1), lane) || !isAmong(namesToward(ctx, 'street', side, -1), lane))
        continue;
      signpost(
        ctx.face(leftOf(side), half - PLATE.width / 2, PAVEMENT_LEVEL, POST_INSET - half),
        ENAMEL.street,
        lane.name,
      );
      return;
    }
}

/** At one corner of a square, and at the opposite corner too of a park, which is larger. */
function atPlace(ctx: BuildContext, half: number, neighbours: Neighbours, first: Side): void {
  for (const place of ctx.namesAt('place'))
    for (const side of neighbours.own.category === 'grass' ? [first, turn(first, 2)] : [first]) {
      const has = (ahead: number, right: number) => isAmong(namesToward(ctx, 'place', side, ahead, right), place);
      if (has(0, 1) || [-2, -1, 0, 1, 2].some((right) => has(1, right))) continue;
      signpost(ctx.face(side, half - PLATE.width, PAVEMENT_LEVEL, half - POST_INSET), ENAMEL.place, place.name);
      return;
    }
}

/** Before each side of a landmark. One of a single cell has one post, on the first side that has a pavement. */
function atLandmark(ctx: BuildContext, half: number, neighbours: Neighbours): void {
  for (const side of SIDES) {
    const { base, module } = neighbours.toward(side);
    // A plinth bears its own name.
    if (!module.landmark || base === 'plinth') continue;
    const [name] = namesToward(ctx, 'building', side, 1);
    if (!name) continue;
    const has = (ahead: number, right: number) => isAmong(namesToward(ctx, 'building', side, ahead, right), name);
    if (has(0, 0) || has(1, 1)) continue;
    const around = [
      neighbours.own,
      neighbours.toward(side, 1, 1),
      neighbours.toward(side, 2),
      neighbours.toward(side, 1, -1),
    ];
    const isFirst = (category: string) => {
      const paved = SIDES.filter((each) => around[(side - each) & 3].category === category);
      return paved.length > 0 ? paved[0] === side : undefined;
    };
    if (!has(1, -1) && !has(2, 0) && !(isFirst('sidewalk') ?? isFirst('grass'))) continue;
    signpost(ctx.face(turn(side, 2), half * -0.7, PAVEMENT_LEVEL, POST_INSET - half), ENAMEL.building, name.name);
    return;
  }
}

/** The posts that belong on a cell of pavement or grass: for streets, a lane, a square, a park or a landmark. A square's is on `side`. */
export function signposts(ctx: BuildContext, cellSize: number, neighbours: Neighbours, side: Side = NORTH): void {
  if (ctx.detail !== 'near' || neighbours.isCliff()) return;
  const half = cellSize / 2;
  atCorner(ctx, half, neighbours);
  atMouth(ctx, half, neighbours);
  atPlace(ctx, half, neighbours, side);
  atLandmark(ctx, half, neighbours);
  ctx.face(SOUTH);
}
