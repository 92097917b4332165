import type { Weather } from '../city/atmosphere.ts';
import type { Params, Values } from '../city/params.ts';
import type { BuildContext } from './context.ts';
import type { Cell, Neighbours } from './neighbours.ts';

/** What a cell is to its neighbours. A crosswalk is a road; a plaza and a bridge are sidewalks. */
export const CATEGORIES = ['void', 'water', 'road', 'sidewalk', 'grass', 'building'] as const;
export type Category = (typeof CATEGORIES)[number];

/** The three agree on massing, and the first two on which windows are lit. */
export type Detail = 'near' | 'far' | 'overview';

/** One of a module's cells that is in range of the player. */
export interface LiveCell {
  readonly x: number;
  readonly z: number;
  /** Metres from its centre to the player. */
  readonly distance: number;
  /** `ctx.state` in the cell's `build`. Setting another value rebuilds the cell. It starts at 0 and is never saved. */
  state: number;
}

/** All that a mod's system sees of the world. */
export interface WorldView {
  /** In metres, and degrees clockwise from north. */
  readonly player: { readonly x: number; readonly z: number; readonly heading: number };
  readonly hour: number;
  readonly weather: Weather;
  /** Seconds since the last frame. */
  readonly delta: number;
  /** The entities that have this module's component. */
  readonly cells: readonly LiveCell[];
}

export interface Module<P extends Params = Params> {
  /** Lower-case letters, digits and hyphens. Cities refer to the module by it. */
  readonly id: string;
  readonly category: Category;
  readonly params: P;
  /** Whether touching cells with the same palette entry, variant and rotation are one footprint. */
  readonly joins?: boolean;
  /** Whether a visit should start with it in view. */
  readonly landmark?: boolean;
  /** Pure: what it draws and declares depends on its arguments alone. */
  build(ctx: BuildContext<Values<P>>, cell: Cell, cellSize: number, neighbours: Neighbours): void;
  /** Runs once a frame. */
  system?(world: WorldView): void;
}

export function defineModule<const P extends Params>(module: Module<P>): Module<P> {
  return module;
}
