import { Logger } from '@babylonjs/core/Misc/logger.js';
import { CityGenerator } from 'three/examples/jsm/generators/CityGenerator.js';
import { statsOf } from '../../src/formats/stats.ts';
import { registry } from '../../tests/support/built.ts';
import { grown, SIDES } from '../cities.ts';
import { percentile, type Row, seed, time, times } from '../measure.ts';
import { mergedBoxes, mergedCity } from '../peers/mesh-builder.ts';

const RUNS = 5;
const millions = (value: number) => `${value.toPrecision(3)} M triangles/s`;

/** In millions of triangles a second. */
async function medianRate(runs: number, work: () => Promise<{ triangles: number; took: number }>): Promise<number> {
  const rates: number[] = [];
  while (rates.length < runs) {
    const { triangles, took } = await work();
    rates.push(triangles / took / 1000);
  }
  return percentile(rates, 0.5);
}

/** Instanced props count once for each instance, which favours the peer. */
async function cityGenerator() {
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

export default async function* (): AsyncGenerator<Row> {
  Logger.LogLevels = Logger.NoneLogLevel;
  const measured = [];
  for (const side of SIDES) {
    const city = grown(side);
    let stats;
    const ours = await medianRate(side === 1024 ? 1 : side === 64 ? 3 * RUNS : RUNS, async () => {
      stats = statsOf(city, registry, () => performance.now());
      return { triangles: stats.triangles, took: stats.buildMs };
    });
    measured.push({ side, ours, cells: Math.round((ours * 1000 * side * side) / stats.triangles) });
  }

  const town = grown(64);
  const three = await medianRate(RUNS, cityGenerator);
  const boxes = await medianRate(RUNS, mergedBoxes);
  const pieces = await medianRate(RUNS, () => mergedCity(town));
  for (const { side, ours, cells } of measured) {
    const beside = (name: string, peer: number) => `${name} ${millions(peer)} (${times(ours / peer)})`;
    yield {
      measure: `Building ${side}² at full detail`,
      ours: `${millions(ours)}; ${cells},000 cells/s`,
      peer: [beside('CityGenerator', three), beside('MeshBuilder', pieces), beside('on bare boxes', boxes)].join('; '),
      target: '≥ 3×; ≥ 200×',
      met: ours >= 3 * three && ours >= 200 * pieces,
    };
  }
}
