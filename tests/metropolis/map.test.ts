import { createCanvas } from '@napi-rs/canvas';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addEntry, BUILDING, createCity, GRASS, ROAD, SIDEWALK } from '../../src/city/city.ts';
import { packCell, VOID } from '../../src/city/grid.ts';
import { paint } from '../../src/metropolis/poster/drawing.ts';
import { drawMap } from '../../src/metropolis/poster/map.ts';
import { PALETTES } from '../../src/metropolis/poster/palettes.ts';
import { checkSize } from '../../src/metropolis/poster/paper.ts';
import { toSvg } from '../../src/metropolis/poster/svg.ts';
import { MapCamera } from '../../src/ui/map/camera.ts';
import { plan } from '../support/plan.ts';
import { range } from './support.ts';

function mapOf(city, name = '') {
  const modules = city.palette.map(({ module }) => ({ category: module === 'crosswalk' ? 'road' : module }));
  return drawMap(city, modules, PALETTES.map, name);
}

/** The names of the layers that cover a place. */
function layersAt({ layers }, x, y) {
  const covers = ([left, top, width, height]) => x >= left && x <= left + width && y >= top && y <= top + height;
  return layers.filter(({ fills = [] }) => fills.some(({ boxes }) => boxes.some(covers))).map(({ name }) => name);
}

test('every cell is drawn as what it is, joined to its like and apart from the rest', () => {
  const cells = [VOID, ROAD, SIDEWALK, GRASS, packCell(BUILDING, 0, 1), packCell(BUILDING, 0, 2)];
  const names = [['Water'], ['Roads'], [], ['Parks'], ['Building'], ['Building']];
  const kinds = fc.array(fc.constantFrom(0, 1, 1, 1, 2, 3, 4, 4, 4, 5), { minLength: 36, maxLength: 36 });
  fc.assert(
    fc.property(kinds, (kind) => {
      const city = createCity(6, 6);
      city.grid.cells.set(kind.map((each) => cells[each]));
      const { drawing } = mapOf(city);
      for (const cell of range(0, 36)) {
        const [x, y] = [cell % 6, Math.floor(cell / 6)];
        const joined = (other) => (kind[cell] === 0 || kind[cell] === kind[other] ? names[kind[cell]] : []);
        expect(layersAt(drawing, x + 0.5, y + 0.5)).toEqual(names[kind[cell]]);
        if (x < 5) expect(layersAt(drawing, x + 0.99, y + 0.5)).toEqual(joined(cell + 1));
        if (y < 5) expect(layersAt(drawing, x + 0.5, y + 0.99)).toEqual(joined(cell + 6));
      }
    }),
    { seed: 1 },
  );
});

test('an entry takes the ink that its name mentions', () => {
  const city = createCity(1, 1);
  city.grid.cells[0] = addEntry(city, { name: 'North Steel Wharf', module: 'building', shifts: {} });
  const pen = createCanvas(9, 9).getContext('2d');
  paint(pen, mapOf(city).drawing, { box: [0, 0, 1, 1], width: 9, height: 9 });
  const [red, green, blue] = pen.getImageData(4, 4, 1, 1).data;
  expect(blue).toBeGreaterThan(Math.max(red + 30, green));
});

test.each([
  [1, 1],
  [1024, 1],
  [1, 1024],
  [1024, 1024],
])('a city of %i × %i fits on its poster and in the view', (width, height) => {
  const { drawing, size } = mapOf(createCity(width, height));
  const holdsCity = ([x, y, across, down]) => x < 0 && y < 0 && x + across > width && y + down > height;
  checkSize(size);
  expect(holdsCity(drawing.sheet)).toBe(true);
  const camera = new MapCamera({ width, height });
  camera.resize(800, 500);
  camera.pan(5000, 5000);
  expect(holdsCity(camera.box)).toBe(true);
});

test('zooming keeps the place under the pointer', () => {
  const camera = new MapCamera({ width: 500, height: 500 });
  camera.resize(800, 500);
  camera.zoom(4);
  const [x, y] = camera.placeAt(100, 420);
  camera.zoom(2.5, 100, 420);
  expect(camera.placeAt(100, 420)).toEqual([expect.closeTo(x), expect.closeTo(y)]);
});

test("a saved map carries the city's credit, and names stay text", () => {
  const city = plan`#=`;
  city.credit = '© OpenStreetMap contributors';
  city.palette = city.palette.map((entry) => ({ ...entry, name: '"><script>' }));
  const { drawing, size } = mapOf(city, '<b>');
  const svg = toSvg(drawing, size);
  expect(svg).toContain('© OpenStreetMap contributors</title>');
  expect(svg).not.toMatch(/<script|<b>/);
  expect(drawing.layers.at(-1).strokes.at(-1).lines.length).toBeGreaterThan(25);
});
