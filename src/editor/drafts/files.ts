import { checkElevationFile, isTiff } from '../../formats/elevation/sniff.ts';
import { checkCitySize, cityFromBytes, HEAD_BYTES, type Opened } from '../../formats/read-city.ts';
import { writeCityFile } from '../../formats/write-city-file.ts';
import { checkCity, type Registry } from '../../kit/registry.ts';
import { cityNameFrom } from '../../notes/city-name.ts';
import { download } from '../../ui/download.ts';
import { fileStemOf, type Work } from './work.ts';

const bytesOf = async (part: Blob) => new Uint8Array(await part.arrayBuffer());
const headOf = (file: File) => bytesOf(file.slice(0, HEAD_BYTES));

/** Reads any file that `citykit convert` does, and refuses what it would. */
export async function readFile(file: File, registry: Registry): Promise<Opened & Work> {
  checkCitySize(file.size, await headOf(file), file.name);
  const opened = await cityFromBytes(await bytesOf(file), file.name, registry);
  checkCity(opened.city, registry);
  // A browser numbers a second download of a name, between its two extensions or before them.
  return { ...opened, title: cityNameFrom(file.name.replace(/ ?\(\d+\)(?=\.)/, '')) };
}

export const isElevationFile = async (file: File): Promise<boolean> =>
  /\.tiff?$/i.test(file.name) || isTiff(await headOf(file));

/** A real place, with the heights of a GeoTIFF. */
export async function readElevation(
  file: File,
  { city, title }: Work,
  registry: Registry,
): Promise<Work & { report: string[] }> {
  checkElevationFile(file.size, await headOf(file));
  const { withElevation } = await import('../../formats/elevation/ground.ts');
  return { ...(await withElevation(city, await file.arrayBuffer(), registry)), title };
}

export function downloadCity(work: Work): void {
  download(`${fileStemOf(work)}.city.json`, new Blob([writeCityFile(work.city)], { type: 'application/json' }));
}
