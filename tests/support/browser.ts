import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** `CHROME_PATH`, else a Chrome on the `PATH`, else Playwright's own. */
export function findBrowser() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROME_PATH, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));
}

/** Chromium reads only the last such list, so this one takes the place of Playwright's. */
const FEATURES_OFF = [
  // These would start two more processes for each window, and a quarter of a visit's time would go to them.
  'SpareRendererForSitePerProcess WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup',
  'InitialWebUI WebUIReloadButton PreloadTopChromeWebUI',
  // These call on other hosts.
  'MediaRouter OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch LensOverlay',
  // These get in Playwright's way.
  'AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose PaintHolding ThirdPartyStoragePartitioning',
  'HttpsUpgrades HttpsFirstBalancedModeAutoEnable SuppressFullscreenFromUnfocusedView',
  'AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin',
].flatMap((names) => names.split(' '));

export function launchBrowser(args = []) {
  return chromium.launch({
    executablePath: findBrowser(),
    args: [
      '--enable-unsafe-swiftshader',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      `--disable-features=${FEATURES_OFF}`,
      ...args,
    ],
  });
}

/** In the page. Shaders are empty and draw calls do nothing. All else runs, uploads too. */
function drawNothing() {
  const gl = WebGL2RenderingContext.prototype;
  const { getExtension, shaderSource } = gl;
  for (const name of ['drawElements', 'drawArrays', 'drawElementsInstanced', 'drawArraysInstanced'])
    gl[name] = () => {};
  gl.shaderSource = function (shader) {
    shaderSource.call(this, shader, '#version 300 es\nvoid main() {}');
  };
  const multiDraw = { multiDrawElementsWEBGL() {} };
  gl.getExtension = function (name) {
    return name === 'WEBGL_multi_draw' ? multiDraw : getExtension.call(this, name);
  };
}

/** For tests that never look at the city's picture: in software, compiling and drawing are two thirds of a visit. */
export async function launchBlindBrowser(args = []) {
  const browser = await launchBrowser(args);
  const newContext = browser.newContext.bind(browser);
  // `newPage` makes its context with this method too.
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.addInitScript(drawNothing);
    return context;
  };
  return browser;
}
