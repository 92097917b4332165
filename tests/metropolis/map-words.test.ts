import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { ROAD, SIDEWALK } from '../../src/city/city.ts';
import { Lie } from '../../src/city/lie.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { boxOf, paintLayers } from '../../src/metropolis/poster/drawing.ts';
import { glyphsOf } from '../../src/metropolis/poster/glyphs.ts';
import { wordLayers } from '../../src/metropolis/poster/map/words.ts';
import { PALETTES } from '../../src/metropolis/poster/palettes.ts';
import { toSvg } from '../../src/metropolis/poster/svg.ts';
import { finder } from '../../src/naming/finder.ts';
import { allNames } from '../../src/naming/name-city.ts';
import { registry } from '../support/built.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { onLand, onRandomLand } from '../support/land.ts';
import { cityOf, gazetteerOf, mapOf } from './maps.ts';

const SCRIPTS = ['Große Müllerstraße', '東京銀座通り', 'شارع النيل الكبير', 'Невский проспект', 'רחוב Herzl 12'];
const captionsIn = (layers, wanted = 'Names') => layers.find(({ name }) => name === wanted).captions;
const wordsAt = (gazetteer, height) =>
  wordLayers(gazetteer, { box: gazetteer.chart.field, height, palette: PALETTES.map });

/** A street that bends, and that runs east until the land turns it by an angle. */
function crescent(name, angle = 0) {
  const city = cityOf(40, 21, (_x, z) => (z === 10 ? ROAD : SIDEWALK));
  city.names = [{ name, kind: 'street', cells: [[0, 10, 40, 1]] }];
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const bend = (x, z) => {
    const down = z + (x - 20) ** 2 / 90;
    return [x * cos - down * sin - x, x * sin + down * cos - z];
  };
  return onLand(city, { bend });
}

test.each([0, 0.7, 1.6, 3.3, 5])(
  'in every script a name lies on its street and is never upside down, turned by %d',
  (angle) => {
    for (const name of SCRIPTS) {
      const city = crescent(name, angle);
      const [{ text, lines, runs }] = captionsIn(mapOf(city).layers);
      expect(text).toBe(name);
      const lie = new Lie(city);
      for (const [x, z] of [...lines, ...runs.map(({ x, y }) => [x, y])])
        expect(Math.abs(lie.toCells({ x, z }).z - 10.5)).toBeLessThan(0.4);
      for (const run of runs) expect(Math.cos(run.angle)).toBeGreaterThan(-0.3);
      if (lines.length > 0) expect(lines.at(-1)[0] - lines[0][0]).toBeGreaterThan(-5);
    }
  },
);

test('Arabic bends word by word from the right, mixed directions stay whole, and Japanese stands upright', () => {
  const runsOf = (name, angle) => captionsIn(mapOf(crescent(name, angle)).layers)[0].runs;
  const texts = (runs) => runs.map(({ text }) => text);
  for (const angle of [0, Math.PI])
    expect(texts(runsOf(SCRIPTS[2], angle).sort((a, b) => b.x - a.x))).toEqual(SCRIPTS[2].split(' '));
  expect(runsOf(SCRIPTS[4], 0)).toMatchObject([{ text: SCRIPTS[4], isRightToLeft: true }]);
  for (const angle of [1.5, -1.5]) {
    const downward = runsOf(SCRIPTS[1], angle).sort((a, b) => a.y - b.y);
    expect(downward).toMatchObject([...SCRIPTS[1]].map((text) => ({ text, angle: 0 })));
  }
});

test('no two names share a pixel, at any zoom', () => {
  const city = onRandomLand(readCityFile(readFileSync('assets/metropolis.city.json', 'utf8')), 2);
  city.names = allNames(city, registry).map((name, i) => (i % 2 ? name : { ...name, name: SCRIPTS[(i / 2) % 5] }));
  const gazetteer = gazetteerOf(city);
  for (const height of [5, 9, 16]) {
    const captions = captionsIn(wordsAt(gazetteer, height));
    expect(captions.length).toBeGreaterThan(10);
    const owners = new Map();
    const shared = [];
    for (const caption of captions) {
      const places = [...caption.lines.flat(), ...caption.runs.flatMap(({ x, y }) => [x, y])];
      const [x, y, across, down] = boxOf(places).map(Math.round);
      const box = [x - 60, y - 60, across + 120, down + 120];
      const pen = createCanvas(box[2], box[3]).getContext('2d');
      paintLayers(pen, [{ name: '', captions: [{ ...caption, width: height / 2 }] }], {
        box,
        width: box[2],
        height: box[3],
      });
      const { data } = pen.getImageData(0, 0, box[2], box[3]);
      for (let at = 0; at < data.length / 4; at++) {
        if (data[at * 4 + 3] === 0) continue;
        const pixel = (box[1] + Math.floor(at / box[2])) * 10_000 + box[0] + (at % box[2]);
        if (owners.has(pixel)) shared.push([owners.get(pixel), caption.text]);
        owners.set(pixel, caption.text);
      }
    }
    expect(owners.size).toBeGreaterThan(10_000);
    expect(shared).toEqual([]);
  }
});

