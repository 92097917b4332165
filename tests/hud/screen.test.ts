import { expect, test } from 'vitest';
import { SQUARE, visitsTo } from './visit.ts';

const visit = visitsTo(SQUARE);

const drawnSize = (page) =>
  page.evaluate(() => {
    citykit.step(0);
    return [citykit.canvas.width, citykit.canvas.height];
  });

test('a high-density screen gets all its pixels', async () => {
  const { page } = await visit({ viewport: { width: 200, height: 150 }, deviceScaleFactor: 2.5 });
  expect(await drawnSize(page)).toEqual([500, 375]);
});

test('after a resize, a metre is as many pixels wide as it is high', async () => {
  const { page } = await visit.again();
  for (const [width, height] of [
    [420, 150],
    [150, 380],
  ]) {
    await page.setViewportSize({ width, height });
    await page.waitForFunction((wanted) => innerWidth === wanted, width);
    expect(await drawnSize(page)).toEqual([width, height]);
    const projection = await page.evaluate(() => [...citykit.stage.scene.getProjectionMatrix().m]);
    expect((projection[0] * width) / (projection[5] * height)).toBeCloseTo(1);
  }
});

test('without WebGL 2, the page says so', async () => {
  const withoutWebGl2 = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind.includes('webgl2') ? null : getContext.call(this, kind, options);
    };
  };
  const { page } = await visit({ before: withoutWebGl2, opens: false });
  expect(await page.getByRole('alert').textContent()).toMatch(/WebGL ?2/);
  expect(await page.locator('#title').count()).toBe(0);
});

test('a running game that is slow draws fewer pixels; a paused one, or one at high quality, does not', async () => {
  const { page } = await visit.again();
  const resolutionAfterSlowFrames = (paused) =>
    page.evaluate((paused) => {
      citykit.paused = paused;
      for (let frame = 0; frame < 6; frame++) citykit.step(0.2);
      citykit.paused = true;
      return citykit.canvas.width / innerWidth;
    }, paused);
  expect(await resolutionAfterSlowFrames(true)).toBe(1);
  expect(await resolutionAfterSlowFrames(false)).toBeCloseTo(0.7);
  await page.keyboard.press('o');
  await page.getByRole('radio', { name: 'high' }).check();
  expect(await resolutionAfterSlowFrames(false)).toBe(1);
});
