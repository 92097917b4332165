import { addComponent, addComponents, addEntity, hasComponent, query, removeComponent, removeEntity } from 'bitecs';
import { keyOf, xOfKey, zOfKey } from '../city/grid.ts';
import { nameIndex } from '../city/name-index.ts';
import type { Values } from '../city/params.ts';
import { quote } from '../city/refusal.ts';
import type { ModuleComponent } from '../components/module.ts';
import type { Module } from '../kit/module.ts';
import { type Neighbour, Neighbours } from '../kit/neighbours.ts';
import type { Pose } from '../kit/path.ts';
import {
  type CellPlace,
  type Fields,
  type LiveCell,
  type LiveEntity,
  type Sound,
  TIMBRES,
  type WorldView,
} from '../kit/system.ts';
import { addModuleComponent, fieldsToChange } from './fields.ts';
import { placeOf } from './player.ts';
import type { World } from './world.ts';

/** Of one kind. A system that spawns in every frame fails here, before it fills the memory. */
const MOST_ENTITIES = 5000;
const AT_ORIGIN: Pose = { x: 0, y: 0, z: 0, heading: 0, pitch: 0 };
const POSE_FIELDS = Object.keys(AT_ORIGIN) as (keyof Pose)[];

function setPose({ components }: World, entity: number, pose: Partial<Pose>): void {
  for (const field of POSE_FIELDS) {
    const value = pose[field] ?? components.Pose[field][entity];
    if (!Number.isFinite(value)) throw new Error(`it gave a ${field} that is not a finite number`);
    components.Pose[field][entity] = value;
  }
}

function distanceFromPlayer(world: World, x: number, z: number): number {
  const { Pose } = world.components;
  return Math.hypot(x - Pose.x[world.player], z - Pose.z[world.player]);
}

function labelUsed(world: World, entity: number): string | undefined {
  return hasComponent(world, entity, world.components.Used) ? world.components.Used.label[entity] : undefined;
}

function placeOfCell({ survey }: World, x: number, z: number): CellPlace {
  const [centre, turned] = [survey.lie.toMetres(x + 0.5, z + 0.5), survey.lie.degreesAt(x + 0.5, z + 0.5)];
  return { x, z, centre, turned, neighbours: new Neighbours(survey, x, z) };
}

function liveCell(world: World, module: Module, entity: number): LiveCell {
  const { Cell, Dirty } = world.components;
  const { survey } = world;
  const component = world.components.ofModule(module);
  const [x, z] = [Cell.x[entity], Cell.z[entity]];
  const { centre, turned, neighbours } = placeOfCell(world, x, z);
  function rebuild(): void {
    addComponent(world, entity, Dirty);
    world.streaming.urgent.push(keyOf(x, z));
  }
  return {
    x,
    z,
    centre,
    turned,
    distance: distanceFromPlayer(world, centre[0], centre[2]),
    params: survey.at(x, z).params,
    neighbours,
    used: labelUsed(world, entity),
    fields: fieldsToChange(component, entity, rebuild),
    get state() {
      return component.state[entity];
    },
    set state(value) {
      if (value === component.state[entity]) return;
      component.state[entity] = value;
      rebuild();
    },
  };
}

function createLiveEntity(world: World, module: Module, component: ModuleComponent, entity: number): LiveEntity {
  const { Pose, Riding, Undrawn, Spawned } = world.components;
  const { player } = world;
  // A mod may keep this past the entity's end, when its id belongs to something else.
  const isAlive = () => hasComponent(world, entity, component) && Spawned.module[entity] === module;
  return {
    fields: fieldsToChange(component, entity, () => isAlive() && addComponent(world, entity, Undrawn)),
    get used() {
      return labelUsed(world, entity);
    },
    get pose() {
      const { x, y, z, heading, pitch } = Pose;
      return { x: x[entity], y: y[entity], z: z[entity], heading: heading[entity], pitch: pitch[entity] };
    },
    get distance() {
      return distanceFromPlayer(world, Pose.x[entity], Pose.z[entity]);
    },
    get ridden() {
      return hasComponent(world, player, Riding) && Riding.mover[player] === entity;
    },
    moveTo: (pose) => isAlive() && setPose(world, entity, pose),
    remove: () => isAlive() && removeSpawned(world, entity),
  };
}

