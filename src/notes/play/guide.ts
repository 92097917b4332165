import { type Bounds, contains, keyOf, xOfKey, zOfKey } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { between, lengthOf } from '../../city/points.ts';
import type { Action, Point } from '../../kit/declared.ts';
import { standAt } from '../../world/collision.ts';
import { type Footstep, findFootsteps, STRIDE, stepsTo } from '../../world/footsteps.ts';
import { AROUND, doorstepOf, findFootway, stepOf } from '../../world/footways.ts';
import { isOnFloorOf, liftsOf, wallOf } from '../../world/lifts.ts';
import { EYE_HEIGHT } from '../../world/player.ts';
import type { Work } from '../../world/search.ts';
import type { BuiltCity } from '../../world/world.ts';
import type { Anchor } from '../note.ts';
import { type Face, faceOf, pointAt } from '../resolve-spot.ts';
import { canSee } from './aim.ts';
import { createResolver } from './terrain.ts';

/** Somewhere to be led: a note, or only a cell in a part of the city whose notes have yet to be fetched. */
export type Aim = { readonly id: string; readonly anchor: Anchor } | { readonly id?: never; readonly anchor: Position };

/** How many footsteps ahead of the player the way is known. */
export const STEPS_AHEAD = Math.round(54 / STRIDE);
/** In metres: further than this from the way, the player is given a new one. */
const STRAYED = 9;
/** In metres from the eye: the way ends this near to its note. */
const READING = 2.1;
/** The same for a lift's door. */
const AT_LIFT = 1.5;
/** In cells: how far each search for footsteps goes, and how far aside it looks for a way round, or for stairs. */
const LEG = 2;
const ROUND = 1;
const STAIRS = 4;
/** The way passes within this share of a cell of its middle, where there is room. */
const MIDDLE = 0.2;

type Sighted = Pick<Face, 'origin' | 'normal'>;

const feetOf = ({ components: { Pose }, player }: BuiltCity): Point => [Pose.x[player], Pose.y[player], Pose.z[player]];

const pointOf = ({ x, y, z }: Position & { y: number }): Point => [x, y, z];

/** Adds the footsteps that lead to one. Where they come back to a place of the last few cells, the spur is cut off. */
function extend(steps: Point[], last: Footstep): void {
  for (const point of stepsTo(last).map(pointOf)) {
    const recent = Math.max(0, steps.length - STEPS_AHEAD / 2);
    const again = steps.slice(recent).findIndex((step) => lengthOf(between(step, point)) < STRIDE / 4);
    if (again >= 0) steps.length = recent + again;
    steps.push(point);
  }
}

function boxAround(cells: readonly number[], margin: number): Bounds {
  const [columns, rows] = [cells.map(xOfKey), cells.map(zOfKey)];
  const [x, z] = [Math.min(...columns) - margin, Math.min(...rows) - margin];
  return { x, z, width: Math.max(...columns) + margin + 1 - x, height: Math.max(...rows) + margin + 1 - z };
}

/**
 * The way to the nearest of some aims. It is found cell by cell for the whole way, and footstep by footstep as far as
 * the player can see. Where the footsteps cannot follow the cells, it looks for another way.
 */
export class Guide {
  phase: 'searching' | 'leading' | 'lost' = 'searching';
  /** The nearest aim, once it is known. */
  aim: Aim | undefined;
  /** Where the feet go, and the index of the one nearest to the player. */
  steps: Point[] = [];
  passed = 0;
  /** The lift at whose door the footsteps end, if the aim is on another level. They go on from where it arrives. */
  lift: Action | undefined;
  private work: Work<void> | undefined;
  private revision: number;
  private readonly barred = new Set<number>();

  constructor(
    private readonly world: BuiltCity,
    private readonly aims: readonly Aim[],
  ) {
    this.revision = world.revision;
    this.work = this.lead();
  }

