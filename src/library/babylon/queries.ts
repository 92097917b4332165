import type { Vector3 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { contains, xOfKey, zOfKey } from '../../city/grid.ts';
import type { Position } from '../../city/lie.ts';
import { nameIndex } from '../../city/name-index.ts';
import { lengthOf, moved, unit } from '../../city/points.ts';
import { Refusal } from '../../city/refusal.ts';
import type { NameKind } from '../../city/words.ts';
import { floorAt, placesOf } from '../../formats/model/places.ts';
import { STEP } from '../../kit/declared.ts';
import { finder } from '../../naming/finder.ts';
import { declaredAt } from '../../world/cells.ts';
import { doorstepOf, findFootway } from '../../world/footways.ts';
import { finish } from '../../world/search.ts';
import { Surroundings } from '../../world/surroundings.ts';
import type { World } from '../../world/world.ts';
import { Characters } from './characters.ts';
import { restingPlaces } from './plaques.ts';
import { Caster } from './rays.ts';
import type { Space, Vector } from './space.ts';

export interface Hit {
  readonly point: Vector3;
  readonly normal: Vector3;
  readonly distance: number;
  /** The material's name, such as `Asphalt`. */
  readonly material: string;
  /** The cell beneath the point, as `edit` counts them. */
  readonly cell: Position;
}

export interface FoundPlace {
  readonly name: string;
  readonly kind: NameKind;
  /** The land in the middle of it. */
  readonly position: Vector3;
}

/** One of the city's own notes. Its text is plain, and may hold links as the city file writes them. */
export interface PlacedNote {
  readonly text: string;
  readonly title?: string;
  readonly trail?: string;
  /** On its wall, its bench or the ground. */
  readonly position: Vector3;
}

/** What a host can ask of a city. The answers are the same whether or not a place is in range. */
export class Queries {
  protected readonly caster: Caster;
  private readonly characters: Characters;
  private placed: { revision: number; notes: PlacedNote[] } | undefined;

  constructor(
    protected readonly world: World,
    protected readonly space: Space,
  ) {
    this.caster = new Caster(world);
    this.characters = new Characters(world);
  }

  /** The city's own notes, in the order of its file and so of each trail. The list is kept until the next edit. */
  get notes(): readonly PlacedNote[] {
    const { world, space } = this;
    if (this.placed?.revision !== world.revision) {
      const notes = restingPlaces(world).map(([{ anchor, ...words }, at]) => ({
        ...words,
        position: space.toScene(at),
      }));
      this.placed = { revision: world.revision, notes };
    }
    return this.placed.notes;
  }

  /** The cell that a point is over, as `edit` counts them. */
  cellAt(point: Vector): Position {
    const [x, , z] = this.space.toCity(point);
    return this.world.survey.lie.cellAt({ x, z });
  }

  /**
   * The height of what one can stand on: the lowest level, or with `y`, the highest that is no more than a step above it.
   * There is none over water or outside the city.
   */
  groundAt(x: number, z: number, y?: number): number | undefined {
    const cell = this.cellAt({ x, y: 0, z });
    if (!contains(this.world.city.grid, cell.x, cell.z)) return undefined;
    const place = { x, z: z * this.space.south };
    const levels = new Surroundings(this.world, place).levelsAt(place.x, place.z);
    return (y === undefined ? levels[0] : levels.findLast((level) => level.y <= y + STEP))?.y;
  }

  /**
   * Walks a character's feet by `by.x` and `by.z`, in place: along walls, up kerbs and stairs, and never off an edge.
   * Called in each frame with the same vector, it lets a tram carry them. Feet that have no room go to the nearest.
   */
  move(feet: Vector3, by: Vector): Vector3 {
    const [east, , south] = this.space.toCity(by);
    return feet.copyFrom(this.space.toScene(this.characters.move(feet, this.space.toCity(feet), east, south)));
  }

  /** The first face of the city, or of a mover, that a ray meets from its front. Babylon's own `Ray` will do. */
  raycast({
    origin,
    direction,
    length = Infinity,
  }: {
    origin: Vector;
    direction: Vector;
    length?: number;
  }): Hit | undefined {
    const { space } = this;
    const way = space.toCity(direction);
    if (lengthOf(way) === 0 || !(length >= 0)) throw new Refusal('A ray needs a direction, and a length of 0 or more.');
    const ray = { from: space.toCity(origin), along: unit(way) };
    const struck = this.caster.cast(ray, length);
    if (!struck) return undefined;
    const { distance, normal, key } = struck;
    const point = space.toScene(moved(ray.from, ray.along, distance));
    return { point, normal: space.toScene(normal), distance, material: key.name, cell: this.cellAt(point) };
  }

  /** The names that have these words, whatever their case or accents: the best match first, and then the nearest. */
  find(words: string): FoundPlace[] {
    const places = placesOf(this.world.survey).map((place) => ({ place, text: place.name, at: [place.x, place.z] }));
    return finder(
      places,
      this.world.camera,
    )(words).map(({ place: { name, kind, x, y, z } }) => ({
      name,
      kind,
      position: this.space.toScene([x, y, z]),
    }));
  }

  /** The street or the place that a point is on, or far from both, its district. */
  nameAt(point: Vector): string | undefined {
    const { x, z } = this.cellAt(point);
    return nameIndex(this.world.city.names).whereIs(x, z)?.name;
  }

  /** The way on foot, as a point in the middle of each cell, from and to the nearest open ground. None if there is no way. */
  route(from: Vector, to: Vector): Vector3[] | undefined {
    const { world } = this;
    const { survey, openGround } = world;
    const [first, last] = [this.cellAt(from), this.cellAt(to)].map((cell) =>
      contains(world.city.grid, cell.x, cell.z) ? doorstepOf(survey, openGround, cell) : undefined,
    );
    if (first === undefined || last === undefined) return undefined;
    return finish(findFootway(survey, first, new Set([last])))?.map((cell) => {
      const [x, , z] = survey.lie.toMetres(xOfKey(cell) + 0.5, zOfKey(cell) + 0.5);
      return this.space.toScene([x, floorAt(survey, declaredAt(world, xOfKey(cell), zOfKey(cell)), { x, z }), z]);
    });
  }
}
