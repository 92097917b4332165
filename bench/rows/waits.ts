import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchBrowser } from '../../tests/support/browser.ts';
import { openGame } from '../../tests/support/game.ts';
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

export default async function* (): AsyncGenerator<Row> {
  const browser = await launchBrowser();
  for (const side of [128, 1024]) {
    const server = await startServer({ city: grown(side) });
    const page = await openGame(browser, server.url);
    // The first frame has to leave the software renderer before anything else can be timed.
    await page.screenshot();
    yield { measure: `Opening the map, ${side}²`, ours: ms(await page.evaluate(openMap)) };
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
