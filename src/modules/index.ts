// `citykit/modules`: the built-in modules, which mods can build on. A file added beside them needs no line here.
import type { Module } from '../kit/index.ts';
import bridge from './bridge.ts';
import building from './building/index.ts';
import clockTower from './clock-tower.ts';
import crosswalk from './crosswalk.ts';
import grass from './grass.ts';
import plaza from './plaza.ts';
import road from './road.ts';
import sidewalk from './sidewalk/index.ts';
import water from './water.ts';

export { bridge, building, clockTower, crosswalk, grass, plaza, road, sidewalk, water };

export const builtInModules: readonly Module[] = [
  road,
  crosswalk,
  sidewalk,
  grass,
  building,
  plaza,
  water,
  bridge,
  clockTower,
];
