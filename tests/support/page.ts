/** Runs frames of the game and draws none, as software rendering is slow. */
export function runFrames(page, frames = 1) {
  return page.evaluate((frames) => {
    const { stage } = window.citykit;
    stage.draw = () => true;
    for (let frame = 0; frame < frames; frame++) window.citykit.step(1 / 30);
    delete stage.draw;
  }, frames);
}

export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** Drops a file on the page. `contents` is text or bytes. */
export async function dropFile(page, name, contents = '') {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(contents)]],
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

/** Where the elements that show are. */
export function boxesOf(page, selector) {
  return page.$$eval(selector, (all) =>
    all.filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect().toJSON()),
  );
}

/** Those of the elements that show which reach past the window. */
export async function boxesOffScreen(page, selector) {
  const { width, height } = page.viewportSize();
  const isOff = ({ left, top, right, bottom }) => Math.min(left, top, width - right, height - bottom) < 0;
  return (await boxesOf(page, selector)).filter(isOff);
}

export const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
