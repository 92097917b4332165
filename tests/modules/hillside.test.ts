import alea from 'alea';
import { describe, expect, test } from 'vitest';
import officeTower from '../../examples/mods/office-tower.ts';
import roofGarden from '../../examples/mods/roof-garden.ts';
import { forEachCell } from '../../src/city/grid.ts';
import { between, cross, dot, moved, unit } from '../../src/city/points.ts';
import { KINDS } from '../../src/kit/behaviours.ts';
import { coincidentFaces, SMALLEST_FACE } from '../../src/kit/faces.ts';
import {
  FOLIAGE,
  GLASS,
  LIT_WINDOW,
  MASONRY,
  METAL,
  PAVING,
  ROOFING,
  SIDES,
  STEP_X,
  STEP_Z,
} from '../../src/kit/index.ts';
import { settle } from '../../src/systems/schedule.ts';
import { placeOf, travel } from '../../src/world/player.ts';
import { built, hasTint, worldOf } from '../support/built.ts';
import { crossed, indexed } from '../support/drawn.ts';
import { onLand, onRandomLand } from '../support/land.ts';
import { plan } from '../support/plan.ts';
import { randomWalker } from '../support/walker.ts';
import { facesIn } from './build-with.ts';

// Houses, towers and passages on the land, judged by the faces that they draw.

const town = () => plan`
  ; p = passage
  ; t = clock-tower
  ; w = water
  ................w
  .12345.11p2.3339w
  .12345.11p2.3,3.w
  .......11p2.3p3.w
  .=====..........w
  .......t.4.5p6t7w
  .88888.1.44p...7w
  .88888.2.9pp.p.8w
  ................w`;

/** Level streets between rows of houses that stand on cliffs. */
const cliffs = (city) => onLand(city, { height: (x, z) => (16 - x) * 0.5 + (z < 2 ? 9 : 0) + (z < 7 ? 14 : 0) });
const LANDS = [
  ['gentle land', () => onRandomLand(town(), 1, 0.12)],
  ['steep land', () => onRandomLand(town(), 2, 0.45)],
  ['land with cliffs', () => onRandomLand(town(), 3, 0.9)],
  ['small cells', () => onRandomLand({ ...town(), cellSize: 4 }, 4, 0.35), { floorHeight: 2.6, windowSpacing: 1.8 }],
  ['large cells', () => onRandomLand({ ...town(), cellSize: 10 }, 5, 0.25), { floorHeight: 5, shopChance: 1 }],
  ['terraces', () => cliffs(town())],
];

const middleOf = ({ corners }) => corners.reduce((sum, corner) => moved(sum, corner, 1 / corners.length), [0, 0, 0]);
const isPane = ({ key }) => key === GLASS || key === LIT_WINDOW;
const UP = [0, 1, 0];

