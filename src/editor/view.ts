import type { City, Place } from '../city/city.ts';
import { contains } from '../city/grid.ts';
import type { Lie, Position } from '../city/lie.ts';
import { clamp, cosTurns, mix, sinTurns, smoothstep, wrap } from '../city/math.ts';
import { PAVEMENT_LEVEL } from '../kit/declared.ts';
import type { Camera, Focus } from '../world/ports.ts';
import { type Ray, rayThrough, type ScreenPoint } from '../world/rays.ts';
import type { World } from '../world/world.ts';
import { groundUnder, levelUnder } from './picking.ts';

/** All in degrees. A narrow lens keeps cells about the same size across the picture. */
const FOV = 36;
const TILTS = { lowest: 24, usual: 63, highest: 89.5 };
/** The camera's distance, in cells. */
const CLOSEST = 3;
const USUAL_DISTANCE = 34;
/** In metres: the camera keeps this far above the ground beneath it, and less than this is no change in the ground. */
const CLEARANCE = 5;
const STILL = 0.01;
const RISE_SECONDS = 0.5;
const ROOM_TO_GROW = 1.35;

/** In cells: the distance up to which each tier holds, and its reaches. The skyline has the rest. */
const TIERS = [
  { upTo: 48, near: 13, far: 36 },
  { upTo: 130, near: 0, far: 42 },
  { upTo: Infinity, near: 0, far: 0 },
];
/** A city of up to this many cells fits the budget of triangles whole, at each detail. */
const WHOLE = { near: 32 * 32, far: 80 * 80 };

/** The camera above the city: it looks at a place on the ground, from a distance in metres. */
export class View {
  x = 0;
  y = 0;
  z = 0;
  distance = 0;
  heading = 0;
  /** Degrees below the horizon. */
  tilt = TILTS.usual;
  /** The picture's width over its height. */
  aspect = 1;
  /** The walker's eye, from which the camera is still rising. */
  private rise: { from: Camera; seconds: number } | undefined;

  private cellSize: number;

  constructor(
    private readonly city: City,
    private readonly lie: Lie,
  ) {
    this.cellSize = city.cellSize;
  }

  get camera(): Camera {
    const back = this.distance * cosTurns(this.tilt / 360);
    const place = { x: this.x - back * sinTurns(this.heading / 360), z: this.z + back * cosTurns(this.heading / 360) };
    return {
      ...place,
      y: Math.max(this.y + this.distance * sinTurns(this.tilt / 360), this.lie.heightAt(place) + CLEARANCE),
      heading: this.heading,
      pitch: -this.tilt,
      fov: FOV,
    };
  }

  /** Metres across the picture's shorter side, at its middle. */
  get span(): number {
    return 2 * this.distance * Math.tan((FOV * Math.PI) / 360);
  }

  rayAt(at: ScreenPoint): Ray {
    return rayThrough(this.camera, at, this.aspect);
  }

  /** Looks down on the walker, square to the grid and as near as that allows to the way they face. */
  riseFrom(walker: Place, eye: Camera | undefined): void {
    const { x, z } = this.lie.toCells(walker);
    const turn = this.lie.degreesAt(x, z);
    this.heading = wrap(Math.round((walker.heading - turn) / 90) * 90 + turn, 360);
    this.distance = Math.min(this.distance || Infinity, USUAL_DISTANCE * this.city.cellSize);
    this.lookAt(walker);
    this.rise = eye && { from: { ...eye }, seconds: 0 };
  }

  lookAt(place: Position): void {
    this.moveTo(place);
    this.y = this.lie.heightAt(this);
  }

  /** At the same height, and no further than the city reaches. */
  private moveTo(place: Position): void {
    const { grid, cellSize } = this.city;
    const { x, z } = this.lie.toCells(place);
    const edge = this.lie.toMetres(clamp(x, grid.x, grid.x + grid.width), clamp(z, grid.z, grid.z + grid.height));
    this.cellSize = cellSize;
    [this.x, this.z] = contains(grid, x, z) ? [place.x, place.z] : [edge[0], edge[2]];
    const farthest = Math.max(2 * USUAL_DISTANCE, 6 * Math.max(grid.width, grid.height));
    this.distance = clamp(this.distance, CLOSEST * cellSize, farthest * cellSize);
  }

