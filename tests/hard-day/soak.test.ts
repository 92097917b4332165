import { expect, onTestFinished, test } from 'vitest';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { designer } from '../editor/designer.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { openGame, placeOf } from '../support/game.ts';
import { startServer } from '../support/server.ts';

/** `MINUTES=60` plays for an hour. */
const MINUTES = Number(process.env.MINUTES ?? 15);
const FRAMES_A_SECOND = 20;
/** By then every part of the page has loaded, and the buffers have grown to fit the fullest view. */
const WARM_UP_MINUTES = MINUTES / 3;
/** The most that the rest may add. In an hour, keeping 33 bytes for each frame would be more. */
const HEAP_SLACK_BYTES = 1.5 * 1024 * 1024;
const BUFFER_SLACK = 1.1;
/** A pass makes its own buffer when it first runs. One object a minute would be more. */
const OBJECT_SLACK = 2;
const LISTENER_SLACK = MINUTES - WARM_UP_MINUTES;

/** Counts the page's live WebGL objects, its uploads, and the programs that it links. */
function watchWebGl() {
  const gl = WebGL2RenderingContext.prototype;
  const usage = { live: {}, uploads: 0, links: 0 };
  function after(name, listener) {
    const original = gl[name];
    gl[name] = function (...args) {
      const result = original.apply(this, args);
      listener(result, ...args);
      return result;
    };
  }
  for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader']) {
    const live = new Set();
    usage.live[kind] = live;
    after(`create${kind}`, (object) => live.add(object));
    after(`delete${kind}`, (_, object) => live.delete(object));
  }
  for (const name of ['bufferData', 'bufferSubData']) after(name, () => usage.uploads++);
  after('linkProgram', () => usage.links++);
  window.webGlUsage = usage;
}

/** Runs the frames of so many seconds, and draws one in every few seconds. */
function play(page, seconds) {
  return page.evaluate(
    ([frames, rate]) => {
      const game = window.citykit;
      for (let left = frames - 1; left >= 0; left--) {
        if (left % (5 * rate) === 0) delete game.stage.draw;
        else game.stage.draw = () => true;
        game.step(1 / rate);
      }
    },
    [seconds * FRAMES_A_SECOND, FRAMES_A_SECOND],
  );
}

/** The bytes of the page's data. Compiled code is left out: it grows by a megabyte or two as functions get warm. */
async function heapOf(page) {
  const devtools = await page.context().newCDPSession(page);
  const chunks = [];
  devtools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devtools.send('HeapProfiler.takeHeapSnapshot');
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  const [type, size] = [fields.indexOf('type'), fields.indexOf('self_size')];
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length)
    if (!['code', 'native'].includes(types[type][nodes[at + type]])) bytes += nodes[at + size];
  return bytes;
}

async function usageOf(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('HeapProfiler.collectGarbage');
  const { backingStorageSize: buffers } = await devtools.send('Runtime.getHeapUsage');
  const { jsEventListeners: listeners } = await devtools.send('Memory.getDOMCounters');
  const webGl = await page.evaluate(() => {
    const { live, ...counts } = window.webGlUsage;
    return { ...counts, objects: Object.fromEntries(Object.entries(live).map(([kind, { size }]) => [kind, size])) };
  });
  return { buffers, listeners, ...webGl };
}

test('after a long spell of walking, painting, shaping, undoing and switching modes, memory and WebGL objects are level', async () => {
  // Nearly a kilometre long, so that each minute's walk streams in what the last one left behind. It has hills and trams.
  const city = growCity({ seed: '8', size: '160x32' });
  const [browser, server] = await Promise.all([launchBlindBrowser(), startServer({ city })]);
  onTestFinished(() => Promise.all([browser.close(), server.stop()]));
  const context = await browser.newContext({ viewport: { width: 800, height: 600 }, reducedMotion: 'reduce' });
  await context.addInitScript(watchWebGl);
  const page = await openGame(browser, server.url, { context });
  const { keyboard, mouse } = page;
  const { paint, pixel, file } = designer(page);
  const modeIs = (mode) => page.waitForFunction((mode) => window.citykit.world.mode === mode, mode, { polling: 10 });
  const untouched = await file();
  await paint();
  const chunksSeen = [];
  const stops = [];
  for (const x of [12, 115, 45, 148, 80]) stops.push(await pixel([x, 12 + (x % 7)]));

  /** Starts and ends in paint mode. Every fifth minute is the same, so that like is compared with like. */
  async function oneMinute(minute) {
    const stop = minute % stops.length;
    // One stroke in five raises the land.
    for (const key of stop === 1 ? ['m'] : ['b', `${stop + 1}`]) await keyboard.press(key);
    await mouse.move(...stops[(stop + 2) % stops.length]);
    await mouse.down();
    await play(page, 2);
    await mouse.move(...stops[stop]);
    await play(page, 2);
    await mouse.up();
    await play(page, 1);
    expect(await page.evaluate(() => window.citykit.edited)).toBe(true);

    await keyboard.press('p');
    await modeIs('walk');
    await play(page, 2);
    const from = await placeOf(page);
    chunksSeen.push(await page.evaluate(() => [...window.citykit.world.chunks.keys()]));
    await keyboard.down('w');
    await play(page, 25);
    await keyboard.down('.');
    await play(page, 1);
    await keyboard.up('.');
    await play(page, 22);
    await keyboard.up('w');
    expect(await placeOf(page)).not.toMatchObject({ x: from.x, z: from.z });

    await keyboard.press('Control+z');
    await keyboard.press('p');
    await modeIs('paint');
    await keyboard.press('Home');
    await play(page, 5);
  }

  let minute = 0;
  while (minute < WARM_UP_MINUTES) await oneMinute(minute++);
  const early = { ...(await usageOf(page)), heap: await heapOf(page) };
  while (minute < MINUTES) await oneMinute(minute++);
  const late = { ...(await usageOf(page)), heap: await heapOf(page) };

  expect(await page.evaluate(() => window.citykit.world.time.elapsed)).toBeGreaterThan(MINUTES * 60 - 1);
  const meshes = await page.evaluate(() => window.citykit.stage.scene.meshes.map(({ name }) => name));
  expect(meshes).toEqual(expect.arrayContaining(['Movers', 'Skyline']));
  expect(chunksSeen.at(-1).length).toBeLessThan(new Set(chunksSeen.flat()).size);
  expect(late.uploads - early.uploads).toBeGreaterThan(MINUTES);
  expect(early.objects.Buffer).toBeGreaterThan(0);
  for (const [kind, count] of Object.entries(early.objects))
    expect(late.objects[kind], kind).toBeLessThanOrEqual(count + OBJECT_SLACK);
  expect(late.links, 'no shader is compiled twice').toBe(late.objects.Program);
  expect(late.heap - early.heap).toBeLessThan(HEAP_SLACK_BYTES);
  expect(late.buffers).toBeLessThan(early.buffers * BUFFER_SLACK);
  // A footstep has a listener until it has died away.
  await expect.poll(async () => (await usageOf(page)).listeners).toBeLessThan(early.listeners + LISTENER_SLACK);
  expect([await file(), page.errors]).toEqual([untouched, []]);
}, 900_000);
