import { strFromU8, zlibSync } from 'fflate';
import type { City } from '../city/city.ts';
import { type Grid, moduleIndexOf, rotationOf, variantOf } from '../city/grid.ts';
import { CITY_FORMAT, CITY_VERSION, PLANES } from './city-file.ts';
import { writeProperties } from './properties.ts';

function writeCells({ cells }: Grid): string {
  const count = cells.length;
  const planes = new Uint8Array(count * PLANES);
  for (let i = 0; i < count; i++) {
    planes[i] = moduleIndexOf(cells[i]);
    planes[count + i] = rotationOf(cells[i]);
    planes[2 * count + i] = variantOf(cells[i]);
    planes[3 * count + i] = variantOf(cells[i]) >> 8;
  }
  return btoa(strFromU8(zlibSync(planes), true));
}

/** Equal cities give equal text. It stands apart from the reader so that players do not download a compressor. */
export function writeCityFile(city: City): string {
  const { x, z, width, height } = city.grid;
  const file = {
    format: CITY_FORMAT,
    version: CITY_VERSION,
    width,
    height,
    origin: { x, z },
    ...writeProperties(city),
    cells: writeCells(city.grid),
  };
  return `${JSON.stringify(file, null, 1)}\n`;
}
