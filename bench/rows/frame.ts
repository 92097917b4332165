import type { Page } from 'playwright-core';
import { launchBrowser } from '../../tests/support/browser.ts';
import { openGame } from '../../tests/support/game.ts';
import { startServer } from '../../tests/support/server.ts';
import { grown } from '../cities.ts';
import { medianTime, ms, type Row, times } from '../measure.ts';
import { openCityGenerator } from '../peers/open-city-generator.ts';

const viewport = { width: 1920, height: 1080 };
/** In software the peer takes about a minute a frame, so it is timed once. */
const FRAMES = { ours: 5, peer: 1 };

/** Reading a pixel back waits for the whole frame. */
async function frameTime(page: Page, frames: number): Promise<number> {
  const frame = () =>
    page.evaluate(async () => {
      const gl = (await window.drawFrame()).getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    });
  await frame();
  return medianTime(frames, frame);
}

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchBrowser();
  const server = await startServer({ city: grown(128) });
  try {
    const { page: peerPage } = await openCityGenerator(browser, viewport);
    const peer = await frameTime(peerPage, FRAMES.peer);
    await peerPage.close();

    for (const [moment, address] of Object.entries({
      dusk: '?time=19.4',
      noon: '?time=12',
      'night, in rain': '?time=22&weather=rain',
    })) {
      const page = await openGame(browser, server.url + address, { viewport });
      await page.evaluate(() => {
        window.drawFrame = async () => {
          await new Promise(requestAnimationFrame);
          window.citykit.step(1 / 60);
          return window.citykit.canvas;
        };
      });
      const ours = await frameTime(page, FRAMES.ours);
      await page.close();
      yield {
        measure: `A frame at 1920 × 1080, ${moment}`,
        ours: ms(ours),
        peer: `CityGenerator ${ms(peer)} (${times(ours / peer)})`,
        target: '≤ 0.5×',
        met: ours <= peer / 2,
      };
    }
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
