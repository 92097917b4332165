import { expect, test } from 'vitest';
import { plan } from '../support/plan.ts';
import { SQUARE, visitsTo } from './visit.ts';

const visit = visitsTo(SQUARE, { viewport: { width: 480, height: 300 } });
/** The door is on the north side, so the south wall is plain. */
const visitStreet = visitsTo(plan`
  =====
  #####
  .....
  =====`);

test('WASD and the arrows walk, and Shift runs', async () => {
  const { page, moved, follow } = await visit.again();
  const directions = { KeyW: [0, -1], KeyS: [0, 1], KeyA: [-1, 0], KeyD: [1, 0] };
  Object.assign(directions, { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] });
  for (const [key, [east, south]] of Object.entries(directions)) {
    await follow('#at=21,21,0');
    await page.keyboard.down(key);
    const { x, z } = await moved(1);
    expect([Math.round(x / 3) + 0, Math.round(z / 3) + 0], key).toEqual([east, south]);
    await page.keyboard.up(key);
  }
  await page.keyboard.down('Shift');
  await page.keyboard.down('KeyW');
  expect((await moved(1)).z).toBeLessThan(-6);
});

test('a keyboard alone can turn', async () => {
  const { page, moved } = await visit.again();
  await page.keyboard.down('Period');
  expect((await moved(0.5)).heading).toBeCloseTo(55);
});

test('on AZERTY, Z walks and W does not', async () => {
  const { devtools, moved } = await visit.again();
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'w', code: 'KeyZ' });
  expect((await moved(1)).distance).toBe(0);
  await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'z', code: 'KeyW' });
  expect((await moved(1)).z).toBeLessThan(-2);
});

test('no key sticks when its release goes elsewhere', async () => {
  const { page, moved, isWalking } = await visit.again();
  const interruptions = {
    'the window loses focus': () => page.evaluate(() => dispatchEvent(new Event('blur'))),
    'the tab is hidden': () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
    'a menu opens': () => page.dispatchEvent('.bar', 'contextmenu'),
    'Cmd is pressed': () => page.keyboard.press('Meta'),
    'a dialog opens and closes': async () => {
      await page.keyboard.press('?');
      await page.keyboard.press('Escape');
    },
  };
  for (const [name, interrupt] of Object.entries(interruptions)) {
    await page.keyboard.down('KeyW');
    expect((await moved(0.3)).distance, `before ${name}`).toBeGreaterThan(0.3);
    await interrupt();
    expect(await isWalking(), `after ${name}`).toBe(false);
    await page.keyboard.up('KeyW');
  }
});

test('keys do not walk in a field, in a dialog, with Ctrl or while painting', async () => {
  const { page, isWalking, step } = await visit.again();
  const walksWith = async (key) => {
    await page.keyboard.down(key);
    return isWalking().finally(() => page.keyboard.up(key));
  };
  await page.evaluate(() => citykit.overlay.appendChild(document.createElement('textarea')).focus());
  expect(await walksWith('w')).toBe(false);
  expect(await page.evaluate(() => document.activeElement.value)).toBe('w');
  await page.evaluate(() => document.activeElement.remove());

  await page.keyboard.press('o');
  expect(await walksWith('w')).toBe(false);
  await page.keyboard.press('Escape');

  await page.keyboard.down('Control');
  expect(await walksWith('ArrowUp')).toBe(false);
  await page.keyboard.up('Control');

  await page.evaluate(() => Object.assign(citykit.world, { mode: 'paint' }) && undefined);
  await page.keyboard.down('w');
  await step(0.1);
  await page.evaluate(() => Object.assign(citykit.world, { mode: 'walk' }) && undefined);
  expect(await isWalking()).toBe(false);
  expect(await walksWith('w')).toBe(true);
});

test('the player steps up a curb, is stopped by a wall and slides along it', async () => {
  const { page, step, pose, follow } = await visitStreet.again();
  await follow('#at=7,21,30');
  expect((await pose()).y).toBe(0);
  await page.keyboard.down('KeyW');
  await step(5);
  const atWall = await pose();
  expect(atWall.y).toBeCloseTo(0.15);
  expect(atWall.z).toBeGreaterThan(11);
  expect(atWall.z).toBeLessThan(13.5);
  await step(1);
  expect((await pose()).x).toBeGreaterThan(atWall.x + 1);
});

test.each([
  ['at 5 frames a second', 0.2],
  ['after the tab slept', 600],
])('running %s, the player passes no wall and no edge', async (_, frame) => {
  const { page, step, pose, follow } = await visitStreet.again();
  await page.keyboard.down('Shift');
  await page.keyboard.down('KeyW');
  for (const heading of [0, 90, 180, 270]) {
    await follow(`#at=15,21,${heading}`);
    await step(frame * 20, frame);
    const { x, z } = await pose();
    expect(Math.hypot(x - 15, z - 21), `at ${heading}°`).toBeGreaterThan(1.5);
    expect([x > 0, x < 30, z > 11, z < 24], `at ${heading}°`).toEqual([true, true, true, true]);
  }
});

test('the eye stays level unless head bob is chosen', async () => {
  const { page, step } = await visit.again();
  const eyeHeights = async () => {
    const heights = new Set();
    await page.keyboard.down('KeyW');
    for (let sample = 0; sample < 5; sample++) {
      await step(0.1);
      heights.add(await page.evaluate(() => citykit.world.camera.y));
    }
    return heights.size;
  };
  expect(await eyeHeights()).toBe(1);
  await page.keyboard.press('o');
  await page.getByRole('switch', { name: 'Head bob' }).check();
  await page.keyboard.press('Escape');
  expect(await eyeHeights()).toBe(5);
  await page.keyboard.press('o');
  await page.getByRole('switch', { name: 'Head bob' }).uncheck();
});

test('a button that the mouse pressed gives up the focus, and one that a key pressed keeps it', async () => {
  const { page } = await visit.again();
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.keyboard.press('Escape');
  await page.locator('dialog').waitFor({ state: 'detached' });
  expect(await focused()).toBe(null);

  await page.getByRole('button', { name: 'Sound on or off' }).press('Space');
  expect(await focused()).toBe('Sound on or off');
});

test('a key that comes within a frame of a dialog’s closing reaches the game', async () => {
  const { page } = await visit.again();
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

test('the key that opens a dialog closes it, also where it says no Latin letter', async () => {
  const { page, devtools } = await visit.again();
  for (const [key, code] of [
    ['o', 'KeyO'],
    ['щ', 'KeyO'],
    ['д', 'KeyL'],
    ['ь', 'KeyM'],
  ]) {
    for (const state of ['attached', 'detached']) {
      await devtools.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code });
      await page.locator('dialog').waitFor({ state });
    }
  }
  expect(await page.locator('dialog').count()).toBe(0);
});
