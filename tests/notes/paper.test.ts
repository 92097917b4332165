import { describe, expect, test } from 'vitest';
import { channels } from '../../src/city/color.ts';
import { forEachCell } from '../../src/city/grid.ts';
import { between, lengthOf, moved, unit } from '../../src/city/points.ts';
import { LIT_WINDOW } from '../../src/kit/materials.ts';
import { isInside } from '../../src/kit/outline.ts';
import { anchorUnder, noteUnder } from '../../src/notes/play/aim.ts';
import { pileOn } from '../../src/notes/play/notes.ts';
import { PAPER, paperColor } from '../../src/notes/play/paper.ts';
import { visitNote } from '../../src/notes/play/visit.ts';
import { runFrame, settle } from '../../src/systems/schedule.ts';
import { declaredAt, spotsAt } from '../../src/world/cells.ts';
import { travel } from '../../src/world/player.ts';
import { gazeOf } from '../../src/world/rays.ts';
import { extentOf } from '../support/built.ts';
import { plan } from '../support/plan.ts';
import { noteAt, townWith } from './support.ts';

const block = () => plan`
  ==========
  ..........
  .#.,,,,,,.
  ...,,,,,,.
  ==========`;
const quadsOf = (world, key) => world.merged.buffers.get(key.index)?.live ?? 0;
const toward = (from, to) => ({ from, along: unit(between(from, to)) });
const many = (count, ...where) => Array.from({ length: count }, (_, createdAt) => noteAt(...where, { createdAt }));

function everySpot(world) {
  const all = [];
  forEachCell(world.city.grid, (x, z) => all.push(...spotsAt(world, x, z).map((spot) => ({ x, z, spot }))));
  return all;
}

describe('aiming', () => {
  const { world } = townWith(block(), []);
  const looking = (x, z, heading, pitch) => anchorUnder(world, gazeOf({ x, y: 1.8, z, heading, pitch }));

  test('finds the wall, the ground or the bench that is looked at', () => {
    expect(looking(9, 10, 180, 0)).toMatchObject({ x: 1, z: 2, spot: expect.stringMatching(/^wall:north:0:/) });
    expect(looking(9, 3, 90, -40)).toMatchObject({ x: 1, z: 0, spot: 'ground', v: 0.5 });
    const { x, z, spot } = everySpot(world).find(({ spot }) => spot.name === 'bench');
    const seat = moved(spot.origin, spot.across, 0.5);
    const eye = moved(moved(seat, unit(spot.up), -1.5), [0, 1, 0], 1.2);
    expect(anchorUnder(world, toward(eye, seat))).toMatchObject({ x, z, spot: 'bench', u: 0.5 });
  });

  test('finds nothing in the sky, or out of reach', () => {
    expect(looking(9, 3, 90, 30)).toBeUndefined();
    expect(looking(9, 3, 180, 0)).toBeUndefined();
  });

  test('never goes through a wall or round a corner', () => {
    const { west, north } = extentOf(declaredAt(world, 1, 2).solids.toSorted((a, b) => b.top - a.top)[0]);
    const seen = new Set();
    for (let heading = 90; heading <= 220; heading += 5) {
      for (let pitch = -30; pitch <= 20; pitch += 5) seen.add(looking(west + 0.3, north - 0.5, heading, pitch)?.spot);
    }
    expect([...seen].filter((name) => name?.startsWith('wall:north'))).not.toEqual([]);
    expect([...seen].filter((name) => /^wall:(west|south|east)/.test(name))).toEqual([]);
  });

  test('a note is read from its own side of the building alone', () => {
    const note = noteAt(1, 2, 'wall:north:0:0', { u: 1 });
    const { world, notes, sheetFor } = townWith(block(), [note]);
    const { origin } = sheetFor(note);
    const from = (east, south) => noteUnder(world, notes, toward(moved(origin, [east, 0.5, south], 1), origin), 0.4);
    expect(from(0, -2)).toBe(notes.byId.get(note.id));
    expect([from(-4, 2), from(4, 2), from(0, -7)]).toEqual([undefined, undefined, undefined]);
  });
});

