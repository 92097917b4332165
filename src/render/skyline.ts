import type { Engine } from '@babylonjs/core/Engines/engine.pure.js';
import type { Material } from '@babylonjs/core/Materials/material.pure.js';
import type { Scene } from '@babylonjs/core/scene.pure.js';
import { MAX_SIDE } from '../city/grid.ts';
import { wrap } from '../city/math.ts';
import type { Merged } from '../kit/merged.ts';
import { SURFACES } from '../skyline/faces.ts';
import { type Skyline, SLOTS } from '../skyline/skyline.ts';
import type { Materials } from './materials.ts';
import { varyingsOf } from './programs.ts';
import { CITY_ATTRIBUTES } from './quad-mesh.ts';
import fragment from './shaders/skyline.fragment.glsl?raw';
import vertex from './shaders/skyline.vertex.glsl?raw';
import { DataTexture } from './textures.ts';

/** Slots in a row of their texture. */
const ROW = 64;

/** What the skyline is drawn with: its material, how far each tile has faded in, and a map that wraps round the grid. */
export class SkylineLook {
  readonly merged: Merged;
  readonly material: Material;
  private readonly slots: DataTexture;
  private readonly map: DataTexture;

  constructor(
    private readonly scene: Scene,
    private readonly materials: Materials,
    private readonly skyline: Skyline,
  ) {
    const engine = scene.getEngine() as Engine;
    this.slots = new DataTexture(engine, 'floats', ROW, SLOTS / ROW, skyline.slots);
    this.map = new DataTexture(engine, 'bytes', MAX_SIDE, MAX_SIDE);
    engine.onContextRestoredObservable.add(this.redraw);
    this.material = this.dress('Skyline', []);
    this.merged = skyline.merged;
  }

  /** No copy of the map is kept, so after a lost context the tiles paint it again. */
  private readonly redraw = () => this.skyline.redrawAll();

  /** Its material in the mirror. */
  mirrored(): Material {
    return this.dress('Skyline (mirror)', ['#define MIRROR']);
  }

  private dress(name: string, defines: string[]): Material {
    const material = this.materials.create(name, {
      vertex,
      fragment: [varyingsOf(vertex), fragment],
      attributes: CITY_ATTRIBUTES.map(({ kind }) => kind),
      defines: [
        ...defines,
        ...Object.entries({ ...SURFACES, ROW, MAX_SIDE }).map((pair) => `#define ${pair.join(' ')}`),
      ],
    });
    material.options.samplers.push('slots', 'map');
    material.onBindObservable.add(() => {
      material.getEffect().setTexture('slots', this.slots);
      material.getEffect().setTexture('map', this.map);
    });
    return material;
  }

  upload(): void {
    const { changes, slots } = this.skyline;
    if (changes.slots) this.slots.write(slots, 0, 0, ROW, SLOTS / ROW);
    changes.slots = false;
    for (const { area, texels } of changes.map.splice(0))
      this.map.write(
        new Uint8Array(texels.buffer),
        wrap(area.x, MAX_SIDE),
        wrap(area.z, MAX_SIDE),
        area.width,
        area.height,
      );
  }

  dispose(): void {
    this.scene.getEngine().onContextRestoredObservable.removeCallback(this.redraw);
    this.slots.dispose();
    this.map.dispose();
  }
}