describe.each(LANDS)('on %s', (_, land, settings = {}) => {
  const [city, far, overview] = ['near', 'far', 'overview'].map((detail) =>
    built(land(), { building: settings }, detail),
  );
  const { survey } = city;
  const { lie } = survey;
  const where = ([east, y, south]) => {
    const { x, z } = lie.toCells({ x: east, z: south });
    return `cell ${x.toFixed(2)}, ${z.toFixed(2)} at ${y.toFixed(2)} m`;
  };
  const plots = [];
  forEachCell(survey.city.grid, (x, z) => {
    if (survey.at(x, z).category === 'building') plots.push({ x, z, id: survey.at(x, z).id, ...city.cell(x, z) });
  });
  const faces = plots.flatMap((plot) => plot.faces);
  const near = indexed(city.faces.filter(({ normal, key }) => normal[1] > 0.3 && key !== METAL));
  /** The first surface beneath a point. */
  const beneath = ([x, y, z]) => crossed(near(x, z), [x, y, z], [x, -5, z])[0]?.at[1];

  /** Each door by its knob, its handle or its leaf: a point of its sill, and the way out. */
  const doors = faces.flatMap((face) => {
    const isFront = face.normal[1] === 0 && face.area > 0;
    const [x, , z] = middleOf(face);
    if (hasTint(face, '#4a3526')) return [{ sill: [x, face.low[1], z], out: face.normal }];
    if (face.key !== METAL || !isFront || faces[faces.indexOf(face) - 1].tint === face.tint) return [];
    if (hasTint(face, '#d0aa5a')) return [{ sill: [x, face.low[1] - 0.86, z], out: face.normal }];
    if (!hasTint(face, '#e8cf94')) return [];
    return [{ sill: moved([x, face.low[1] - 0.9, z], cross(UP, face.normal), 0.3), out: face.normal }];
  });

  test('every door is reached from the street, a step at a time', () => {
    expect(doors.length).toBeGreaterThan(12);
    const isReached = ({ sill, out }) => {
      const places = new Map([['0,0', [0, 0, sill[1]]]]);
      for (const [along, away, y] of places.values()) {
        if (away > 8) return true;
        for (const side of SIDES) {
          const [right, ahead] = [along + STEP_X[side], away + STEP_Z[side]];
          if (ahead < 0 || Math.abs(right) > 20 || places.has(`${right},${ahead}`)) continue;
          const [x, , z] = moved(moved(sill, out, 0.15 + ahead * 0.15), cross(UP, out), right * 0.15);
          const next = beneath([x, y + 1, z]);
          if (Math.abs(next - y) <= 0.4) places.set(`${right},${ahead}`, [right, ahead, next]);
        }
      }
      return false;
    };
    expect(doors.filter((door) => !isReached(door)).map(({ sill }) => where(sill))).toEqual([]);
  });

  test('no door, window or shopfront is buried', () => {
    const ground = indexed(city.faces.filter(({ key, normal }) => key === PAVING && normal[1] > 0));
    const isBuried = ([x, y, z]) => crossed(ground(x, z), [x, y + 0.02, z], [x, 600, z]).length > 0;
    const sills = faces
      .filter(isPane)
      .flatMap(({ corners, normal }) => corners.slice(0, 2).map((corner) => moved(corner, normal, 0.35)));
    expect(sills.length).toBeGreaterThan(1000);
    expect([...sills, ...doors.map(({ sill, out }) => moved(sill, out, 0.2))].filter(isBuried).map(where)).toEqual([]);
  });

  test('windows are level, and none looks into a wall', () => {
    const around = indexed(
      city.faces.filter(({ area, normal, key }) => key === MASONRY && area > 1.5 && normal[1] === 0),
    );
    const isBlind = (pane) => {
      const from = middleOf(pane);
      return crossed(around(from[0], from[2]), moved(from, pane.normal, 0.1), moved(from, pane.normal, 1)).length > 0;
    };
    // A tower has its slits on every side, whatever stands there.
    const panes = plots.filter(({ id }) => id !== 'clock-tower').flatMap((plot) => plot.faces.filter(isPane));
    const isTilted = ({ corners }) => corners[0][1] !== corners[1][1];
    expect(panes.filter((pane) => isTilted(pane) || isBlind(pane)).map((pane) => where(middleOf(pane)))).toEqual([]);
  });

  test.each(['near', 'far', 'overview'])('nobody sees into or under a building at %s detail', (detail) => {
    const { cell } = { near: city, far, overview }[detail];
    const random = alea(detail);
    const holes = [];
    let looks = 0;
    for (const { x, z, id } of plots) {
      for (const side of SIDES) {
        const all = [-1, 0, 1].flatMap((east) => [-1, 0, 1].flatMap((south) => cell(x + east, z + south)?.faces ?? []));
        const large = all.filter(({ area }) => area > 0.02);
        const at = (along, out) =>
          lie.toMetres(
            x + 0.5 + STEP_X[side] * out + STEP_Z[side] * along,
            z + 0.5 + STEP_Z[side] * out - STEP_X[side] * along,
          );
        const skyline = ([east, , south]) => crossed(all, [east, 600, south], [east, -5, south])[0].at[1];
        for (let column = 0; column < 3; column++) {
          const along = (random() - 0.5) * 0.96;
          const [from, to] = [at(along, 0.55), at(along * 0.3, 0.1)];
          const eaves = Math.min(
            ...cell(x, z)
              .faces.filter(({ key }) => key === ROOFING)
              .map(({ low }) => low[1]),
          );
          const lowest = skyline(from) + 0.1;
          // The way through a passage is no hole, so there the look ends above the vault or beneath the paving.
          const vault =
            id === 'passage'
              ? Math.max(...survey.footprintAt(x, z).cells.flatMap((each) => each.cornerHeights())) + 4.2
              : -5;
          for (let y = lowest; y < eaves - 0.2; y += 0.2 + random() * 2) {
            const target = [to[0], y === lowest ? Math.min(y, to[1]) - 1 : Math.max(y, vault), to[2]];
            const eye = [from[0], y, from[2]];
            looks++;
            if (!crossed(large, eye, target).some(({ normal }) => dot(normal, between(eye, target)) < 0))
              holes.push(`${id} ${x},${z} from ${where(eye)}`);
          }
        }
      }
    }
    expect(looks).toBeGreaterThan(2000);
    expect(holes.slice(0, 8)).toEqual([]);
  });

  test('the pavement around a house has no gap or lip', () => {
    for (const { x, z } of plots.filter(({ id }) => id !== 'passage')) {
      for (const side of SIDES.filter(
        (side) => survey.at(x + STEP_X[side], z + STEP_Z[side]).category !== 'building',
      )) {
        const paved = city.cell(x, z).faces.filter(({ key }) => key === PAVING);
        for (const along of [-0.49, -0.4, 0.03, 0.4, 0.49]) {
          const at = (out) =>
            lie.toMetres(
              x + 0.5 + STEP_X[side] * out + STEP_Z[side] * along,
              z + 0.5 + STEP_Z[side] * out - STEP_X[side] * along,
            );
          const [east, , south] = at(0.4999);
          expect(crossed(paved, [east, 600, south], [east, -5, south])[0].at[1]).toBeCloseTo(at(0.5)[1] + 0.15, 1);
        }
      }
    }
  });

  test('a note goes on bare wall, at the height of a hand', () => {
    const around = indexed(faces);
    const faults = [];
    for (const { x, z, spots } of plots) {
      for (const { name, origin, across, up } of spots.filter(({ name }) => name.startsWith('wall'))) {
        const side = ['north', 'east', 'south', 'west'].indexOf(name.split(':')[1]);
        if (lie.isCliff(x + STEP_X[side], z + STEP_Z[side]) || (survey.at(x, z).id === 'passage' && lie.isCliff(x, z)))
          continue;
        const out = unit(cross(across, up));
        const middle = moved(moved(origin, across, 0.5), up, 0.5);
        const height = middle[1] - beneath(moved(moved(middle, out, 0.25), UP, -0.5));
        const met = crossed(around(middle[0], middle[2]), moved(middle, out, 0.03), moved(middle, out, -0.12));
        if (!(height > 0.6 && height < 2.3) || met.length === 0)
          faults.push(`${name} of ${x},${z}: ${height}, ${met.length}`);
      }
    }
    expect(faults).toEqual([]);
  });

  test('no face is empty, and no two coincide', () => {
    expect(faces.filter(({ area }) => !(area >= SMALLEST_FACE)).map(({ low }) => where(low))).toEqual([]);
    // The sides of stairs are underground, or inside a passage's piers.
    const isSkirt = ({ key, normal }) => key === PAVING && normal[1] === 0;
    // Far from the origin, two planes that a bend has turned a little can be filed as one.
    const touch = ([a, b]) => Math.abs(dot(a.normal, between(a.corners[0], b.corners[0]))) < 0.004;
    const pairs = coincidentFaces(faces.filter((face) => !isSkirt(face)))
      .filter(touch)
      .map((pair) => pair.map(({ key, low, high }) => `${key.name} ${where(low)} ${where(high)}`).join(' and '));
    expect(pairs.slice(0, 8)).toEqual([]);
  });

  test('from afar the same windows are lit, and the massing and the lights are the same', () => {
    const lit = ({ faces }) =>
      faces.filter(({ key }) => key === LIT_WINDOW).map(({ tint, behaviour, low }) => [tint, behaviour, low[1]]);
    for (const plot of plots) {
      const { x, z } = plot;
      expect([lit(far.cell(x, z)), far.cell(x, z).lights]).toEqual([lit(plot), plot.lights]);
      expect([far.cell(x, z).top, overview.cell(x, z).top]).toEqual([plot.top, plot.top]);
    }
  });

  test('a walker who sets out from the doors and the passages is never in a wall', () => {
    const world = worldOf({ ...survey.city });
    const walker = randomWalker(world);
    const visited = new Set();
    const passages = plots.filter(({ id, x, z }) => id === 'passage' && !lie.isCliff(x, z));
    const starts = [
      ...passages.map(({ x, z }) => lie.toMetres(x + 0.5, z + 0.5)),
      ...doors.filter((_, index) => index % 6 === 0).map(({ sill, out }) => moved(sill, out, 1.6)),
    ];
    for (const [seed, [x, , z]] of starts.entries()) {
      travel(world, { x, z, heading: 0 });
      settle(world);
      walker(seed, 4, () => visited.add(survey.at(...Object.values(lie.cellAt(placeOf(world)))).id));
    }
    expect([...visited]).toEqual(expect.arrayContaining(['passage', 'sidewalk']));
  });

  test('a clock has four square dials', () => {
    const dials = faces.filter(({ behaviour }) => (behaviour & 255) === KINDS.DIAL);
    expect(dials).toHaveLength(8);
    for (const { area, low, high } of dials) expect(area).toBeCloseTo((high[1] - low[1]) ** 2, 2);
  });
});

