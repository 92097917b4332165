import { query } from 'bitecs';
import { forEachCell, keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { STRETCH } from '../city/land.ts';
import { dirtyCell, dropCell } from '../world/cells.ts';
import { boundsOf, CHUNK, type Chunk, chunkOf, forEachCellByBlock } from '../world/chunks.ts';
import { metresTo, spreadOf } from '../world/reach.ts';
import type { World } from '../world/world.ts';

/** In metres: the focus moves this far before chunks are ranked again, and a chunk keeps its detail this much longer. */
const REPLAN_AFTER = 6;
const LINGER = 10;
/** Chunks this close to the focus, in metres, never wait. */
const UNDERFOOT = 12;
/** About how many cells can be built in a millisecond: it keeps the backlog to a frame's worth. */
const CELLS_A_MILLISECOND = 60;

const distanceTo = ({ city, focus }: World, key: number) => metresTo(spreadOf(city, xOfKey(key), zOfKey(key)), focus);

/** The chunks that hold any of the grid, as a range of chunk coordinates. */
function chunkRange({ city: { grid } }: World) {
  return {
    west: chunkOf(grid.x),
    east: chunkOf(grid.x + grid.width - 1),
    north: chunkOf(grid.z),
    south: chunkOf(grid.z + grid.height - 1),
  };
}

function wantedDetail(world: World, key: number): Chunk['detail'] | undefined {
  const { west, east, north, south } = chunkRange(world);
  if (xOfKey(key) < west || xOfKey(key) > east || zOfKey(key) < north || zOfKey(key) > south) return undefined;
  const distance = distanceTo(world, key);
  const current = world.chunks.get(key)?.detail;
  const within = (detail: Chunk['detail']) =>
    world.focus[detail] > 0 && distance <= world.focus[detail] + (current === detail ? LINGER : 0);
  return within('near') ? 'near' : within('far') ? 'far' : undefined;
}

function needsPlan({ focus, streaming: { plannedFor } }: World): boolean {
  return (
    !plannedFor ||
    (['x', 'z', 'near', 'far'] as const).some((field) => Math.abs(focus[field] - plannedFor[field]) > REPLAN_AFTER)
  );
}

function plan(world: World): void {
  const { focus, chunks, streaming } = world;
  const { grid, cellSize } = world.city;
  const middle = world.survey.lie.toCells(focus);
  // In cells. Where the land is squeezed, more of them are in range.
  const reach = Math.max(focus.near, focus.far) / cellSize / (grid.land ? STRETCH.least : 1);
  const { west, east, north, south } = chunkRange(world);
  const queue: number[] = [];
  for (const [key, chunk] of chunks) {
    const detail = wantedDetail(world, key);
    // Dropping costs little, and after a journey it makes room before anything is built.
    if (!detail) drop(world, key);
    else if (chunk.stale || detail !== chunk.detail) queue.push(key);
  }
  const first = (cell: number, edge: number) => Math.max(edge, Math.floor((cell - reach) / CHUNK));
  const last = (cell: number, edge: number) => Math.min(edge, Math.floor((cell + reach) / CHUNK));
  for (let z = first(middle.z, north); z <= last(middle.z, south); z++) {
    for (let x = first(middle.x, west); x <= last(middle.x, east); x++) {
      if (!chunks.has(keyOf(x, z)) && wantedDetail(world, keyOf(x, z))) queue.push(keyOf(x, z));
    }
  }
  streaming.queue = queue
    .map((key) => ({ key, distance: distanceTo(world, key) }))
    .sort((a, b) => b.distance - a.distance)
    .map(({ key }) => key);
  streaming.plannedFor = { ...focus };
}

function drop(world: World, key: number): void {
  const chunk = world.chunks.get(key);
  if (chunk) forEachCell(boundsOf(chunk), (x, z) => dropCell(world, chunk, x, z));
  world.chunks.delete(key);
}

/** Brings a chunk to the detail that it should have. Returns how many cells now wait to be built. */
function admit(world: World, key: number, urgent: boolean): number {
  const detail = wantedDetail(world, key);
  const known = world.chunks.get(key);
  if (!detail) {
    drop(world, key);
    return 0;
  }
  const chunk = known ?? { x: xOfKey(key), z: zOfKey(key), detail, stale: false, entities: [], declared: [] };
  world.chunks.set(key, chunk);
  chunk.detail = detail;
  chunk.stale = false;
  forEachCellByBlock(chunk, (x, z) => {
    dirtyCell(world, chunk, x, z);
    if (urgent) world.streaming.urgent.push(keyOf(x, z));
  });
  return CHUNK * CHUNK;
}

/** Decides which cells are in play, and at what detail, nearest first and within the frame's budget. */
export function StreamingSystem(world: World): void {
  if (needsPlan(world)) plan(world);
  const { queue } = world.streaming;
  const { time } = world;
  while (queue.length > 0 && distanceTo(world, queue[queue.length - 1]) < UNDERFOOT)
    admit(world, queue.pop() as number, true);
  let backlog = query(world, [world.components.Dirty]).length;
  while (queue.length > 0 && backlog < (time.deadline - time.now()) * CELLS_A_MILLISECOND) {
    backlog += admit(world, queue.pop() as number, false);
  }
}
