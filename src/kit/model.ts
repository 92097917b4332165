/// <reference path="./glb.ts" preserve="true" />

import type { Color } from '../city/color.ts';
import { between, cross, lengthOf } from '../city/points.ts';
import { AFTER_DARK } from './behaviours.ts';
import type { Point } from './declared.ts';
import { SMALLEST_FACE } from './faces.ts';
import { LAMP, MASONRY, type MaterialKey } from './materials.ts';
import type { Detail } from './module.ts';
import type { Pen } from './pen.ts';

export interface ModelMesh {
  readonly points: readonly Point[];
  /** Three of the points, anticlockwise from the front; a tint; and 1 if the face gives light. */
  readonly faces: readonly (readonly [a: number, b: number, c: number, tint: Color, glows: number])[];
}

/** What importing a `.glb` gives. It stands on the origin, with the middle of its box above it. */
export interface Model {
  /** Its width, height and depth in the file's own metres. */
  readonly size: Point;
  readonly fine: ModelMesh;
  /** The same shape with no detail smaller than `grain`. */
  readonly coarse: ModelMesh;
  readonly grain: number;
}

export interface ModelOptions {
  /** Scales it to this many metres tall. By default it keeps its own size. */
  readonly height?: number;
  /** What it is made of; by default, `MASONRY`. Faces that give light are lamps. */
  readonly key?: MaterialKey;
  /** One colour in place of the model's own. */
  readonly tint?: Color;
}

/** The size of detail that can be lost unseen, in metres. */
const UNSEEN: Record<Detail, number> = { near: 0, far: 0.35, overview: 3 };
/** Clear of the contract's limit, as positions are rounded after this. */
const SMALLEST = 3 * SMALLEST_FACE;

/** Draws a model at the frame's origin. Returns its width, height and depth as drawn. */
export function drawModel(ctx: Pen & { readonly detail?: Detail }, model: Model, options: ModelOptions = {}): Point {
  if (!model?.fine) throw new Error("drawModel needs a model, as from `import model from './file.glb'`");
  const { height, key = MASONRY } = options;
  const scale = height === undefined ? 1 : height / model.size[1];
  if (!(scale > 0 && Number.isFinite(scale)))
    throw new Error(`a model that is ${model.size[1]} m tall cannot be drawn ${height} m tall`);
  const scaled = ([x, y, z]: Point): Point => [x * scale, y * scale, z * scale];

  const mesh = model.grain * scale < UNSEEN[ctx.detail ?? 'near'] ? model.coarse : model.fine;
  const points = mesh.points.map(scaled);
  for (const [a, b, c, tint, glows] of mesh.faces) {
    const area = lengthOf(cross(between(points[a], points[b]), between(points[a], points[c]))) / 2;
    if (area < SMALLEST) continue;
    if (glows) ctx.use(LAMP, tint, AFTER_DARK);
    else ctx.use(key, options.tint ?? tint);
    ctx.triangle(points[a], points[b], points[c]);
  }
  return scaled(model.size);
}
