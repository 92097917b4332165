import { type Accessor, type Document, type GLTF, type Node, Primitive } from '@gltf-transform/core';
import type { Color } from '../../../city/color.ts';
import { cross, dot } from '../../../city/points.ts';
import { Refusal } from '../../../city/refusal.ts';
import type { Point } from '../../../kit/declared.ts';
import { perAxis } from '../../../kit/faces.ts';
import { elementOf, Painter } from './painter.ts';

const MOST_TRIANGLES = 10_000;
const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

export interface Triangle {
  /** Anticlockwise from the front. */
  readonly corners: readonly Point[];
  readonly tint: Color;
  readonly glows: boolean;
}

/** Four by four, a column at a time. */
type Matrix = readonly number[];
type Placed = Map<Node, Matrix>;

const transform = (m: Matrix, [x, y, z]: Point) => perAxis((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i]);
const column = (m: Matrix, index: number) => perAxis((axis) => m[4 * index + axis]);
const mirrors = (m: Matrix) => dot(cross(column(m, 0), column(m, 1)), column(m, 2)) < 0;
const reversed = (triangle: Triangle): Triangle => ({ ...triangle, corners: triangle.corners.toReversed() });

/** Points and lines have none. */
function countIn(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(corners / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(0, corners - 2) : 0;
}

function verticesOf(primitive: Primitive, i: number): number[] {
  const mode = primitive.getMode();
  const strip = [i, i + 1 + (i % 2), i + 2 - (i % 2)];
  const places = mode === TRIANGLES ? [3 * i, 3 * i + 1, 3 * i + 2] : mode === TRIANGLE_FAN ? [i + 1, i + 2, 0] : strip;
  const indices = primitive.getIndices();
  return indices ? places.map((place) => indices.getScalar(place)) : places;
}

/** Where a vertex is in the scene, in the pose that the file was saved in. */
function positionOf(placed: Placed, node: Node, primitive: Primitive, vertex: number): Point {
  const read = (from: Accessor | null) => elementOf(from, vertex) ?? [0, 0, 0];
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const shifts = primitive.listTargets().map((target) => read(target.getAttribute('POSITION')));
  const rest = read(primitive.getAttribute('POSITION'));
  const local = perAxis((axis) => shifts.reduce((sum, shift, i) => sum + shift[axis] * (weights[i] ?? 0), rest[axis]));

  const skin = node.getSkin();
  const pulls = elementOf(primitive.getAttribute('WEIGHTS_0'), vertex);
  if (!skin || !pulls) return transform(placed.get(node) ?? [], local);
  const moved = read(primitive.getAttribute('JOINTS_0')).map((joint) => {
    const unbind = elementOf(skin.getInverseBindMatrices(), joint);
    return transform(placed.get(skin.listJoints()[joint]) ?? [], unbind ? transform(unbind, local) : local);
  });
  const total = pulls.reduce((sum, pull) => sum + pull) || 1;
  return perAxis((axis) => moved.reduce((sum, point, i) => sum + (point[axis] * pulls[i]) / total, 0));
}

/** Whether triangles enclose a volume and face out of it, so that nobody sees their backs. */
function isClosed(triangles: readonly Triangle[]): boolean {
  const edgesOf = ({ corners }: Triangle) => corners.map((from, i) => `${from} ${corners[(i + 1) % 3]}`);
  const edges = new Set(triangles.flatMap(edgesOf));
  const volume = triangles.reduce((sum, { corners: [a, b, c] }) => sum + dot(a, cross(b, c)), 0);
  return volume > 0 && triangles.every((each) => edgesOf(reversed(each)).every((edge) => edges.has(edge)));
}

async function trianglesAt(placed: Placed, node: Node, painter: Painter): Promise<Triangle[]> {
  const fronts: Triangle[] = [];
  const backs: Triangle[] = [];
  const mirrored = mirrors(placed.get(node) ?? []);
  for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
    const paint = await painter.of(primitive);
    for (let i = 0; i < countIn(primitive); i++) {
      const vertices = verticesOf(primitive, i);
      const corners = vertices.map((vertex) => positionOf(placed, node, primitive, vertex));
      if (!corners.flat().every(Number.isFinite)) throw new Error('a corner of a triangle has no position');
      const front = { corners: mirrored ? corners.reverse() : corners, ...paint(vertices) };
      fronts.push(front);
      if (primitive.getMaterial()?.getDoubleSided()) backs.push(reversed(front));
    }
  }
  // Blender marks every material as double-sided, so backs are kept only where they can be seen.
  return backs.length === 0 || isClosed(fronts) ? fronts : [...fronts, ...backs];
}

/** Every triangle of a file's scene, in the scene's own space. */
export async function trianglesOf(document: Document, json: GLTF.IGLTF): Promise<Triangle[]> {
  const root = document.getRoot();
  const placed: Placed = new Map();
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => placed.set(node, node.getWorldMatrix()));

  const primitives = [...placed.keys()].flatMap((node) => node.getMesh()?.listPrimitives() ?? []);
  const count = primitives.reduce((sum, primitive) => sum + countIn(primitive), 0);
  if (count > MOST_TRIANGLES) {
    const [has, limit] = [count, MOST_TRIANGLES].map((number) => number.toLocaleString('en'));
    throw new Refusal(`It has ${has} triangles, and the limit is ${limit}. Simplify it, as Blender's Decimate does.`);
  }
  const painter = new Painter(root.listMaterials(), json);
  const triangles: Triangle[][] = [];
  for (const node of placed.keys()) triangles.push(await trianglesAt(placed, node, painter));
  return triangles.flat();
}
