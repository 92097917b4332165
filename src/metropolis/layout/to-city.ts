import {
  addEntry,
  type City,
  CROSSWALK,
  createCity,
  GRASS,
  MAX_PALETTE,
  plainEntry,
  ROAD,
  SIDEWALK,
} from '../../city/city.ts';
import { packCell } from '../../city/grid.ts';
import { districtEntries } from './districts.ts';
import { startingPlace } from './landmarks.ts';
import { between, type Site, Use } from './site.ts';
import type { Sketch } from './sketch.ts';

/** Writes a finished site as an ordinary city. The ground keeps variant 0, and houses count up, so that the file is small. */
export function toCity(site: Site, sketch: Sketch, towers: number[]): City {
  const city = createCity(site.width, site.height);
  const ground: Record<number, number> = {
    [Use.ROAD]: ROAD,
    [Use.CROSSWALK]: CROSSWALK,
    [Use.SIDEWALK]: SIDEWALK,
    [Use.GRASS]: GRASS,
    [Use.PLAZA]: addEntry(city, plainEntry('plaza')),
    [Use.WATER]: addEntry(city, plainEntry('water')),
    [Use.BRIDGE]: addEntry(city, plainEntry('bridge')),
    [Use.TOWER]: addEntry(city, plainEntry('clock-tower')),
  };
  const entries = districtEntries(site, sketch).slice(0, MAX_PALETTE - city.palette.length);
  const districts = entries.map((entry) => addEntry(city, entry));
  const firstVariant = between(site, 0, 0xffff);
  const houses = new Uint32Array(site.plots.length);
  site.uses.forEach((use, cell) => {
    const plot = site.plots[cell];
    if (use === Use.BUILDING) {
      houses[plot] ||= packCell(districts[sketch.districtAt(cell) % districts.length], 0, firstVariant + plot);
    }
    city.grid.cells[cell] = use === Use.BUILDING ? houses[plot] : packCell(ground[use]);
  });
  city.start = startingPlace(site, towers, city.cellSize);
  return city;
}
