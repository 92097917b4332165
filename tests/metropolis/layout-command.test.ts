import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { allNames } from '../../src/naming/name-city.ts';
import { registry } from '../support/built.ts';
import { citykit, scratchFolder } from '../support/command.ts';

const poster = `${recipeName(defaultRecipe(3))}.png`;

test.each([
  [['--seed', '7', '--size', '60x40'], { seed: '7', size: '60x40' }],
  [[poster, '--flat', '--size', '40'], { poster, flat: true, size: '40' }],
])('citykit grow %j writes the city and prints its path', (args, request) => {
  const out = join(scratchFolder(), 'town.city.json');
  expect(citykit(['grow', ...args, '-o', out])).toMatchObject({ status: 0, stdout: `${out}\n`, stderr: '' });
  const city = growCity(request);
  expect(readFileSync(out, 'utf8')).toBe(writeCityFile({ ...city, names: allNames(city, registry) }));
});

test.each([
  [['--size', '8x8', '-o', 'town.city.json'], /32 to 1024/],
  [['-o', 'town.png'], /must end in \.city\.json/],
  [['-o', 'missing/town.city.json'], /missing\/town\.city\.json: no such file/],
])('citykit grow %j fails with one line and writes nothing', (args, message) => {
  const cwd = scratchFolder();
  const { status, stderr } = citykit(['grow', ...args], { cwd });
  expect(status).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)]);
  expect(readdirSync(cwd)).toEqual([]);
});
