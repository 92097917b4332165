import { launchBrowser } from '../../tests/support/browser.ts';
import { openGame } from '../../tests/support/game.ts';
import { startServer } from '../../tests/support/server.ts';
import { ms, type Row, time } from '../measure.ts';

/** The game is paused, so these are the Inspector's own times, without any frames. */
export default async function* (): AsyncGenerator<Row> {
  const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
  try {
    const page = await openGame(browser, server.url, { viewport: { width: 800, height: 500 } });
    const toggle = (state: 'visible' | 'detached') =>
      time(async () => {
        await page.keyboard.press('i');
        await page.locator('.city-pane').waitFor({ state });
      });

    await page.evaluate(() => performance.clearResourceTimings());
    const first = await toggle('visible');
    const bytes = await page.evaluate(() =>
      (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).reduce(
        (sum, { encodedBodySize }) => sum + encodedBodySize,
        0,
      ),
    );
    yield { measure: 'Opening the Inspector', ours: `${ms(first)}, ${Math.round(bytes / 1000)} kB gzipped` };

    await toggle('detached');
    yield { measure: 'Opening the Inspector again', ours: ms(await toggle('visible')) };
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
