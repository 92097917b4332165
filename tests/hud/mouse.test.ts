import { expect, test } from 'vitest';
import { SQUARE, visitsTo } from './visit.ts';

const visit = visitsTo(SQUARE);

const isLocked = (page) => page.evaluate(() => document.pointerLockElement === citykit.canvas);

/** A move of a locked mouse, which the browser's own driver cannot make. */
const moveLocked = (page, movementX, movementY = 0) =>
  page.evaluate(
    (move) => {
      citykit.canvas.dispatchEvent(new PointerEvent('pointermove', { ...move, pointerType: 'mouse', bubbles: true }));
    },
    { movementX, movementY },
  );

async function lock(page) {
  await page.evaluate(() => delete window.refusing);
  await page.mouse.click(160, 150);
  await page.waitForSelector('body.locked', { state: 'attached' });
}

async function drag(page, right, down) {
  await page.mouse.move(100, 150);
  await page.mouse.down();
  await page.mouse.move(100 + right, 150 + down, { steps: 3 });
  await page.mouse.up();
}

/** Refuses the lock as a browser does, for as long as `window.refusing` is set. */
function refuseLock() {
  const request = Element.prototype.requestPointerLock;
  Object.assign(window, { refusing: true, refusals: 0 });
  Element.prototype.requestPointerLock = function () {
    if (!window.refusing) return request.call(this);
    window.refusals++;
    document.dispatchEvent(new Event('pointerlockerror'));
    return Promise.reject(new DOMException('Refused', 'SecurityError'));
  };
}

test('a click takes the pointer without moving the view, and the mouse then looks', async () => {
  const { page, moved } = await visit.again();
  await lock(page);
  await moveLocked(page, -250, 120);
  expect(await moved(0.1)).toMatchObject({ heading: 0, pitch: 0 });

  await moveLocked(page, 20, -10);
  const { heading, pitch } = await moved(0.1);
  expect([heading, pitch]).toEqual([expect.closeTo(2.2), expect.closeTo(1.1)]);
});

test('a move out of nowhere is dropped, and a quick turn is not', async () => {
  const { page, moved } = await visit.again();
  await lock(page);
  for (const pixels of [3, 3, -700, 3]) await moveLocked(page, pixels);
  expect((await moved(0.1)).heading).toBeCloseTo(6 * 0.11);
  for (const pixels of [90, 400, 600]) await moveLocked(page, pixels);
  expect((await moved(0.1)).heading).toBeCloseTo(1090 * 0.11);
});

test('a click too soon after Escape gets the lock once the browser allows it', async () => {
  const { page } = await visit();
  await lock(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForSelector('body:not(.locked)', { state: 'attached' });
  await page.evaluate(refuseLock);
  await page.mouse.click(160, 150);
  expect(await page.evaluate(() => window.refusals)).toBe(1);

  await page.evaluate(() => delete window.refusing);
  await page.clock.runFor(1500);
  await expect.poll(() => isLocked(page)).toBe(true);
});

test('where the lock is refused, a drag looks and a hover does not', async () => {
  const { page, moved, errors } = await visit.again();
  await page.evaluate(refuseLock);
  await drag(page, 90, 30);
  await page.mouse.move(20, 200);
  const { heading, pitch } = await moved(0.1);
  expect([heading, pitch]).toEqual([expect.closeTo(18), expect.closeTo(-6)]);
  expect(errors).toEqual([]);

  await lock(page);
});

test('look speed and inverted look apply', async () => {
  const { page, moved } = await visit();
  await page.evaluate(refuseLock);
  await page.keyboard.press('o');
  await page.getByRole('slider', { name: 'Look speed' }).fill('2');
  await page.getByRole('switch', { name: 'Inverted look' }).check();
  await page.keyboard.press('Escape');
  await drag(page, 90, 30);
  const { heading, pitch } = await moved(0.1);
  expect([heading, pitch]).toEqual([expect.closeTo(36), expect.closeTo(12)]);
});

test('a dialog, a field, paint mode and the Inspector each free the pointer', async () => {
  const { page, step } = await visit.again();
  const changes = [
    [() => citykit.actions.all.find(({ key }) => key === '?').run(), () => document.querySelector('.sheet').close()],
    [() => citykit.overlay.appendChild(document.createElement('input')).focus(), () => {}],
    [
      () => void Object.assign(citykit.world, { mode: 'paint' }),
      () => void Object.assign(citykit.world, { mode: 'walk' }),
    ],
    [() => document.body.classList.add('inspecting'), () => {}],
  ];
  for (const [begin, end] of changes) {
    await lock(page);
    await page.evaluate(begin);
    await step(0.1);
    await expect.poll(() => isLocked(page), { message: String(begin) }).toBe(false);
    await page.evaluate(end);
    await step(0.1);
  }
});

test('in the Inspector a click asks for no lock, and a drag looks', async () => {
  const { page, moved } = await visit.again();
  await page.evaluate(refuseLock);
  await page.evaluate(() => document.body.classList.add('inspecting'));
  await drag(page, 50, 0);
  expect((await moved(0.1)).heading).toBeCloseTo(10);
  expect(await page.evaluate(() => window.refusals)).toBe(0);
});