  /** Whether the footsteps run all the way. */
  get isWhole(): boolean {
    return this.phase === 'leading' && !this.work;
  }

  /** Follows the player, and works ahead for as long as there is time. */
  advance(hasTime: () => boolean): void {
    const isEdited = this.revision !== this.world.revision;
    if (isEdited) this.barred.clear();
    if (isEdited || (this.phase === 'leading' && this.followPlayer() > STRAYED)) {
      this.revision = this.world.revision;
      this.phase = 'searching';
      this.work = this.lead();
    }
    while (this.work && (this.phase === 'searching' || this.steps.length - this.passed < STEPS_AHEAD)) {
      if (this.work.next().done) this.work = undefined;
      this.passed = Math.min(this.passed, Math.max(0, this.steps.length - 1));
      if (!hasTime()) return;
    }
  }

  /** Returns how many metres the player is from the way. */
  private followPlayer(): number {
    const feet = feetOf(this.world);
    let least = Infinity;
    for (let at = Math.max(0, this.passed - STEPS_AHEAD); at < this.steps.length; at++) {
      const [east, above, south] = between(feet, this.steps[at]);
      // A step on another level is far away.
      const distance = Math.hypot(east, 3 * above, south);
      if (distance < least) [least, this.passed] = [distance, at];
    }
    return least;
  }

  private *lead(): Work<void> {
    const { survey, openGround } = this.world;
    const doorsteps = new Map<number, Aim>();
    const resolve = createResolver(this.world);
    const faceAt = ({ id, anchor }: Aim) => {
      const rest = id === undefined ? undefined : resolve(anchor as Anchor);
      return rest && { origin: pointAt(rest.spot, anchor as Anchor), normal: faceOf(rest.spot).normal };
    };
    const aims = this.aim ? [this.aim] : this.aims;
    if (yield* this.leadAloft(aims, faceAt)) return;
    for (const aim of aims) {
      const cell = doorstepOf(survey, openGround, aim.anchor);
      if (cell !== undefined && !doorsteps.has(cell)) doorsteps.set(cell, aim);
      yield;
    }
    let goals = new Set(doorsteps.keys());
    for (let known = -1; known < this.barred.size; ) {
      known = this.barred.size;
      this.phase = 'searching';
      const feet = feetOf(this.world);
      const from = doorstepOf(survey, openGround, survey.lie.cellAt({ x: feet[0], z: feet[2] }));
      const cells = from === undefined ? undefined : yield* findFootway(survey, from, goals, this.barred);
      if (!cells) break;
      const aim = doorsteps.get(cells[cells.length - 1]) as Aim;
      const face = faceAt(aim);
      this.aim = aim;
      this.lift = face && (yield* liftsOf(this.world, face.origin)).up;
      const door = this.lift && doorstepOf(survey, openGround, wallOf(this.world, this.lift));
      if (door !== undefined && door !== cells[cells.length - 1]) {
        // The way has to end at the lift, and not beneath the note.
        doorsteps.set(door, aim);
        [goals, known] = [new Set([door]), -1];
      } else if (yield* this.follow(cells, feet)) return yield* this.approach(face);
    }
    [this.phase, this.steps, this.passed] = ['lost', [], 0];
  }

  /** For a player whom a lift has brought up: leads to a note on that level, or else to the lift. Returns whether they are. */
  private *leadAloft(aims: readonly Aim[], faceAt: (aim: Aim) => Sighted | undefined): Work<boolean> {
    const { survey } = this.world;
    const feet = feetOf(this.world);
    const { down } = yield* liftsOf(this.world, feet);
    if (!down) return false;
    const { x, z } = wallOf(this.world, down);
    const roof = survey.footprintAt(x, z);
    const isHere = (aim: Aim) => {
      const face = roof.has(aim.anchor.x, aim.anchor.z) && faceAt(aim);
      return face && isOnFloorOf(face.origin, feet);
    };
    const here = aims.find(isHere);
    this.aim = here ?? (aims.length === 1 ? aims[0] : undefined);
    [this.phase, this.steps, this.passed, this.lift] = ['leading', [feet], 0, here ? undefined : down];
    yield* this.approach(here && faceAt(here));
    return true;
  }

