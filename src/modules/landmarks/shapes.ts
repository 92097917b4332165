// Shapes that the landmarks share.
import { type BuildContext, cosTurns, cross, type Point, type Profile, sinTurns, unit } from '../../kit/index.ts';

/** A profile from its radii and heights in turn. */
export function turned(...numbers: number[]): Profile {
  const profile: [number, number][] = [];
  for (let i = 0; i < numbers.length; i += 2) profile.push([numbers[i], numbers[i + 1]]);
  return profile;
}

/** Draws something toward each of so many even turns, and leaves the frame as it was. */
export function allRound(ctx: BuildContext, count: number, draw: (index: number) => void): void {
  for (let index = 0; index < count; index++) {
    draw(index);
    ctx.spin(1 / count);
  }
}

/** Draws something about another point of the frame, and leaves the frame as it was. */
export function about(ctx: BuildContext, x: number, y: number, z: number, draw: () => void): void {
  ctx.move(x, y, z);
  draw();
  ctx.move(-x, -y, -z);
}

/** A face that is seen from both sides. */
export function cloth(ctx: BuildContext, a: Point, b: Point, c: Point, d: Point): void {
  ctx.quad(a, b, c, d).quad(a, d, c, b);
}

/** A tube through points, each given as x, y, z and a radius. `flat` scales its thickness along x. */
export function tube(ctx: BuildContext, sides: number, numbers: readonly number[], flat = 1): void {
  let last: Point[] | undefined;
  for (let at = 0; at < numbers.length; at += 4) {
    const [from, to] = [Math.max(0, at - 4), Math.min(numbers.length - 4, at + 4)];
    const way = unit([
      numbers[to] - numbers[from],
      numbers[to + 1] - numbers[from + 1],
      numbers[to + 2] - numbers[from + 2],
    ]);
    const u = unit(cross(way, Math.abs(way[0]) > 0.9 ? [0, 0, 1] : [1, 0, 0]));
    const v = cross(way, u);
    const radius = numbers[at + 3];
    const ring: Point[] = [];
    for (let i = 0; i < sides; i++) {
      // No side is level, so bars that cross share no plane.
      const turns = i / sides + (sides % 2) / 16;
      const cos = cosTurns(turns);
      const sin = sinTurns(turns);
      ring.push([
        numbers[at] + (u[0] * cos + v[0] * sin) * radius * flat,
        numbers[at + 1] + (u[1] * cos + v[1] * sin) * radius,
        numbers[at + 2] + (u[2] * cos + v[2] * sin) * radius,
      ]);
    }
    for (let i = 0; last && i < sides; i++) {
      const next = (i + 1) % sides;
      // A triangle repeats its last corner.
      if (numbers[at - 1] === 0) ctx.triangle(ring[next], ring[i], last[i]);
      else ctx.quad(last[i], last[next], ring[next], ring[i]);
    }
    last = ring;
  }
}

/** A straight bar between two points. */
export const strut = (ctx: BuildContext, from: Point, to: Point, radius: number): void =>
  tube(ctx, ctx.detail === 'near' ? 4 : 3, [...from, radius, ...to, radius]);

/** A flat arch that faces +z, about x, from its sill to its top. One that is not `round` comes to a point. */
export function arch(ctx: BuildContext, x: number, reach: number, y0: number, y1: number, z: number, round = false) {
  const rise = reach * (round ? 1 : 1.6);
  const steps = ctx.detail !== 'near' ? [1, 0, 0.3, 1] : [1, 0, 0.87, 0.46, 0.5, round ? 0.87 : 0.76, 0, 1];
  const at = (i: number, hand: number): Point => [x + hand * reach * steps[i], y1 - rise * (1 - steps[i + 1]), z];
  ctx.wall(x - reach, x + reach, y0, y1 - rise, z);
  for (let i = 2; i < steps.length; i += 2) ctx.quad(at(i - 2, -1), at(i - 2, 1), at(i, 1), at(i, -1));
}
