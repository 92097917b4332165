import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { writeCityFile } from '../../src/formats/write-city-file.ts';
import { serveFolder } from '../package/static-server.ts';
import { accessibilityFaults } from '../support/axe.ts';
import { citykit, scratchFolder } from '../support/command.ts';
import { filesAskedFor } from '../support/counts.ts';
import { gameReady } from '../support/game.ts';
import { boxesOffScreen, dropFile, press, runFrames } from '../support/page.ts';
import { plan } from '../support/plan.ts';
import { cardOf, closed, followLanterns, inTime, lanternsOf, textOf, visit } from './visitors.ts';

const TRAIL = 'Rivers & 橋';
/** Where the teacher stands, and what they write there. The last is on the ground. */
const STOPS = [
  [
    '9,4.2,180',
    'The mill',
    'Flour was ground here. [More](https://user@example.org/mill_(old)), or javascript:alert(1) <b>.',
  ],
  ['39,4.2,180', '時計屋', '時計はここで作られました。'],
  ['39,19.8,0', 'السوق', 'هنا كان السوق القديم.'],
  ['15,19.8,0', 'Neukölln', 'A fourth stop.'],
  ['27,39,90,-40', 'The end', 'Thank you for coming.'],
];

function town() {
  const city = plan`
    .........
    .###.###.
    .###.###.
    .........
    =========
    .........
    .........`;
  const street = (name, ...cells) => ({ name, kind: 'street', cells });
  city.names = [
    street('Mill Street', [0, 0, 4, 1]),
    street('桜通り', [5, 0, 4, 1]),
    street('شارع السوق', [0, 3, 9, 3]),
  ];
  return city;
}

/** Writes a static site, and hosts it. */
async function publish(file, ...flags) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'walk.city.json'), file);
  const { status, stderr } = citykit(['site', join(folder, 'walk.city.json'), '--out', join(folder, 'site'), ...flags]);
  expect(status, stderr).toBe(0);
  const host = await serveFolder(join(folder, 'site'));
  onTestFinished(() => host.stop());
  return host.url;
}

async function standAt(page, at) {
  await page.evaluate(async (hash) => {
    const changed = new Promise((resolve) => addEventListener('hashchange', resolve));
    location.hash = hash;
    await changed;
  }, `at=${at}`);
  await runFrames(page);
}

