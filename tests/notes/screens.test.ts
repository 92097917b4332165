import { expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults } from '../support/axe.ts';
import { placeOf } from '../support/game.ts';
import { boxesOf, boxesOffScreen, overlap, runFrames } from '../support/page.ts';
import {
  cardOf,
  closed,
  countOf,
  inTime,
  lookDown,
  regularVisitor,
  textOf,
  touch,
  wellAfterLastTouch,
} from './visitors.ts';

const LONG = 'A line\n'.repeat(39).trim();

const arrive = regularVisitor({ hasTouch: true, isMobile: true });

async function byPhone(width, height) {
  const { server, page } = await arrive();
  await page.keyboard.press('Escape');
  // An earlier test may have used the mouse.
  await page.evaluate(() => document.body.classList.add('touch'));
  await page.setViewportSize({ width, height });
  await page.waitForFunction((wanted) => innerWidth === wanted, width);
  return { server, page };
}

test.each([
  [320, 568],
  [375, 667],
  [740, 360],
])('at %i × %i, each screen fits, hides no note and passes axe', async (width, height) => {
  const { page } = await byPhone(width, height);
  // A mouse, as taps in quick succession would count as double ones.
  const press = (name) => page.getByRole('button', { name }).first().click();
  async function expectSound(state) {
    await page.evaluate(() => citykit.say('A message that takes up more than one line of a phone’s narrow screen.'));
    // A box learns that it scrolls at the end of a frame.
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    const parts = ':is(.bar, .note-dialog, .note-glance, .shutter) button, dialog, .note-glance article';
    expect(await boxesOffScreen(page, parts), state).toEqual([]);
    const words = await boxesOf(page, ':is(.note-glance, .note-dialog) .note-paper');
    const toasts = await boxesOf(page, '.toast');
    expect(
      words.filter((paper) => toasts.some((toast) => overlap(paper, toast))),
      state,
    ).toEqual([]);
    if (width === 320) expect(await accessibilityFaults(page), state).toEqual([]);
  }

  expect(new Set((await boxesOf(page, '.bar button')).map(({ top }) => top)).size).toBe(1);
  const [hint] = await boxesOf(page, '.hints p');
  await touch(
    page,
    [
      [hint.right - 1, hint.top + 1],
      [hint.right - 1, hint.top + 40],
    ],
    () => runFrames(page, 3),
  );
  expect(await placeOf(page)).toMatchObject({ pitch: 0, z: expect.toSatisfy((z) => z < 10.19) });
  await expectSound('walking');

  await lookDown(page, -60);
  await press('Leave a note');
  await page.keyboard.insertText(LONG);
  await expectSound('writing');
  await press('Leave note');
  await closed(page);
  await inTime(page, cardOf(page)).toContain('yours');
  await page.locator('.note-glance .more-below').waitFor();
  await expectSound('glancing');
  await press('Open');
  await press('Take back');
  await expectSound('reading');
  await page.locator('dialog .more-below').evaluate((text) => text.scrollTo(0, text.scrollHeight));
  await page.locator('dialog .more-below').waitFor({ state: 'detached' });

  for (const [key, state] of Object.entries({ l: 'list', o: 'settings', '?': 'help', f: 'photo' })) {
    await page.keyboard.press('Escape');
    await closed(page);
    await page.keyboard.press(key);
    await expectSound(state);
  }
});

test('a double tap does one thing, and a faded button takes no touch', async () => {
  const { page } = await byPhone(390, 640);
  const dialogs = () => page.locator('dialog').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));
  async function doubleTap(at) {
    const start = wellAfterLastTouch();
    for (const delay of [0, 0.15]) await touch(page, [at], undefined, start + delay);
  }

  await page.keyboard.press('m');
  await page.locator('dialog.map canvas').waitFor();
  await lookDown(page, -60);
  await doubleTap([195, 280]);
  await page.locator('dialog.map').waitFor({ state: 'detached' });
  expect(await dialogs()).toEqual([]);
  await runFrames(page);
  await doubleTap([300, 500]);
  expect(await dialogs()).toEqual(['Leave a note']);
  await page.keyboard.press('Escape');
  await closed(page);

  await page.keyboard.press('f');
  const done = await page.getByRole('button', { name: 'Done' }).boundingBox();
  await page.locator('.shutter.resting').waitFor();
  await touch(page, [[done.x + 20, done.y + 20]]);
  expect(await page.evaluate(() => document.body.matches('.photo'))).toBe(true);
});

test.each([
  { width: 390, height: 844, keyboard: 400 },
  { width: 844, height: 390, keyboard: 220 },
])('with touch alone at $width × $height, looking drops nothing, and taps write and read', async (screen) => {
  const { width, height, keyboard } = screen;
  const { server, page } = await byPhone(width, height);
  onTestFinished(() => page.evaluate(() => delete visualViewport.height));
  const [x, y] = [width / 2, height / 2];
  const tapButton = (name) => page.getByRole('button', { name, exact: true }).tap();

  await touch(page, [
    [x, y],
    [x + 30, y + 20],
    [x, y + 45],
  ]);
  await runFrames(page);
  expect((await placeOf(page)).pitch).toBeLessThan(-5);
  expect([await page.locator('dialog').count(), await countOf(page)()]).toEqual([0, 0]);

  await touch(page, [[x, y]]);
  await inTime(page, countOf(page)).toBe(1);
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('TEXTAREA');
  // A phone's keyboard shrinks the visual viewport alone.
  await page.evaluate((height) => {
    Object.defineProperty(visualViewport, 'height', { value: height, configurable: true });
    visualViewport.dispatchEvent(new Event('resize'));
  }, height - keyboard);
  await page.keyboard.insertText('By thumb. '.repeat(27));
  for (const part of [page.getByRole('textbox'), page.getByRole('button', { name: 'Leave note' })]) {
    const box = await part.boundingBox();
    expect(Math.min(box.x, box.y, width - box.x - box.width, height - keyboard - box.y - box.height)).toBeGreaterThan(
      0,
    );
    expect(box.height).toBeGreaterThan(40);
  }
  await tapButton('Leave note');
  await closed(page);
  await expect.poll(server.stored).toHaveLength(1);

  await inTime(page, textOf(page, '.note-glance')).toContain('By thumb.');
  await page.getByRole('button', { name: 'Open' }).tap();
  expect(await textOf(page, 'dialog .note-text')()).toContain('By thumb.');
  await tapButton('Close');
  await closed(page);
  await tapButton('Leave a note');
  await tapButton('List notes');
  await expect.poll(textOf(page, '.note-board')).toContain('By thumb.');
  await tapButton('Go there');
  await closed(page);
  await runFrames(page, 2);
  await touch(page, [[x, y]]);
  await expect.poll(textOf(page, '.note-reader')).toContain('By thumb.');
  expect(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale])).toEqual([0, 0, 1]);
  expect(page.errors).toEqual([]);
});