const roofsOf = (city, columns) => columns.map((x) => city.cell(x, 1).faces.find(({ key }) => key === ROOFING).low[1]);
const FLAT = { building: { roof: 'flat', minFloors: 3, maxFloors: 3, floorHeight: 3, shopChance: 0 } };
const row = (cells, legend = '') =>
  plan`${`${legend}\n${'.'.repeat(cells.length)}\n${cells}\n${'.'.repeat(cells.length)}`}`;
const stepsBetween = (heights) => heights.slice(1).map((height, i) => Number((height - heights[i]).toFixed(2)));

test('a terrace steps house by house, and each house is level', () => {
  const city = built(onLand(row('112233'), { height: (x) => x }), FLAT);
  expect(stepsBetween(roofsOf(city, [0, 1, 2, 3, 4, 5]))).toEqual([0, 2, 0, 2, 0]);
});

test('a long house goes downhill in wings, and its floors run through them', () => {
  const city = built(onLand(row('#'.repeat(16)), { height: (x) => x * 1.6 }), FLAT);
  const roofs = roofsOf(city, [...Array(16).keys()]);
  expect(new Set(roofs).size).toBeGreaterThan(4);
  expect(stepsBetween(roofs).filter((step) => step % 3 !== 0)).toEqual([]);
  expect(Math.max(...roofs.map((roof, x) => roof - x * 1.6))).toBeLessThan(10.5 + 3 * 3);
});

