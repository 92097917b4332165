import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCityFile } from '../../src/formats/city-file.ts';
import { Builder } from '../../src/kit/builder.ts';
import { Survey } from '../../src/kit/neighbours.ts';
import { DEFAULT_CITY } from '../../src/node/server/default-city.ts';
import { plaqueAt } from '../../src/notes/play/plaque.ts';
import { faceOf } from '../../src/notes/resolve-spot.ts';
import { finish } from '../../src/world/search.ts';
import { startingPlace } from '../../src/world/start.ts';
import { traceTrails } from '../../src/world/trails.ts';
import { registry } from '../support/built.ts';

const city = readCityFile(readFileSync(DEFAULT_CITY, 'utf8'));
const survey = new Survey(city, registry);
const spotOf = ({ anchor: { x, z, spot } }) => new Builder(survey).spotsOf(x, z).find(({ name }) => name === spot);

test('the default city has a title, and at least 30 notes, each on the spot that it was written for', () => {
  expect(city.title).toBe('Vesper');
  expect(city.notes.length).toBeGreaterThanOrEqual(30);
  expect(city.notes.filter((note) => !spotOf(note))).toEqual([]);
});

test('it opens as it was composed, and its trail can be walked from there to the highest note', () => {
  expect(startingPlace(survey)).toEqual(city.start);
  const [{ stops, legs }] = finish(traceTrails(survey));
  const [x, , z] = spotOf(stops[0].note).origin;
  expect(Math.hypot(x - city.start.x, z - city.start.z)).toBeLessThan(15);
  expect(legs.map((leg) => leg.length)).not.toContain(0);
  const heights = city.notes.map((note) => spotOf(note).origin[1]);
  expect(spotOf(stops.at(-1).note).origin[1]).toBe(Math.max(...heights));
});

test('a note on the ground or on a roof stands on a waymark, and one on a bench or a wall does not', () => {
  const rises = city.notes.map(spotOf).map((spot) => {
    const rise = plaqueAt(spot, faceOf(spot)).origin[1] - spot.origin[1];
    return `${spot.name.split(':')[0]} ${rise.toFixed(2)}`;
  });
  expect([...new Set(rises)].sort()).toEqual(['bench 0.00', 'ground 0.95', 'terrace 0.95', 'wall 0.00']);
});
