import type { Color } from '../city/color.ts';
import { between } from '../city/points.ts';
import { FOLLOWING } from './carrier.ts';
import type { Level, Upright } from './context.ts';
import { type Declared, type Footing, type Manner, nothingDeclared, type Point, type Spot } from './declared.ts';
import { LandPen } from './land-pen.ts';
import { MASONRY, OCCLUDER } from './materials.ts';
import type { Detail } from './module.ts';
import { AROUND, TOP } from './pen.ts';
import { signOf } from './sign.ts';

/** A pen that also notes, in true metres, what a rule declares beside its faces. */
export class DeclaringPen extends LandPen {
  detail: Detail = 'near';
  protected declared = nothingDeclared();
  /** Only while a cell is built for its spots. */
  protected spots: Spot[] | undefined;

  ground(height: NonNullable<Declared['ground']>, footing: Footing = 'stone'): void {
    this.checksum += typeof height === 'number' ? height : height(0, 0);
    const { seating, cell } = this;
    const isCliff = seating.kind === 'following' && cell && this.survey.lie.isCliff(cell.x, cell.z);
    this.declared.ground = isCliff ? undefined : height;
    this.declared.groundBase = seating.kind === 'level' ? seating.base : undefined;
    this.declared.footing = footing;
  }

  deck(x0: number, x1: number, z0: number, z1: number, y: number, backY = y, footing: Footing = 'stone'): void {
    if (this.detail !== 'near') return;
    const corners = [
      this.toWorld(x0, y, z1),
      this.toWorld(x1, y, z1),
      this.toWorld(x1, backY, z0),
      this.toWorld(x0, backY, z0),
    ];
    this.declared.decks.push({ corners, footing });
  }

  solid(x0: number, x1: number, z0: number, z1: number, top: number, bottom?: number): void {
    if (this.detail !== 'near') return;
    this.addSolid(this.cornersOf({ x0, x1, z0, z1, y: 0 }), 0, top, bottom);
  }

  post(radius: number, top: number, bottom?: number): void {
    if (this.detail === 'near') this.addSolid([this.toWorld(0, 0, 0)], radius, top, bottom);
  }

  action(label: string, [x, y, z]: Point): void {
    if (this.detail === 'near') this.declared.actions.push({ label: String(label), at: this.toWorld(x, y, z) });
  }

  seat(label: string, [x, y, z]: Point): void {
    if (this.detail !== 'near') return;
    this.declared.actions.push({ label: String(label), at: this.toWorld(x, y, z), facing: this.toWorld(x, y, z + 1) });
  }

  lift(label: string, at: Point, to: Point, toward: Point): void {
    if (this.detail !== 'near') return;
    const exit = [this.toWorld(...to), this.toWorld(...toward)] as const;
    this.declared.actions.push({ label: String(label), at: this.toWorld(...at), exit });
  }

  mass(x0: number, x1: number, y0: number, y1: number, z0: number, z1: number, faces = AROUND | TOP): void {
    this.declared.top = Math.max(
      this.declared.top,
      this.carrier.isCarrying ? this.toWorld(x0, y1, z0)[1] : this.originY + y1,
    );
    if (this.detail !== 'overview') this.use(OCCLUDER).box(x0, x1, y0, y1, z0, z1, faces);
    this.use(MASONRY);
  }

  spot(name: string, area: Upright | Level, window?: Upright): void {
    this.checksum += area.x0 + area.x1 + ('z' in area ? area.y0 + area.y1 + area.z : area.z0 + area.z1 + area.y);
    if (!this.spots) return;
    const corners = this.cornersOf(area);
    const origin = corners[0];
    this.spots.push({
      name,
      origin,
      across: between(origin, corners[1]),
      up: between(origin, corners[3]),
      aboveLand:
        'y' in area && this.carrier.isCarrying && this.carrier.seating === FOLLOWING
          ? this.originY + area.y
          : undefined,
      window: window && this.cornersOf(window),
    });
  }

  light(at: Point, color: Color, reach: number, buzzes = false): void {
    const point = this.toWorld(at[0], at[1], at[2]);
    this.checksum += reach;
    this.declared.lights.push({ x: point[0], y: point[1], z: point[2], color, reach, buzzes });
  }

  sign(area: Upright, text: string, manner: Manner = {}): void {
    if (this.detail !== 'near') return;
    const sign = signOf(this.cornersOf(area), this.heightAt((area.x0 + area.x1) / 2, area.z), text, manner);
    if (sign) this.declared.signs.push(sign);
  }

  private addSolid(outline: Point[], radius: number, top: number, bottom: number | undefined): void {
    this.checksum += radius + top + (bottom ?? 0);
    let low = Infinity;
    let high = -Infinity;
    for (const corner of outline) {
      low = Math.min(low, corner[1]);
      high = Math.max(high, corner[1]);
    }
    this.declared.solids.push({ outline, radius, top: high + top, bottom: low + (bottom ?? Number.NEGATIVE_INFINITY) });
  }

  protected checkFinite(): void {
    if (!Number.isFinite(Math.fround(this.checksum))) throw new Error('it gave a position that is NaN or infinite');
  }

  private cornersOf(area: Upright | Level): [Point, Point, Point, Point] {
    const { x0, x1 } = area;
    const upright = 'z' in area;
    const y0 = upright ? area.y0 : area.y;
    const y1 = upright ? area.y1 : area.y;
    const front = upright ? area.z : area.z1;
    const back = upright ? area.z : area.z0;
    return [
      this.toWorld(x0, y0, front),
      this.toWorld(x1, y0, front),
      this.toWorld(x1, y1, back),
      this.toWorld(x0, y1, back),
    ];
  }
}
