import { expect, test } from 'vitest';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { spotsAt } from '../../src/world/cells.ts';
import { gameReady } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { TOKEN } from '../support/server.ts';
import { painter, rowsOf } from './painter.ts';
import { PUBLISHED, setUp, shareBrowser } from './site.ts';

shareBrowser();

test('with a pasted designer’s link, it says how many notes will move, gives the link, and restores a revision', async () => {
  const { tab, api, server, leaveNote } = await setUp();
  for (const x of [1, 2, 3]) await leaveNote({ x, z: 1, spot: 'ground' });
  const { page, paint, road, file, dialog, button, menu, flags, drafts, sees } = await tab();
  await page.goto(`${server.url}#token=${TOKEN}`);
  await expect.poll(() => page.evaluate(() => location.href)).not.toContain(TOKEN);
  await paint();
  await road([2, 1]);
  const painted = await file();
  await button('Publish').click();
  await dialog.getByRole('button', { name: 'Publish' }).click();
  await sees('1 note of its 3 will move');
  await button('Replace').click();
  expect(await page.getByLabel('Players’ link').inputValue()).toBe(`${server.url}?city=town`);
  await button('Done').click();
  expect(await (await api('town')).text()).toBe(painted);
  expect([await flags(), await drafts()]).toEqual([{ edited: false, publication: { name: 'town', revision: 2 } }, []]);

  await menu('Open…');
  await button('Revisions').click();
  await button('Restore…').dblclick();
  await sees('Show players revision 1 of "town" in place of revision 2? 1 note of its 3 will move');
  expect(await (await api('town')).text()).toBe(painted);
  await button('Restore').click();
  await dialog.waitFor({ state: 'detached' });
  expect([await file(), await (await api('town')).text(), (await flags()).publication.revision]).toEqual([
    PUBLISHED,
    PUBLISHED,
    3,
  ]);
});

test('a static site cannot publish; a server offers a fresh name, and asks for a missing or wrong token', async () => {
  const { tab, api } = await setUp();
  const { page, drop, dialog, button, sees, flags } = await tab();
  await drop('town.plan.txt', '.#.');
  const notFound = { status: 404, contentType: 'text/html', body: 'Not found' };
  await page.route('**/api/cities', (route) => route.fulfill(notFound), { times: 1 });
  await button('Publish').click();
  await sees('This site has no server');
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });

  await button('Publish').click();
  expect(await dialog.getByLabel('Name').inputValue()).toBe('town-2');
  await dialog.getByRole('button', { name: 'Publish' }).click();
  await page.getByLabel('Operator’s token').fill('a-mistyped-token');
  await button('Continue').click();
  await dialog.getByRole('alert').filter({ hasText: /token/ }).waitFor();
  await page.getByLabel('Operator’s token').fill(TOKEN);
  await button('Continue').click();
  await sees('"town-2" is published, as revision 1.');
  expect(rowsOf(readCityFile(await (await api('town-2')).text()))).toEqual(['.#.']);
  expect(await (await api('town')).text()).toBe(PUBLISHED);
  await page.reload();
  await gameReady(page);
  expect(await flags()).toEqual({ edited: false, publication: { name: 'town-2', revision: 1 } });
});

test('a revision published before the dialog, or at the last moment, is not overwritten, and the draft is kept', async () => {
  const { tab, api } = await setUp();
  const { paint, road, file, dialog, button, sees, drafts } = await tab(`#token=${TOKEN}`);
  await paint();
  for (const [isLate, theirs, kept] of [
    [
      false,
      writeCityFile(plan`
      ......
      .,,,=.
      ......`),
      ['town'],
    ],
    [true, writeCityFile(plan`.=.`), ['town', 'town']],
  ]) {
    await road([2, 1]);
    if (!isLate) await api('town', { method: 'PUT', body: theirs });
    await button('Publish').click();
    await dialog.getByRole('button', { name: 'Publish' }).click();
    if (isLate) {
      await button('Replace').waitFor();
      await api('town', { method: 'PUT', body: theirs });
      await button('Replace').click();
    }
    await sees('a newer revision that you have not seen');
    expect(await (await api('town')).text()).toBe(theirs);
    await button('Look at it').click();
    await dialog.waitFor({ state: 'detached' });
    expect([await file(), await drafts()]).toEqual([theirs, kept]);
  }
});

