import { execFile, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { boxMod, EXAMPLES, guideFiles, modelMod, modelOfHeight, projectOf, writeFiles } from '../package/mod-files.ts';
import { CLI } from '../support/cli.ts';
import { citykit, scratchFolder } from '../support/command.ts';

test('check names each mod that would hang it, and checks the others', async () => {
  const check = (mods) =>
    promisify(execFile)(process.execPath, [CLI, 'check', '.'], { cwd: writeFiles(scratchFolder(), mods) }).catch(
      ({ code, stdout, stderr }) => ({ code, stdout, lines: stderr.trimEnd().split('\n') }),
    );
  // Each of the two that spin is waited for, so they are checked side by side.
  const [building, loading] = await Promise.all([
    check({
      'a-spins.js': boxMod('spins', 1, 'build(ctx) { while (ctx.detail === "far"); }'),
      'b-ticks.js': `setInterval(() => {}, 100); ${boxMod('ticks')}`,
      'c-twin.js': boxMod('ticks'),
    }),
    check({
      'a-loads.js': `for (;;); ${boxMod('loads')}`,
      'b-draws.js': boxMod('draws', 1, 'build(ctx) { for (;;) ctx.box(0, 1, 0, 1, 0, 1); }'),
      'c-exits.js': boxMod('exits', 1, 'build() { process.exit(0); }'),
      'd-sound.js': boxMod('sound'),
    }),
  ]);
  expect(building).toEqual({
    code: 1,
    stdout: 'ticks keeps the contract.\n',
    lines: [
      expect.stringMatching(
        /^spins: Its build, in a-spins.js, does not return: .*5 seconds; at far detail, among void/,
      ),
      'The mod c-twin.js is left out. The id "ticks" already belongs to b-ticks.js.',
      'citykit: .: 2 of 3 mods failed.',
    ],
  });
  expect(loading).toEqual({
    code: 1,
    stdout: 'sound keeps the contract.\n',
    lines: [
      'The mod a-loads.js does not finish loading: it was stopped after 5 seconds.',
      expect.stringMatching(/^draws: Its build, in b-draws.js, does not return: it was stopped/),
      expect.stringMatching(/^exits: .*it ended the program/),
      'citykit: .: 3 of 4 mods failed.',
    ],
  });
});

test('a site holds a model as triangles in its mod, and a damaged model costs only its own mod', async () => {
  const model = await modelOfHeight(7.25);
  const cwd = writeFiles(scratchFolder(), {
    'town.plan.txt': '; w = whole\n.w.',
    'mods/whole.js': modelMod('whole'),
    'mods/whole.glb': model,
    'mods/torn.js': modelMod('torn'),
    'mods/torn.glb': model.subarray(0, -8),
  });
  expect(citykit(['site', 'town.plan.txt', '--mods', 'mods', '--out', 'public'], { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(
      /^The mod torn.js is left out.*torn.glb: The file is damaged \(it is cut short\).*\n$/,
    ),
  });
  const [script, ...others] = readdirSync(join(cwd, 'public/mods')).filter((name) => name !== 'index.json');
  expect(others).toEqual([]);
  expect(readFileSync(join(cwd, 'public/mods', script), 'utf8')).toContain('[1,7.25,0]');
});

test('the mods of the page on parts keep the contract, under the command and under node --test', () => {
  const stag = readFileSync(join(EXAMPLES, 'mods/stag.glb'));
  const cwd = projectOf(scratchFolder(), { ...guideFiles('parts.md'), 'mods/stag.glb': stag });
  expect(citykit(['check', 'mods'], { cwd })).toMatchObject({
    stdout: 'bakery keeps the contract.\ndeer keeps the contract.\n',
    stderr: '',
  });
  const register = './node_modules/citykit/dist/node/register.js';
  const tested = spawnSync(process.execPath, ['--import', register, '--test', 'mods/deer.test.js'], {
    cwd,
    encoding: 'utf8',
  });
  expect(tested).toMatchObject({ status: 0, stdout: expect.stringContaining('pass 1') });
});
