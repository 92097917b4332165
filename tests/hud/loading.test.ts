import { expect, test } from 'vitest';
import { accessibilityFaults } from '../support/axe.ts';
import { gameReady } from '../support/game.ts';
import { dropFile } from '../support/page.ts';
import { SQUARE, visitsTo } from './visit.ts';

const visit = visitsTo(SQUARE);

/** Holds back the requests that match. Returns what lets them go. */
async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}));
  return release;
}

test('keys that are pressed before the controls have loaded act once they have', async () => {
  const { page, moved } = await visit.again();
  async function whileLoading(press) {
    const release = await holdBack(page, '**/assets/hud-*.js');
    await page.reload({ waitUntil: 'commit' });
    await page.locator('body.live').waitFor();
    await press();
    release();
    await gameReady(page);
    await page.unrouteAll();
  }
  await whileLoading(() => page.keyboard.type('oo'));
  expect(await page.getByRole('dialog', { name: 'Settings' }).count()).toBe(1);

  await whileLoading(() => page.keyboard.down('w').then(() => page.keyboard.press('d')));
  const { x, z } = await moved(1);
  expect([x, z < -2]).toEqual([0, true]);
});

test('a load that fails says why in words, one that hangs says so, and both offer a way on', async () => {
  const { page, pose } = await visit.again('#at=15,21,90');
  await page.route('**/api/cities/main', (route) => route.abort());
  await page.reload();
  expect(await page.getByRole('alert').textContent()).toContain('the server cannot be reached');
  expect(await accessibilityFaults(page)).toEqual([]);
  await page.unrouteAll();

  const release = await holdBack(page, '**/api/cities/main');
  await Promise.all([
    page.waitForRequest('**/api/cities/main'),
    page.getByRole('button', { name: 'Try again' }).click(),
  ]);
  await page.$eval('#slow', (notice) => notice.getAnimations()[0]?.finish());
  expect(await page.getByText('Still loading').getByRole('button', { name: 'Try again' }).isVisible()).toBe(true);
  expect(await accessibilityFaults(page)).toEqual([]);
  release();
  await gameReady(page);
  expect([await page.locator('#slow').count(), (await pose()).x]).toEqual([0, 15]);

  await page.route('**/assets/notes-*.js', (route) => route.abort());
  await page.reload();
  await page.getByRole('button', { name: 'Reload' }).waitFor();
  expect(await page.locator('.toast').allTextContents()).toEqual([expect.stringContaining('the connection dropped')]);
});

test('an address that names no city leads on to the main one', async () => {
  const { page } = await visit({ address: '?city=nowhere', opens: false });
  const home = await page.getByRole('link', { name: 'Open the main city' }).evaluate((link) => link.href);
  expect(home).toBe(new URL('/', page.url()).href);
});

test('the first frame of a draft’s address shows the draft, and not the main city', async () => {
  const before = () =>
    addEventListener('citykit', ({ detail }) => Object.assign(window, { first: detail.world.city.grid.width }));
  const { page, reload } = await visit({ before });
  await dropFile(page, 'lane.plan.txt', '...');
  await expect.poll(() => page.url()).toContain('draft=');
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))))
    .toBe(true);
  await reload();
  expect(await page.evaluate('first')).toBe(3);
  expect(await page.getByRole('button', { name: 'Paint', exact: true }).count()).toBe(1);
});