/** By entity id. Objects with accessors are slow to make, and a system asks for its entities in every frame. */
const liveEntities = new WeakMap<ModuleComponent, Map<number, LiveEntity>>();

function liveEntity(world: World, module: Module, component: ModuleComponent, entity: number): LiveEntity {
  const known = liveEntities.get(component) ?? new Map<number, LiveEntity>();
  const live = known.get(entity) ?? createLiveEntity(world, module, component, entity);
  liveEntities.set(component, known.set(entity, live));
  return live;
}

/** Its id will be used again, so a rider must not keep it. */
export function removeSpawned(world: World, entity: number): void {
  const { Riding, Spawned, ofModule } = world.components;
  liveEntities.get(ofModule(Spawned.module[entity], Spawned.kind[entity]))?.delete(entity);
  for (const rider of Array.from(query(world, [Riding]))) {
    if (Riding.mover[rider] === entity) removeComponent(world, rider, Riding);
  }
  removeEntity(world, entity);
}

/** A mod's types are not checked, so a slip is caught here. */
function checkSound({ timbre, pitch, seconds, reach }: Sound): void {
  if (!TIMBRES.includes(timbre)) throw new Error(`${quote(String(timbre))} is not one of ${TIMBRES.join(', ')}`);
  if (![pitch, seconds, reach].every((value) => Number.isFinite(value) && value > 0))
    throw new Error('a sound needs a pitch, seconds and a reach, each above 0');
}

/** The world as one module's system sees it, for one frame. What costs anything is worked out when it is asked for. */
export function viewFor(world: World, module: Module): WorldView {
  const { components, census, survey, sky, time } = world;
  let cells: LiveCell[] | undefined;
  function componentOf(kind: string) {
    if (!Object.hasOwn(module.entities ?? {}, kind))
      throw new Error(`it declares no entity called ${quote(String(kind))}`);
    return components.ofModule(module, kind);
  }
  return {
    player: { ...placeOf(world), y: components.Pose.y[world.player] },
    hour: sky.hour,
    weather: sky.weather,
    delta: time.delta,
    time: time.elapsed,
    params: survey.paramsOf(module) as Values,
    get cells() {
      cells ??= Array.from(query(world, [components.ofModule(module)]), (entity) => liveCell(world, module, entity));
      return cells;
    },
    get allCells() {
      return [...census.of(module).cells]
        .sort((a, b) => a - b)
        .map((key) => placeOfCell(world, xOfKey(key), zOfKey(key)));
    },
    get routes() {
      return census.routesOf(module);
    },
    get changed() {
      return census.of(module).changed;
    },
    at: (x, z): Neighbour => survey.at(x, z),
    cell: (x, z) => placeOfCell(world, x, z),
    namesAt: (kind, x, z) => nameIndex(survey.city.names).at(x, z, kind),
    revision: world.revision,
    spawn(kind, fields: Partial<Fields> = {}) {
      const component = componentOf(kind);
      if (query(world, [component]).length >= MOST_ENTITIES)
        throw new Error(`it has ${MOST_ENTITIES} entities called ${quote(kind)}, which is the most`);
      const entity = addEntity(world);
      addComponents(world, entity, components.Pose, components.Spawned, components.Undrawn);
      addModuleComponent(world, entity, component);
      components.Spawned.module[entity] = module;
      components.Spawned.kind[entity] = kind;
      setPose(world, entity, AT_ORIGIN);
      const live = liveEntity(world, module, component, entity);
      Object.assign(live.fields, fields);
      return live;
    },
    query(kind) {
      const component = componentOf(kind);
      return Array.from(query(world, [component]), (entity) => liveEntity(world, module, component, entity));
    },
    play(sound, [x, y, z]) {
      checkSound(sound);
      const entity = addEntity(world);
      addComponents(world, entity, components.Pose, components.Sounding);
      components.Sounding.sound[entity] = sound;
      setPose(world, entity, AT_ORIGIN);
      setPose(world, entity, { x, y, z });
    },
  };
}
