import type { City } from '../city/city.ts';
import { Refusal } from '../city/refusal.ts';
import { Colliders, footed } from '../formats/model/colliders.ts';
import { type Faces, facesOf, roughnessOf, type Triangles } from '../formats/model/faces.ts';
import { batchesOf, type PartOptions, partOf, quadsIn } from '../formats/model/part.ts';
import { type NamedPlace, placesOf, type Start, startOf } from '../formats/model/places.ts';
import { Builder } from '../kit/builder.ts';
import type { Deck, Light, Sign, Solid } from '../kit/declared.ts';
import type { MaterialKey } from '../kit/materials.ts';
import { Survey } from '../kit/neighbours.ts';
import { checkCity } from '../kit/registry.ts';
import { allNames } from '../naming/name-city.ts';
import { type ModOptions, problemsOf, registryWith } from './mods.ts';

export interface BuildOptions extends PartOptions, ModOptions {
  /** Also makes `collision`. */
  collision?: boolean;
}

/** All faces that share a material. */
export interface BuiltMesh extends Faces {
  /** The material's: `Asphalt`, `Masonry`, `Lit windows`. */
  readonly name: string;
  /** sRGB, as 0xrrggbb. Both multiply the vertices' colours. */
  readonly color: number;
  readonly emission: number;
  /** From 0 to 1. */
  readonly roughness: number;
}

/** Plain data in metres: x east, y up, z south. A worker can post it. */
export interface BuiltCity {
  readonly meshes: BuiltMesh[];
  readonly solids: Solid[];
  readonly decks: Deck[];
  readonly lights: Light[];
  readonly signs: Sign[];
  readonly places: NamedPlace[];
  readonly start: Start;
  /** The ground, the decks and the solids as one mesh, when it was asked for. */
  readonly collision?: Triangles;
  /** A sentence for each module that is missing or that failed. Placeholders stand in its cells. */
  readonly problems: string[];
}

/** Runs the rules of a whole city, or of an area. The city is left as it is. */
export function buildCity(city: City, { area, detail = 'near', collision, mods }: BuildOptions = {}): BuiltCity {
  if (detail !== 'near' && detail !== 'far') throw new Refusal('detail must be near or far.');
  const registry = registryWith(mods);
  checkCity(city, registry);
  // The whole city is named, so that a part has the names that it has in the game.
  const survey = new Survey(partOf({ ...city, names: allNames(city, registry) }, area), registry);
  const builder = new Builder(survey);
  const colliders = collision ? new Colliders(survey) : undefined;
  const found: Pick<BuiltCity, 'solids' | 'decks' | 'lights' | 'signs'> = {
    solids: [],
    decks: [],
    lights: [],
    signs: [],
  };
  const batches = batchesOf(builder, survey.city.grid, detail, (declared, x, z) => {
    for (const solid of declared.solids) found.solids.push(footed(solid));
    found.decks.push(...declared.decks);
    found.lights.push(...declared.lights);
    found.signs.push(...declared.signs);
    colliders?.add(x, z, detail === 'near' ? declared : undefined);
  });
  const runs = new Map<MaterialKey, Int32Array[]>();
  for (const { surfaces } of batches) {
    for (const bucket of surfaces) {
      if (!runs.has(bucket.key)) runs.set(bucket.key, []);
      runs.get(bucket.key)?.push(quadsIn(bucket).slice());
    }
  }
  const meshes = [...runs]
    .sort(([a], [b]) => (a.code < b.code ? -1 : 1))
    .map(([key, quads]) => {
      const { name, color, emission } = key;
      // The quads are let go as each key is done, so that the city is never held twice.
      return { name, color, emission, roughness: roughnessOf(key), ...facesOf(quads.splice(0)) };
    });
  return {
    meshes,
    ...found,
    places: placesOf(survey),
    start: startOf(survey),
    collision: colliders?.take(),
    problems: problemsOf(builder),
  };
}
