import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Builder, By, until } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';

const PATIENCE_MS = 120_000;
const isOnPath = (program) => spawnSync('which', [program]).status === 0;

/** Playwright drives only its own builds of these, so they go through WebDriver, each on a display of its own. */
export const BROWSERS = [
  { name: 'Firefox', driver: 'geckodriver', needs: ['firefox'], capabilities: { browserName: 'firefox' } },
  { name: 'WebKit', driver: 'WebKitWebDriver', needs: [], capabilities: { browserName: 'MiniBrowser' } },
].map((browser) => ({ ...browser, installed: [browser.driver, 'xvfb-run', ...browser.needs].every(isOnPath) }));

/** A page with as much of Playwright's interface as the helpers in `support/` use, and its `driver`. */
export async function launch({ driver: program, capabilities }) {
  const port = await findFreePort('127.0.0.1');
  const home = mkdtempSync(join(tmpdir(), 'citykit-'));
  const child = spawn('xvfb-run', ['--auto-servernum', program, '--host=127.0.0.1', `--port=${port}`], {
    detached: true,
    stdio: 'ignore',
    env: { ...process.env, HOME: home, TMPDIR: home },
  });
  async function stop() {
    process.kill(-child.pid);
    await once(child, 'close');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  const url = `http://127.0.0.1:${port}`;
  const driver = await waitForServer(url, PATIENCE_MS)
    .then(() => new Builder().usingServer(url).withCapabilities(capabilities).build())
    .catch((error) => stop().then(() => Promise.reject(error)));
  await driver.manage().setTimeouts({ script: PATIENCE_MS });
  await driver.manage().window().setRect({ width: 900, height: 700 });

  const evaluate = (work, argument) =>
    driver.executeScript(`return (${work})(...arguments)`, ...(argument === undefined ? [] : [argument]));
  return {
    driver,
    evaluate,
    waitForFunction: (test) => driver.wait(() => evaluate(`() => Boolean((${test})())`), PATIENCE_MS),
    find: (selector) => driver.wait(until.elementLocated(By.css(selector)), PATIENCE_MS),
    close: () => driver.quit().finally(stop),
  };
}
