import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellAt, contains, forEachCell, keyOf, packCell, VOID } from '../../src/city/grid.ts';
import { between, lengthOf } from '../../src/city/points.ts';
import { pileOn } from '../../src/notes/play/notes.ts';
import { visitNote } from '../../src/notes/play/visit.ts';
import { nearestOn } from '../../src/notes/resolve-spot.ts';
import { settle } from '../../src/systems/schedule.ts';
import { spotsAt } from '../../src/world/cells.ts';
import { editCity } from '../../src/world/edit-city.ts';
import { isWalkable } from '../../src/world/open-ground.ts';
import { placeOf } from '../../src/world/player.ts';
import { plan } from '../support/plan.ts';
import { noteAt, townWith } from './support.ts';

const street = () => plan`
  =======
  .......
  .#.112.
  ...112,
  ,,,,,,,`;
const SIDEWALK = packCell(3);
const paint = (x, z, cell) => ({ kind: 'cells', keys: [keyOf(x, z)], cells: [cell] });
const restyle = (building) => ({ kind: 'properties', set: { modules: { building } } });
const resize = (x, z, width, height) => ({ kind: 'resize', bounds: { x, z, width, height } });

/** Where a note rests after an edit, and whether undoing the edit puts it back exactly. */
function afterEdit(note, edit) {
  const { world, notes, restFor, sheetFor } = townWith(street(), [note]);
  const before = sheetFor(note);
  expect(restFor(note).spot.name).toBe(note.anchor.spot);
  const undo = editCity(world, edit);
  settle(world);
  const rest = restFor(note);
  const fallen = notes.Placed.rest[notes.byId.get(note.id)].fallen;
  editCity(world, undo);
  settle(world);
  expect(sheetFor(note)).toEqual(before);
  return rest && { x: rest.x, z: rest.z, spot: rest.spot.name, fallen };
}

test('a note keeps its spot through a restyle, a repainted neighbour and growth to the north-west', () => {
  const same = { x: 4, z: 2, spot: 'wall:north:0:1', fallen: false };
  for (const edit of [restyle({ floorHeight: 4.5 }), paint(4, 1, packCell(4)), resize(-3, -2, 12, 9)]) {
    expect(afterEdit(noteAt(4, 2, same.spot), edit)).toEqual(same);
  }
});

test('a note whose bay is gone takes the nearest on that side', () => {
  expect(afterEdit(noteAt(4, 2, 'wall:north:0:1'), restyle({ windowSpacing: 6 })).spot).toBe('wall:north:0:0');
});

test('a note whose wall is built against moves to another wall of the cell', () => {
  const rest = afterEdit(noteAt(1, 2, 'wall:east:0:0'), paint(2, 2, cellAt(street().grid, 1, 2)));
  expect(rest).toMatchObject({ x: 1, z: 2, fallen: false, spot: expect.stringMatching(/^wall:(north|south|west)/) });
});

test('a note whose building is paved over lies fallen where it stood', () => {
  const rest = afterEdit(noteAt(1, 2, 'wall:north:0:0'), paint(1, 2, SIDEWALK));
  expect(rest).toEqual({ x: 1, z: 2, spot: 'ground', fallen: true });
});

test('a note whose cell is erased or cut off falls to the nearest ground', () => {
  const erased = afterEdit(noteAt(3, 2, 'wall:north:0:0'), paint(3, 2, VOID));
  expect([Math.abs(erased.x - 3) + Math.abs(erased.z - 2), erased.fallen]).toEqual([1, true]);
  const cutOff = afterEdit(noteAt(6, 1, 'ground'), resize(0, 0, 3, 5));
  expect(cutOff).toEqual({ x: 2, z: 1, spot: 'ground', fallen: true });
});

test('a note with no ground to fall on waits for some', () => {
  expect(afterEdit(noteAt(1, 1, 'ground'), resize(40, 40, 2, 2))).toBeUndefined();
});

test('a note does not fall into a closed yard when there is a street', () => {
  const note = noteAt(2, 1, 'ground');
  const city = plan`
    #####...
    #####...
    ###,#...
    #####...`;
  expect(townWith(city, [note]).restFor(note)).toMatchObject({ x: 5, z: 1 });
});

test('a note whose wall comes to face the water moves to a wall that can be reached', () => {
  const rest = afterEdit(noteAt(1, 2, 'wall:north:0:0'), paint(1, 1, VOID));
  expect(rest).toMatchObject({ x: 1, z: 2, spot: expect.stringMatching(/^wall:(east|south|west)/) });
});