test('districts show from afar, then squares and streets, and shops close by', () => {
  const city = cityOf(60, 60, (_x, z) => (z === 10 ? ROAD : SIDEWALK));
  const areas = { district: [0, 0, 60, 60], place: [8, 44, 6, 6], street: [0, 10, 60, 1], shop: [50, 50, 1, 1] };
  city.names = Object.entries(areas).map(([kind, area]) => ({ name: kind, kind, cells: [area] }));
  const gazetteer = gazetteerOf(city);
  const shown = (height) => [...new Set(captionsIn(wordsAt(gazetteer, height)).map(({ text }) => text))];
  expect([25, 6, 1].map(shown)).toEqual([['district'], ['district', 'place', 'street'], ['place', 'street', 'shop']]);
});

test('titles keep their letters, in single strokes where the script has them', () => {
  const titleOf = (title) => captionsIn(mapOf(crescent('Row'), { title }).layers, 'Frame and title')[0];
  expect(titleOf('Neukölln').lines.length).toBe(titleOf('Neukolln').lines.length + 2);
  for (const title of ['Łódź', 'Hà Nội', 'Αθήνα', 'Київ', "L'Œuf & Co."])
    expect(titleOf(title).runs, title).toEqual([]);
  for (const text of ['東京', 'القاهرة', 'Café 東京'])
    expect(titleOf(text)).toMatchObject({ lines: [], runs: [{ text }] });
  expect(glyphsOf('ß')).toHaveLength(1);
});

test('a map with no margin still carries its credit', () => {
  const city = Object.assign(crescent('Row'), { credit: '© OpenStreetMap contributors' });
  const { layers } = mapOf(city, { style: { margin: 0, lineWeight: 100, title: 1 } });
  expect(captionsIn(layers, 'Credit')).toMatchObject([{ text: city.credit }]);
});

test('in the SVG, words stay text, and each layer has a number of its own for a plotter', () => {
  const name = '</text><script>東&"\u200c\uffff';
  const city = crescent(name);
  const drawing = mapOf(city, { title: name });
  const [elements, labels, texts] = [new Set(), [], []];
  const parser = new SaxesParser({ xmlns: true });
  parser.on('opentag', ({ name, attributes }) => {
    elements.add(name);
    if (attributes['inkscape:label']) labels.push(attributes['inkscape:label'].value);
  });
  parser.on('text', (text) => texts.push(text));
  parser.write(toSvg(drawing, drawing.size)).close();
  expect([...elements].sort()).toEqual(['g', 'path', 'rect', 'svg', 'text', 'title']);
  expect(texts.filter((text) => text === name.slice(0, -1)).length).toBeGreaterThanOrEqual(4);
  expect(labels[0]).toBe('1 Ground');
  expect(labels.map((label) => Number(label.replace(/\D/g, '')))).toEqual(labels.map((_, index) => index + 1));
});

test('a search ignores case and accents, and puts the best and the nearest first', () => {
  const names = [
    'Old Mill Lane',
    'Mill Lane',
    'Hamill Row',
    'Mill',
    'Mill Yard',
    'Łódź',
    'Οδός Ερμού',
    'شَارِع أحمد',
    'St. John’s',
  ];
  const find = finder(
    names.map((text, i) => ({ text, at: [-i, 0] })),
    { x: -4, z: 0 },
  );
  const found = (query) => find(query).map(({ text }) => text);
  expect(found('MILL')).toEqual(['Mill', 'Mill Yard', 'Mill Lane', 'Old Mill Lane', 'Hamill Row']);
  expect(['lodz', 'ΟΔΟΣ ερμου', 'احمد شارع', 'st johns'].flatMap(found)).toEqual(names.slice(5));
  expect([' ', '.*', 'Mills'].flatMap(found)).toEqual([]);
});

