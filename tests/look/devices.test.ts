import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../support/browser.ts';
import { openGame, settle, step } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { startServer } from '../support/server.ts';

let browser;
let server;
let page;

/** Offers the extension as Metal does, which software rendering need not. */
function offerProvokingVertex() {
  const { getExtension } = WebGL2RenderingContext.prototype;
  window.conventions = [];
  const extension = {
    FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
    provokingVertexWEBGL: (mode) => window.conventions.push(mode),
  };
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === 'WEBGL_provoking_vertex' ? extension : getExtension.call(this, name);
  };
}

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), startServer({ city: plan`.#.` })]);
  const context = await browser.newContext({ viewport: { width: 420, height: 180 }, reducedMotion: 'reduce' });
  await context.addInitScript(offerProvokingVertex);
  page = await openGame(browser, `${server.url}?time=21`, { context });
});
afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test.each([62, 100])(
  'at a field of view of %d°, no corner of the near plane reaches a wall that the player leans on',
  async (fov) => {
    await page.evaluate((fov) => Object.assign(window.citykit.world.preferences, { fov }), fov);
    await step(page);
    const corner = await page.evaluate(() => {
      const { scene } = window.citykit.stage;
      const { m } = scene.getProjectionMatrix();
      return scene.activeCamera.minZ * Math.hypot(1, 1 / m[0], 1 / m[5]);
    });
    // The player's radius, less a window sill.
    expect(corner).toBeLessThan(0.32 - 0.1);
  },
);

test('the first vertex provokes, also after a lost context', async () => {
  expect(await page.evaluate(() => window.conventions)).toEqual([0x8e4d]);
  await page.evaluate(() => {
    const { canvas } = window.citykit;
    const loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    canvas.addEventListener('webglcontextlost', () => setTimeout(() => loss.restoreContext()));
    loss.loseContext();
  });
  await expect.poll(() => page.evaluate(() => window.conventions)).toEqual([0x8e4d, 0x8e4d]);
});

/** The picture, shrunk to 16 by 12 pixels. */
const thumbnail = (page) =>
  page.evaluate(() => {
    const pen = new OffscreenCanvas(16, 12).getContext('2d');
    citykit.step(0);
    pen.drawImage(citykit.canvas, 0, 0, 16, 12);
    return [...pen.getImageData(0, 0, 16, 12).data];
  });

test('the same picture comes back after the WebGL context is lost', async () => {
  await settle(page);
  const before = await thumbnail(page);
  expect(new Set(before).size).toBeGreaterThan(20);
  await page.evaluate(async () => {
    const { canvas } = citykit;
    const heard = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    extension.loseContext();
    await heard('webglcontextlost');
    citykit.step(0);
    extension.restoreContext();
    await heard('webglcontextrestored');
  });
  const difference = async () => Math.max(...(await thumbnail(page)).map((value, at) => Math.abs(value - before[at])));
  await expect.poll(difference).toBeLessThan(8);
  expect(page.errors).toEqual([]);
});
