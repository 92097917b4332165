import {
  ASPHALT,
  type Behaviour,
  type BuildContext,
  brighten,
  COBBLES,
  type Color,
  EAST,
  MOTTLED,
  type Neighbours,
  NORTH,
  PAVEMENT_LEVEL,
  PAVING,
  type Point,
  ROAD_LEVEL,
  SIDES,
  type Side,
  SLABS,
  SOUTH,
  WEST,
} from '../../kit/index.ts';
import road from '../road.ts';
import type { Station } from './bends.ts';
import { retainingWall } from './cliffs.ts';
import { cornerOfRoad, curbstone, edgesOf, heightWithin, isCovered, isShaped, outlineOf, wedge } from './curbs.ts';
import { betweenBends, groundSpot, quayRailings, quayWalls, roadSteps } from './edges.ts';
import { isStepped } from './slope.ts';
import { handrail, SKIRT, stairsGoOn, treads } from './stairs.ts';
import { eastOf, southOf } from './surroundings.ts';

/** Named as the sidewalk's parameters are, so `ctx.paramsOf(sidewalk)` is one. */
export interface Paving {
  readonly paving: Color;
  readonly curbColor: Color;
  readonly curbRadius: number;
  /** By default, `SLABS`. */
  readonly pattern?: Behaviour;
  /** False leaves stairs without one, where something else needs the room. */
  readonly handrail?: boolean;
}

/** A street's paving with some changes, and with no handrail unless it is asked for. */
export function restyled(street: Paving, changes: Partial<Paving> = {}): Paving {
  const { paving = street.paving, curbRadius = street.curbRadius, pattern = SLABS, handrail = false } = changes;
  return { paving, curbColor: street.curbColor, curbRadius, pattern, handrail };
}

/** The paving of an alley or a passage off a street. */
export const cobbles = (street: Paving, handrail: boolean): Paving =>
  restyled(street, { paving: brighten(street.paving, 0.84), pattern: COBBLES, handrail });

/** What the land has made of a pavement. */
export type Paved = 'ground' | 'stairs' | 'wall';

const CENTRE: Point = [0, PAVEMENT_LEVEL, 0];

function formOf(ctx: BuildContext, half: number, neighbours: Neighbours): Paved {
  const form = neighbours.isCliff() ? 'wall' : isStepped(neighbours, half) ? 'stairs' : 'ground';
  if (form === 'ground') return form;
  // A building's plinth is level, whatever lies under it.
  const middle = ctx.face(SOUTH).heightAt(0, 0);
  return SIDES.every((side) => ctx.face(side).heightAt(half, half) === middle) ? 'ground' : form;
}

/** What stands beside the treads along one side: the inside of the curb or of the next cell's ground, or the ends of two curbs. */
function stringer(ctx: BuildContext, stations: readonly Station[], goesOn: boolean, color: Color): void {
  const drop = ([x0, y, z0]: Point, [x1, , z1]: Point) => {
    if (Math.abs(x1 - x0) + Math.abs(z1 - z0) > 1e-6) ctx.upright(x0, z0, x1, z1, y - SKIRT, y);
  };
  ctx.use(PAVING, color).shade(0.3, 0.85);
  const [first, last] = [stations[0], stations[stations.length - 1]];
  if (goesOn) {
    drop(first.outer, first.inner);
    drop(last.inner, last.outer);
  } else for (let i = 1; i < stations.length; i++) drop(stations[i].inner, stations[i - 1].inner);
}

const unturned = (side: Side, [x, y, z]: Point): Point => [eastOf(side, x, z), y, southOf(side, x, z)];

function nearGround(ctx: BuildContext, half: number, neighbours: Neighbours, style: Paving, stepped: boolean): void {
  const { paving, pattern = SLABS, curbColor, curbRadius } = style;
  const edges = edgesOf(ctx, half, neighbours, curbRadius, stepped);
  const shaped = edges.some(isShaped);
  ctx.ground(shaped ? (east, south) => heightWithin(edges, half, east, south) : PAVEMENT_LEVEL);
  if (!stepped) {
    const isCut = edges.some(({ dropped, radius }) => dropped || radius > 0);
    groundSpot(ctx, edges.some(({ bend }) => bend) ? betweenBends(half) : half * (isCut ? 0.8 : 1), PAVEMENT_LEVEL);
  }
  if (!shaped && !stepped) {
    const reach = (side: Side) => half - edges[side].curb;
    ctx.floor(-reach(WEST), reach(EAST), -reach(NORTH), reach(SOUTH), PAVEMENT_LEVEL);
  }

  const within: Point[] = [];
  for (const side of SIDES) {
    const edge = edges[side];
    if (!shaped && !stepped && !edge.curb) continue;
    ctx.face(side);
    const { straight, corner } = outlineOf(edges, side, half);
    const outline = corner.length > 1 ? straight.concat(corner.slice(1)) : straight;
    for (let i = 1; i < outline.length; i++) {
      const left = outline[i - 1];
      const right = outline[i];
      const isHidden = i < straight.length && isCovered(edge, half, (left.outer[0] + right.outer[0]) / 2);
      if (shaped && !stepped) wedge(ctx.use(PAVING, paving, pattern), left.inner, right.inner, CENTRE);
      if (edge.curb) curbstone(ctx, left, right, curbColor, edge.road && !isHidden);
    }
    if (stepped) {
      stringer(ctx, outline, stairsGoOn(neighbours, half, side), curbColor);
      // The sides run clockwise, and an outline the other way.
      within.unshift(...outline.slice(1).map(({ inner }) => unturned(side, inner)));
    }
    if (corner.length === 1) continue;
    const beside = neighbours.toward(side);
    const asphalt = (beside.id === road.id ? beside.params : ctx.paramsOf(road)).asphalt as Color;
    if (edge.bend || stepped) cornerOfRoad(ctx, half, corner, asphalt);
    else ctx.use(ASPHALT, asphalt, MOTTLED).floor(half - edge.radius, half, half - edge.radius, half, ROAD_LEVEL);
  }
  if (stepped) treads(ctx, half, neighbours, within, { paving, pattern, curbColor });
}

/**
 * Flush against pavement and buildings; a curb against road and water, rounded between two roads and dropped at a crosswalk.
 * Steep ground is stairs, and a cliff a retaining wall.
 */
export function pavedGround(ctx: BuildContext, half: number, neighbours: Neighbours, style: Paving): Paved {
  const form = formOf(ctx.follow(), half, neighbours);
  ctx.face(SOUTH).use(PAVING, style.paving, style.pattern ?? SLABS);
  if (form === 'wall') retainingWall(ctx, half, neighbours);
  else if (ctx.detail === 'near') nearGround(ctx, half, neighbours, style, form === 'stairs');
  else {
    ctx.floor(-half, half, -half, half, PAVEMENT_LEVEL);
    if (ctx.detail === 'far') roadSteps(ctx, half, neighbours);
  }
  if (form === 'stairs' && ctx.detail === 'near' && style.handrail !== false) handrail(ctx, half, neighbours);
  return form;
}

/** Paves the whole cell as a sidewalk does, with its curbs, and a railed quay against water. All but a wall can be walked on. */
export function pavement(ctx: BuildContext, cellSize: number, neighbours: Neighbours, style: Paving): Paved {
  const half = cellSize / 2;
  const form = pavedGround(ctx, half, neighbours, style);
  if (form === 'wall') return form;
  quayWalls(ctx, half, neighbours);
  quayRailings(ctx, half, neighbours);
  return form;
}
