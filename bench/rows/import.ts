import { SaxesParser } from 'saxes';
import { readOsm } from '../../src/formats/osm/read-osm.ts';
import { HOUSES_PER_BLOCK, town } from '../../tests/formats/osm-maps.ts';
import { medianTime, ms, type Row, seed, times } from '../measure.ts';

/** Blocks a side: a neighbourhood, ten times its area, and ten times that. */
const SIZES = [12, 38, 120];

export default async function* (): AsyncGenerator<Row> {
  for (const blocks of SIZES) {
    const bytes = Buffer.from(String(town(blocks, { turn: seed % 90 })));
    const parsing = await medianTime(3, () => new SaxesParser().write(bytes.toString()).close());
    const importing = await medianTime(3, () => readOsm(bytes));
    const buildings = (blocks ** 2 * HOUSES_PER_BLOCK).toLocaleString('en');
    yield {
      measure: `Importing a generated map: ${buildings} buildings, ${(bytes.length / 1e6).toFixed(1)} MB`,
      ours: `${ms(importing)} (${times(importing / parsing)})`,
      peer: `Parsing its XML alone: ${ms(parsing)}`,
    };
  }
}
