import { addComponent, addEntity, hasComponent, removeEntity } from 'bitecs';
import { keyOf } from '../city/grid.ts';
import type { CellState } from '../kit/builder.ts';
import type { Declared, Spot } from '../kit/declared.ts';
import { CHUNK, type Chunk, chunkKeyOf, slotOf } from './chunks.ts';
import { addModuleComponent, fieldsToDraw } from './fields.ts';
import type { BuiltCity } from './world.ts';

/** Marks where a cell's lights and shade have changed. */
export function relight({ streaming, city, survey }: BuiltCity, x: number, z: number): void {
  const size = CHUNK * city.cellSize;
  const [east, , south] = survey.lie.toMetres(x + 0.5, z + 0.5);
  streaming.relit.add(keyOf(Math.floor(east / size), Math.floor(south / size)));
}

/** Takes a cell out of play, geometry and all. Its light stays in the ground's maps, where it does no harm. */
export function dropCell(world: BuiltCity, chunk: Chunk, x: number, z: number): void {
  const slot = slotOf(x, z);
  const entity = chunk.entities[slot];
  if (entity === undefined) return;
  removeEntity(world, entity);
  world.merged.remove(keyOf(x, z));
  chunk.entities[slot] = undefined;
  chunk.declared[slot] = undefined;
}

/** Makes a cell's entity match the grid and tags it `Dirty`. A void cell has no entity. */
export function dirtyCell(world: BuiltCity, chunk: Chunk, x: number, z: number): number | undefined {
  const { Cell, Detail, Dirty } = world.components;
  const { id, module } = world.survey.at(x, z);
  const slot = slotOf(x, z);
  if (id === 'void') {
    if (chunk.entities[slot] !== undefined) relight(world, x, z);
    dropCell(world, chunk, x, z);
    return undefined;
  }
  const component = world.components.ofModule(module);
  let entity = chunk.entities[slot];
  if (entity === undefined || !hasComponent(world, entity, component)) {
    if (entity !== undefined) removeEntity(world, entity);
    entity = addEntity(world);
    addComponent(world, entity, Cell);
    addComponent(world, entity, Detail);
    addModuleComponent(world, entity, component);
    Cell.x[entity] = x;
    Cell.z[entity] = z;
    chunk.entities[slot] = entity;
  }
  Detail.level[entity] = chunk.detail;
  addComponent(world, entity, Dirty);
  return entity;
}

/** What a module's system has set for a cell, if the cell is in range and the module has one. */
export function stateAt(world: BuiltCity, x: number, z: number): CellState | undefined {
  const { module } = world.survey.at(x, z);
  if (!module.system) return undefined;
  const entity = world.chunks.get(chunkKeyOf(x, z))?.entities[slotOf(x, z)];
  const component = world.components.ofModule(module);
  if (entity === undefined || !hasComponent(world, entity, component)) return undefined;
  return { state: component.state[entity], fields: module.fields && fieldsToDraw(component, entity) };
}

/** A cell's ground, solids and lights as the grid has them now, whether or not it is in range. */
export function declaredAt(world: BuiltCity, x: number, z: number): Declared {
  const chunk = world.chunks.get(chunkKeyOf(x, z));
  const slot = slotOf(x, z);
  const declared = chunk?.detail === 'near' && !chunk.stale && chunk.declared[slot];
  if (declared && !hasComponent(world, chunk.entities[slot] as number, world.components.Dirty)) return declared;
  world.builder.buckets.clear();
  return world.builder.build(x, z, 'near', stateAt(world, x, z));
}

/** Where notes can go in a cell as the grid has it now. It builds the cell to find out. */
export function spotsAt(world: BuiltCity, x: number, z: number): Spot[] {
  world.builder.buckets.clear();
  return world.builder.spotsOf(x, z, stateAt(world, x, z));
}
