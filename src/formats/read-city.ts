import type { City } from '../city/city.ts';
import { quote, Refusal } from '../city/refusal.ts';
import type { Registry } from '../kit/registry.ts';
import { readCityFile } from './city-file.ts';
import { MAX_CITY_BYTES } from './city-json.ts';
import { unreadFields } from './losses.ts';
import { checkIsText, HEAD_BYTES } from './osm/sniff.ts';
import { MAX_PLAN_BYTES, openPlan } from './plan.ts';
import { textOf } from './text.ts';

export interface Opened {
  city: City;
  /** What an import took and left, a sentence each. */
  report: string[];
  /** What the file holds and the city does not, so that a file written from the city lacks it: "2 comments". */
  unkept: string[];
}

interface Format<Result = Opened> {
  name: string;
  maxBytes: number;
  /** A start that no other format has. It outweighs the name, which browsers and editors change as they save. */
  start?: RegExp;
  /** For a file whose start shows nothing, so that it is refused as what it was meant to be. */
  ending: RegExp;
  read(bytes: Uint8Array, registry?: Registry): Result;
}

const CITY_FILE: Format = {
  name: 'A city file',
  maxBytes: MAX_CITY_BYTES,
  start: /^\{\s*"/,
  ending: /\.json(\.txt)?$/i,
  read(bytes) {
    const source = textOf(bytes);
    const city = readCityFile(source);
    return { city, report: [], unkept: unreadFields(source, city) };
  },
};

const MAP: Format<Promise<Opened>> = {
  name: 'A map',
  // An export from openstreetmap.org is about 15 MB at most; a town centre from Overpass, 100 MB.
  maxBytes: 256 * 1024 * 1024,
  start: /^<(\?xml|!|osm|html)/i,
  ending: /\.(osm|xml)(\.txt)?$/i,
  read: async (bytes) => ({ ...(await import('./osm/read-osm.ts')).readOsm(bytes), unkept: [] }),
};

const PLAN: Format = {
  name: 'A plan',
  maxBytes: MAX_PLAN_BYTES,
  ending: /\.(plan|txt)$/i,
  read: (bytes, registry) => openPlan(textOf(bytes), registry && [...registry.keys()]),
};

const FORMATS = [CITY_FILE, MAP, PLAN];

export { HEAD_BYTES };

function formatOf(head: Uint8Array, fileName: string): Format | typeof MAP {
  checkIsText(head);
  const text = textOf(head.subarray(0, HEAD_BYTES)).trimStart();
  // A map in JSON is refused with advice of its own.
  if (/^[{[]/.test(text) && /\.osm$/i.test(fileName) && !text.includes('"citykit"')) return MAP;
  const known = FORMATS.find(({ start }) => start?.test(text)) ?? FORMATS.find(({ ending }) => ending.test(fileName));
  if (known) return known;
  if (!text) throw new Refusal('The file is empty.');
  if (/^[;=+.,#\d]/.test(text)) return PLAN;
  throw new Refusal(`This is not a city file, a plan or an OpenStreetMap export: it starts with ${quote(text)}.`);
}

/** Refuses a file from its size and its first `HEAD_BYTES`, so that one past its limit need not be read. */
export function checkCitySize(size: number, head: Uint8Array, fileName: string): void {
  const { name, maxBytes } = formatOf(head, fileName);
  if (size > maxBytes)
    throw new Refusal(`${name} is at most ${maxBytes >> 20} MB, and this file is larger than that limit.`);
}

/**
 * Opens a city file, a plan or a map, whatever it is called: all that the command, the server and the editor open.
 * With a registry, a plan's legend may spell a mod's name as loosely as a built-in module's.
 */
export async function cityFromBytes(bytes: Uint8Array, fileName: string, registry?: Registry): Promise<Opened> {
  checkCitySize(bytes.length, bytes, fileName);
  return formatOf(bytes, fileName).read(bytes, registry);
}

/** The same without waiting, for a caller that has loaded the reader of maps. */
export function cityFromBytesNow(
  bytes: Uint8Array,
  fileName: string,
  readMap: (bytes: Uint8Array) => Pick<Opened, 'city'>,
  registry?: Registry,
): Pick<Opened, 'city'> {
  checkCitySize(bytes.length, bytes, fileName);
  const format = formatOf(bytes, fileName);
  return format === MAP ? readMap(bytes) : (format as Format).read(bytes, registry);
}
