import type { Detail } from '../kit/module.ts';

/** Every store belongs to one world, and is indexed by entity id. */
export function createComponents() {
  return {
    /** A cell in range. It also has its module's own component. */
    Cell: { x: [] as number[], z: [] as number[] },
    Detail: { level: [] as Detail[] },
    /** To be built again. */
    Dirty: {},

    /** Where the player's feet are, in metres; degrees clockwise from north, and above the horizon. */
    Pose: { x: [] as number[], y: [] as number[], z: [] as number[], heading: [] as number[], pitch: [] as number[] },
    /** Where the player wants to go: each from -1 to 1, and whether to run. */
    Intent: { forward: [] as number[], right: [] as number[], run: [] as boolean[] },
    /** Velocity in metres a second; all the metres walked; the revision of a city in which there was no room to stand. */
    Walker: { east: [] as number[], south: [] as number[], walked: [] as number[], strandedAt: [] as number[] },
  };
}

/** A module's own component. `state` is what its system last set. */
export interface ModuleComponent {
  readonly state: number[];
}
