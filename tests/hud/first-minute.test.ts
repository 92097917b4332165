import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults } from '../support/axe.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { openGame, step } from '../support/game.ts';
import { boxesOf, boxesOffScreen, overlap } from '../support/page.ts';
import { startServer } from '../support/server.ts';

const viewport = { width: 320, height: 568 };

test('on the smallest phone, the default city’s first plaque is read whole, and its map has room', async () => {
  const [browser, server] = await Promise.all([launchBlindBrowser(), startServer()]);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const page = await openGame(browser, server.url, { viewport, hasTouch: true, isMobile: true });
  await step(page, 4);
  expect(await page.locator('.note-plaque').count()).toBe(0);

  await page.keyboard.down('KeyW');
  await step(page, 30);
  await page.keyboard.up('KeyW');
  await step(page, 200);
  expect(await page.locator('.note-plaque').textContent()).toContain('Welcome to Vesper');
  const [plaque] = await boxesOf(page, '.note-plaque');
  expect(await boxesOffScreen(page, '.note-plaque')).toEqual([]);
  expect((await boxesOf(page, '.bar button, .hints p:not(.done)')).filter((box) => overlap(box, plaque))).toEqual([]);
  expect(await page.locator('.note-words').evaluate((words) => words.scrollHeight - words.clientHeight)).toBe(0);

  await page.getByRole('button', { name: 'Map' }).tap();
  await page.locator('dialog.map .legend').waitFor();
  expect(await boxesOffScreen(page, 'dialog.map :is(button, input, select, .legend)')).toEqual([]);
  const [map] = await boxesOf(page, 'dialog.map canvas');
  expect(map.bottom - map.top).toBeGreaterThan(0.7 * viewport.height);
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(page.errors).toEqual([]);
});
