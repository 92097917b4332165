import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { launchBrowser } from '../../tests/support/browser.ts';
import { openGame } from '../../tests/support/game.ts';
import { press } from '../../tests/support/page.ts';
import { startServer } from '../../tests/support/server.ts';
import { grown } from '../cities.ts';
import { ms, type Row, time } from '../measure.ts';

/** From `npm start` to the address. */
async function npmStart(folder: string): Promise<number> {
  const server = spawn('npm', ['start', '--silent', '--', '--port', '0'], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const ended = once(server, 'close');
  const took = await time(() =>
    Promise.race([once(server.stdout, 'data'), ended.then(() => Promise.reject(new Error('npm start failed.')))]),
  );
  process.kill(-(server.pid as number));
  await ended;
  return took;
}

/** In the page: from the key to the frame after the map is there. */
async function openMap(): Promise<number> {
  const start = performance.now();
  dispatchEvent(new KeyboardEvent('keydown', { key: 'm', code: 'KeyM' }));
  while (!document.querySelector('dialog[open] canvas')) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() - start;
}

/** From each key or click until its result shows. */
async function asDesigner(page: Page): Promise<[string, number][]> {
  const painting = await time(async () => {
    await page.keyboard.press('p');
    await page.getByRole('toolbar', { name: 'Palette' }).waitFor();
  });
  const downloading = await time(() => Promise.all([page.waitForEvent('download'), page.keyboard.press('Control+s')]));
  await press(page, 'Publish');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Name').fill('copy');
  const publishing = await time(async () => {
    await page.keyboard.press('Enter');
    await dialog.getByLabel('Players’ link').waitFor();
  });
  return [
    ['Entering paint mode in a browser', painting],
    ['Downloading the city file', downloading],
    ['Publishing from the editor', publishing],
  ];
}

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchBrowser();
  for (const side of [128, 1024]) {
    const server = await startServer({ city: grown(side) });
    const page = await openGame(browser, `${server.url}#token=${server.token}`, {
      viewport: { width: 800, height: 600 },
    });
    // The first frame has to leave the software renderer before anything else can be timed.
    await page.screenshot();
    yield { measure: `Opening the map, ${side}²`, ours: ms(await page.evaluate(openMap)) };
    await page.keyboard.press('m');
    for (const [what, took] of await asDesigner(page)) yield { measure: `${what}, ${side}²`, ours: ms(took) };
    await Promise.all([page.close(), server.stop()]);
  }
  await browser.close();

  const clone = mkdtempSync(join(tmpdir(), 'citykit-'));
  try {
    execFileSync('git', ['clone', '--quiet', '.', clone]);
    yield { measure: '`npm start` on a fresh clone', ours: ms(await npmStart(clone)) };
    yield { measure: '`npm start` again', ours: ms(await npmStart(clone)) };
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}
