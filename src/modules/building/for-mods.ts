// What a mod may ask about the built-in building. The answers are plain values, and say nothing of how it is made.
import {
  type BuildContext,
  EAST,
  type Level,
  type Neighbours,
  NORTH,
  type Side,
  SOUTH,
  WEST,
} from '../../kit/index.ts';
import type { Look } from '../parts/wall.ts';
import { designOf } from './design.ts';
import building from './index.ts';
import { roofWalls, setbackOf } from './massing.ts';
import type { BuildingParams } from './params.ts';
import { isHipped, PARAPET, pitchOf } from './roof.ts';

type Overrides = Partial<BuildingParams>;

/** The design of a house in the city's style, with this cell's variant. */
export function designHere(ctx: BuildContext, overrides?: Overrides) {
  const params = { ...ctx.paramsOf(building), ...overrides };
  return designOf({ params, random: (label) => ctx.random(label) });
}

/** The look that `ctx.include(building, overrides)` has in this cell. It follows the city's style. */
export function lookOf(ctx: BuildContext, overrides?: Overrides): Look {
  return designHere(ctx, overrides).look;
}

/** A cell's part of a roof, in the frame of `ctx.face(SOUTH)`. */
export interface Roof extends Level {
  /** If not, `y` is the height of the eaves. */
  readonly flat: boolean;
  /** The sides on which the roof ends. On the others it goes on into the next cell. */
  readonly edges: readonly Side[];
}

/** The highest roof that `ctx.include(building, overrides)` draws in this cell, above the level at which that leaves the pen. */
export function roofOf(ctx: BuildContext, cellSize: number, neighbours: Neighbours, overrides?: Overrides): Roof {
  const design = designHere(ctx, overrides);
  const setback = design.roof === 'setback';
  const walls = roofWalls(neighbours, cellSize / 2, design, setback ? setbackOf(cellSize / 2) : 0);
  const flat = !pitchOf(design, neighbours, cellSize) && !isHipped(design);
  const rise = setback
    ? design.floorHeight
    : flat && design.traits.parapet && ctx.detail !== 'near'
      ? PARAPET.height
      : 0;
  return {
    x0: -walls[WEST].z,
    x1: walls[EAST].z,
    z0: -walls[NORTH].z,
    z1: walls[SOUTH].z,
    y: design.top + rise,
    flat,
    edges: walls.filter(({ kind }) => kind !== 'inner').map(({ side }) => side),
  };
}
