import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { STEPS_A_METRE } from '../../src/city/land.ts';
import { readCityFile } from '../../src/formats/city-file.ts';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { growCity } from '../../src/metropolis/layout/grow-city.ts';
import { geoTiff } from '../formats/geotiffs.ts';
import { town as mappedTown } from '../formats/osm-maps.ts';
import { gameReady, placeOf } from '../support/game.ts';
import { plan } from '../support/plan.ts';
import { rowsOf } from './painter.ts';
import { PUBLISHED, setUp, shareBrowser, shareServer, town } from './site.ts';

shareBrowser();
shareServer();

describe('drafts', () => {
  test('a reload opens the published city, paint mode resumes the draft, and there is a way back', async () => {
    const { tab } = await setUp();
    const { page, paint, road, file, state, drafts, flags, button, keys } = await tab();
    await paint();
    await road([2, 1]);
    const painted = await file();
    expect([await state(), await drafts()]).toEqual(['Draft', ['town']]);

    await page.reload();
    await gameReady(page);
    expect((await flags()).edited).toBe(false);
    await paint();
    expect([await file(), await state(), (await flags()).edited]).toEqual([painted, 'Draft', true]);

    await button('Back to published').click();
    await expect.poll(state).toBe('Published, revision 1');
    expect([await file(), await drafts()]).toEqual([PUBLISHED, ['town']]);
    await road([3, 1]);
    expect(await drafts()).toHaveLength(2);
    await keys('Control+z');
    expect([await drafts(), (await flags()).edited]).toEqual([['town'], false]);
  });

  test('what a tab shows stays saved, whatever another tab paints, undoes or deletes', async () => {
    const { tab } = await setUp();
    const rowAfterReload = async ({ reload, paint, city }) => {
      await reload();
      await paint();
      return rowsOf(await city())[1];
    };
    const first = await tab();
    await first.paint();
    await first.road([1, 1]);
    await first.drafts();
    const second = await tab();
    await second.paint();
    await first.keys('Control+z');
    expect(await first.drafts()).toEqual(['town']);

    await first.keys('Control+o');
    await first.button('Delete…').dblclick();
    await first.button('Delete').click();
    await first.button('Choose a file…').waitFor();
    await first.keys('Escape');
    await expect.poll(first.drafts).toEqual(['town']);
    expect(await rowAfterReload(second)).toBe('.=,,,.');

    expect(await rowAfterReload(first)).toBe('.=,,,.');
    await second.road([2, 1]);
    await second.sees('yours goes on as a copy');
    expect(await second.drafts()).toEqual(['town (copy)', 'town']);
    expect(await rowAfterReload(second)).toBe('.==,,.');
    await second.page.goto('about:blank');
    expect(await rowAfterReload(first)).toBe('.=,,,.');

    // A draft that no tab shows goes on without a copy.
    const third = await tab();
    await third.paint();
    await third.road([3, 1]);
    expect([rowsOf(await third.city())[1], await third.drafts()]).toEqual(['.===,.', ['town (copy)', 'town']]);
  });

  test.each([
    [
      'blocked',
      () => {
        for (const name of ['indexedDB', 'sessionStorage', 'localStorage'])
          Object.defineProperty(window, name, {
            get() {
              throw new DOMException('Blocked', 'SecurityError');
            },
          });
      },
    ],
    [
      'full',
      () => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException('Full', 'QuotaExceededError');
        };
      },
    ],
  ])('with storage %s, painting works, says so, and asks before work is lost', async (_, sabotage) => {
    const { tab } = await setUp(sabotage);
    const { page, paint, road, state, drop, button, city } = await tab();
    await paint();
    await road([2, 1]);
    await expect.poll(state).toBe('Draft, not saved');
    await drop('pier.plan.txt', '...');
    await button('Cancel').click();
    expect(rowsOf(await city())[1]).toBe('.,=,,.');
    await drop('pier.plan.txt', '...');
    await button('Discard them').click();
    await expect.poll(async () => rowsOf(await city())).toEqual(['...']);
    expect(page.errors).toEqual([]);
  });
});