describe('sheets', () => {
  test('fan out on one spot, each in its own line of sight, and newcomers move none', () => {
    const list = many(6, 1, 2, 'wall:north:0:1');
    const { world, notes, show, sheetFor } = townWith(block(), list.slice(0, 3));
    const first = list.slice(0, 3).map(sheetFor);
    show(list);
    expect(list.slice(0, 3).map(sheetFor)).toEqual(first);
    for (const note of list) {
      const { origin, normal } = sheetFor(note);
      const gaps = list.filter((other) => other !== note).map((other) => between(origin, sheetFor(other).origin));
      expect(Math.min(...gaps.map(lengthOf))).toBeGreaterThan(0.2);
      expect(noteUnder(world, notes, toward(moved(origin, normal, 2), origin), 0.4)).toBe(notes.byId.get(note.id));
    }
  });

  test('under a flood, the oldest and the newest show, and the pile holds all', () => {
    const list = many(1000, 1, 1, 'ground');
    const { world, notes, restFor, sheetFor } = townWith(block(), list);
    expect([0, 500, 999].map((at) => sheetFor(list[at]) !== undefined)).toEqual([true, false, true]);
    expect(pileOn(notes, restFor(list[0])).map((entity) => notes.Note.value[entity])).toEqual(list);
    visitNote(world, notes, list[500]);
    settle(world);
    expect(sheetFor(list[500])).toBeDefined();
  });

  test('never lie inside a tree, a lamp or a bench', () => {
    const { world, show, sheetFor } = townWith(block(), []);
    const list = everySpot(world)
      .filter(({ spot }) => spot.name === 'ground')
      .flatMap(({ x, z, spot }) =>
        declaredAt(world, x, z).solids.map(({ west, east, north, south }) =>
          noteAt(x, z, 'ground', {
            u: ((west + east) / 2 - spot.origin[0]) / spot.across[0],
            v: ((north + south) / 2 - spot.origin[2]) / spot.up[2],
          }),
        ),
      );
    show(list);
    expect(list.length).toBeGreaterThan(5);
    const covered = (note) =>
      declaredAt(world, note.anchor.x, note.anchor.z).solids.some((solid) => isInside(solid, sheetFor(note).origin));
    expect(list.filter(covered)).toEqual([]);
  });

  test('yellow with age', () => {
    const blues = [0, 1, 7, 90].map((days) => channels(paperColor(days * 86_400_000))[2]);
    for (let i = 1; i < blues.length; i++) expect(blues[i]).toBeLessThan(blues[i - 1] - 10);
  });
});

test('notes add one material key and one lit pane for their window, rebuild no cell, and leave nothing behind', () => {
  const { world, show } = townWith(block(), []);
  const before = { keys: world.merged.buffers.size, lit: quadsOf(world, LIT_WINDOW) };
  show([...many(3, 1, 2, 'wall:north:0:1'), noteAt(5, 1, 'ground')]);
  expect(world.streaming.rebuilt).toEqual([]);
  expect(world.merged.buffers.size).toBe(before.keys + 1);
  expect(quadsOf(world, LIT_WINDOW)).toBe(before.lit + 1);
  show([]);
  expect([quadsOf(world, PAPER), quadsOf(world, LIT_WINDOW)]).toEqual([0, before.lit]);
});

test('from far down the street, the window is still lit and the sheet is not drawn', () => {
  const long = () => plan`
    ${'.'.repeat(40)}
    .#`;
  const [bare, written] = [[], [noteAt(1, 1, 'wall:north:0:1')]].map((list) => townWith(long(), list).world);
  for (const world of [bare, written]) {
    travel(world, { x: 200, z: 3, heading: 270 });
    settle(world);
  }
  expect([quadsOf(written, PAPER), quadsOf(written, LIT_WINDOW)]).toEqual([0, quadsOf(bare, LIT_WINDOW) + 1]);
});

test('going to a note on any spot ends with it in plain sight', () => {
  const { world, notes, show } = townWith(block(), []);
  const list = everySpot(world).map(({ x, z, spot }) => noteAt(x, z, spot.name, { u: 0.3 }));
  show(list);
  for (const note of list) {
    expect(visitNote(world, notes, note)).toBe(true);
    runFrame(world, 0);
    expect(noteUnder(world, notes, gazeOf(world.camera), 0.1)).toBe(notes.byId.get(note.id));
  }
});
