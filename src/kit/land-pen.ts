import type { Side } from '../city/sides.ts';
import { Buckets } from './buckets.ts';
import { Carrier, FOLLOWING, type Seating } from './carrier.ts';
import type { Point } from './declared.ts';
import type { Module } from './module.ts';
import type { Cell, Neighbours, Survey } from './neighbours.ts';
import { Pen } from './pen.ts';
import { highestCorner } from './underpinning.ts';

/** A pen whose faces are carried to where their cell lies on the land. */
export class LandPen extends Pen {
  /** None while a mover's body is drawn. */
  protected cell: Cell | undefined;
  protected readonly carrier: Carrier;
  /** The seating to which `face` returns after a prop. */
  protected seating = FOLLOWING;
  /** The top of the plinth that this cell is to be given, if any. */
  protected plinthAt: number | undefined;

  constructor(readonly survey: Survey) {
    super(new Buckets());
    this.carrier = new Carrier(survey, this.buckets);
  }

  override face(side: Side, x = 0, y = 0, z = 0): this {
    this.carrier.seat(this.seating);
    return super.face(side, x, y, z);
  }

  follow(): this {
    return this.useSeating(FOLLOWING);
  }

  level(base: number): this {
    this.checksum += base;
    if (base !== 0 && this.cell) this.carrier.startCarrying(this.cell);
    return this.useSeating({ kind: 'level', base });
  }

  prop(): this {
    if (this.carrier.isCarrying) this.carrier.seat(this.carrier.rigidAt(this.toGrid(0, 0, 0)));
    return this;
  }

  heightAt(x: number, z: number): number {
    if (this.plinthAt !== undefined) return this.plinthAt;
    if (!this.carrier.isCarrying) return 0;
    const { city, lie } = this.survey;
    const place = this.toGrid(x, 0, z);
    return lie.toMetres(place[0] / city.cellSize, place[2] / city.cellSize)[1];
  }

  protected useSeating(seating: Seating): this {
    // On a plinth there is no other ground to follow.
    this.seating =
      seating === FOLLOWING && this.plinthAt !== undefined ? { kind: 'level', base: this.plinthAt } : seating;
    this.carrier.seat(this.seating);
    return this;
  }

  /** Water lies level, and so does a building. */
  protected seatModule({ category, fitsLand }: Module, neighbours: Neighbours): void {
    if (category === 'water') this.level(neighbours.waterLift());
    if (category !== 'building') return;
    this.plinthAt = fitsLand ? undefined : neighbours.footprint.once(highestCorner);
    this.level(this.plinthAt ?? 0);
  }

  protected toWorld(x: number, y: number, z: number): Point {
    return this.carrier.carry(this.toGrid(x, y, z));
  }

  protected startOnLand(): void {
    this.seating = FOLLOWING;
    this.plinthAt = undefined;
    this.carrier.begin(this.cell);
  }
}
