import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addEntry, createCity } from '../../src/city/city.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { boxMod, EXAMPLES, guideFiles, writeFiles } from './mod-files.ts';

/** Runs commands in a new folder that holds these files. */
function project(files) {
  const cwd = writeFiles(scratchFolder(), files);
  const run = (line) => citykit(line.split(' '), { cwd });
  const stats = (line) => {
    const { stdout, stderr, status } = run(`stats ${line} --json`);
    expect(status, stderr).toBe(0);
    return { ...JSON.parse(stdout), stderr };
  };
  return { cwd, run, stats, read: (path) => readFileSync(join(cwd, path), 'utf8') };
}

const STREET = '==+==\n.....\n.112,\n.11#,\n';

test('every command has help with an example', () => {
  const names = Array.from(citykit(['--help']).stdout.matchAll(/^ {2}([a-z]+) /gm), ([, name]) => name);
  expect(names).toEqual(
    expect.arrayContaining(['serve', 'stats', 'convert', 'grow', 'poster', 'notes', 'cities', 'site']),
  );
  for (const name of names.filter((each) => each !== 'help')) {
    expect(citykit([name, '--help']).stdout).toMatch(new RegExp(`Examples?:\\n +citykit ${name}`));
  }
});

test('stats counts cells and footprints, and its hash follows the geometry through formats', () => {
  const { run, stats } = project({ 'a.plan.txt': STREET, 'b.plan.txt': STREET.replace('#', '2') });
  const a = stats('a.plan.txt');
  expect(a).toMatchObject({ width: 5, height: 4, buildings: 3, faults: [], stderr: '' });
  expect(a.cells).toEqual({ road: 4, crosswalk: 1, sidewalk: 7, grass: 2, building: 6 });
  expect(stats('b.plan.txt').buildings).toBe(2);
  expect(stats('b.plan.txt').geometryHash).not.toBe(a.geometryHash);

  expect(run('convert a.plan.txt a.city.json').stdout).toBe('a.city.json\n');
  expect(stats('a.city.json').geometryHash).toBe(a.geometryHash);
  expect(run('stats a.city.json').stdout).toMatch(/Buildings +3\n/);
});

