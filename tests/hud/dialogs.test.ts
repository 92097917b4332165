import { expect, onTestFinished, test } from 'vitest';
import { launchBlindBrowser } from '../support/browser.ts';
import { openGame } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';

test('a key that comes within a frame of a dialog’s closing reaches the game', async () => {
  const [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city: plan`...` })]);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const page = await openGame(browser, server.url);
  const map = page.getByRole('img', { name: 'The map of the city' });
  /** With no frame between the presses. Returns how many dialogs are left. */
  async function pressM(times) {
    for (; times > 0; times--) {
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'm', bubbles: true, cancelable: true }));
      await Promise.resolve();
    }
    return document.querySelectorAll('dialog').length;
  }
  await page.keyboard.press('m');
  await map.waitFor();
  await page.evaluate(pressM, 2);
  await map.waitFor();
  expect(await page.evaluate(pressM, 1)).toBe(0);
});
