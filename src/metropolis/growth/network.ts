import { type BoxIndex, doubled } from './box-index.ts';
import { type Heading, toward } from './heading.ts';
import type { Growth } from './settings.ts';
import { type Spacing, spacingField } from './spacing.ts';

export const NO_ROOM = -1;

/** A join stops this far short of the street that it meets: hidden by the ink, and never a crossing once rounded. */
const JOIN_GAP = 0.02;
/** A join keeps this share of the clearance from the ends of other streets. */
const JOIN_CLEARANCE = 0.6;

function distanceSquared(x: number, y: number, fromX: number, fromY: number, dx: number, dy: number): number {
  const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy);
  const t = along > 0 ? Math.min(along, 1) : 0;
  const offX = fromX + dx * t - x;
  const offY = fromY + dy * t - y;
  return offX * offX + offY * offY;
}

/** The points built so far. Each but the first is also the step from its parent, and none is added without room. */
export class Network {
  count = 1;
  /** How many points are the main roads', once they are finished. */
  roadPoints = 0;
  x = new Float64Array(1024);
  y = new Float64Array(1024);
  parent = new Int32Array(1024);
  level = new Int32Array(1024);
  /** 1 where a street stops against another or at the field's edge. Nothing grows from there. */
  stop = new Uint8Array(1024);
  /** The spacing where each point stands. */
  spacing = new Float64Array(1024);
  private readonly spacingAt: Spacing;
  readonly growth: Growth;
  private readonly index: BoxIndex;
  private readonly firstHeading: Heading;

  constructor(growth: Growth, index: BoxIndex, firstHeading: Heading) {
    this.growth = growth;
    this.index = index;
    this.firstHeading = firstHeading;
    this.spacingAt = spacingField(growth);
    this.x[0] = growth.width / 2;
    this.y[0] = growth.height / 2;
    this.level[0] = 1;
    index.add(0, this.x[0], this.y[0], this.x[0], this.y[0]);
    this.spacing[0] = this.spacingAt(this.x[0], this.y[0]);
  }

  headingAt(point: number): Heading {
    const from = this.parent[point];
    return point === 0 ? this.firstHeading : toward(this.x[point] - this.x[from], this.y[point] - this.y[from]);
  }

  /** Takes a step of so many spacings if there is room, and returns the new point. */
  step(from: number, heading: Heading, spacings: number, level: number): number {
    const dx = heading.x * spacings * this.spacing[from];
    const dy = heading.y * spacings * this.spacing[from];
    if (!this.hasRoom(from, dx, dy)) return NO_ROOM;
    const inside = this.shareInside(from, dx, dy);
    return this.add(from, dx * inside, dy * inside, level, inside < 1);
  }

  /** Runs on to the first street ahead, if it is within so many spacings and meets it at a sine of `leastSine`. */
  join(from: number, heading: Heading, spacings: number, leastSine: number): number {
    const { x, y, parent } = this;
    const reach = spacings * this.spacing[from];
    const clear = (this.spacing[from] * JOIN_CLEARANCE * this.growth.clearance) / 100;
    const count = this.searchAround(from, heading.x * reach, heading.y * reach, clear);
    const { found } = this.index;
    let nearest = reach;
    let met = 0;
    for (let i = 0; i < count; i++) {
      const distance = this.crossingAt(from, heading.x, heading.y, found[i]);
      if (distance >= nearest) continue;
      nearest = distance;
      met = found[i];
    }
    if (met === 0) return NO_ROOM;
    const along = this.headingAt(met);
    const sine = Math.abs(heading.x * along.y - heading.y * along.x);
    const length = nearest - JOIN_GAP / sine;
    if (sine < leastSine || length < JOIN_GAP) return NO_ROOM;
    const dx = heading.x * length;
    const dy = heading.y * length;
    for (let i = 0; i < count; i++) {
      const other = found[i];
      if (other === from || other === met || other === parent[met] || this.stop[other]) continue;
      if (distanceSquared(x[other], y[other], x[from], y[from], dx, dy) < clear * clear) return NO_ROOM;
    }
    return this.add(from, dx, dy, this.level[from], true);
  }

