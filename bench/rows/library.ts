import type { Page } from 'playwright-core';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { growCity } from '../../src/library/index.ts';
import { launchBrowser } from '../../tests/support/browser.ts';
import { type Build, buildCityGenerator, buildPackaged } from '../builds.ts';
import { ms, type Row, seed, times } from '../measure.ts';
import { openBundled, openCityGenerator } from '../peers/open-city-generator.ts';
import { beside, coldBuild, inTurns, millions } from '../turns.ts';

const RUNS = 3;
/** A small city calls each rule so seldom that its code is still being compiled after several builds. */
const WARMING_RUNS = 10;
/** Cells a side. A whole 1024² would not fit in memory, while `attachCity` builds only what is in range. */
const BUILT = [32, 192];
const ATTACHED = [32, 1024];
const viewport = { width: 320, height: 200 };

/** As `citykit grow` writes it. */
const fileOf = (side: number) => writeCityFile(growCity({ seed, size: side }));

/** In a browser of its own, so that no shader is cached. */
async function inNewBrowser<Result>(open: (browser) => Promise<{ page: Page }>, run: (page: Page) => Promise<Result>) {
  const browser = await launchBrowser();
  try {
    return await run((await open(browser)).page);
  } finally {
    await browser.close();
  }
}

export default async function* (): AsyncGenerator<Row> {
  for (const side of BUILT) {
    const file = fileOf(side);
    const row = (when: string, [ours, peer]: Build[]): Row => ({
      measure: `\`buildCity\` of ${side}², ${(ours.triangles / 1e6).toFixed(1)} M triangles, ${when}`,
      ours: `${ms(ours.took)}; ${millions(ours)}`,
      peer: `${beside('CityGenerator', peer, ours)}, in ${ms(peer.took)}`,
    });
    yield row('cold', await inTurns(RUNS, () => coldBuild(file, 'packaged'), coldBuild));
    await inTurns(side === BUILT[0] ? WARMING_RUNS : 1, () => buildPackaged(file), buildCityGenerator);
    yield row('warm', await inTurns(RUNS, () => buildPackaged(file), buildCityGenerator));
  }

  // Both count from the page's start, with its script, until a pixel of the first frame can be read.
  const peer = await inNewBrowser(
    (browser) => openCityGenerator(browser, viewport),
    (page) =>
      page.evaluate(async () => {
        const gl = (await window.drawFrame()).getContext('webgl2');
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        return performance.now();
      }),
  );
  for (const side of ATTACHED) {
    const file = fileOf(side);
    const [cold, warm] = await inNewBrowser(
      (browser) => openBundled(browser, viewport, 'attached-city.js', 'attach'),
      (page) => page.evaluate(async (file) => [await window.attach(file), await window.attach(file)], file),
    );
    yield {
      measure: `\`attachCity\` of ${side}², cold: from a new page to the first frame`,
      ours: `${ms(cold.sincePage)}, of which the call is ${ms(cold.call)}`,
      peer: `CityGenerator ${ms(peer)} (${times(peer / cold.sincePage)})`,
    };
    yield {
      measure: `\`attachCity\` of ${side}², warm: from the file's text to a second scene's first frame`,
      ours: `${ms(warm.shown)}, of which the call is ${ms(warm.call)}`,
    };
  }
}
