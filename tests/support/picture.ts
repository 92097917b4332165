import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { glows } from '../../src/kit/materials.ts';
import { cull } from '../../src/render/culling.ts';
import { Frustum, sightOf } from '../../src/render/sight.ts';

/** From the city's metres to a camera's picture of 16 by 9. */
export function matrixOf({ x, y, z, heading, pitch = 0, fov = 62 }) {
  const [turn, tilt] = [heading, pitch].map((degrees) => (degrees * Math.PI) / 180);
  const eye = new Vector3(x, y, z);
  const ahead = new Vector3(Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), -Math.cos(turn) * Math.cos(tilt));
  const view = Matrix.LookAtRH(eye, eye.add(ahead), Vector3.Up());
  return view.multiply(Matrix.PerspectiveFovRH((fov * Math.PI) / 180, 16 / 9, 0.1, 1e5)).m;
}

/** What that picture draws of some geometry. */
export function rangesSeen(sources, camera) {
  const frustum = new Frustum(matrixOf(camera));
  return cull(sightOf(sources, { eye: camera, frustums: [frustum], isFromEye: true }), frustum);
}

/** The triangles that a camera draws, and draws again for glow. */
export function trianglesSeen(sources, camera) {
  let quads = 0;
  for (const [{ key }, ranges] of rangesSeen(sources, camera)) {
    for (let i = 0; i < ranges.length; i += 2) quads += (ranges[i + 1] - ranges[i]) * (glows(key) ? 2 : 1);
  }
  return 2 * quads;
}