test('a bad file changes nothing; a good one, a grown city and a new one leave the work as a draft', async () => {
  const { tab } = await setUp();
  const { page, paint, road, drop, file, dialog, button, menu, download, drafts, flags, city, sees } = await tab();
  await paint();
  await road([2, 1]);
  const painted = await file();
  const outOfRange = writeCityFile({ ...town(), modules: { building: { floorHeight: 99 } } });
  for (const [name, text, cause] of [
    ['<b>.city.json', outOfRange, /"<b>.city.json".*floorHeight/],
    ['cut.city.json', PUBLISHED.slice(0, 99), /cut.city.json/],
    ['photo.png', 'PNG', /not a city file, a plan or/],
  ]) {
    await drop(name, text);
    expect(await dialog.textContent()).toMatch(cause);
    await button('OK').click();
    expect(await file()).toBe(painted);
  }

  await menu('Open…');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'Old pier.plan (1).txt', mimeType: 'text/plain', buffer: Buffer.from('.#.') });
  await sees('Your draft of "town" is kept under Open.');
  expect([(await download()).name, await flags()]).toEqual([
    'Old-pier.city.json',
    { edited: true, publication: undefined },
  ]);

  await menu('Grow…');
  await dialog.getByLabel('Land').selectOption('flat');
  for (const [label, value] of [
    ['Seed', '7'],
    ['Width', '32'],
    ['Length', '40'],
  ])
    await page.getByLabel(label).fill(value);
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  expect(await file()).toBe(writeCityFile(growCity({ seed: '7', size: '32x40', flat: true })));
  expect(new URL(page.url()).searchParams.get('flat')).toBe('1');
  await menu('New…');
  await button('Create').click();
  await dialog.waitFor({ state: 'detached' });
  expect([(await city()).grid.width, await drafts()]).toEqual([32, ['New city', 'town']]);
  await menu('Title and greeting…');
  await page.keyboard.type('High cliff');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  expect([await drafts(), await page.locator('.paint h1').textContent(), (await download()).name]).toEqual([
    ['High cliff', 'town'],
    'High cliff',
    'High-cliff.city.json',
  ]);

  await menu('Open…');
  await page.getByRole('list', { name: 'Drafts' }).getByRole('button', { name: 'Open' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect([await file(), (await flags()).publication]).toEqual([painted, { name: 'town', revision: 1 }]);
});

