import { zlibSync } from 'fflate';
import { pngOf } from '../../metropolis/poster/png.ts';

/** With six bits a channel there are 512² colours, so the texture cannot fill up. */
const SIDE = 512;
const LEVELS = 63;
const ROW_BYTES = 1 + SIDE * 3;

const centreOf = (texel: number) => Math.round(((texel + 0.5) / SIDE) * 0xffff);

/** glTF does not tint emission by vertex colour, so each lit face points at a texel of its own colour. */
export class GlowTexture {
  /** Texture coordinates, as two 16-bit halves, by colour. */
  private readonly places = new Map<number, number>();
  private readonly scanlines = new Uint8Array(SIDE * ROW_BYTES);

  /** Takes sRGB channels from 0 to 1. */
  placeOf(channels: readonly number[]): number {
    const levels = channels.map((channel) => Math.round(channel * LEVELS));
    const color = (levels[0] << 12) | (levels[1] << 6) | levels[2];
    let place = this.places.get(color);
    if (place === undefined) {
      const column = this.places.size % SIDE;
      const row = Math.floor(this.places.size / SIDE);
      const bytes = levels.map((level) => Math.round((level * 255) / LEVELS));
      this.scanlines.set(bytes, row * ROW_BYTES + 1 + column * 3);
      place = centreOf(column) | (centreOf(row) << 16);
      this.places.set(color, place);
    }
    return place;
  }

  toPng(): Uint8Array[] {
    return pngOf({ width: SIDE, height: SIDE }, zlibSync(this.scanlines));
  }
}