function inFolderWithCity() {
  const cwd = scratchFolder();
  const city = Object.assign(crescent('Mill Lane'), { title: 'Neukölln' });
  const stop = (x, title) => ({
    text: 'Here',
    title,
    trail: 'Mill walk',
    anchor: { x, z: 14, spot: 'ground', u: 0, v: 0 },
  });
  city.notes = [stop(5, 'The well'), stop(5), stop(30)];
  writeFileSync(join(cwd, 'old\u001b[2J 東京.city.json'), writeCityFile(city));
  writeFileSync(join(cwd, 'town'), writeCityFile(city));
  return { cwd, poster: (...args) => citykit(['poster', ...args], { cwd }) };
}

test("the command prints a city with its trails and made-up names, in any poster's size, palette and format", () => {
  const { cwd, poster } = inFolderWithCity();
  const flags = ['--palette', '102030,ffcc00,roads=ff00ff', '--size', 'a5', '--shape', 'landscape', '--format', 'svg'];
  const { stdout, stderr } = poster('old\u001b[2J 東京.city.json', ...flags);
  expect([stdout, stderr]).toEqual(['old-2J-東京-102030ffcc00rff00ff-2480x1748.svg\n', '']);
  const svg = readFileSync(join(cwd, stdout.trim()), 'utf8');
  const titles = Array.from(svg.matchAll(/<title>(.*?)</g), ([, text]) => text);
  const given = ['Neukölln', 'Mill Lane', 'The well', 'Mill walk', 'Mill walk 1', 'Mill walk 2', 'Mill walk 3'];
  expect(titles).toEqual(expect.arrayContaining(given));
  expect(svg).toContain('fill="#ff00ff"');

  copyFileSync('assets/harbour-quarter.plan.txt', join(cwd, 'quay.txt'));
  expect(poster('quay.txt', '-o', 'quay.svg').status).toBe(0);
  expect(readFileSync(join(cwd, 'quay.svg'), 'utf8').match(/<title>/g).length).toBeGreaterThan(8);
  const png = readFileSync(join(cwd, poster('town', '--title', 'Łódź', '--size', '300x200').stdout.trim()));
  expect([png.readUInt32BE(16), png.includes('Łódź')]).toEqual([300, true]);
});

test.each([
  [['town', '--seed', '7'], '--seed is for growing a poster'],
  [['town', '--set', 'joins=0'], '--set joins is for growing a poster'],
  [['town', '--title', 'a\u001b[2J'], 'control character "\\u{1b}"'],
  [['town', '--title', '\u{323AF}', '--size', '99x99'], 'no font for'],
  [['--title', 'Mine'], '--title is for the map of a city'],
  [['gone.city.json'], 'gone.city.json: no such file'],
])('the command refuses %j, and writes nothing', (args, message) => {
  const { cwd, poster } = inFolderWithCity();
  const { status, stdout, stderr } = poster(...args);
  expect([status, stdout, readdirSync(cwd).length]).toEqual([1, '', 2]);
  expect(stderr).toContain(message);
});

test.each(['png', 'svg'])('the command regrows a renamed %s from the title inside it', (format) => {
  const { cwd, poster } = inFolderWithCity();
  const { stdout } = poster('--size', '90x60', '--set', 'extent=30', '--format', format);
  copyFileSync(join(cwd, stdout.trim()), join(cwd, `hall.${format}`));
  expect(poster(`hall.${format}`).stdout).toBe(stdout);
});

test('a mark beside a landmark covers no letter, and costs the landmark nothing', () => {
  const city = cityOf(40, 40, () => SIDEWALK);
  city.names = [{ name: 'Old Light', kind: 'landmark', cells: [[20, 20, 1, 1]] }];
  const gazetteer = gazetteerOf(city);
  const [{ middle }] = gazetteer.entries;
  const [height, radius] = [8, 5];
  for (let turn = 0; turn < 8; turn++)
    for (const away of [0, 6, 12]) {
      const [x, y] = [middle[0] + away * Math.cos(turn * 0.8), middle[1] + away * Math.sin(turn * 0.8)];
      const wording = { box: gazetteer.chart.field, height, palette: PALETTES.map, marks: [[x, y, radius]] };
      const [{ text, lines }] = captionsIn(wordLayers(gazetteer, wording));
      expect(text).toBe('Old Light');
      const [west, north, width, down] = boxOf(lines.flat());
      const gap = Math.hypot(Math.max(west - x, x - west - width, 0), Math.max(north - y, y - north - down, 0));
      expect(gap).toBeGreaterThanOrEqual(radius);
    }
});
