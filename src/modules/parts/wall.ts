import {
  type Behaviour,
  BOTTOM,
  type BuildContext,
  type Color,
  FRONT,
  LEFT,
  MASONRY,
  mix,
  PAVEMENT_LEVEL,
  RIGHT,
  type Side,
  TOP,
  type Upright,
} from '../../kit/index.ts';

/** The colours and habits that the parts of one building share. */
export interface Look {
  readonly wall: Color;
  readonly pattern: Behaviour;
  /** Sills, lintels and steps. */
  readonly trim: Color;
  /** Doors, shutters and shopfronts. */
  readonly paint: Color;
  readonly frames: Color;
  readonly windowShape: 'square' | 'tall' | 'arched' | 'wide';
  readonly shutters: boolean;
  readonly windowLight: Color;
  readonly litChance: number;
  readonly neonChance: number;
  /** About when rooms are lit. Without it they keep the hours of homes. */
  readonly hours?: readonly [from: number, until: number];
}

/** A look with some changes. A spread would give each copy a layout of its own, which slows every part that reads it. */
export function varied(look: Look, changes: Partial<Look>): Look {
  return Object.assign({}, look, changes);
}

/** The rectangle of wall that a part fills, in the current frame. A door or a shop meets the ground at `y0`. */
export interface WallArea extends Upright {
  /** Tells a cell's walls apart, so that each has its own lit windows and its own shop. */
  readonly side: Side;
  /** From afar a part is panes on a plain wall. This says that the caller draws that wall, as one face for many parts. */
  readonly backed?: boolean;
}

/** The faces of something fixed to a wall that faces +z. */
export const ON_WALL = FRONT | LEFT | RIGHT | TOP | BOTTOM;
/** How deep glass sits in a wall. Far away it floats just in front instead, as there the wall has no holes. */
export const RECESS = 0.2;
export const DISTANT_LIFT = 0.07;
/** Light baked into the foot of a wall. */
const CONTACT = 0.6;

/** A mod's numbers are not checked, and a part in too small an area would be drawn inside out. */
export function requireRoom(part: string, { x0, x1, y0, y1 }: Upright, width: number, height: number): void {
  if (x1 - x0 < width || y1 - y0 < height)
    throw new Error(`${part} needs a wall at least ${width} m wide and ${height} m high`);
}

/** Draws the plain wall that a part stands on from afar, unless it is `backed` by the caller's. */
export function backing(ctx: BuildContext, look: Look, { x0, x1, y0, y1, z }: Upright, backed = false): void {
  if (ctx.detail !== 'near' && !backed) ctx.use(MASONRY, look.wall).wall(x0, x1, y0, y1, z);
}

/** A wall that stands on the ground, around one opening. */
export function surround(ctx: BuildContext, look: Look, { x0, x1, y0, y1, z }: Upright, opening: Upright): void {
  const street = y0 - PAVEMENT_LEVEL;
  const lightAt = (y: number) => mix(CONTACT, 1, (y - street) / (y1 - street));
  ctx.use(MASONRY, look.wall, look.pattern).shade(CONTACT, 1);
  ctx.wall(x0, opening.x0, y0, y1, z).wall(opening.x1, x1, y0, y1, z);
  ctx.shade(lightAt(opening.y1), 1).wall(opening.x0, opening.x1, opening.y1, y1, z);
  ctx.shade(CONTACT, lightAt(opening.y0)).wall(opening.x0, opening.x1, y0, opening.y0, z);
}

/** The sides and the top of an opening, running into the wall. */
export function reveals(ctx: BuildContext, { x0, x1, y0, y1, z }: Upright): void {
  ctx
    .upright(x0, z, x0, z - RECESS, y0, y1)
    .upright(x1, z - RECESS, x1, z, y0, y1)
    .ceiling(x0, x1, z - RECESS, z, y1);
}
