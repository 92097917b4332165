import { readFileSync } from 'node:fs';
import { query } from 'bitecs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILDING, createCity, GRASS } from '../../src/city/city.ts';
import { forEachCell, keyOf, packCell, xOfKey, zOfKey } from '../../src/city/grid.ts';
import { hash } from '../../src/city/random.ts';
import { readPlan } from '../../src/formats/plan.ts';
import { QUAD_WORDS } from '../../src/kit/buckets.ts';
import { Builder } from '../../src/kit/builder.ts';
import { LIT_WINDOW, materialKey } from '../../src/kit/materials.ts';
import { Survey } from '../../src/kit/neighbours.ts';
import { moduleFor } from '../../src/kit/registry.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { runFrame } from '../../src/systems/schedule.ts';
import { chunkKeyOf } from '../../src/world/chunks.ts';
import { editCity } from '../../src/world/edit-city.ts';
import { travel } from '../../src/world/player.ts';
import { isSettled, registry, worldOf } from '../support/built.ts';
import { anyEdit } from '../support/edits.ts';
import { plan } from '../support/plan.ts';

const harbour = () => readPlan(readFileSync('assets/harbour-quarter.plan.txt', 'utf8'));
const paint = (x, z, cell) => ({ kind: 'cells', keys: [keyOf(x, z)], cells: [cell] });

/** For each key, how many quads it draws and a sum of them that ignores their order. */
function contents(buckets) {
  const byKey = {};
  for (const { key, words, quads } of buckets) {
    for (let quad = 0; quad < quads; quad++) {
      const own = words.subarray(quad * QUAD_WORDS, (quad + 1) * QUAD_WORDS);
      byKey[key.code] ??= { quads: 0, sum: 0 };
      byKey[key.code].quads++;
      byKey[key.code].sum += own.reduce((sum, word) => hash(sum, word), 0);
    }
  }
  return byKey;
}

/** Builds from nothing what a world has in range, at the detail that it has there. */
function fullRebuild({ city, chunks }) {
  const builder = new Builder(new Survey(city, registry));
  forEachCell(city.grid, (x, z) => builder.build(x, z, chunks.get(chunkKeyOf(x, z)).detail));
  return contents(builder.buckets.all);
}

/** Stands in for the GPU: it sees a buffer whole when its room is new, and after that only what is past `uploaded`. */
function uploadTo(copies, { merged }) {
  for (const buffer of merged.buffers.values()) {
    const { key, words, quads, room, uploaded } = buffer;
    if (copies.get(key)?.room !== room) copies.set(key, { key, room, words: words.slice(0, room * QUAD_WORDS) });
    copies.get(key).words.set(words.subarray(uploaded * QUAD_WORDS, quads * QUAD_WORDS), uploaded * QUAD_WORDS);
    buffer.uploaded = quads;
  }
}

/** The runs that would be drawn from the GPU's copies. */
function drawnFrom(copies, { merged }) {
  const runs = [...merged.blocks.values()].flatMap(({ pieces }) => [...pieces].flatMap((piece) => piece.runs));
  return runs.map(({ buffer: { key }, start, quads }) => ({
    key,
    quads,
    words: copies.get(key).words.subarray(start * QUAD_WORDS),
  }));
}

test('material keys are quantized, so jitter makes no new one', () => {
  const key = (jitter) => materialKey({ name: 'Brick', color: [0.6 + jitter, 0.2, 0.2], smoothness: 0.4 - jitter });
  expect(key(0.0004)).toBe(key(0));
  expect(key(0.01)).not.toBe(key(0));
});

test('each cell is an entity with its module’s component, and the void is none', () => {
  const world = worldOf(plan`
    ==+
    . #`);
  const count = (id) =>
    query(world, [world.components.Cell, world.components.ofModule(moduleFor(registry, id))]).length;
  expect(['road', 'crosswalk', 'sidewalk', 'building', 'void'].map(count)).toEqual([2, 1, 1, 1, 0]);
  editCity(world, paint(0, 0, packCell(GRASS)));
  expect([count('road'), count('grass')]).toEqual([1, 1]);
});

test('the whole city is one buffer for each key, and every pane that can light is in the same one', () => {
  const world = worldOf(harbour());
  const buffers = [...world.merged.buffers.values()];
  const builder = new Builder(world.survey);
  forEachCell(world.city.grid, (x, z) => builder.build(x, z, world.chunks.get(chunkKeyOf(x, z)).detail));
  const panes = builder.buckets.of(LIT_WINDOW).quads;
  expect(panes).toBeGreaterThan(500);
  expect(buffers.filter(({ key }) => key.name === LIT_WINDOW.name).map(({ live }) => live)).toEqual([panes]);
  expect(buffers.length).toBeLessThanOrEqual(18);
});

