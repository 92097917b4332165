import type { City } from '../city/city.ts';
import { cellAt, moduleIndexOf, type PackedCell } from '../city/grid.ts';
import { STEP_X, STEP_Z } from '../city/sides.ts';
import type { Area } from '../city/words.ts';
import type { Category, Module } from '../kit/module.ts';
import { moduleFor, placeholder, type Registry } from '../kit/registry.ts';

/** What a cell is for the sake of its name. A module that is not installed is `unknown`, and its cells keep theirs. */
export type Role = Category | 'square' | 'site' | 'landmark' | 'stop' | 'landing' | 'unknown';

/** What a cell is depends on those up to this far from it. */
export const GROUND_REACH = 3;

export const isHouse = (role: Role): boolean => role === 'building' || role === 'landmark';

function roleOf(module: Module): Role {
  if (module === placeholder) return 'unknown';
  if (module.id === 'tram-stop') return 'stop';
  if (module.id === 'ferry-landing') return 'landing';
  if (!module.landmark || module.category === 'road') return module.category;
  if (module.category !== 'sidewalk' || !module.joins) return 'landmark';
  // A market or a pier is a place as a square is, and is called what it is.
  return module.base ? 'site' : 'square';
}

/** By `moduleIndex`. */
export const rolesOf = ({ palette }: City, registry: Registry): Role[] =>
  palette.map(({ module }) => roleOf(moduleFor(registry, module)));

/** A city's cells, as the naming pass sees them. */
export class Ground {
  constructor(
    readonly city: City,
    private readonly roles: readonly Role[],
  ) {}

  roleOf(cell: PackedCell): Role {
    return this.roles[moduleIndexOf(cell)] ?? 'unknown';
  }

  roleAt(x: number, z: number): Role {
    return this.roleOf(cellAt(this.city.grid, x, z));
  }

  /** Whether the role of any cell of an area passes a test. */
  has([west, north, width, height]: Area, test: (role: Role) => boolean): boolean {
    for (let z = north; z < north + height; z++)
      for (let x = west; x < west + width; x++) if (test(this.roleAt(x, z))) return true;
    return false;
  }

  isBuilt(x: number, z: number): boolean {
    return isHouse(this.roleAt(x, z));
  }

  /** A way on foot between buildings, or where two of them meet. */
  isLane(x: number, z: number): boolean {
    if (this.roleAt(x, z) !== 'sidewalk') return false;
    if (this.isHemmedIn(x, z)) return true;
    let lanes = 0;
    for (let side = 0; side < 4; side++) {
      if (this.roleAt(x + STEP_X[side], z + STEP_Z[side]) === 'road') return false;
      if (this.isHemmedIn(x + STEP_X[side], z + STEP_Z[side])) lanes++;
    }
    return lanes > 1;
  }

  /** Grass, or a path that leads through it. */
  isGreen(x: number, z: number): boolean {
    const role = this.roleAt(x, z);
    if (role !== 'sidewalk') return role === 'grass';
    const between = (east: number, south: number) =>
      this.roleAt(x + east, z + south) === 'grass' && this.roleAt(x - east, z - south) === 'grass';
    return between(1, 0) || between(0, 1) || (between(1, 1) && between(1, -1));
  }

  private isHemmedIn(x: number, z: number): boolean {
    if (this.roleAt(x, z) !== 'sidewalk') return false;
    for (let side = 0; side < 4; side++) {
      const east = STEP_X[side];
      const south = STEP_Z[side];
      if (!this.isBuilt(x + east, z + south)) continue;
      const across = this.roleAt(x - east, z - south) === 'sidewalk' ? 2 : 1;
      if (this.isBuilt(x - across * east, z - across * south)) return true;
    }
    return false;
  }
}
