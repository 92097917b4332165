import type { Color } from '../city/color.ts';
import type { Values } from '../city/params.ts';
import { quote } from '../city/refusal.ts';
import { SIDES, type Side } from '../city/sides.ts';
import type { Behaviour } from './behaviours.ts';
import { Builder } from './builder.ts';
import type { MaterialKey } from './materials.ts';
import type { Module } from './module.ts';

const shown = (value: unknown) => (typeof value === 'string' ? quote(value) : String(value));

function checkLabel(call: string, label: string): void {
  if (typeof label !== 'string') throw new Error(`${call} needs a label, as in ${call}('height')`);
}

function checkRange(axis: string, low: number, high: number): void {
  if (low > high) throw new Error(`box takes each range from low to high, and ${axis} runs from ${low} to ${high}`);
}

/**
 * A mod's types are not checked, and most slips in an argument would only draw the wrong thing.
 * The contract builds with this, which names them, so that building a city pays nothing for it.
 */
export class StrictBuilder extends Builder {
  override face(side: Side, x?: number, y?: number, z?: number): this {
    if (!SIDES.includes(side)) throw new Error(`face takes NORTH, EAST, SOUTH or WEST, not ${shown(side)}`);
    return super.face(side, x, y, z);
  }

  override use(key: MaterialKey, tint?: Color, behaviour?: Behaviour): this {
    if (typeof key?.index !== 'number') throw new Error(`use takes a key such as WOOD, not ${shown(key)}`);
    if (tint !== undefined && typeof tint !== 'number')
      throw new Error(`a tint is a number such as 0xaa5533, not ${shown(tint)}`);
    return super.use(key, tint, behaviour);
  }

  override box(x0: number, x1: number, y0: number, y1: number, z0: number, z1: number, faces?: number): this {
    checkRange('x', x0, x1);
    checkRange('y', y0, y1);
    checkRange('z', z0, z1);
    return super.box(x0, x1, y0, y1, z0, z1, faces);
  }

  override random(label: string, index?: number): number {
    checkLabel('random', label);
    return super.random(label, index);
  }

  override cellRandom(label: string, index?: number): number {
    checkLabel('cellRandom', label);
    return super.cellRandom(label, index);
  }

  override include(module: Module, overrides: Partial<Values> = {}): void {
    // A mod may hand on all of its own parameters.
    const unknown = Object.keys(overrides).find((name) => !(name in module.params || name in this.params));
    if (unknown !== undefined) {
      const known = Object.keys(module.params).join(', ') || 'none';
      throw new Error(`${quote(module.id)} has no parameter ${quote(unknown)} (it has ${known})`);
    }
    super.include(module, overrides);
  }
}
