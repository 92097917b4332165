import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { guideFiles, projectOf } from '../package/mod-files.ts';
import { launchBrowser } from '../support/browser.ts';

const project = mkdtempSync(join(tmpdir(), 'citykit-'));
const errors = [];
let browser, page;

beforeAll(async () => {
  projectOf(project, {
    ...guideFiles('library.md'),
    'host.js': readFileSync(new URL('host.js', import.meta.url)),
    'page.js': "import './host.js';\nwindow.runManual = () => import('./street.js');",
  });
  const entryPoints = [join(project, 'page.js')];
  const bundling = build({ entryPoints, bundle: true, write: false, nodePaths: [resolve('node_modules')] });
  browser = await launchBrowser();
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on(
    'console',
    (message) => /error|GL_INVALID/i.test(message.type() + message.text()) && errors.push(message.text()),
  );
  await page.setContent('<canvas width="160" height="100"></canvas>');
  await page.addScriptTag({ content: (await bundling).outputFiles[0].text });
});
afterEach(() => {
  expect(errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await browser.close();
  rmSync(project, { recursive: true });
});

test('the manual’s two programs run on the built package', async () => {
  expect(execFileSync(process.execPath, ['town.js'], { cwd: project, encoding: 'utf8' })).toMatch(
    /Asphalt.* \d+ \d+\n/,
  );
  expect(JSON.parse(readFileSync(join(project, 'seven.city.json'), 'utf8')).title).toBe('Seven');
  const triangles = await page.evaluate(async () => {
    await runManual();
    const scene = B.EngineStore.LastCreatedScene;
    await new Promise((done) => scene.onAfterRenderObservable.add(() => scene.getActiveIndices() > 9000 && done()));
    const drawn = scene.getActiveIndices() / 3;
    scene.getEngine().dispose();
    return drawn;
  });
  expect(triangles).toBeGreaterThan(3000);
});

test('a left-handed scene shows the picture that a right-handed one does, on a wet night and by day', async () => {
  const { night, day, between } = await page.evaluate(async () => {
    const pictures = [];
    for (const isRightHanded of [false, true]) {
      const { attach, picture } = createHost({ isRightHanded });
      const city = await attach({ weather: 'rain' });
      pictures.push(await picture());
      city.setHour(10);
      city.setWeather('clear');
      pictures.push(await picture());
    }
    const [a, b, c, d] = pictures;
    return { night: unlike(a, c), day: unlike(b, d), between: unlike(a, b) };
  });
  expect(between).toBeGreaterThan(0.5);
  expect(Math.max(night, day)).toBeLessThan(0.005);
});

test('the host’s meshes hide the city and its halos, hide behind it with their own glow, and take its light', async () => {
  const seen = await page.evaluate(async () => {
    const { scene, attach, picture, addBox } = createHost();
    const glow = new B.GlowLayer('The host’s', scene);
    const city = await attach();
    const bare = await picture();
    const green = Object.assign(new B.StandardMaterial('Green', scene), { emissiveColor: B.Color3.Green() });
    const box = addBox(90, 5, green);
    const behind = unlike(await picture(), bare);
    box.dispose();
    const near = addBox(4, 0.5, green);
    const glowing = await picture();
    glow.isEnabled = false;
    const halo = unlike(glowing, await picture());
    near.dispose();

    const lit = [];
    for (const material of [new B.StandardMaterial('Plain', scene), new B.PBRMaterial('PBR', scene)]) {
      const wall = addBox(6, 7, Object.assign(material, { metallic: 0 }));
      const unlit = await picture();
      city.light(material);
      city.setHour(12);
      const noon = middleOf(await picture());
      city.setHour(22);
      lit.push({ unlit: Math.max(...unlit.filter((_, at) => at % 4 < 3)), noon, night: middleOf(await picture()) });
      wall.dispose();
    }
    return { behind, before: middleOf(glowing), halo, lit };
  });
  expect(seen.behind).toBe(0);
  expect(seen.before).toEqual([0, 255, 0]);
  expect(seen.halo).toBeGreaterThan(0.005);
  for (const { unlit, noon, night } of seen.lit) {
    expect(unlit).toBe(0);
    expect(night[1]).toBeGreaterThan(10);
    expect(noon[1]).toBeGreaterThan(night[1]);
  }
});

test('the city’s own notes show as plaques, until they are taken out', async () => {
  const { shown, left } = await page.evaluate(async () => {
    const { scene, attach, picture } = createHost();
    const city = await attach({ hour: 12 });
    const bare = await picture();
    const notes = [{ text: 'Look up.', anchor: { x: 2, z: 1, spot: 'ground', u: 0.9, v: 0.8 } }];
    const undo = city.edit({ kind: 'properties', set: { notes } });
    city.settle();
    const shown = [
      unlike(await picture(), bare) > 0,
      scene.getActiveMeshes().data.some(({ name }) => name === 'Notes'),
    ];
    city.edit(undo);
    city.settle();
    return { shown, left: unlike(await picture(), bare) };
  });
  expect([shown, left]).toEqual([[true, true], 0]);
});

test('dispose leaves nothing behind, and does not disturb another city on the same engine', async () => {
  const { before, after, left, other } = await page.evaluate(async () => {
    const host = createHost();
    const second = createHost();
    const material = new B.StandardMaterial('Plain', host.scene);
    host.addBox(4, 1, material);
    await second.attach({ weather: 'rain' });
    const [empty, ofSecond] = [await host.picture(), await second.picture()];
    async function visit() {
      const city = await host.attach({ weather: 'rain', sound: true });
      city.light(material);
      await host.picture();
      city.dispose();
      city.dispose();
      // Babylon lets go of shaders at the end of a frame in a later task.
      await new Promise((resolve) => TimingTools.SetImmediate(resolve));
      return host.picture();
    }
    // Babylon keeps what it makes once for a scene, such as the part that runs effect layers.
    await visit();
    const before = host.count();
    const brief = attachCity(host.scene, readCity('='), { sound: true });
    brief.dispose();
    await brief.ready;
    const left = unlike(await visit(), empty);
    return { before, after: host.count(), left, other: unlike(await second.picture(), ofSecond) };
  });
  expect(after).toEqual(before);
  expect(after).toMatchObject({ meshes: 1, geometries: 1, effectLayers: 0, customRenderTargets: 0, textures: 0 });
  expect([after.fog, left, other]).toEqual([[0, 0.1, '#33334D'], 0, 0]);
});

test('a host that tones its picture in a later pass gets the same colours', async () => {
  const change = await page.evaluate(async () => {
    const { scene, camera, attach, picture } = createHost();
    await attach({ hour: 12, glow: false });
    const direct = await picture();
    new B.DefaultRenderingPipeline('Toning', true, scene, [camera]);
    const toned = await picture();
    return scene.imageProcessingConfiguration.applyByPostProcess ? unlike(direct, toned) : 'not toned';
  });
  expect(change).toBeLessThan(0.02);
});

test('the sky, the fog and the glow can be left out', async () => {
  const { sky, layers, fog } = await page.evaluate(async () => {
    const { scene, camera, at, attach, picture } = createHost();
    scene.clearColor.set(1, 0, 1, 1);
    const foggy = await attach({ sky: false, glow: false, weather: 'mist' });
    const before = await picture();
    foggy.dispose();
    await attach({ sky: false, glow: false, weather: 'mist', fog: false });
    const fog = unlike(before, await picture());
    camera.setTarget(at(5, 99, 18));
    return { sky: middleOf(await picture()), layers: scene.effectLayers?.length ?? 0, fog };
  });
  expect([sky, layers]).toEqual([[255, 0, 255], 0]);
  expect(fog).toBeGreaterThan(0.05);
});
