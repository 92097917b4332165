// Between sets of cells, by `keyOf`, and the rectangles in which a name keeps them.
import { type Bounds, keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import type { Area } from '../city/words.ts';
import { CellSet } from './cell-set.ts';

const ROW = keyOf(0, 1) - keyOf(0, 0);
/** What leads from a key to each of the four beside it. */
export const KEY_STEPS = [-ROW, 1, ROW, -1];
/** More rectangles than this are no street, and are left in the order of their rows. */
const MOST_ORDERED = 1000;

export const boundsOf = ([x, z, width, height]: Area): Bounds => ({ x, z, width, height });

export function keysOf(areas: readonly Area[]): number[] {
  const keys: number[] = [];
  for (const [west, north, width, height] of areas)
    for (let z = north; z < north + height; z++) for (let x = west; x < west + width; x++) keys.push(keyOf(x, z));
  return keys;
}

/** All that can be reached from some cells by steps onto cells that pass a test, and in how many steps. */
export function flood(
  from: Iterable<number>,
  passes: (cell: number) => boolean,
  mostSteps = Number.POSITIVE_INFINITY,
  steps: readonly number[] = KEY_STEPS,
): Map<number, number> {
  const reached = new Map<number, number>();
  for (const cell of from) reached.set(cell, 0);
  reached.forEach((distance, cell) => {
    if (distance >= mostSteps) return;
    for (const step of steps)
      if (!reached.has(cell + step) && passes(cell + step)) reached.set(cell + step, distance + 1);
  });
  return reached;
}

/** The groups of touching cells that pass a test, of those that hold any of the seeds. */
export function groupsOf(seeds: Iterable<number>, passes: (cell: number) => boolean, steps = KEY_STEPS): number[][] {
  const seen = new CellSet();
  const groups: number[][] = [];
  for (const seed of seeds) {
    if (seen.has(seed) || !passes(seed)) continue;
    const group = [seed];
    seen.add(seed);
    for (const cell of group)
      for (const step of steps) {
        if (seen.has(cell + step) || !passes(cell + step)) continue;
        seen.add(cell + step);
        group.push(cell + step);
      }
    groups.push(group);
  }
  return groups;
}

/** A few rectangles that cover exactly these cells. */
export function areasOf(keys: Iterable<number>): Area[] {
  const sorted = Int32Array.from(keys).sort();
  const left = new CellSet();
  for (const key of sorted) left.add(key);
  const areas: Area[] = [];
  /** As long as it can be in one direction, and then as broad. */
  const stretch = (key: number, along: number, across: number) => {
    let [length, breadth] = [1, 1];
    while (left.has(key + length * along)) length++;
    const isWhole = (start: number) => {
      for (let i = 0; i < length; i++) if (!left.has(start + i * along)) return false;
      return true;
    };
    while (isWhole(key + breadth * across)) breadth++;
    return [length, breadth];
  };
  for (const key of sorted) {
    if (!left.has(key)) continue;
    const [wide, tall] = [stretch(key, 1, ROW), stretch(key, ROW, 1).reverse()];
    const [width, height] = wide[0] * wide[1] >= tall[0] * tall[1] ? wide : tall;
    areas.push([xOfKey(key), zOfKey(key), width, height]);
    for (let row = 0; row < height; row++) for (let i = 0; i < width; i++) left.delete(key + row * ROW + i);
  }
  return areas;
}

/** What is left of an area around a part of it. */
export function around([x, z, width, height]: Area, [west, north, across, down]: Area): Area[] {
  const parts: Area[] = [
    [x, z, width, north - z],
    [x, north, west - x, down],
    [west + across, north, x + width - west - across, down],
    [x, north + down, width, z + height - north - down],
  ];
  return parts.filter((part) => part[2] > 0 && part[3] > 0);
}

function gapBetween(a: Area, b: Area): number {
  const gap = (axis: number) => Math.max(a[axis] - b[axis] - b[axis + 2], b[axis] - a[axis] - a[axis + 2], 0);
  return gap(0) + gap(1);
}

function nearestFirst(areas: readonly Area[]): Area[] {
  const [first, ...left] = areas;
  const chain = [first];
  while (left.length > 0) {
    const gaps = left.map((area) => gapBetween(area, chain[chain.length - 1]));
    chain.push(...left.splice(gaps.indexOf(Math.min(...gaps)), 1));
  }
  return chain;
}

/** A street's areas from one end to the other. A walk from any of them stops at an end, and the second starts there. */
export function inOrderAlong(areas: Area[]): Area[] {
  return areas.length < 3 || areas.length > MOST_ORDERED
    ? areas
    : nearestFirst(nearestFirst(areas).reverse()).reverse();
}
