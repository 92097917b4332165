import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { defaultRecipe, recipeName } from '../../src/metropolis/recipe.ts';
import { launchBlindBrowser } from '../support/browser.ts';
import { scratchFolder } from '../support/command.ts';

/** A page that holds `growInBackground` and nothing else. */
async function openPage() {
  const root = scratchFolder();
  const source = fileURLToPath(new URL('../../src/ui/grow.ts', import.meta.url));
  const script = `import { growInBackground } from ${JSON.stringify(source)}; window.grow = growInBackground;`;
  writeFileSync(join(root, 'index.html'), `<script type="module">${script}</script>`);
  const config = { root, configFile: false, logLevel: 'silent', worker: { format: 'es' } };
  await build(config);
  const server = await preview({ ...config, preview: { port: 0, host: '127.0.0.1' } });
  const browser = await launchBlindBrowser();
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

test('a worker in the browser grows the same cities as Node, and refuses the same requests', async () => {
  const page = await openPage();
  for (const request of [{}, { seed: '12', size: '40x120' }, { poster: recipeName(defaultRecipe(8)), size: '48' }]) {
    const text = await page.evaluate(async (asked) => JSON.stringify(await window.grow(asked)), request);
    expect(text === JSON.stringify(growCity(request))).toBe(true);
  }
  const refusal = await page.evaluate(() => window.grow({ size: '5x5' }).catch(String));
  expect(refusal).toMatch(/^Refusal: The size "5x5"/);
});
