// The kit's public face: all that a module imports, whether it is built in or a mod.
export { blend, brighten, type Color } from '../city/color.ts';
export { STEEPEST_WALK } from '../city/lie.ts';
export { atanTurns, clamp, cosTurns, mix, sinTurns, wrap } from '../city/math.ts';
export type { Params, Values } from '../city/params.ts';
export { aimAlong, between, cross, unit } from '../city/points.ts';
export { pick } from '../city/random.ts';
export { EAST, NORTH, SIDE_NAMES, SIDES, type Side, SOUTH, STEP_X, STEP_Z, turn, WEST } from '../city/sides.ts';
export { fillBlanks, listOf, type WordLists } from '../city/word-lists.ts';
export type { NameKind } from '../city/words.ts';
export type { Air, AirOptions } from './air.ts';
export {
  AFTER_DARK,
  type Behaviour,
  BOARDS,
  BRICKS,
  blink,
  CASCADE,
  COBBLES,
  DIAL,
  MOTTLED,
  neon,
  RIPPLE,
  rock,
  room,
  SIGNAL_LAMPS,
  SLABS,
  STILL,
  shop,
  signal,
  stir,
  sway,
  TILES,
  television,
  WARES,
  type Wares,
} from './behaviours.ts';
export type { BuildContext, Level, NameHere, Upright } from './context.ts';
export { curtain, type Panes } from './curtain.ts';
export { type Footing, type Manner, PAVEMENT_LEVEL, type Point, ROAD_LEVEL, STEP, WATER_LEVEL } from './declared.ts';
export {
  ASPHALT,
  FOLIAGE,
  GLASS,
  LAMP,
  LIT_WINDOW,
  MASONRY,
  type MaterialKey,
  METAL,
  materialKey,
  OCCLUDER,
  PAVING,
  ROOFING,
  WATER,
  WOOD,
} from './materials.ts';
export { drawModel, type Model, type ModelOptions } from './model.ts';
export type { Live } from './module.ts';
export { type Category, type Detail, defineModule, type Module } from './module.ts';
export type { Cell, FootprintView, Neighbour, Neighbours } from './neighbours.ts';
export { SIGHT } from './neighbours.ts';
export { curve, Path, type Pose } from './path.ts';
export { ALL_FACES, AROUND, BACK, BOTTOM, FRONT, LEFT, type Profile, RIGHT, type Shape, TOP } from './pen.ts';
export type { CellPlace, Fields, LiveCell, LiveEntity, Sound, WorldView } from './system.ts';
export { type Route, tracksThrough } from './ways.ts';