test('a house shows a basement storey on its downhill side alone', () => {
  const { faces } = built(onLand(row('.#.'), { height: (_, z) => z * 4 }), FLAT).cell(1, 1);
  const storeys = (way) =>
    new Set(faces.filter((face) => isPane(face) && face.normal[2] === way && face.area > 0.6).map(({ low }) => low[1]))
      .size;
  expect([storeys(1), storeys(-1)]).toEqual([3, 4]);
});

test('a house at the water has a wall down to it, however high it stands', () => {
  const { faces } = built(onLand(plan`${'; w = water\n.#w'}`, { height: (x, z) => 30 - x * 4 + z }), FLAT);
  for (let y = -1.6; y < 34; y += 0.5) expect(crossed(faces, [14, y, 3], [11, y, 3]).length).toBeGreaterThan(0);
});

test('a roof garden lies on its roof, wing by wing', () => {
  const city = onLand(row('gggggg', '; g = roof-garden'), { height: (x) => x * 2 });
  const lifts = [0, 5].map((x) => {
    const faces = facesIn(city, roofGarden, x, 1);
    return [ROOFING, FOLIAGE].map((kind) => faces.find(({ key }) => key === kind).low[1]);
  });
  for (const [roof, lawn] of lifts) expect(lawn - roof).toBeCloseTo(0.1);
  expect(lifts[1][0]).toBeGreaterThan(lifts[0][0] + 3);
});

test('the doors of the office tower meet a street that slopes', () => {
  const city = onLand(row('oooo', '; o = office-tower'), { height: (x) => x * 2 });
  const knobs = [1, 3]
    .flatMap((x) => facesIn(city, officeTower, x, 1))
    .filter((face) => hasTint(face, '#d0aa5a') && face.normal[1] === 1);
  expect(knobs).toHaveLength(4);
  for (const { low } of knobs) expect(low[1] - low[0] / 3).toSatisfy((above) => above > 1.2 && above < 1.6);
});

test('a note keeps the lowest window above it lit, in a basement too', () => {
  const { cells } = built(cliffs(town()));
  const spots = cells.flatMap(({ spots, faces }) =>
    spots.filter(({ window }) => window).map((spot) => ({ ...spot, panes: faces.filter(isPane) })),
  );
  const passedOver = spots.filter(({ origin, up, window, panes }) => {
    const [x, y, z] = middleOf({ corners: window });
    return panes.some((pane) => {
      const middle = middleOf(pane);
      const isFanlight = pane.high[1] - pane.low[1] < 0.44;
      const isBetween = pane.low[1] > origin[1] + up[1] && pane.high[1] < y;
      return !isFanlight && isBetween && Math.hypot(middle[0] - x, middle[2] - z) < 0.3;
    });
  });
  expect(spots.length).toBeGreaterThan(50);
  expect(passedOver.map(({ name, origin }) => `${name} at ${origin}`)).toEqual([]);
});
