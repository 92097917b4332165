import type { Scene } from '@babylonjs/core/scene.pure.js';

/** The picture. Its scene is right-handed and in metres, and its camera follows `world.camera`. */
export interface Stage {
  readonly scene: Scene;
  /** The share of the screen's own resolution that is drawn, up to 1. */
  resolution: number;
  /** Whether the sun casts shadows and lights have halos. */
  effects: boolean;
  /** Uploads what has changed, and draws a frame. Returns whether it showed the city: shaders take a moment to compile. */
  draw(): boolean;
}
