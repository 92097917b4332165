import { readFileSync } from 'node:fs';
import { readPlan } from '../../src/formats/plan.ts';

/** The harbour quarter, with a clock tower, a plaza, and a canal under a bridge, so that every module is in it. */
export function showcase() {
  const rows = readFileSync('assets/harbour-quarter.plan.txt', 'utf8').split('\n').slice(1);
  const put = (x, z, marks) => {
    rows[z] = rows[z].slice(0, x) + marks + rows[z].slice(x + marks.length);
  };
  for (const z of [14, 15, 16]) put(14, z, 'ppp');
  put(15, 18, 'c');
  put(23, 26, 'wwwwwwwwwwwwwwww');
  put(31, 26, 'b');
  put(26, 27, 'ww');
  return readPlan(['; p = plaza', '; c = clock-tower', '; w = water', '; b = bridge', ...rows].join('\n'));
}

export const PLACES = {
  'main street': { x: 196, z: 80.5, heading: 282, pitch: 4 },
  junction: { x: 135, z: 62, heading: 228, pitch: 6 },
  alley: { x: 57.5 + 10, z: 45.6, heading: 88, pitch: 6 },
  park: { x: 171, z: 52, heading: 330, pitch: 4 },
  shopfront: { x: 104, z: 121.7, heading: 340, pitch: 5 },
  quay: { x: 200, z: 153.5, heading: 252, pitch: 0 },
  skyline: { x: 60, z: 20, heading: 140, pitch: -5, height: 27 },
  'paint view': { x: 150, z: 190, heading: 335, pitch: -42, height: 95, paint: true },
};

export const MOMENTS = {
  dusk: { hour: 19.4 },
  night: { hour: 23 },
  rain: { hour: 21, weather: 'rain' },
  noon: { hour: 12 },
};
