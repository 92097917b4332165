import { CityGenerator } from 'three/examples/jsm/generators/CityGenerator.js';
import type { City } from '../src/city/city.ts';
import { type Bounds, forEachCell, keyOf } from '../src/city/grid.ts';
import { QUAD_WORDS } from '../src/kit/buckets.ts';
import { Builder } from '../src/kit/builder.ts';
import { Merged } from '../src/kit/merged.ts';
import { Survey } from '../src/kit/neighbours.ts';
import { registry } from '../tests/support/built.ts';
import { seed, time } from './measure.ts';

export interface Build {
  triangles: number;
  /** In milliseconds, from the start to finished buffers. */
  took: number;
}

/** All of 1024² at full detail would take about 8 GB, so a city is built in squares of this side, one at a time. */
const SQUARE = 128;
const CORNERS = [0, 1, 2, 0, 2, 3];

/** As the game does: each cell is built, and merged into one buffer for each material. They share one index buffer. */
function finishedBuffers(city: City, area: Bounds) {
  const builder = new Builder(new Survey(city, registry));
  const merged = new Merged();
  forEachCell(area, (x, z) => {
    builder.buckets.clear();
    builder.build(x, z, 'near');
    merged.replace(keyOf(x, z), builder.buckets);
  });
  if (builder.faults.size > 0) throw new Error([...builder.faults.values()][0].message);
  const buffers = [...merged.buffers.values()];
  const indices = new Uint32Array(CORNERS.length * Math.max(0, ...buffers.map(({ quads }) => quads)));
  for (let at = 0, first = 0; at < indices.length; first += 4) {
    for (const corner of CORNERS) indices[at++] = first + corner;
  }
  return { buffers, indices };
}

/** Only what is seen counts: the boxes that cast shadows are built and merged, and left out of the triangles. */
export async function buildOurs(city: City): Promise<Build> {
  const { grid } = city;
  const build = { triangles: 0, took: 0 };
  for (let z = 0; z < grid.height; z += SQUARE) {
    for (let x = 0; x < grid.width; x += SQUARE) {
      const [width, height] = [Math.min(SQUARE, grid.width - x), Math.min(SQUARE, grid.height - z)];
      let finished: ReturnType<typeof finishedBuffers>;
      build.took += await time(() => {
        finished = finishedBuffers(city, { x: grid.x + x, z: grid.z + z, width, height });
      });
      for (const buffer of finished.buffers.filter(({ key }) => key.role === 'surface')) {
        for (let quad = 0; quad < buffer.quads; quad++) build.triangles += buffer.isTriangle(quad) ? 1 : 2;
      }
    }
  }
  return build;
}

/** The floor: no rule runs, and as many bytes as a city's finished buffers have are written into new memory. */
export function onlyWriting(city: City, triangles: number): () => Promise<Build> {
  const { buffers, indices } = finishedBuffers(city, city.grid);
  const sizes = [indices.length, ...buffers.map(({ quads }) => quads * QUAD_WORDS)];
  return async () => ({ triangles, took: await time(() => sizes.map((words) => new Int32Array(words).fill(1))) });
}

/** Instanced props count once for each instance, which favours the peer. */
export async function buildCityGenerator(): Promise<Build> {
  let group;
  const took = await time(() => {
    group = new CityGenerator({ seed }).build();
  });
  let triangles = 0;
  group.traverse(({ geometry, count = 1 }) => {
    if (geometry) triangles += ((geometry.index ?? geometry.attributes.position).count / 3) * count;
  });
  return { triangles, took };
}

/** `buildCity` from the built package, as its users call it: with names, normals, colours, solids and lights. */
export async function buildPackaged(file: string): Promise<Build> {
  const { buildCity, readCity } = await import('citykit');
  const city = readCity(file);
  const start = performance.now();
  const { meshes } = buildCity(city);
  const took = performance.now() - start;
  return { took, triangles: meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0) };
}
