import { execFileSync, execSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { showcase } from '../look/views.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { openGame, placeOf, settle, step } from '../support/game.ts';
import { onRandomLand } from '../support/land.ts';
import { startServer } from '../support/server.ts';
import { boxMod, EXAMPLES, modelMod, modelOfHeight, writeFiles } from './mod-files.ts';
import { serveFolder } from './static-server.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Preparing it takes most of a build's time, and no test here opens it. */
const INSPECTOR = '@babylonjs/inspector';
const PLAN = '; b = box\n.....\n..b..\n.....';

let browser;
beforeAll(async () => {
  browser = await launchBlindBrowser();
});
afterAll(() => browser.close());

async function open(url) {
  const page = await openGame(browser, url, { viewport: { width: 320, height: 200 } });
  onTestFinished(() => page.close());
  page.warnings = [];
  page.on('console', (message) => message.type() === 'warning' && page.warnings.push(message.text()));
  return page;
}

/** The heights of the solids in the plan's middle cell, once all is built. */
async function solidTops(page) {
  await settle(page);
  return page.evaluate(() =>
    [...window.citykit.world.chunks.values()]
      .flatMap(({ declared }) => declared.flatMap((cell) => cell?.solids ?? []))
      .filter(({ outline }) => outline.some(([x, , z]) => x === 14 && z === 8))
      .map(({ top }) => top),
  );
}

/** Saves a mod in each of the ways that it can go, and expects the page to follow without reloading. */
async function followsSaves(url, folder) {
  const page = await open(`${url}#at=4,9,90`);
  const place = await placeOf(page);
  async function after(change) {
    const before = await page.evaluateHandle(() => window.citykit.world.survey.registry);
    change();
    await page.waitForFunction((before) => window.citykit.world.survey.registry !== before, before);
    return solidTops(page);
  }
  const save = (source) => after(() => writeFiles(folder, { 'box.ts': source }));

  expect(await solidTops(page)).toEqual([]);
  expect(await save(boxMod('box', 2))).toEqual([2]);
  expect(await save('export default {,')).toEqual([]);
  expect(page.warnings.join('\n')).toMatch(/box.ts is left out.*line 1/);
  expect(await save(boxMod('box', Number.NaN))).toEqual([]);
  await page.getByText('The module "box" failed in cell (2, 1)').waitFor({ state: 'attached' });
  expect(await save(boxMod('box', 5))).toEqual([5]);

  const saveModel = (bytes) => after(() => writeFiles(folder, { 'box.glb': bytes }));
  writeFiles(folder, { 'box.glb': await modelOfHeight(3) });
  expect(await save(modelMod('box'))).toEqual([3]);
  expect(await saveModel((await modelOfHeight(4)).subarray(0, 200))).toEqual([]);
  expect(page.warnings.join('\n')).toMatch(/box.ts is left out.*box.glb: The file is damaged/);
  expect(await saveModel(await modelOfHeight(4))).toEqual([4]);

  page.warnings.length = 0;
  expect(await after(() => rmSync(join(folder, 'box.ts')))).toEqual([]);
  expect(page.warnings.join('\n')).toMatch(/"box" is not installed/);

  expect(await placeOf(page)).toEqual(place);
  expect(page.errors).toEqual([]);
}

test('under serve --mods, a saved mod rebuilds its cells in the open page', async () => {
  const folder = writeFiles(scratchFolder(), { 'town.plan.txt': PLAN });
  const server = await startServer({ city: join(folder, 'town.plan.txt'), args: ['--mods', folder] });
  onTestFinished(() => server.stop());
  await followsSaves(server.url, folder);
});

function copyOfCheckout() {
  const root = writeFiles(scratchFolder(), { 'town.plan.txt': PLAN });
  const files = readdirSync(ROOT).filter((name) => /\.(html|json|ts)$/.test(name));
  for (const path of ['src', 'assets', 'scripts', ...files])
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(root, 'node_modules'));
  return root;
}

