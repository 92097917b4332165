import type { City } from '../city/city.ts';
import { Refusal } from '../city/refusal.ts';
import { MAX_CITY_BYTES, readCityFile } from './city-file.ts';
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

const READERS: CityReader[] = [
  { extension: '.json', maxBytes: MAX_CITY_BYTES, read: fromText(readCityFile) },
  { extension: '.txt', maxBytes: MAX_PLAN_BYTES, read: fromText(readPlan) },
];

/** The reader for any file that the command, the server or the editor opens. */
export function readerFor(fileName: string): CityReader {
  const reader = READERS.find(({ extension }) => fileName.toLowerCase().endsWith(extension));
  if (!reader) throw new Refusal('CityKit opens .city.json and .plan.txt files.');
  return reader;
}