async function expectSound(page) {
  const parts = 'dialog, .bar button, .note-dialog :is(button, input), .note-glance article, .greeting';
  expect(await boxesOffScreen(page, parts)).toEqual([]);
  const scrollsAside = (all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length;
  expect(await page.locator('.sheet > div').evaluateAll(scrollsAside)).toBe(0);
  expect(await accessibilityFaults(page)).toEqual([]);
}

const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
const titlesOf = (page) => page.evaluate(() => window.citykit.world.city.notes.map(({ title }) => title));

test('a teacher writes a trail of five stops, publishes it as plain files, and a stranger walks it', async () => {
  const teacher = await visit(await publish(writeCityFile(town())), { viewport: PHONE.viewport });
  // The third and the fourth are written in the wrong order. All of it is done by the keyboard.
  for (const index of [0, 1, 3, 2, 4]) {
    const [at, title, text] = STOPS[index];
    await standAt(teacher, at);
    await teacher.keyboard.press('k');
    await teacher.getByRole('textbox', { name: 'Title' }).waitFor();
    for (const words of index === 0 ? [title, text, TRAIL] : [title, text]) {
      await teacher.keyboard.insertText(words);
      await teacher.keyboard.press('Tab');
    }
    if (index === 0) await expectSound(teacher);
    await teacher.getByRole('button', { name: 'Save' }).press('Enter');
    await closed(teacher);
  }
  await teacher.keyboard.press('Control+z');
  expect(await titlesOf(teacher)).toHaveLength(4);
  await teacher.keyboard.press('Control+Shift+z');

  await teacher.keyboard.press('l');
  await teacher.getByRole('button', { name: 'Write the city’s own notes' }).press('Enter');
  await teacher.getByRole('button', { name: 'Earlier: السوق' }).press('Enter');
  expect(await teacher.evaluate(() => document.activeElement.ariaLabel)).toBe('Earlier: السوق');
  await teacher.getByRole('button', { name: 'Remove: The mill' }).press('Enter');
  expect(await titlesOf(teacher)).toHaveLength(4);
  await teacher.keyboard.press('Enter');
  expect(await titlesOf(teacher)).toEqual(STOPS.map(([, title]) => title));
  await press(teacher, 'Title and greeting…');
  await teacher.getByRole('textbox', { name: 'Title' }).fill('Mill <Town>');
  await teacher.getByRole('textbox', { name: 'Greeting' }).fill('A walk for class 5b.');
  await press(teacher, 'Save');
  await expectSound(teacher);
  const link = new URL(await teacher.getByLabel('Link to this trail').inputValue()).hash;
  const [download] = await Promise.all([teacher.waitForEvent('download'), press(teacher, 'Download the city')]);
  expect(teacher.errors).toEqual([]);

  const site = await publish(readFileSync(await download.path()), '--walk-only');
  const stranger = await visit(site + link, PHONE);
  expect(await stranger.title()).toBe('Mill <Town>');
  await inTime(stranger, cardOf(stranger)).toMatch(
    /stop 1 of 5.*The mill.*javascript:alert\(1\) <b>.*Next: .時計屋.*桜通り/,
  );
  await expectSound(stranger);
  await stranger.getByRole('button', { name: 'Open', exact: true }).tap();
  const links = await stranger
    .locator('dialog a')
    .evaluateAll((all) => all.map((a) => [a.href, a.target, a.rel, a.textContent]));
  expect(links).toEqual([
    ['https://user@example.org/mill_(old)', '_blank', 'noopener noreferrer', 'More (example.org)'],
  ]);
  await expectSound(stranger);
  await press(stranger, 'Walk on');

  for (const [index, [, title]] of STOPS.entries()) {
    if (index === 0) continue;
    await followLanterns(stranger, `stop ${index + 1} of 5`);
    expect(await textOf(stranger, '.note-glance h2')()).toBe(title);
    if (index === 1) {
      expect(await cardOf(stranger)()).toContain('شارع السوق');
      // A reload goes on from the same stop.
      await stranger.waitForFunction(() => location.hash.includes('at='));
      await stranger.reload();
      await gameReady(stranger);
    }
  }
  expect(await cardOf(stranger)()).toContain('The trail ends here.');
  expect(await lanternsOf(stranger)).toEqual([]);
  expect(stranger.url()).not.toContain('trail=');
  await stranger.keyboard.press('g');
  await expect.poll(textOf(stranger, '.toast')).toContain('You have read every note');
  await press(stranger, 'Leave a note');
  await expect.poll(textOf(stranger, 'dialog')).toMatch(/Mill Street.*桜通り.*شارع السوق/);
  await expectSound(stranger);

  // The site is for walking only.
  expect(await stranger.getByRole('button', { name: 'Write the city' }).count()).toBe(0);
  await stranger.keyboard.press('Escape');
  await dropFile(stranger, 'other.plan.txt', '.');
  const keys = await stranger.evaluate(() => window.citykit.actions.all.map(({ key }) => key));
  expect(keys.filter((key) => /^([PIK]|Ctrl.*)$/.test(key))).toEqual([]);
  expect((await filesAskedFor(stranger)).filter(({ body }) => body.includes('citykit.draft'))).toEqual([]);
  expect(stranger.errors).toEqual([]);
});

test('in a grown city, a note is written, refused, rewritten and moved by touch, and comes back with the draft', async () => {
  const page = await visit(`${await publish(writeCityFile(town()))}?seed=3&size=32x32`, PHONE);
  const openList = async () => {
    await press(page, 'Leave a note');
    await press(page, 'Write the city’s own notes…');
  };
  await openList();
  await press(page, 'Write a note here');
  const text = page.getByRole('textbox', { name: 'Text' });
  await text.fill('é'.repeat(4001));
  await press(page, 'Save');
  expect(await textOf(page, '.note-problem')()).toContain('at most 4,000 characters, and this one has 4,001');
  await text.fill('First\u202E words');
  // Words that were not saved come back.
  await page.keyboard.press('Escape');
  await closed(page);
  await page.keyboard.press('k');
  await page.getByLabel('Trail').fill('Mine');
  await page.getByRole('button', { name: 'Save' }).dblclick();
  await closed(page);
  const notes = () => page.evaluate(() => window.citykit.world.city.notes);
  expect(await notes()).toMatchObject([{ text: 'First words', trail: 'Mine' }]);

  const [{ anchor }] = await notes();
  await openList();
  await press(page, 'Edit: First words');
  await text.fill('Second words');
  await press(page, 'Save');
  await page.keyboard.down('w');
  await runFrames(page, 40);
  await page.keyboard.up('w');
  await openList();
  await press(page, 'Move here: Second words');
  const moved = await notes();
  expect(moved).toMatchObject([{ text: 'Second words', anchor: expect.not.objectContaining(anchor) }]);

  await expect
    .poll(() => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true }))))
    .toBe(false);
  await page.reload();
  await gameReady(page);
  await openList();
  await press(page, 'Go there: Second words');
  await inTime(page, cardOf(page)).toContain('Second words');
  expect(await notes()).toEqual(moved);
  expect(page.errors).toEqual([]);
});
