import { expect, test } from 'vitest';
import { forEachCell } from '../../src/city/grid.ts';
import { Builder } from '../../src/kit/builder.ts';
import { facesOf } from '../../src/kit/faces.ts';
import { defineModule, METAL } from '../../src/kit/index.ts';
import { Survey } from '../../src/kit/neighbours.ts';
import { createRegistry } from '../../src/kit/registry.ts';
import { onRandomLand } from '../support/land.ts';
import { plan } from '../support/plan.ts';

/** A wall, a wall that reaches into the next cell, and a roof. They are too high to be cut along the ground's creases. */
const QUADS = [
  [-2, 1, 1, 2, 1, 1.5, 2, 4, 1.5, -2, 3, 1],
  [2, 1, -1, 4.5, 2, -1, 4.5, 4, -1, 2, 4, -1],
  [-2, 5, 2, 2, 5, 2, 2.5, 6, -2, -2, 6, -2.5],
].map((numbers) => [0, 3, 6, 9].map((at) => numbers.slice(at, at + 3)));

test.each([
  ['follows the land', (ctx) => ctx.follow()],
  ['stands level', (ctx) => ctx.level(7)],
  ['is a prop', (ctx) => ctx.prop()],
])('what %s is drawn where it is declared', (_, seat) => {
  const build = (ctx, { x, z }) => {
    seat(ctx.face((x + z) % 4, 0.25, 0, 0)).use(METAL);
    for (const quad of QUADS) {
      ctx.quad(...quad);
      for (const corner of quad) ctx.action('corner', corner);
    }
  };
  const city = onRandomLand(plan`${'; m = mod\nmmm\nmmm\nmmm'}`, 1, 0.6);
  const registry = createRegistry([defineModule({ id: 'mod', category: 'grass', params: {}, build })]);
  const builder = new Builder(new Survey(city, registry));
  const declared = [];
  forEachCell(city.grid, (x, z) => declared.push(...builder.build(x, z, 'near').actions.map(({ at }) => at)));
  expect(declared).toHaveLength(9 * 12);
  expect(facesOf(builder.buckets).flatMap(({ corners }) => corners)).toEqual(declared.map((at) => at.map(Math.fround)));
});
