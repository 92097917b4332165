import { addComponent, addEntity, hasComponent, removeEntity } from 'bitecs';
import { keyOf } from '../city/grid.ts';
import type { Site, Spot } from '../kit/site.ts';
import { type Chunk, chunkKeyOf, slotOf } from './chunks.ts';
import { componentOf, type World } from './world.ts';

/** Takes a cell out of play, geometry and all. */
export function dropCell(world: World, chunk: Chunk, x: number, z: number): void {
  const slot = slotOf(x, z);
  const entity = chunk.entities[slot];
  if (entity === undefined) return;
  removeEntity(world, entity);
  world.merged.remove(keyOf(x, z));
  if (chunk.sites[slot]?.lights.length) world.relit.add(keyOf(chunk.x, chunk.z));
  chunk.entities[slot] = undefined;
  chunk.sites[slot] = undefined;
}

/** Makes a cell's entity match the grid and tags it `Dirty`. A void cell has no entity. */
export function dirtyCell(world: World, chunk: Chunk, x: number, z: number): number | undefined {
  const { Cell, Detail, Dirty } = world.components;
  const { id } = world.survey.at(x, z);
  const slot = slotOf(x, z);
  if (id === 'void') {
    dropCell(world, chunk, x, z);
    return undefined;
  }
  const component = componentOf(world, id);
  let entity = chunk.entities[slot];
  if (entity === undefined || !hasComponent(world, entity, component)) {
    if (entity !== undefined) removeEntity(world, entity);
    entity = addEntity(world);
    addComponent(world, entity, Cell);
    addComponent(world, entity, Detail);
    addComponent(world, entity, component);
    Cell.x[entity] = x;
    Cell.z[entity] = z;
    component.state[entity] = 0;
    chunk.entities[slot] = entity;
  }
  Detail.level[entity] = chunk.detail;
  addComponent(world, entity, Dirty);
  return entity;
}

/** A cell's ground, solids and lights as the grid has them now, whether or not it is in range. */
export function siteAt(world: World, x: number, z: number): Site {
  const chunk = world.chunks.get(chunkKeyOf(x, z));
  const slot = slotOf(x, z);
  const site = chunk?.detail === 'near' && !chunk.stale && chunk.sites[slot];
  if (site && !hasComponent(world, chunk.entities[slot] as number, world.components.Dirty)) return site;
  world.builder.buckets.clear();
  return world.builder.build(x, z, 'near');
}

/** Where notes can go in a cell as the grid has it now. It builds the cell to find out. */
export function spotsAt(world: World, x: number, z: number): Spot[] {
  const entity = world.chunks.get(chunkKeyOf(x, z))?.entities[slotOf(x, z)];
  const component = componentOf(world, world.survey.at(x, z).id);
  const state = entity !== undefined && hasComponent(world, entity, component) ? component.state[entity] : 0;
  world.builder.buckets.clear();
  return world.builder.spotsOf(x, z, state);
}
