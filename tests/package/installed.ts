// Uses CityKit as someone who has installed it in the given folder would. `.ci/package` installs it and runs this.
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { validateBytes } from 'gltf-validator';
import { findMods } from '../../src/node/mods/find.ts';
import { designer } from '../editor/designer.ts';
import { town } from '../formats/osm-maps.ts';
import { launchBrowser } from '../support/browser.ts';
import { openGame, settle } from '../support/game.ts';
import { notesInPlay } from '../support/notes-in-play.ts';
import { startServer } from '../support/server.ts';
import { guideFiles, writeFiles } from './mod-files.ts';

/** The middle of the first kiosk's counter, in metres. */
const COUNTER = { x: 27, z: 21.825 };
const TSC = fileURLToPath(new URL('../../node_modules/.bin/tsc', import.meta.url));
process.chdir(process.argv[2]);
process.env.DATABASE_URL = '';

function run(command) {
  console.log(`$ ${command}`);
  return execSync(command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}
const citykit = (line) => run(`npx --no citykit ${line}`);

for (const tool of ['@babylonjs', 'react', 'vite', 'typescript'])
  assert(!existsSync(join('node_modules', tool)), `${tool} was installed, but running does not need it`);

assert.match(run(`node -p "require.resolve('citykit/assets/vesper.city.json')"`), /vesper/);

cpSync('node_modules/citykit/examples', '.', { recursive: true });
writeFiles('.', guideFiles());
run(`"${TSC}" --noEmit --strict --module nodenext --target es2023 mods/beacon.ts mods/kiosk.ts mods/statue.ts`);
run('node --test mods/bollard.test.js');
writeFiles('.', guideFiles('parts.md'));
writeFiles('.', guideFiles('movers.md'));
run('node --import citykit/register --test mods/deer.test.js');
const mods = findMods('mods');
assert.equal(citykit('check mods').match(/keeps the contract/g).length, mods.length);

const stats = JSON.parse(citykit('stats night-market.plan.txt --json --mods mods'));
assert.deepEqual([stats.cells.kiosk, stats.faults], [2, []]);
assert.notEqual(JSON.parse(citykit('stats night-market.plan.txt --json')).geometryHash, stats.geometryHash);
citykit('convert night-market.plan.txt market.city.json --mods mods');
citykit('convert market.city.json market.glb --mods mods');
const model = readFileSync('market.glb');
const { issues, info } = await validateBytes(model);
const { meshes, accessors } = JSON.parse(model.toString('utf8', 20, 20 + model.readUInt32LE(12)));
const signs = meshes.find(({ name }) => name === 'Signs').primitives;
const lettered = signs.reduce((sum, { indices }) => sum + accessors[indices].count / 3, 0);
assert.deepEqual([issues.numErrors, info.totalTriangleCount], [0, stats.triangles + lettered]);

writeFileSync('place.osm', String(town(2)));
citykit('convert place.osm place.plan.txt');
assert.match(readFileSync('place.plan.txt', 'utf8'), /===/);
citykit('grow --seed 3 --size 48x48 -o town.city.json');
assert.equal(JSON.parse(readFileSync('town.city.json', 'utf8')).width, 48);
const poster = citykit('poster --seed 3 --size 400x600 --out posters').trim().split('\n').at(-1);
assert.equal(readFileSync(poster).toString('latin1', 1, 4), 'PNG');
citykit('site --mods mods --out public');
assert.equal(JSON.parse(readFileSync('public/mods/index.json', 'utf8')).length, mods.length);

console.log('$ citykit serve market.city.json --mods mods');
const cli = 'node_modules/.bin/citykit';
const server = await startServer({ cli, city: 'market.city.json', data: 'citykit-data', args: ['--mods', 'mods'] });
const { url } = server;
const browser = await launchBrowser();
try {
  const left = await fetch(`${url}api/cities/main/notes/${crypto.randomUUID()}`, {
    method: 'PUT',
    headers: { Authorization: `Bearer ${crypto.randomUUID()}`, 'Content-Type': 'application/json' },
    body: JSON.stringify({ text: 'Back in five', anchor: { x: 4, z: 3, spot: 'counter', u: 0.5, v: 0.5 } }),
  });
  assert(left.ok, await left.text());

  const page = await openGame(browser, `${url}#at=27,26,0`, { viewport: { width: 900, height: 500 } });
  await settle(page);
  let placed;
  for (const deadline = Date.now() + 120_000; !placed; [placed] = await page.evaluate(notesInPlay)) {
    assert(Date.now() < deadline, 'The note never came to rest');
    await page.evaluate(() => window.citykit.step(0.1));
  }
  const { x, z } = placed;
  assert(Math.hypot(x - COUNTER.x, z - COUNTER.z) < 0.1, `The note lies at (${x}, ${z}), not on the kiosk's counter`);

  await designer(page).paint();
  await page.getByRole('toolbar', { name: 'Palette' }).getByRole('button', { name: 'Beacon' }).waitFor();
  await page.keyboard.press('i');
  await page.locator('.city-pane').waitFor();
  assert.deepEqual(page.errors, []);
} finally {
  await browser.close();
  await server.stop();
}
assert.match(citykit('notes list'), /Back in five/);
console.log('The installed package works.');
