import { mix } from '../../../city/math.ts';
import { between, cross, dot } from '../../../city/points.ts';
import { Refusal } from '../../../city/refusal.ts';
import type { Point } from '../../../kit/declared.ts';
import { coincidentFaces, type Polygon, perAxis, polygonOf } from '../../../kit/faces.ts';
import type { Model, ModelMesh } from '../../../kit/model.ts';
import type { Triangle } from './triangles.ts';

/** Models come in any unit, so each is tidied with its longest side this many metres long. */
const WORKING_SIZE = 20;
/** In square metres at that size. */
const SLIVER = 1e-7;
/** The coarse mesh keeps one point in each cube of this size. */
const GRAIN = WORKING_SIZE / 16;

type Shaped = Triangle & Polygon;

/** The part of a convex outline where a measure is above zero. */
function clip(outline: readonly Point[], measure: (point: Point) => number): Point[] {
  return outline.flatMap((from, i) => {
    const to = outline[(i + 1) % outline.length];
    const [here, there] = [measure(from), measure(to)];
    const crossing = here * there < 0 ? [perAxis((axis) => mix(from[axis], to[axis], here / (here - there)))] : [];
    return here >= 0 ? [from, ...crossing] : crossing;
  });
}

/** What a face leaves uncovered of a convex outline in its plane, as convex pieces. */
function uncovered(outline: readonly Point[], { corners, normal }: Polygon): Point[][] {
  let rest = outline;
  const pieces = corners.map((from, i) => {
    const inward = cross(normal, between(from, corners[(i + 1) % corners.length]));
    const outside = clip(rest, (point) => -dot(between(from, point), inward));
    rest = clip(rest, (point) => dot(between(from, point), inward));
    return outside;
  });
  return pieces.filter((piece) => piece.length > 2);
}

/** Faces that overlap in one plane would flicker, so the later one is cut out of the earlier. */
function withoutOverlaps(triangles: readonly Triangle[]): Triangle[] {
  const nameOf = ({ corners }: Triangle) => corners.map((from, i) => `${from} ${corners[(i + 1) % 3]}`).sort()[0];
  const distinct = new Map(triangles.map((each) => [`${nameOf(each)} ${each.corners.map(String).sort()}`, each]));
  const shaped = (triangle: Triangle): Shaped[] =>
    [{ ...triangle, ...polygonOf(triangle.corners) }].filter(({ area }) => area > SLIVER);
  const faces = [...distinct.values()].flatMap(shaped);

  const outlines = new Map(faces.map((face) => [face, [face.corners]]));
  for (const [earlier, later] of coincidentFaces(faces))
    outlines.set(earlier, outlines.get(earlier)?.flatMap((outline) => uncovered(outline, later)) ?? []);
  return [...outlines].flatMap(([face, pieces]) =>
    pieces.flatMap(([first, ...rest]) =>
      rest.slice(1).flatMap((last, i) => shaped({ ...face, corners: [first, rest[i], last] })),
    ),
  );
}

/** Moves all the corners in each cube of a lattice to their mean, which closes up the small faces. */
function coarsened(triangles: readonly Triangle[]): Triangle[] {
  const cubeOf = (point: Point) => point.map((value) => Math.round(value / GRAIN)).join();
  const cubes = new Map<string, { sum: Point; count: number }>();
  for (const point of triangles.flatMap(({ corners }) => corners)) {
    const { sum, count } = cubes.get(cubeOf(point)) ?? { sum: [0, 0, 0], count: 0 };
    cubes.set(cubeOf(point), { sum: perAxis((axis) => sum[axis] + point[axis]), count: count + 1 });
  }
  const means = new Map(Array.from(cubes, ([cube, { sum, count }]) => [cube, perAxis((axis) => sum[axis] / count)]));
  return triangles.map((each) => ({ ...each, corners: each.corners.map((at) => means.get(cubeOf(at)) ?? at) }));
}

function meshOf(triangles: readonly Triangle[], scale: number): ModelMesh {
  const points: Point[] = [];
  const numbers = new Map<string, number>();
  function numberOf(corner: Point): number {
    const point = perAxis((axis) => Number((Number(corner[axis].toFixed(5)) * scale).toPrecision(6)));
    const number = numbers.get(`${point}`) ?? points.push(point) - 1;
    numbers.set(`${point}`, number);
    return number;
  }
  const faces = withoutOverlaps(triangles).map(
    ({ corners: [a, b, c], tint, glows }) => [numberOf(a), numberOf(b), numberOf(c), tint, Number(glows)] as const,
  );
  return { points, faces };
}

/** Stands triangles on the origin, and makes the meshes that are drawn near by and from afar. */
export function toModel(triangles: readonly Triangle[]): Model {
  const points = triangles.flatMap(({ corners }) => corners);
  const low = perAxis((axis) => points.reduce((least, point) => Math.min(least, point[axis]), Infinity));
  const size = perAxis((axis) => points.reduce((most, point) => Math.max(most, point[axis] - low[axis]), 0));
  const foot = perAxis((axis) => low[axis] + (axis === 1 ? 0 : size[axis] / 2));
  const scale = Math.max(...size) / WORKING_SIZE;
  const standing = triangles.map((triangle) => ({
    ...triangle,
    corners: triangle.corners.map((corner) => perAxis((axis) => (corner[axis] - foot[axis]) / scale)),
  }));
  const fine = meshOf(standing, scale);
  if (fine.faces.length === 0) throw new Refusal('Its scene has no faces. Points and lines are not drawn.');
  return { size, fine, coarse: meshOf(coarsened(standing), scale), grain: GRAIN * scale };
}