  private hasRoom(from: number, dx: number, dy: number): boolean {
    const { x, y, parent, stop } = this;
    const toX = x[from] + dx;
    const toY = y[from] + dy;
    const room = this.spacing[from];
    const clear = (room * this.growth.clearance) / 100;
    const count = this.searchAround(from, dx, dy, room);
    const { found } = this.index;
    for (let i = 0; i < count; i++) {
      const other = found[i];
      const offX = x[other] - toX;
      const offY = y[other] - toY;
      if (offX * offX + offY * offY < room * room && !stop[other]) return false;
    }
    for (let i = 0; i < count; i++) {
      const other = found[i];
      if (other === from) continue;
      const start = parent[other];
      // A main road is drawn wide, so lanes keep a whole spacing from it.
      const verge = other < this.roadPoints ? room : clear;
      if (distanceSquared(toX, toY, x[start], y[start], x[other] - x[start], y[other] - y[start]) < verge * verge)
        return false;
      if (distanceSquared(x[other], y[other], x[from], y[from], dx, dy) < clear * clear) return false;
      if (this.crossingAt(from, dx, dy, other) <= 1) return false;
    }
    return true;
  }

  /** How many times (dx, dy) lead from a point to another point's step; Infinity if the ray misses it. */
  private crossingAt(from: number, dx: number, dy: number, other: number): number {
    const { x, y } = this;
    const start = this.parent[other];
    if (other === from || start === from) return Infinity;
    const stepX = x[other] - x[start];
    const stepY = y[other] - y[start];
    const offX = x[start] - x[from];
    const offY = y[start] - y[from];
    const cross = dx * stepY - dy * stepX;
    const onRay = (offX * stepY - offY * stepX) / cross;
    const onStep = (offX * dy - offY * dx) / cross;
    return onRay >= 0 && onStep >= 0 && onStep <= 1 ? onRay : Infinity;
  }

  private searchAround(from: number, dx: number, dy: number, margin: number): number {
    const x = this.x[from];
    const y = this.y[from];
    const left = x + Math.min(dx, 0) - margin;
    const top = y + Math.min(dy, 0) - margin;
    return this.index.search(left, top, x + Math.max(dx, 0) + margin, y + Math.max(dy, 0) + margin);
  }

  private shareInside(from: number, dx: number, dy: number): number {
    const roomAcross = dx > 0 ? this.growth.width - this.x[from] : this.x[from];
    const roomDown = dy > 0 ? this.growth.height - this.y[from] : this.y[from];
    const across = Math.abs(dx) > roomAcross ? roomAcross / Math.abs(dx) : 1;
    return Math.min(across, Math.abs(dy) > roomDown ? roomDown / Math.abs(dy) : 1);
  }

  private add(from: number, dx: number, dy: number, level: number, stops: boolean): number {
    if (this.count === this.x.length) this.makeSpace();
    const point = this.count++;
    const fromX = this.x[from];
    const fromY = this.y[from];
    const x = fromX + dx;
    const y = fromY + dy;
    this.x[point] = x;
    this.y[point] = y;
    this.parent[point] = from;
    this.level[point] = level;
    this.stop[point] = stops ? 1 : 0;
    this.spacing[point] = this.spacingAt(x, y);
    this.index.add(point, Math.min(x, fromX), Math.min(y, fromY), Math.max(x, fromX), Math.max(y, fromY));
    return point;
  }

  private makeSpace(): void {
    this.x = doubled(this.x);
    this.y = doubled(this.y);
    this.parent = doubled(this.parent);
    this.level = doubled(this.level);
    this.stop = doubled(this.stop);
    this.spacing = doubled(this.spacing);
  }
}