test('an upload that outlasts its dialog reports a failure, and never claims the next city', async () => {
  const { tab, api } = await setUp();
  const { page, paint, road, dialog, button, sees, keys, drop, flags } = await tab(`#token=${TOKEN}`);
  const uploads = [];
  await page.route('**/api/cities/town', (route) => uploads.push(route));
  async function publishAndClose() {
    await button('Publish').click();
    await dialog.getByRole('button', { name: 'Publish' }).click();
    await button('Replace').click();
    await expect.poll(() => uploads.length).toBe(1);
    await keys('Escape');
    await dialog.waitFor({ state: 'detached' });
    return uploads.pop();
  }
  await paint();
  await road([2, 1]);
  await (await publishAndClose()).fulfill({ status: 413, contentType: 'text/html', body: 'Too large' });
  await sees('such as a proxy (status 413)');

  const upload = await publishAndClose();
  await drop('pier.plan.txt', '...');
  await sees('is kept under Open');
  const [answer] = await Promise.all([page.waitForResponse('**/api/cities/town'), upload.continue()]);
  await answer.finished();
  // The page has read that answer by the time it shows a later one.
  await keys('Control+o');
  await page.getByRole('list', { name: 'Published' }).getByText('town').waitFor();
  expect((await api('town')).headers.get('CityKit-Revision')).toBe('2');
  expect(await flags()).toEqual({ edited: true, publication: undefined });
});

test('closing Publish sends nothing before the upload, and says how it ended after; the city can be unpublished', async () => {
  const { tab, api, server } = await setUp();
  const { page, drop, dialog, button, sees, keys, flags, query } = await tab(`#token=${TOKEN}`);
  await drop('pier.plan.txt', '.#.');
  for (const [path, said, status] of [
    ['pier/preview', 'You closed Publish, so nothing was sent.', 404],
    ['pier', '"pier" is published, as revision 1.', 200],
  ]) {
    const held = [];
    await page.route(`**/api/cities/${path}`, (route) => held.push(route), { times: 1 });
    await button('Publish').click();
    await dialog.getByRole('button', { name: 'Publish' }).click();
    await expect.poll(() => held.length).toBe(1);
    await keys('Escape');
    await dialog.waitFor({ state: 'detached' });
    await held[0].continue();
    await sees(said);
    expect((await api('pier')).status).toBe(status);
  }

  const seenByPlayers = async () => (await fetch(`${server.url}api/cities/pier`)).status;
  await keys('Control+o');
  await button('Unpublish…').dblclick();
  expect(await seenByPlayers()).toBe(200);
  await button('Unpublish').click();
  await dialog.waitFor({ state: 'detached' });
  expect([await seenByPlayers(), (await flags()).publication.name, query()]).toEqual([404, 'town', '?city=town']);
  await keys('Control+o');
  await button('Publish again').click();
  await sees('"pier" is published again.');
  expect(await seenByPlayers()).toBe(200);
});

test('after a lost reply it knows its own revision, at once or when the server is back', async () => {
  const { tab, api } = await setUp();
  const { page, paint, road, dialog, button, sees, keys, file } = await tab(`#token=${TOKEN}`);
  let away = false;
  await page.route('**/api/cities/town', (route) => route.fetch().then(() => route.abort()));
  await page.route('**/api/cities/town/revisions', (route) => (away ? route.abort() : route.continue()));
  async function publishRoad(cell) {
    await road(cell);
    await button('Publish').click();
    await dialog.getByRole('button', { name: 'Publish' }).click();
    await button('Replace').waitFor();
    const question = await dialog.textContent();
    await button('Replace').dblclick();
    return question;
  }
  await paint();
  await publishRoad([1, 1]);
  await sees('"town" is published, as revision 2.');
  await button('Done').click();

  away = true;
  await publishRoad([2, 1]);
  await sees('It may have been published all the same');
  await keys('Escape');
  away = false;
  expect(await publishRoad([3, 1])).toContain('revision 3 of "town", which you sent earlier');
  await sees('"town" is published, as revision 4.');
  await button('Done').click();
  expect(await (await api('town')).text()).toBe(await file());
});

test('a note that a neighbour pushes off its wall is counted, though its own cell stays', async () => {
  const city = plan`
    .....
    ..1..
    .....`;
  const { tab, leaveNote } = await setUp(undefined, city);
  const wall = spotsAt(painter(city).world, 2, 1).find(({ name }) => name.startsWith('wall'));
  expect((await leaveNote({ x: 2, z: 1, spot: wall.name })).ok).toBe(true);
  const { paint, keys, drag, dialog, button, sees } = await tab(`#token=${TOKEN}`);
  await paint();
  await keys('5');
  await drag([1, 0], [3, 0], [3, 2], [1, 2], [1, 0]);
  await button('Publish').click();
  await dialog.getByRole('button', { name: 'Publish' }).click();
  await sees('1 note of its 1 will move to the nearest place that is left, 1 of them to the ground.');
});