  /** Shows the whole city, north up, with room for the panels around it. */
  showAll(): void {
    const { grid, cellSize } = this.city;
    const cells = Math.max(grid.width / Math.max(1, this.aspect), grid.height * Math.min(1, this.aspect));
    this.heading = 0;
    this.tilt = TILTS.usual;
    this.distance = Math.max(cells * 2.25, USUAL_DISTANCE) * cellSize;
    // The panels lie at the foot of the picture, and take more of an upright one.
    this.lookAtShare(this.aspect < 1 ? 0.5 : 0.66);
    if (this.aspect < 1) this.drag({ x: 0, y: 0 }, { x: 0, y: 0.2 });
  }

  /** Looks straight down on the whole city, in the part of the picture between two corners, with room for it to grow. */
  showBetween(low: ScreenPoint, high: ScreenPoint): void {
    const { grid, cellSize } = this.city;
    const across = ((high.x - low.x) / 2) * Math.max(1, this.aspect);
    const down = (high.y - low.y) / 2 / Math.min(1, this.aspect);
    this.heading = 0;
    this.tilt = TILTS.highest;
    const span = ROOM_TO_GROW * Math.max(grid.width / across, grid.height / down) * cellSize;
    this.distance *= span / this.span;
    this.lookAtShare(0.5);
    this.drag({ x: 0, y: 0 }, { x: (low.x + high.x) / 2, y: (low.y + high.y) / 2 });
  }

  /** Brings the ground that is under one point of the picture under another, from a distance changed by a factor. */
  drag(from: ScreenPoint, to: ScreenPoint, factor = 1, turn = 0): void {
    const [x, height, z] = groundUnder(this.lie, this.rayAt(from));
    this.distance *= factor;
    this.orbit(turn, 0);
    this.moveTo(this);
    const reached = levelUnder(this.rayAt(to), height);
    this.moveTo({ x: this.x + x - reached.x, z: this.z + z - reached.z });
  }

  zoom(factor: number, at: ScreenPoint = { x: 0, y: 0 }): void {
    this.drag(at, at, factor);
  }

  orbit(turn: number, tilt: number): void {
    this.heading = wrap(this.heading + turn, 360);
    this.tilt = clamp(this.tilt + tilt, TILTS.lowest, TILTS.highest);
  }

  /** Straight down, then low, then the usual slant again. */
  nextTilt(): void {
    this.tilt = this.tilt === TILTS.highest ? TILTS.lowest + 8 : this.tilt < 45 ? TILTS.usual : TILTS.highest;
  }

  /** Sets the world's camera and focus for this frame. */
  show(world: World): void {
    // The same cells stay in view when their size is changed.
    const scale = this.city.cellSize / this.cellSize;
    this.distance *= scale;
    this.moveTo({ x: this.x * scale, z: this.z * scale });
    if (Math.abs(this.lie.heightAt(this) - this.y) > STILL) this.findGround();
    Object.assign(world.camera, this.risingCamera(world.time.delta));
    Object.assign(world.focus, this.focus());
  }

  /** Looks at the middle of the city, a share of the way from north to south. */
  private lookAtShare(south: number): void {
    const { grid } = this.city;
    const [x, , z] = this.lie.toMetres(grid.x + grid.width / 2, grid.z + grid.height * south);
    this.lookAt({ x, z });
  }

  /** Takes the ground in the middle of the picture as the place that is looked at. The camera stays, so the picture never jumps. */
  private findGround(): void {
    const { from, along } = this.rayAt({ x: 0, y: 0 });
    const [x, y, z] = groundUnder(this.lie, { from: [from[0], from[1] + PAVEMENT_LEVEL, from[2]], along });
    this.distance = (from[1] - y) / -along[1];
    this.lookAt({ x, z });
  }

  private risingCamera(seconds: number): Camera {
    const { camera, rise } = this;
    if (!rise) return camera;
    rise.seconds += seconds;
    if (rise.seconds >= RISE_SECONDS) this.rise = undefined;
    const share = smoothstep(0, RISE_SECONDS, rise.seconds);
    camera.heading = rise.from.heading + wrap(camera.heading - rise.from.heading + 180, 360) - 180;
    for (const field of Object.keys(camera) as (keyof Camera)[])
      camera[field] = mix(rise.from[field], camera[field], share);
    return camera;
  }

  private focus(): Focus {
    const { grid, cellSize } = this.city;
    const tier = TIERS.find(({ upTo }) => this.distance <= upTo * cellSize) as (typeof TIERS)[number];
    const cells = grid.width * grid.height;
    const reach = (detail: keyof typeof WHOLE, whole: boolean) =>
      (whole && cells <= WHOLE[detail] ? grid.width + grid.height : tier[detail]) * cellSize;
    return {
      x: this.x,
      z: this.z,
      near: reach('near', true),
      far: reach('far', tier.near === 0),
    };
  }
}
