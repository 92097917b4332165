import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPlan } from '../../src/formats/plan.ts';
import { checkModule } from '../../src/kit/contract.ts';
import { coincidentFaces } from '../../src/kit/faces.ts';
import { defineModule, WOOD } from '../../src/kit/index.ts';
import { builtInModules, grass } from '../../src/modules/index.ts';
import { built } from '../support/built.ts';

test.each(builtInModules)('$id keeps the contract', (module) => {
  expect(checkModule(module, builtInModules)).toEqual([]);
});

test.each(builtInModules)('$id keeps it in the smallest cells too', (module) => {
  expect(checkModule(module, builtInModules, 4)).toEqual([]);
});

test.each(['near', 'far'])('no two faces of a whole quarter coincide at %s detail', (detail) => {
  const { faces } = built(readPlan(readFileSync('assets/harbour-quarter.plan.txt', 'utf8')), {}, detail);
  const pairs = coincidentFaces(faces).map((pair) =>
    pair
      .map(({ key, low, high }) => `${key.name} ${low.map((v) => v.toFixed(2))} ${high.map((v) => v.toFixed(2))}`)
      .join(' and '),
  );
  expect(pairs.slice(0, 12)).toEqual([]);
});

test.each([
  ['fails', (ctx) => ctx.floor(0, 1, 0, Number.NaN, 0)],
  ['fails', (_ctx, _cell, _size, neighbours) => neighbours.at(3, 0)],
  ['a tint is a number such as 0xaa5533, not "#aa5533"', (ctx) => ctx.use(WOOD, '#aa5533')],
  ['use takes a key such as WOOD, not "wood"', (ctx) => ctx.use('wood')],
  ['z runs from 2 to 1', (ctx) => ctx.box(-1, 0, -1, 1, 2, 1)],
  ['"grass" has no parameter "trees" (it has lawn, ', (ctx) => ctx.include(grass, { trees: 0 })],
  ['random needs a label', (ctx) => ctx.random()],
  ['cellRandom needs a label', (ctx) => ctx.cellRandom(3)],
  ['face takes NORTH, EAST, SOUTH or WEST, not 90', (ctx) => ctx.face(90)],
  ['not deterministic', (ctx) => ctx.floor(0, 1, 0, 1, Math.random())],
  ['outside its bounds', (ctx) => ctx.floor(0, 20, 0, 1, 0)],
  ['outside its bounds', (ctx) => ctx.floor(0, 1, 0, 1, 401)],
  ['no area', (ctx) => ctx.floor(1, 1, 0, 1, 0)],
  ['coincident', (ctx) => ctx.floor(0, 2, 0, 2, 0).floor(1, 3, 1, 3, 0)],
  ['massing', (ctx) => ctx.mass(0, 1, 0, ctx.detail === 'near' ? 9 : 3, 0, 1)],
])('the contract catches a module that breaks it: %s', (rule, build) => {
  const broken = checkModule(defineModule({ id: 'bad', category: 'grass', params: {}, build }), builtInModules);
  expect(broken).toEqual([expect.stringContaining(rule)]);
});

test('a mod may hand all of its own parameters to a module that it includes', () => {
  const params = { height: { default: 1, min: 0, max: 2 }, treeChance: grass.params.treeChance };
  const build = (ctx) => ctx.include(grass, ctx.params);
  expect(checkModule(defineModule({ id: 'lawn', category: 'grass', params, build }), builtInModules)).toEqual([]);
});
