import { build } from 'esbuild';
import type { Browser } from 'playwright-core';

/** Opens `city-generator.js`, bundled as a site would ship it. The page then has `window.drawFrame`. */
export async function openCityGenerator(browser: Browser, viewport: { width: number; height: number }) {
  const { outputFiles } = await build({
    entryPoints: ['bench/peers/city-generator.js'],
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const page = await browser.newPage({ viewport });
  await page.addScriptTag({ content: outputFiles[0].text, type: 'module' });
  await page.waitForFunction(() => window.drawFrame, undefined, { timeout: 0 });
  return { page, script: outputFiles[0].contents };
}