test('a .glb is exported, a draft opens at its own starting place, and a GeoTIFF gives a real place heights', async () => {
  const { tab } = await setUp();
  const { page, paint, keys, drag, menu, button, download, drop, sees, dialog, city } = await tab();
  const exported = async () => {
    await menu('Export .glb…');
    const { name, bytes } = await download(() => button('Export').click());
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const { accessors } = JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
    return [name, Math.round(Math.max(...accessors.map(({ max }) => max?.[0] ?? 0)) / 6)];
  };
  await paint();
  expect(await exported()).toEqual(['town.glb', 6]);
  await keys('g');
  await drag([0, 0], [1, 2]);
  expect(await exported()).toEqual(['town.glb', 2]);

  await drop('pier.plan.txt', '.........');
  await expect.poll(async () => (await city()).grid.width).toBe(9);
  await button('Starting place').click();
  await drag([7, 0]);
  await drop('quay.plan.txt', '..');
  await sees('Your draft of "pier" is kept under Open.');
  await keys('Control+o');
  await page.getByRole('list', { name: 'Drafts' }).getByRole('button', { name: 'Open' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect(Math.floor((await placeOf(page)).x / 6)).toBe(7);

  await drop('hill.tif', geoTiff());
  await sees(/not made from a map/);
  await button('OK').click();
  await drop('place.osm', String(mappedTown(1)));
  await sees(/Took: /);
  await button('OK').click();
  await drop('hill.tif', geoTiff());
  await sees(/The ground lies from \d+ to \d+ m/);
  await button('OK').click();
  expect(Math.max(...(await city()).grid.land.heights.values) / STEPS_A_METRE).toBeCloseTo(10.5, -0.5);
  expect(page.errors).toEqual([]);
});

test('the address and the way back follow the open city', async () => {
  const { tab, api } = await setUp();
  const pier = writeCityFile(plan`.....`);
  await api('pier', { method: 'PUT', body: pier });
  const { page, paint, road, keys, drop, file, drafts, reload, button, dialog, menu, state, query } =
    await tab('?city=pier&time=9');
  const openFrom = async (list, name) => {
    await keys('Control+o');
    await page
      .getByRole('list', { name: list })
      .getByRole('listitem', { name })
      .getByRole('button', { name: 'Open' })
      .click();
    await dialog.waitFor({ state: 'detached' });
  };
  await paint();
  await road([2, 0]);
  await openFrom('Published', 'town');
  expect(query()).toBe('?city=town&time=9');
  await openFrom('Drafts', 'pier');
  expect(query()).toBe('?city=pier&time=9');
  expect(await state()).toBe('Draft');
  await button('Back to published').click();
  await expect.poll(state).toBe('Published, revision 1');
  expect(await file()).toBe(pier);

  await menu('Grow…');
  for (const label of ['Seed', 'Width', 'Length']) await page.getByLabel(label).fill('32');
  await page.keyboard.press('Enter');
  await dialog.waitFor({ state: 'detached' });
  expect(query()).toBe('?seed=32&size=32x32&time=9');

  // As Notepad saves it.
  await drop('quay.city.json.txt', Buffer.from(`\ufeff${writeCityFile(plan`.#.`)}`, 'utf16le'));
  await expect.poll(query).toMatch(/^\?draft=[\w-]+&time=9$/);
  await drafts();
  await reload();
  expect([rowsOf(readCityFile(await file())), await page.getByText('Back to published').count()]).toEqual([['.#.'], 0]);
});

test('a draft asks for lasting storage, keeps its name, outlasts a bad file, and is reported once damaged', async () => {
  const { tab } = await setUp(() => {
    navigator.storage.persist = async () => Object.assign(window, { askedToLast: true });
  });
  const { page, paint, road, keys, button, drafts, reload, download, drop, file, flags, sees } = await tab();
  await paint();
  expect(await page.evaluate(() => window.askedToLast)).toBeUndefined();
  await road([2, 1]);
  await keys('Control+o');
  await button('Rename…').click();
  await expect.poll(() => page.evaluate(() => document.activeElement.value)).toBe('town');
  await page.keyboard.type('With a <b>road');
  await page.keyboard.press('Enter');
  await button('Rename…').waitFor();
  await keys('Escape');
  await road([3, 1]);
  expect([await drafts(), await page.evaluate(() => window.askedToLast)]).toEqual([['With a <b>road'], true]);
  const painted = await file();

  await reload();
  await drop('cut.city.json', PUBLISHED.slice(0, 99));
  await button('OK').click();
  expect((await flags()).edited).toBe(false);
  const { name, bytes } = await download();
  expect([name, bytes.toString()]).toEqual(['With-a-b-road.city.json', painted]);

  await page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const store = (await done(indexedDB.open('citykit-drafts')))
      .transaction('drafts', 'readwrite')
      .objectStore('drafts');
    const draft = (await done(store.getAll())).find(({ grid }) => grid);
    draft.grid.cells[0] = 200;
    store.put(draft, draft.id);
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
  });
  await reload();
  await paint();
  await sees('Your draft could not be read. Its cells are damaged.');
  expect(await file()).toBe(PUBLISHED);
});

test('drafts that the first release stored open whole', async () => {
  const { stored, downloaded } = JSON.parse(
    readFileSync(new URL('../released/browser-drafts.json', import.meta.url), 'utf8'),
  );
  const { tab } = await setUp();
  const { page, paint, file, keys, dialog, flags } = await tab();
  await page.evaluate(async (stored) => {
    const opening = indexedDB.open('citykit-drafts');
    opening.onupgradeneeded = () => opening.result.createObjectStore('drafts');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const store = opening.result.transaction('drafts', 'readwrite').objectStore('drafts');
    for (const [key, value] of Object.entries(stored)) {
      if (value.grid) value.grid.cells = new Uint32Array(value.grid.cells);
      store.put(value, key);
    }
    await new Promise((resolve) => store.transaction.addEventListener('complete', resolve));
  }, stored);
  const asWrittenToday = (text) => writeCityFile(readCityFile(text));
  await paint();
  expect(await file()).toBe(asWrittenToday(downloaded.pier));
  await keys('Control+o');
  await page.getByRole('list', { name: 'Drafts' }).getByRole('button', { name: 'Open' }).click();
  await dialog.waitFor({ state: 'detached' });
  expect([await file(), (await flags()).publication]).toEqual([
    asWrittenToday(downloaded.town),
    { name: 'town', revision: 1 },
  ]);
});
