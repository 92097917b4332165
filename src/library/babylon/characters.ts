import { hasComponent } from 'bitecs';
import { between, lengthOf } from '../../city/points.ts';
import type { Point } from '../../kit/declared.ts';
import { roomNear, slide } from '../../world/collision.ts';
import { Mover } from '../../world/movers.ts';
import { stanceNear } from '../../world/player.ts';
import { PLAYER_RADIUS, Surroundings } from '../../world/surroundings.ts';
import type { BuiltCity } from '../../world/world.ts';

const LONGEST_STEP = PLAYER_RADIUS / 2;
/** Surroundings reach a cell each way, which is at least this many steps and a body's width. */
const STEPS_A_LOOK = 8;
/** In metres. A longer move is cut short, as it would hold up the frame. */
const LONGEST_MOVE = 500;
/** In metres: feet that are further than this from where they were left have been put somewhere else. */
const UNMOVED = 1e-3;

/** Moves the host's characters by the rules that the game's own walker keeps. */
export class Characters {
  /** For each character on a mover: which one, where on it, and where in the city that was. */
  private readonly rides = new WeakMap<object, { mover: number; onBody: Point; left: Point }>();

  constructor(private readonly world: BuiltCity) {}

  /** Where feet end up after going so many metres east and south. `character` is any object that stays the same. */
  move(character: object, feet: Point, east: number, south: number): Point {
    const { world } = this;
    const [x, y, z] = this.carried(character, feet);
    let around = new Surroundings(world, { x, z });
    const room = around.stanceAt(x, z, y) ?? roomNear(around, { x, z }, y);
    let at = room ?? stanceNear(world, { x, y, z }, false);
    if (!at) return feet;

    const length = Math.hypot(east, south);
    const steps = Math.ceil(length / LONGEST_STEP);
    for (let step = 0; step < Math.min(steps, LONGEST_MOVE / LONGEST_STEP); step++) {
      if (step % STEPS_A_LOOK === 0 && (step > 0 || !room)) around = new Surroundings(world, at);
      at = slide(around, at, east / steps, south / steps);
    }
    const left: Point = [at.x, at.y, at.z];
    if (at.mover === undefined) this.rides.delete(character);
    else this.rides.set(character, { mover: at.mover, onBody: new Mover(world, at.mover).toBody(left), left });
    return left;
  }

  private carried(character: object, feet: Point): Point {
    const { world } = this;
    const ride = this.rides.get(character);
    const isRiding =
      ride && lengthOf(between(ride.left, feet)) < UNMOVED && hasComponent(world, ride.mover, world.components.Body);
    return isRiding ? new Mover(world, ride.mover).toWorld(ride.onBody) : feet;
  }
}
