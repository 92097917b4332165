import type { City } from '../city/city.ts';
import { Refusal } from '../city/refusal.ts';
import { MAX_CITY_BYTES, readCityFile } from './city-file.ts';
import { PBF_ADVICE } from './osm/sniff.ts';
import { MAX_PLAN_BYTES, readPlan } from './plan.ts';

export interface Opened {
  city: City;
  /** What an import took and left, a sentence each. */
  report: string[];
}

interface CityReader {
  /** Matched by the last extension alone, so that a browser's "town.city (1).json" opens. */
  extension: string;
  maxBytes: number;
  read(bytes: Uint8Array): Promise<Opened>;
}

const fromText = (read: (source: string) => City) => async (bytes: Uint8Array) => ({
  city: read(new TextDecoder().decode(bytes)),
  report: [],
});

/** An export from openstreetmap.org is about 15 MB at most; a town centre from Overpass, 100 MB. */
const MAX_OSM_BYTES = 256 * 1024 * 1024;

const READERS: CityReader[] = [
  { extension: '.json', maxBytes: MAX_CITY_BYTES, read: fromText(readCityFile) },
  { extension: '.txt', maxBytes: MAX_PLAN_BYTES, read: fromText(readPlan) },
  {
    extension: '.osm',
    maxBytes: MAX_OSM_BYTES,
    read: async (bytes) => (await import('./osm/read-osm.ts')).readOsm(bytes),
  },
];

/** The reader for any file that the command, the server or the editor opens. */
export function readerFor(fileName: string): CityReader {
  const reader = READERS.find(({ extension }) => fileName.toLowerCase().endsWith(extension));
  if (reader) return reader;
  throw new Refusal(/\.pbf$/i.test(fileName) ? PBF_ADVICE : 'CityKit opens .city.json, .plan.txt and .osm files.');
}