test('changing one cell rebuilds only the cells and buildings around it, in that frame', () => {
  const world = worldOf(plan`
    ,,,,,,,,,,,,
    ,,,,,,,,,,,,
    ,,,,#####,1,
    ,,,,,,,,,,,,
    ,,,,,,,,,,,,
    ,,,,,,,,,,,,`);
  runFrame(world, 0.016);
  expect(world.streaming.rebuilt).toEqual([]);

  editCity(world, paint(2, 2, packCell(BUILDING)));
  runFrame(world, 0.016, 0);
  const beyond = world.streaming.rebuilt.filter((key) => xOfKey(key) > 4 || zOfKey(key) > 4);
  expect(beyond).toEqual([5, 6, 7, 8].map((x) => keyOf(x, 2)));
  expect(world.streaming.rebuilt).toHaveLength(25 + 4);
});

test('the order of building changes nothing', () => {
  const city = harbour();
  const cells = [];
  forEachCell(city.grid, (x, z) => cells.push([x, z]));
  const inOrder = (order) => {
    const builder = new Builder(new Survey(city, registry));
    for (const [x, z] of order) builder.build(x, z, 'near');
    return contents(builder.buckets.all);
  };
  expect(inOrder(cells.toSorted((a, b) => hash(...a) - hash(...b)))).toEqual(inOrder(cells));
});

test('building uses none of the functions that differ between engines', () => {
  const names = ['sin', 'cos', 'tan', 'exp', 'log', 'pow', 'hypot', 'atan2', 'random'];
  const originals = Object.fromEntries(names.map((name) => [name, Math[name]]));
  const city = growCity({ seed: '3', size: '64' });
  const builder = new Builder(new Survey(city, registry));
  Object.assign(Math, Object.fromEntries(names.map((name) => [name, undefined])));
  forEachCell(city.grid, (x, z) => builder.build(x, z, 'near'));
  Object.assign(Math, originals);
  expect([...builder.faults.values()]).toEqual([]);
});

test.each([
  ['walking', undefined],
  ['from afar', { near: 0, far: 1000 }],
])('after any edits, what was uploaded equals a full rebuild: %s', (_, focus) => {
  fc.assert(
    fc.property(fc.array(anyEdit, { minLength: 4, maxLength: 14, size: 'max' }), (edits) => {
      const city = createCity(20, 20);
      city.grid.cells.fill(packCell(BUILDING), 60, 77);
      const world = worldOf(city);
      if (focus) Object.assign(Object.assign(world, { mode: 'paint' }).focus, focus);
      const copies = new Map();
      for (const edit of edits) {
        editCity(world, edit);
        // Small budgets leave building half done when the next edit comes.
        runFrame(world, 0.001, 1);
        uploadTo(copies, world);
      }
      runFrame(world, 0, Infinity);
      uploadTo(copies, world);
      expect(contents(drawnFrom(copies, world))).toEqual(fullRebuild(world));
    }),
    { seed: 4, numRuns: 40 },
  );
});

test('near detail surrounds the player, far detail lies beyond, and the rest is not built', () => {
  const city = createCity(1024, 1024);
  city.grid.cells.fill(packCell(3));
  const world = worldOf(city, { x: 3003, z: 3003, heading: 0 });
  const detailAt = (cellsEast) => world.chunks.get(chunkKeyOf(500 + cellsEast, 500))?.detail;
  expect([0, 11, 25, 40, 55].map(detailAt)).toEqual(['near', 'near', 'far', 'far', undefined]);
});

test('streaming keeps to its budget, but the ground under the player is never late', () => {
  let clock = 0;
  const city = growCity({ seed: '5', size: '192', flat: true });
  const world = worldOf(city, { x: 300, z: 300, heading: 0 }, () => (clock += 0.1));
  travel(world, { x: 800, z: 800, heading: 0 });
  runFrame(world, 0.016);
  expect(world.streaming.rebuilt).toContain(keyOf(Math.floor(world.camera.x / 6), Math.floor(world.camera.z / 6)));
  function busiestFrame() {
    let most = 0;
    do {
      runFrame(world, 0.016);
      most = Math.max(most, world.streaming.rebuilt.length);
    } while (!isSettled(world));
    return most;
  }
  // The clock is read once for four cells. A journey is caught up with faster than a few steps.
  expect(busiestFrame()).toSatisfy((cells) => cells > 64 && cells <= 100);
  travel(world, { x: 785, z: 800, heading: 0 });
  expect(busiestFrame()).toSatisfy((cells) => cells > 0 && cells <= 36);
});
