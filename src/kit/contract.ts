import { addEntry, BUILDING, type City, createCity, plainEntry } from '../city/city.ts';
import { forEachCell, indexOf, packCell } from '../city/grid.ts';
import { draw, hash } from '../city/random.ts';
import { QUAD_WORDS, VERTEX_WORDS } from './buckets.ts';
import type { Builder } from './builder.ts';
import { WATER_LEVEL } from './declared.ts';
import { coincidentFaces, type Face, facesOf, SMALLEST_FACE } from './faces.ts';
import type { Detail, Module } from './module.ts';
import { Survey } from './neighbours.ts';
import { createRegistry } from './registry.ts';
import { StrictBuilder } from './strict-builder.ts';

/** The module stands in the middle of a city this many cells a side: all that it can see. */
const SIDE = 5;
const MIDDLE = 2;
const RANDOM_MIXES = 200;
/** A module may reach this share of a cell past its own edges, and this many metres up. */
const OVERHANG = 0.75;
const CEILING = 400;
/** Details agree on massing when their heights differ by less than this, in metres. */
const MASSING_TOLERANCE = 1;
const DETAILS: readonly Detail[] = ['near', 'far', 'overview'];

/** Fills the city with each pattern of neighbours in turn, and yields its description. */
function* patterns({ grid, palette }: City, own: number): Generator<string> {
  const fill = (seed: number, entryAt: (x: number, z: number) => number) =>
    forEachCell(grid, (x, z) => {
      const entry = x === MIDDLE && z === MIDDLE ? own : entryAt(x, z);
      grid.cells[indexOf(grid, x, z)] = packCell(entry, seed, entry === own ? seed : seed + 1 + x);
    });
  // Every arrangement of the eight neighbours between the module itself and one of the standard kinds.
  for (let bits = 0; bits < 256; bits++) {
    const other = bits % (BUILDING + 1);
    fill(bits, (x, z) => {
      const slot = (Math.sign(z - MIDDLE) + 1) * 3 + Math.sign(x - MIDDLE) + 1;
      return bits & (1 << (slot > 4 ? slot - 1 : slot)) ? own : other;
    });
    yield `among ${palette[other].module} (pattern ${bits})`;
  }
  for (let mix = 0; mix < RANDOM_MIXES; mix++) {
    fill(256 + mix, (x, z) => Math.floor(draw(mix, 'mix', z * SIDE + x) * palette.length));
    yield `among mixed neighbours (mix ${mix})`;
  }
}

const where = ({ key, corners }: Face) => `${key.name} at ${corners[0].map((value) => value.toFixed(2)).join(', ')}`;

type Problem = [rule: string, example: string];

/** `shape` is a hash of the positions alone, and `sum` of tints, behaviours and signs too. */
function buildOnce(builder: Builder, detail: Detail) {
  builder.buckets.clear();
  const { top, signs } = builder.build(MIDDLE, MIDDLE, detail);
  let shape = 0;
  let sum = draw(0, JSON.stringify(signs)) * 2 ** 30;
  for (const { words, quads } of builder.buckets.surfaces()) {
    for (let i = 0; i < quads * QUAD_WORDS; i += VERTEX_WORDS) {
      shape = hash(hash(hash(shape, words[i]), words[i + 1]), words[i + 2]);
      sum = hash(hash(sum, words[i + 3]), words[i + 4]);
    }
    sum = hash(sum, shape);
  }
  return { top, shape, sum };
}

function* faultyFaces(builder: Builder): Generator<Problem> {
  const { cellSize } = builder.survey.city;
  const faces = facesOf(builder.buckets);
  for (const face of faces) {
    const { low, high, area } = face;
    const inside =
      Math.min(low[0], low[2]) >= (MIDDLE - OVERHANG) * cellSize &&
      Math.max(high[0], high[2]) <= (MIDDLE + 1 + OVERHANG) * cellSize &&
      low[1] >= WATER_LEVEL - 1 &&
      high[1] <= CEILING;
    if (!inside) yield ['It draws outside its bounds', where(face)];
    if (area < SMALLEST_FACE) yield ['It draws a face with no area', where(face)];
  }
  for (const [a, b] of coincidentFaces(faces)) yield ['It draws coincident faces', `${where(a)} and ${where(b)}`];
}

type Build = ReturnType<typeof buildOnce>;

/** Compares two builds at one detail with each other, and with the height near by. */
function* faultyBuilds(builder: Builder, first: Build, second: Build, top: number): Generator<Problem> {
  for (const { message } of builder.faults.values()) yield ['It fails', message];
  if (first.sum !== second.sum) yield ['It is not deterministic', 'two builds differ'];
  if (Math.abs(first.top - top) > MASSING_TOLERANCE)
    yield ['Its details disagree on massing', `${first.top} m against ${top} m`];
}

/**
 * The contract of every module. Among all patterns of neighbours and at each detail it is deterministic,
 * finite and inside its bounds, with no degenerate or coincident faces. Returns a sentence for each rule broken.
 * `onBuild` is told where the module is about to be built, and is called with nothing once it has returned.
 */
export function checkModule(
  module: Module,
  others: readonly Module[],
  cellSize?: number,
  onBuild: (place?: string) => void = () => {},
): string[] {
  const city = createCity(SIDE, SIDE);
  city.cellSize = cellSize ?? city.cellSize;
  const own = addEntry(city, plainEntry(module.id));
  const builder = new StrictBuilder(new Survey(city, createRegistry([module, ...others])));
  const broken = new Map<string, string>();
  // Most patterns give a shape that was met before, and a tower or a model has thousands of faces to compare.
  const shapes = new Set<number>();
  for (const pattern of patterns(city, own)) {
    builder.survey.forgetCells();
    let nearTop: number | undefined;
    for (const detail of DETAILS) {
      const place = `at ${detail} detail, ${pattern}`;
      onBuild(place);
      const first = buildOnce(builder, detail);
      const second = buildOnce(builder, detail);
      onBuild();
      nearTop ??= first.top;
      const problems = [
        ...faultyBuilds(builder, first, second, nearTop),
        ...(shapes.has(second.shape) ? [] : faultyFaces(builder)),
      ];
      shapes.add(second.shape);
      for (const [rule, example] of problems) if (!broken.has(rule)) broken.set(rule, `${rule}: ${example}; ${place}.`);
    }
  }
  return [...broken.values()];
}
