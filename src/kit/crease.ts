import type { Patch } from '../city/lie.ts';
import { mix } from '../city/math.ts';
import { type Bucket, GROUND_WORD, QUAD_WORDS, VERTEX_WORDS } from './buckets.ts';

/** In square metres, as `pastCrease` gives it: a corner this close to the crease is on it. */
const ON_CREASE = 0.02;
/** In metres: a face that is further than this from the ground need not follow its crease. */
const HUGGING = 0.65;

/** A vertex as its position, its two packed words and its ground. */
type Vertex = number[];

function read({ floats, words }: Bucket, at: number): Vertex {
  return [floats[at], floats[at + 1], floats[at + 2], words[at + 3], words[at + 4], floats[at + GROUND_WORD]];
}

function write({ floats, words }: Bucket, quad: number, corners: readonly Vertex[]): void {
  for (let corner = 0, at = quad * QUAD_WORDS; corner < 4; corner++, at += VERTEX_WORDS) {
    const vertex = corners[corner];
    for (let axis = 0; axis < 3; axis++) floats[at + axis] = vertex[axis];
    words[at + 3] = vertex[3];
    words[at + 4] = vertex[4];
    floats[at + GROUND_WORD] = vertex[5];
  }
}

/** A pattern's shift is two signed numbers of 12 bits, with so many `bits` above. Any other behaviour is the same at both ends. */
const mixShift = (a: number, b: number, share: number, bits: number) =>
  (Math.round(mix((a << bits) >> 20, (b << bits) >> 20, share)) & 0xfff) << (20 - bits);

/** The point of an edge that is on the crease, as high above the ground as the edge was drawn. */
function onCrease(patch: Patch, a: Vertex, b: Vertex, share: number): Vertex {
  const x = mix(a[0], b[0], share);
  const z = mix(a[2], b[2], share);
  const ground = patch.heightAt(x, z);
  const light = Math.round(mix(a[3] >>> 24, b[3] >>> 24, share));
  const behaviour = (a[4] & 255) | mixShift(a[4], b[4], share, 12) | mixShift(a[4], b[4], share, 0);
  const y = ground + mix(a[1] - a[5], b[1] - b[5], share);
  return [x, y, z, (a[3] & 0xffffff) | (light << 24), behaviour, ground];
}

/** The part of a face that is on one side of a line, given how far past it each corner is. */
function partOn(patch: Patch, corners: readonly Vertex[], past: readonly number[], side: number): Vertex[] {
  const part: Vertex[] = [];
  for (let i = 0; i < corners.length; i++) {
    const next = (i + 1) % corners.length;
    if (past[i] * side >= 0) part.push(corners[i]);
    if (past[i] * past[next] >= 0) continue;
    // From the same end for both faces that share an edge, so that they meet exactly.
    const from = past[i] < 0 ? i : next;
    const to = i + next - from;
    part.push(onCrease(patch, corners[from], corners[to], past[from] / (past[from] - past[to])));
  }
  return part;
}

/** Paint, paving and the face of a curb do. What lies at the water does not. */
function hugsGround({ floats }: Bucket, quad: number): boolean {
  for (let at = quad * QUAD_WORDS; at < (quad + 1) * QUAD_WORDS; at += VERTEX_WORDS)
    if (Math.abs(floats[at + 1] - floats[at + GROUND_WORD]) > HUGGING) return false;
  return true;
}

function cornersOf(bucket: Bucket, quad: number): Vertex[] {
  const at = quad * QUAD_WORDS;
  const corners = [read(bucket, at), read(bucket, at + VERTEX_WORDS), read(bucket, at + 2 * VERTEX_WORDS)];
  if (!bucket.isTriangle(quad)) corners.push(read(bucket, at + 3 * VERTEX_WORDS));
  return corners;
}

const snapped = (past: number) => (Math.abs(past) < ON_CREASE ? 0 : past);

/** A face as one part for each of a cell's two triangles that it lies on. */
function folded(patch: Patch, corners: Vertex[]): Vertex[][] {
  const past = corners.map((corner) => snapped(patch.pastCrease(corner[0], corner[2])));
  if (past.every((each) => each >= 0) || past.every((each) => each <= 0)) return [corners];
  // A quad is drawn as two triangles that meet from its first corner to its third.
  if (corners.length === 4 && past[0] === 0 && past[2] === 0) return [corners];
  if (corners.length === 4 && past[1] === 0 && past[3] === 0) return [[...corners.slice(1), corners[0]]];
  return [partOn(patch, corners, past, -1), partOn(patch, corners, past, 1)];
}

/** A patch's corners in turn, clockwise from above. */
const ROUND = [0, 1, 3, 2];

/** The part of a face that lies in a cell. */
function partIn(patch: Patch, face: Vertex[]): Vertex[] {
  const { east, south } = patch;
  return ROUND.reduce((corners, from, i) => {
    const to = ROUND[(i + 1) % 4];
    const within = corners.map(([x, , z]) =>
      snapped((east[to] - east[from]) * (z - south[from]) - (south[to] - south[from]) * (x - east[from])),
    );
    // What stands on the edge between two cells belongs to one of them.
    const isInside = within.some((each) => each > 0) || (i < 2 && within.every((each) => each === 0));
    return isInside ? partOn(patch, corners, within, 1) : [];
  }, face);
}

/** Puts some convex faces in the place of a quad. */
function replace(bucket: Bucket, quad: number, faces: readonly Vertex[][]): void {
  let isFirst = true;
  for (const face of faces) {
    for (let i = 1; i < face.length - 1; i += 2, isFirst = false) {
      bucket.reserve(bucket.quads + 1);
      write(bucket, isFirst ? quad : bucket.quads++, [
        face[0],
        face[i],
        face[i + 1],
        face[Math.min(i + 2, face.length - 1)],
      ]);
    }
  }
}

/** Whether a quad has corners on both sides of the crease. */
function crosses({ floats }: Bucket, quad: number, patch: Patch): boolean {
  let sides = 0;
  for (let at = quad * QUAD_WORDS; at < (quad + 1) * QUAD_WORDS; at += VERTEX_WORDS) {
    const past = patch.pastCrease(floats[at], floats[at + 2]);
    sides |= past >= ON_CREASE ? 1 : past <= -ON_CREASE ? 2 : 0;
  }
  return sides === 3;
}

/** Cuts a face that lies across the crease of its cell's ground, so that paint and paving keep their height above it. */
export function foldAtCrease(bucket: Bucket, quad: number, patch: Patch): void {
  if (hugsGround(bucket, quad) && crosses(bucket, quad, patch))
    replace(bucket, quad, folded(patch, cornersOf(bucket, quad)));
}

/** The same for a face that reaches past its cell, over the edges and creases of others. */
export function foldOverCells(bucket: Bucket, quad: number, patches: readonly Patch[]): void {
  if (!hugsGround(bucket, quad)) return;
  const corners = cornersOf(bucket, quad);
  const faces = patches.flatMap((patch) => folded(patch, partIn(patch, corners)));
  replace(bucket, quad, faces);
}
