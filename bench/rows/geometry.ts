import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { Scene } from '@babylonjs/core/scene.js';
import { CityGenerator } from 'three/examples/jsm/generators/CityGenerator.js';
import { statsOf } from '../../src/formats/stats.ts';
import { registry } from '../../tests/support/built.ts';
import { grown, SIDES } from '../cities.ts';
import { percentile, type Row, seed, time, times } from '../measure.ts';

const RUNS = 5;
const rate = (triangles: number, milliseconds: number) => triangles / milliseconds / 1000;
const millions = (value: number) => `${value.toPrecision(3)} M triangles/s`;

async function medianRate(runs: number, work: () => Promise<number>): Promise<number> {
  const rates: number[] = [];
  while (rates.length < runs) rates.push(await work());
  return percentile(rates, 0.5);
}

/** Instanced props count once for each instance, which favours the peer. */
async function cityGenerator(): Promise<number> {
  let group;
  const took = await time(() => {
    group = new CityGenerator({ seed }).build();
  });
  let triangles = 0;
  group.traverse(({ geometry, count = 1 }) => {
    if (geometry) triangles += ((geometry.index ?? geometry.attributes.position).count / 3) * count;
  });
  return rate(triangles, took);
}

async function meshBuilder(): Promise<number> {
  const scene = new Scene(new NullEngine());
  const boxes = 2000;
  const took = await time(() => {
    const meshes = Array.from({ length: boxes }, (_, i) => {
      const box = CreateBox('box', { width: 1 + (i % 5), height: 3, depth: 0.3 }, scene);
      box.position.set(i % 50, 0, i / 50);
      return box;
    });
    Mesh.MergeMeshes(meshes, true, true);
  });
  scene.dispose();
  return rate(boxes * 12, took);
}

export default async function* (): AsyncGenerator<Row> {
  Logger.LogLevels = Logger.NoneLogLevel;
  const three = await medianRate(RUNS, cityGenerator);
  const babylon = await medianRate(RUNS, meshBuilder);
  for (const side of SIDES) {
    const city = grown(side);
    let triangles = 0;
    const ours = await medianRate(side === 1024 ? 1 : side === 64 ? 3 * RUNS : RUNS, async () => {
      const stats = statsOf(city, registry, () => performance.now());
      triangles = stats.triangles;
      return rate(stats.triangles, stats.buildMs);
    });
    yield {
      measure: `Building ${side}² at full detail`,
      ours: `${millions(ours)}; ${Math.round((ours * 1000 * side * side) / triangles)},000 cells/s`,
      peer: `CityGenerator ${millions(three)} (${times(ours / three)}); MeshBuilder ${millions(babylon)} (${times(ours / babylon)})`,
      target: '≥ 3×; ≥ 200×',
      met: ours >= 3 * three && ours >= 200 * babylon,
    };
  }
}