test.each([
  ['stats none.plan.txt', /^citykit: none.plan.txt: no such file or directory.\n$/],
  ['stats a.plan.txt --mods none', /^citykit: none: no such file or directory.\n$/],
  ['stats tall.city.json', /^citykit: tall.city.json: The module "grass": treeChance is "7", but must be .*\n$/],
  ['convert a.plan.txt a.obj', /must end in .city.json, .plan.txt or .glb/],
  ['convert a.plan.txt a.glb --area 1,2', /X,Z,WIDTH,HEIGHT/],
  ['convert a.plan.txt a.glb --area 9,9,2,2', /outside the city, whose cells run from \(0, 0\) to \(4, 3\)/],
  ['convert a.plan.txt a.city.json --detail far', /for a .glb alone/],
  ['convert a.plan.txt none/a.glb', /^citykit: none\/a.glb: no such file or directory.\n$/],
  ['site a.plan.txt --out .', /holds files that are not a CityKit site/],
  ['check a.plan.txt', /This is a file. Name the folder/],
  ['check .', /holds no .ts or .js file/],
])('%s fails with its cause, and writes nothing', (line, message) => {
  const tall = writeCityFile({ ...createCity(1, 1), modules: { grass: { treeChance: 7 } } });
  const { cwd, run } = project({ 'a.plan.txt': STREET, 'tall.city.json': tall });
  expect(run(line)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(readdirSync(cwd).sort()).toEqual(['a.plan.txt', 'tall.city.json']);
});

test("the guide's mods and the examples keep the contract, and build", () => {
  const { run, stats } = project(guideFiles());
  expect(run('check mods')).toMatchObject({
    status: 0,
    stdout: 'beacon keeps the contract.\nbollard keeps the contract.\n',
  });
  expect(stats('beacons.plan.txt --mods mods')).toMatchObject({ cells: { beacon: 2 }, faults: [], stderr: '' });
  expect(citykit(['check', 'mods'], { cwd: EXAMPLES })).toMatchObject({ status: 0, stderr: '' });
});

test('check fails a mod that is not deterministic', () => {
  const { run } = project({ 'mods/dice.js': boxMod('dice', '1 + Math.random()'), 'mods/box.js': boxMod('box') });
  expect(run('check mods')).toMatchObject({
    status: 1,
    stdout: 'box keeps the contract.\n',
    stderr: expect.stringMatching(/^dice: It is not deterministic.*1 of 2 mods failed/s),
  });
});

test("a mod may be a folder with helpers, and shares the game's material keys", () => {
  const { stats } = project({
    'a.plan.txt': '; a = one\n; b = two\nab',
    'mods/one.mjs': boxMod('one'),
    'mods/_height.ts': 'export const height: number = 3;',
    'mods/two/index.ts': `import { height } from '../_height.ts';${boxMod('two', 'height')}`,
  });
  expect(stats('a.plan.txt --mods mods')).toMatchObject({ triangles: 24, materials: 1, stderr: '' });
});

test('a file that cannot be a mod is left out by name, and the rest stands', () => {
  const faults = [
    ['does not parse', 'const a = 1;\nexport default {,', /parse.ts, line 2, column 17: Expected identifier/],
    ['throws as it loads', 'throw new Error("no paint")', /no paint\./],
    ['exports no module', 'export const a = 1;', /exports no module/],
    ['imports what is not there', 'import "./gone.ts";', /Could not resolve ".\/gone.ts"/],
    [
      'imports what the kit lacks',
      'import { WODD } from "citykit/kit"; WODD;',
      /column 10: .*"citykit\/kit".*"WOOD" instead\?$/,
    ],
    ['imports past the kit', 'import "citykit/contract";', /imports citykit\/kit or citykit\/modules/],
    ["reuses a built-in module's id", boxMod('road'), /"road" already belongs to a built-in module/],
    ["reuses a mod's id", boxMod('good', 9), /"good" already belongs to a-good.js/],
    ['has a bad id', boxMod('My Mod'), /Its id is "My Mod"/],
    ['has a bad category', boxMod('bad', 2, "category: 'prop'"), /category is "prop", but must be one of/],
    ['has no build', boxMod('bad', 2, 'build: undefined'), /build must be a function/],
    ['has a bare parameter', boxMod('bad', 2, 'params: { size: 3 }'), /parameter "size" must be one of/],
    ['has a default out of range', boxMod('bad', 2, 'params: { size: { default: 3, min: 0, max: 1 } }'), /size is "3"/],
  ];
  const fileOf = (fault) => `${fault.replace(/\W+/g, '-')}.ts`;
  const mods = Object.fromEntries(faults.map(([fault, source]) => [`mods/${fileOf(fault)}`, source]));
  const { stats } = project({ 'a.plan.txt': '; g = good\ng', 'mods/a-good.js': boxMod('good'), ...mods });
  const { stderr, triangles } = stats('a.plan.txt --mods mods');
  const lines = stderr.trimEnd().split('\n');
  for (const [fault, , cause] of faults)
    expect(
      lines.find((line) => line.startsWith(`The mod ${fileOf(fault)} is left out. `)),
      fault,
    ).toMatch(cause);
  expect([lines.length, triangles]).toEqual([faults.length, 12]);
});

test.each([
  ['cell.x === 2 ? NaN : 1', 'it gave a position that is NaN or infinite'],
  ['cell.x === 2 ? ctx.nothing.here : 1', "Cannot read properties of undefined (reading 'here')"],
])('a build with the height %s is reported by name and cell', (height, message) => {
  const { run, stats } = project({ 'a.plan.txt': '; b = bad\n.bb', 'mods/bad.js': boxMod('bad', height) });
  const said = `The module "bad" failed in cell (2, 0): ${message}.\n`;
  expect(stats('a.plan.txt --mods mods')).toMatchObject({ faults: [{ module: 'bad', x: 2, z: 0 }], stderr: said });
  expect(run('convert a.plan.txt a.glb --mods mods')).toMatchObject({ status: 0, stderr: said });
});

test('a city that needs a missing mod converts without loss', () => {
  const city = { ...createCity(2, 1), modules: { gone: { size: 3 } } };
  city.grid.cells[1] = addEntry(city, { name: 'Large', module: 'gone', shifts: { size: 2 } });
  const { run, read } = project({ 'a.city.json': writeCityFile(city) });
  expect(run('convert a.city.json b.city.json').stderr).toMatch(/"gone" is not installed.*\(1, 0\)/);
  expect(readCityFile(read('b.city.json'))).toEqual(city);
});

test("writing a site again removes its own old files, and keeps other people's", () => {
  const { cwd, run, read } = project({ 'a.plan.txt': STREET, 'mods/box.js': boxMod('box') });
  expect(run('site a.plan.txt --mods mods').stdout).toBe('site\n');
  const [{ url }] = JSON.parse(read('site/mods/index.json'));
  expect(read(`site/${url}`)).not.toContain(cwd);

  writeFiles(cwd, { 'site/CNAME': 'town.example' });
  expect(run('site --out site').status).toBe(0);
  expect(existsSync(join(cwd, 'site', url))).toBe(false);
  expect(read('site/index.html')).not.toContain('citykit-mods');
  expect(read('site/CNAME')).toBe('town.example');
});

test("a site has its city's title and name, and a walk-only one has none of the editor's files", () => {
  const city = { ...createCity(1, 1), title: 'Fish & <Chips>', about: 'A walk.' };
  const { cwd, read } = project({ 'Old Town.city.json': writeCityFile(city) });
  const site = (...flags) => citykit(['site', 'Old Town.city.json', '--out', 'public', ...flags], { cwd }).status;
  const assets = () => readdirSync(join(cwd, 'public/assets'));
  const editors = () => assets().filter((file) => /^(editor-app|inspector)-/.test(file));
  expect([site(), editors().length > 1]).toEqual([0, true]);
  expect(read('public/index.html')).toContain('<title>Fish &amp; &lt;Chips&gt;</title>');
  expect(read('public/index.html')).toMatch(
    /"og:description" content="A walk."[\s\S]*"citykit-name" content="Old-Town"/,
  );
  expect(read('public/index.html')).not.toContain('citykit-walk-only');

  expect([site('--walk-only'), editors()]).toEqual([0, []]);
  expect(read('public/index.html')).toContain('citykit-walk-only');
  const kept = assets();
  const imported = kept.flatMap((file) => [...read(`public/assets/${file}`).matchAll(/(?:from|import)"\.\/([^"]+)"/g)]);
  expect(imported.length).toBeGreaterThan(10);
  expect(imported.map(([, file]) => file).filter((file) => !kept.includes(file))).toEqual([]);
});
