// Cuts sloping ground along its contours into level pieces: the treads of stairs, and the tiers of a retaining wall.
import { type BuildContext, EAST, mix, NORTH, type Point, type Side, SOUTH, WEST } from '../../kit/index.ts';

/** A corner of a piece, in the frame of `ctx.face(SOUTH)`. A piece's corners run anticlockwise from above. */
export interface Stake {
  readonly x: number;
  readonly z: number;
  /** The height of the land here. */
  readonly land: number;
  /** What runs from here to the next corner: the rim of the ground, a contour below or above the piece, or the crease. */
  readonly edge: 'rim' | 'front' | 'back' | 'crease';
}
export type Piece = readonly Stake[];

/** In metres: contours go straight across a cell that is twisted by less. */
const SLIGHT_TWIST = 0.1;

/** The part of a piece that is above a height (`way` 1) or below it (-1). The cut is a new `edge`. */
function clip(piece: Piece, height: number, way: number, edge: Stake['edge']): Piece {
  const kept: Stake[] = [];
  for (let i = 0; i < piece.length; i++) {
    const a = piece[i];
    const b = piece[(i + 1) % piece.length];
    const here = (a.land - height) * way;
    const next = (b.land - height) * way;
    if (here >= 0) kept.push(here === 0 && next < 0 ? { x: a.x, z: a.z, land: a.land, edge } : a);
    if (here * next >= 0) continue;
    const share = here / (here - next);
    kept.push({
      x: mix(a.x, b.x, share),
      z: mix(a.z, b.z, share),
      land: mix(a.land, b.land, share),
      edge: here > 0 ? edge : a.edge,
    });
  }
  return kept.length > 2 ? kept : [];
}

export const above = (piece: Piece, height: number): Piece => clip(piece, height, 1, 'front');
export const below = (piece: Piece, height: number): Piece => clip(piece, height, -1, 'back');

/** The ground within an outline as planes: one, or one on each side of the cell's crease. */
export function planesOf(ctx: BuildContext, outline: readonly Point[], corners: readonly number[]): Piece[] {
  const onLand = ({ x, z, edge }: Stake): Stake => ({ x, z, land: ctx.heightAt(x, z), edge });
  // The crease is where x + z is 0, so it is the contour of a land that is as high as that sum.
  const whole = outline.map(([x, , z]): Stake => ({ x, z, land: x + z, edge: 'rim' }));
  const isFlat = Math.abs(corners[0] + corners[2] - corners[1] - corners[3]) < SLIGHT_TWIST;
  return (isFlat ? [whole] : [-1, 1].map((way) => clip(whole, 0, way, 'crease'))).map((plane) => plane.map(onLand));
}

const pointAt = ({ x, z }: Stake, y: number): Point => [x, y, z];

/** Draws a piece level, in the current material. */
export function fill(ctx: BuildContext, piece: Piece, y: number): void {
  for (let i = 1; i < piece.length - 1; i += 2) {
    const last = piece[Math.min(i + 2, piece.length - 1)];
    ctx.quad(pointAt(piece[0], y), pointAt(piece[i], y), pointAt(piece[i + 1], y), pointAt(last, y));
  }
}

/** The edges of a piece that show from outside it, each from left to right. */
export function facesOf(piece: Piece): [Stake, Stake][] {
  const faces: [Stake, Stake][] = [];
  for (let i = 0; i < piece.length; i++) {
    const a = piece[i];
    const b = piece[(i + 1) % piece.length];
    if ((a.edge === 'rim' || a.edge === 'front') && Math.abs(a.x - b.x) + Math.abs(a.z - b.z) > 1e-3)
      faces.push([a, b]);
  }
  return faces;
}

/** Whether a place is within a piece. */
export function holds(piece: Piece, x: number, z: number): boolean {
  return piece.every((a, i) => {
    const b = piece[(i + 1) % piece.length];
    return (b.z - a.z) * (x - a.x) - (b.x - a.x) * (z - a.z) >= -1e-9;
  });
}

/** The side of the cell that an edge faces. */
export const sideOf = (a: Stake, b: Stake): Side =>
  Math.abs(b.x - a.x) > Math.abs(b.z - a.z) ? (b.x > a.x ? SOUTH : NORTH) : b.z < a.z ? EAST : WEST;