test("in development, so does a file in a checkout's src/modules", async () => {
  const root = copyOfCheckout();
  vi.stubEnv('CITYKIT_CITY', join(root, 'town.plan.txt'));
  vi.stubEnv('DATABASE_URL', '');
  const server = { port: 0, host: '127.0.0.1' };
  const vite = await createServer({ root, logLevel: 'error', server, optimizeDeps: { exclude: [INSPECTOR] } });
  onTestFinished(() => vite.close());
  await vite.listen();
  await followsSaves(vite.resolvedUrls.local[0], join(root, 'src/modules'));
});

test('a file added to src/modules, and its model, are built into the command and the pages, with no other edit', async () => {
  const cwd = writeFiles(copyOfCheckout(), {
    'src/modules/box.js': modelMod('box'),
    'src/modules/box.glb': await modelOfHeight(3),
    'src/modules/torn.js': modelMod('torn'),
    'src/modules/torn.glb': 'No model',
  });
  const builds = `import { build } from 'vite';
    await build({ logLevel: 'error', build: { rolldownOptions: { external: ['${INSPECTOR}'] } } });
    await build({ logLevel: 'error', build: { ssr: true } });`;
  execFileSync(process.execPath, ['--input-type=module', '-e', builds], { cwd, stdio: 'pipe' });
  const said = execSync('node dist/node/cli.js site town.plan.txt --out public 2>&1', { cwd, encoding: 'utf8' });
  expect(said).toMatch(/^The mod src\/modules\/torn.js is left out. torn.glb: It is not a binary glTF.*\npublic\n$/);
  const server = await serveFolder(join(cwd, 'public'));
  onTestFinished(server.stop);
  expect(await solidTops(await open(`${server.url}#at=4,9,90`))).toEqual([3]);
});

test('a site works under a sub-path, where the lanterns wake around the player', async () => {
  const root = scratchFolder();
  const site = ['site', 'night-market.plan.txt', '--mods', 'mods', '--out', join(root, 'a/b')];
  expect(citykit(site, { cwd: EXAMPLES })).toMatchObject({ status: 0, stderr: '' });
  const server = await serveFolder(root);
  onTestFinished(server.stop);
  const page = await open(`${server.url}a/b/#at=45,31,180`);
  await settle(page);

  const litRows = () =>
    page.evaluate(() =>
      [...window.citykit.world.chunks.values()]
        .flatMap(({ declared }) => declared.flatMap((cell) => cell?.lights ?? []))
        .filter(({ x, z }) => x === 45 && z > 30 && z < 66)
        .map(({ z }) => Math.floor(z / 6))
        .sort((a, b) => a - b),
    );
  await step(page, 12);
  expect(await litRows()).toEqual([5, 6, 7]);
  await page.evaluate(() => {
    const { components, player } = window.citykit.world;
    components.Pose.z[player] = 63;
  });
  await step(page, 12);
  expect(await litRows()).toEqual([8, 9, 10]);

  expect(server.asked.filter(([path, status]) => status !== 200 || !path.startsWith('/a/b/'))).toEqual([]);
  expect(page.errors).toEqual([]);
});

test.each([
  ['flat land', (city) => city],
  ['hills and bends', (city) => onRandomLand(city, 7)],
])('a browser gives the same geometry hash as the command, on %s', async (_, shape) => {
  const file = writeCityFile(shape(showcase()));
  const contents = `
    import { readCityFile } from './src/formats/city-file.ts';
    import { statsOf } from './src/formats/stats.ts';
    import { createRegistry } from './src/kit/registry.ts';
    import { builtInModules } from './src/modules/index.ts';
    window.stats = statsOf(readCityFile(${JSON.stringify(file)}), createRegistry(builtInModules), Date.now);`;
  const { outputFiles } = await build({ stdin: { contents, resolveDir: ROOT }, bundle: true, write: false });
  const page = await browser.newPage();
  await page.addScriptTag({ content: outputFiles[0].text });
  const cwd = writeFiles(scratchFolder(), { 'town.city.json': file });
  const inNode = JSON.parse(citykit(['stats', 'town.city.json', '--json'], { cwd }).stdout);
  const { title, names, notes, ...built } = inNode;
  expect(await page.evaluate(() => window.stats)).toEqual({ ...built, buildMs: expect.any(Number) });
});
