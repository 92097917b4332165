import { describe, expect, test } from 'vitest';
import { boxesOf } from '../support/page.ts';
import { SQUARE, visitsTo } from './visit.ts';

function recordTaps() {
  addEventListener('tap', (event) => taps.push(event.detail), { capture: true });
}

const visit = visitsTo(SQUARE, { hasTouch: true, isMobile: true, before: recordTaps });
// Each touch carries its own time, as a busy machine delivers them late.
let timestamp = 0;

describe.each([
  ['upright', { width: 390, height: 844 }],
  ['on its side', { width: 844, height: 390 }],
])('a phone %s', (_, viewport) => {
  const thumb = { id: 1, x: 80, y: viewport.height - 90 };
  const finger = { id: 2, x: viewport.width - 140, y: viewport.height / 2 };
  const by = (point, right, down) => ({ ...point, x: point.x + right, y: point.y + down });

  async function visitByPhone() {
    const visitor = await visit.again();
    await visitor.page.setViewportSize(viewport);
    await visitor.page.waitForFunction((width) => innerWidth === width, viewport.width);
    await visitor.page.evaluate('window.taps = []');
    timestamp = Math.max(timestamp, Date.now() / 1000) + 1;
    const touch = async (type, ...touchPoints) => {
      await visitor.devtools.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints, timestamp });
      timestamp += 0.02;
      await visitor.page.evaluate(() => new Promise(requestAnimationFrame));
    };
    const hold = (seconds) => {
      timestamp += seconds;
    };
    return { ...visitor, touch, hold, taps: () => visitor.page.evaluate(() => taps) };
  }

  test('one thumb walks while another looks, and the page neither scrolls, zooms nor hears a tap', async () => {
    const { page, touch, moved, isWalking, taps } = await visitByPhone();
    await touch('Start', thumb);
    await touch('Move', by(thumb, 0, -22));
    const strolled = await moved(1);
    expect(strolled).toMatchObject({ heading: 0, x: 0, z: expect.closeTo(-1.5, 0) });
    await touch('Move', by(thumb, 0, -100));
    expect((await moved(1)).z).toBeLessThan(-6);

    await touch('Start', by(thumb, 0, -100), finger);
    await touch('Move', by(thumb, 0, -100), by(finger, 100, -50));
    const both = await moved(0.2);
    expect(both).toMatchObject({ heading: expect.closeTo(26), pitch: expect.closeTo(13) });
    expect(both.distance).toBeGreaterThan(1);

    await touch('End');
    expect(await isWalking()).toBe(false);
    expect(await taps()).toEqual([]);
    expect(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale, visualViewport.pageTop])).toEqual([
      0, 0, 1, 0,
    ]);
  });

  test('only a short, still, lone touch off the stick is a tap, and a cancelled one stops the walk', async () => {
    const { touch, hold, moved, isWalking, taps } = await visitByPhone();
    await touch('Start', finger);
    hold(1);
    await touch('End');
    await touch('Start', finger, thumb);
    await touch('End');
    await touch('Start', thumb);
    await touch('Move', by(thumb, 40, 0));
    expect(await isWalking()).toBe(true);
    await touch('Cancel');
    hold(1);
    await touch('Start', thumb);
    await touch('End');
    expect(await isWalking()).toBe(false);
    expect(await taps()).toEqual([]);

    await touch('Start', finger);
    await touch('Move', by(finger, 3, 0));
    await touch('End');
    expect(await taps()).toEqual([{ clientX: expect.closeTo(finger.x, -1), clientY: finger.y }]);
    expect((await moved(0.1)).heading).toBe(0);
  });

  test('every control is the size of a finger and on the screen', async () => {
    const { page } = await visitByPhone();
    const expectToFit = async (selector, least) => {
      const boxes = await boxesOf(page, selector);
      expect(boxes.length, selector).toBeGreaterThan(0);
      for (const { left, top, right, bottom, width, height } of boxes) {
        expect(Math.min(left, top, viewport.width - right, viewport.height - bottom), selector).toBeGreaterThanOrEqual(
          0,
        );
        expect(Math.min(width, height), selector).toBeGreaterThanOrEqual(least);
      }
    };
    await expectToFit('.bar button', 44);
    for (const name of ['Settings', 'Help']) {
      await page.getByRole('button', { name, exact: true }).tap();
      await expectToFit('.sheet[open], .sheet[open] .icon, .setting', 44);
      await page.getByRole('button', { name: 'Close' }).tap();
    }
    await page.getByRole('button', { name: 'Photo mode' }).tap();
    await expectToFit('.shutter button', 44);
    await page.keyboard.press('Escape');
  });
});