  /** Lays footsteps along some cells. Returns whether they came to the last. */
  private *follow(cells: readonly number[], feet: Point): Work<boolean> {
    const steps = [feet];
    for (let at = 0, isFirst = true; isFirst || at < cells.length - 1; isFirst = false) {
      const ahead = cells.slice(at, at + LEG + 2);
      const last = yield* this.leg(steps[steps.length - 1], ahead, at + LEG >= cells.length - 1);
      if (!last) return false;
      extend(steps, last);
      at += ahead.indexOf(last.cell);
      if (isFirst) [this.phase, this.steps, this.passed] = ['leading', steps, 0];
    }
    return true;
  }

  /** Walks to the `LEG`th of some cells, or the one after. If it cannot, it bars the steps that are blocked. */
  private *leg(from: Point, cells: readonly number[], isLast: boolean): Work<Footstep | undefined> {
    const { world } = this;
    const target = Math.min(LEG, cells.length - 1);
    const middleOf = (cell: number) => world.survey.lie.toMetres(xOfKey(cell) + 0.5, zOfKey(cell) + 0.5);
    const [x, , z] = middleOf(cells[target]);
    const offMiddle = (step: Footstep) => Math.hypot(step.x - x, step.z - z);
    const entered = new Set<number>();
    let best: Footstep | undefined;
    const arrives = (step: Footstep) => {
      if (!step.isLowest) return false;
      entered.add(step.cell);
      if (step.cell !== cells[target]) return cells.indexOf(step.cell) > target;
      if (!best || offMiddle(step) < offMiddle(best)) best = step;
      return isLast || offMiddle(step) < MIDDLE * world.city.cellSize;
    };

    let box = boxAround(cells, ROUND);
    let last = yield* findFootsteps(world, from, { x, z }, box, arrives);
    if (entered.size === 0) {
      // The player is up on a roof or a footbridge.
      box = boxAround(cells, STAIRS);
      last = yield* findFootsteps(world, from, { x, z }, box, arrives);
    }
    if (entered.size === 0) {
      // They are on something that moves, or that they can only leave by the map.
      const [east, , south] = middleOf(cells[0]);
      const below = standAt(world, { x: east, z: south });
      if (below) last = yield* findFootsteps(world, pointOf(below), { x, z }, box, arrives);
    }
    if (last ?? best) return last ?? best;
    for (const cell of entered) {
      for (const [east, south] of AROUND) {
        const [nextX, nextZ] = [xOfKey(cell) + east, zOfKey(cell) + south];
        if (contains(box, nextX, nextZ) && !entered.has(keyOf(nextX, nextZ)))
          this.barred.add(stepOf(cell, keyOf(nextX, nextZ)));
      }
    }
    return undefined;
  }

  /** Goes on to the lift's door, or to where a note can be read, up whatever stairs there are. */
  private *approach(face: Sighted | undefined): Work<void> {
    const { world, steps, lift } = this;
    const origin = lift?.at ?? face?.origin;
    if (!origin) return;
    const from = steps[steps.length - 1];
    const cells = [from, origin].map(([x, , z]) => world.survey.lie.cellAt({ x, z })).map(({ x, z }) => keyOf(x, z));
    const arrives = ({ x, y, z }: Footstep) => {
      const eye: Point = [x, y + EYE_HEIGHT, z];
      const distance = lengthOf(between(eye, origin));
      return lift || !face ? distance < AT_LIFT : distance < READING && canSee(world, eye, face);
    };
    const last = yield* findFootsteps(world, from, { x: origin[0], z: origin[2] }, boxAround(cells, STAIRS), arrives);
    if (last) extend(steps, last);
  }
}
