import { boundsOfKeys, overlap, padded } from '../../city/bounds.ts';
import { type City, createCity } from '../../city/city.ts';
import { applyEdit } from '../../city/edits.ts';
import { MAX_FOOTPRINT } from '../../city/footprints.ts';
import { xOfKey, zOfKey } from '../../city/grid.ts';
import { type Bucket, GROUND_WORD, QUAD_WORDS, VERTEX_WORDS } from '../../kit/buckets.ts';
import { Builder } from '../../kit/builder.ts';
import { PAVEMENT_LEVEL } from '../../kit/declared.ts';
import type { Detail } from '../../kit/module.ts';
import { SIGHT, Survey } from '../../kit/neighbours.ts';
import type { Registry } from '../../kit/registry.ts';
import type { Cells } from '../cells/paint.ts';

export type Vector = [x: number, y: number, z: number];

export interface Face {
  readonly corners: Vector[];
  /** It is a wall that reaches no higher than the ground, as a quay's does. */
  readonly isSunk: boolean;
  /** Red, green and blue from 0 to 255, as a fixed daylight shows them. */
  readonly lit: Vector;
}

/** From the south-west and above, so that the three sides of a box differ. */
const SUN: Vector = [-0.3, 0.8, 0.52];
const AMBIENT = 0.62;
const DIRECT = 0.55;

function facesIn({ key, quads, words, floats }: Bucket): Face[] {
  return Array.from({ length: quads }, (_, quad) => {
    const first = quad * QUAD_WORDS;
    const corners = [0, 1, 2, 3].map((corner): Vector => {
      const at = first + corner * VERTEX_WORDS;
      return [floats[at], floats[at + 1], floats[at + 2]];
    });
    const [a, b] = [0, 1].map((from) => corners[from + 2].map((value, axis) => value - corners[from][axis]));
    const normal = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
    const length = Math.hypot(...normal) || 1;
    const sun = normal.reduce((sum, value, axis) => sum + (value * SUN[axis]) / length, 0);
    const tint = words[first + 3];
    const color = [0, 1, 2].map(
      (i) => (((tint >> (8 * i)) & 255) * ((key.color >> (16 - 8 * i)) & 255)) / 255,
    ) as Vector;
    const light = key.emission ? 1 : AMBIENT + DIRECT * Math.max(0, sun);
    const above = corners.map(([, y], corner) => y - floats[first + corner * VERTEX_WORDS + GROUND_WORD]);
    return {
      corners,
      isSunk: above.every((y) => y < PAVEMENT_LEVEL + 0.01) && Math.abs(above[0] - above[2]) > 0.01,
      lit: color.map((channel) => Math.min(255, channel * light)) as Vector,
    };
  });
}

/** Builds cells that are not in the city yet, on a copy of their surroundings. */
export class Scratch {
  private readonly builder = new Builder(new Survey(createCity(1, 1), new Map()));

  facesOf(city: City, registry: Registry, { keys, cells }: Cells, detail: Detail): Face[] {
    const { builder } = this;
    const { survey } = builder;
    Object.assign(survey.city, city);
    const bounds = overlap(city.grid, padded(boundsOfKeys(keys), MAX_FOOTPRINT + SIGHT));
    applyEdit(survey.city, { kind: 'resize', bounds });
    applyEdit(survey.city, { kind: 'cells', keys, cells });
    survey.registry = registry;
    survey.forgetAll();
    builder.buckets.clear();
    for (let i = 0; i < keys.length; i++) builder.build(xOfKey(keys[i]), zOfKey(keys[i]), detail);
    return builder.buckets.surfaces().flatMap(facesIn);
  }
}
