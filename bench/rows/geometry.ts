import { Logger } from '@babylonjs/core/Misc/logger.js';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { type Build, buildCityGenerator, buildOurs, onlyWriting } from '../builds.ts';
import { grown, SIDES } from '../cities.ts';
import type { Row } from '../measure.ts';
import { mergedBoxes, mergedCity } from '../peers/mesh-builder.ts';
import { beside, coldBuild, inTurns, millions, rateOf } from '../turns.ts';

const RUNS = 5;
/** Of those that take seconds. */
const FEWER_RUNS = 3;
const TARGET = 3;

export default async function* (): AsyncGenerator<Row> {
  const town = grown(64);
  // Warms both sides.
  await inTurns(RUNS, () => buildOurs(town), buildCityGenerator);

  for (const side of SIDES) {
    const city = grown(side);
    const row = (when: string, [ours, peer]: Build[]): Row => ({
      measure: `Building ${side}² at full detail, to finished buffers, ${when}`,
      ours: `${millions(ours)}; ${Math.round((side * side) / ours.took)},000 cells/s`,
      peer: beside('CityGenerator', peer, ours),
    });
    // The largest takes so long that fewer runs are as steady, and that a cold start is lost in it.
    const isLargest = side === SIDES.at(-1);
    const warm = await inTurns(isLargest ? FEWER_RUNS : RUNS, () => buildOurs(city), buildCityGenerator);
    yield { ...row('warm', warm), target: `≥ ${TARGET}×`, met: rateOf(warm[0]) >= TARGET * rateOf(warm[1]) };
    if (!isLargest) yield row('cold', await inTurns(FEWER_RUNS, () => coldBuild(writeCityFile(city)), coldBuild));
  }

  const quarter = grown(128);
  const [floor, peer] = await inTurns(
    RUNS,
    onlyWriting(quarter, (await buildOurs(quarter)).triangles),
    buildCityGenerator,
  );
  yield {
    measure: 'The floor: only writing as many bytes as the finished buffers of 128² have',
    ours: millions(floor),
    peer: beside('CityGenerator', peer, floor),
  };

  Logger.LogLevels = Logger.NoneLogLevel;
  const [ours, pieces, boxes] = await inTurns(
    RUNS,
    () => buildOurs(town),
    () => mergedCity(town),
    mergedBoxes,
  );
  yield {
    measure: 'Building 64², warm, beside a mesh for each piece',
    ours: millions(ours),
    peer: `${beside('MeshBuilder', pieces, ours)}; ${beside('on bare boxes', boxes, ours)}`,
  };
}
