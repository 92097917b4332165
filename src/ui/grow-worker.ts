import type { City } from '../city/city.ts';
import { messageOf, Refusal } from '../city/refusal.ts';
import { type GrowRequest, growCity } from '../metropolis/layout/grow-city.ts';

/** An error's class does not survive the journey between threads, so a refusal is marked as one. */
export type GrowReply = { city: City } | { error: string; refused: boolean };

addEventListener('message', ({ data }: MessageEvent<GrowRequest>) => {
  try {
    const city = growCity(data);
    postMessage({ city } satisfies GrowReply, { transfer: [city.grid.cells.buffer] });
  } catch (error) {
    postMessage({ error: messageOf(error), refused: error instanceof Refusal } satisfies GrowReply);
  }
});