test.each([
  ['on a wall', noteAt(2, 1, 'wall:south:0:0')],
  ['on the ground', noteAt(2, 2, 'ground')],
])('a note %s of a closed yard lies in the street, and its link leads there', (_, note) => {
  const { world, notes, restFor } = townWith(
    plan`
      #####...
      #####...
      ##,##...
      #####...`,
    [note],
  );
  expect(restFor(note)).toMatchObject({ x: 5, spot: { name: 'ground' }, fallen: true });
  visitNote(world, notes, note);
  expect(placeOf(world).x).toBeGreaterThan(29.5);
});

test('a spot that no module knows still gives a place', () => {
  const odd = [noteAt(1, 2, 'wall:up:NaN:x'), noteAt(1, 2, 'counter'), noteAt(0, 0, 'bench:1')];
  const { sheetFor } = townWith(street(), odd);
  for (const note of odd) expect(sheetFor(note).origin.every(Number.isFinite)).toBe(true);
});

const STEPS = { north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0] };
const between0And = (max) => fc.integer({ min: 0, max });
const edits = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(between0And(6), between0And(4), between0And(street().palette.length - 1), between0And(3), between0And(2))
      .map(([x, z, ...cell]) => paint(x, z, packCell(...cell))),
  },
  fc
    .tuple(between0And(6), between0And(5), between0And(9), between0And(7))
    .map(([x, z, width, height]) => resize(x - 3, z - 3, width + 1, height + 1)),
  fc.constantFrom(1.8, 3, 6).map((windowSpacing) => restyle({ windowSpacing })),
  fc.constantFrom(4, 6, 8).map((cellSize) => ({ kind: 'properties', set: { cellSize } })),
);

test('under random edits, no note is lost, each is where a fresh visit finds it, and undo brings all back', () => {
  const list = [];
  const { world: survey } = townWith(street(), []);
  forEachCell(survey.city.grid, (x, z) => {
    for (const { name } of spotsAt(survey, x, z)) {
      list.push(noteAt(x, z, name, { id: `${x} ${z} ${name}`, u: x / 6, v: z / 4, createdAt: list.length }));
    }
  });
  let moves = 0;

  const holds = (steps) => {
    const { world, notes, restFor, sheetFor } = townWith(street(), list);
    const atFirst = list.map(sheetFor);
    const undos = [];
    for (const edit of steps) {
      undos.unshift(editCity(world, edit));
      settle(world);
      let hasGround = false;
      forEachCell(world.city.grid, (x, z) => {
        hasGround ||= isWalkable(world.survey.at(x, z));
      });
      for (const note of list) {
        const { x, z, spot } = note.anchor;
        const rest = restFor(note);
        if (!rest) {
          expect(hasGround).toBe(false);
          continue;
        }
        expect(contains(world.city.grid, rest.x, rest.z)).toBe(true);
        expect(spotsAt(world, rest.x, rest.z)).toContainEqual(rest.spot);
        const pile = pileOn(notes, rest);
        expect(pile).toContain(notes.byId.get(note.id));
        // In a deep pile, only the top and the bottom are drawn.
        const { origin } = sheetFor(pile.length > 32 ? notes.Note.value[pile[0]] : note);
        expect(lengthOf(between(origin, nearestOn(rest.spot, origin).point))).toBeLessThan(0.06);
        const stayed = rest.x === x && rest.z === z && rest.spot.name === spot;
        const [east, south] = STEPS[spot.split(':')[1]] ?? [0, 0];
        const exists = spotsAt(world, x, z).some(({ name }) => name === spot);
        if (!exists || world.openGround.has(x + east, z + south)) expect(stayed).toBe(exists);
        const [outEast, outSouth] = STEPS[rest.spot.name.split(':')[1]] ?? [0, 0];
        if (hasGround) expect(world.openGround.has(rest.x + outEast, rest.z + outSouth)).toBe(true);
        moves += Number(!stayed);
      }
    }
    const fresh = townWith(structuredClone(world.city), list.toReversed());
    expect(list.map(sheetFor)).toEqual(list.map(fresh.sheetFor));
    for (const undo of undos) editCity(world, undo);
    settle(world);
    expect(list.map(sheetFor)).toEqual(atFirst);
  };
  fc.assert(fc.property(fc.array(edits, { minLength: 1, maxLength: 10 }), holds), { seed: 4, numRuns: 40 });
  expect(moves).toBeGreaterThan(1000);
});
