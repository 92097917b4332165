import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { networkOf } from '../../src/node/server/network.ts';
import { createScreen, screen } from '../../src/node/server/screening.ts';
import { cityNameFrom, cityNameProblem } from '../../src/notes/city-name.ts';
import { scratchFolder } from '../support/command.ts';

// The lines are made up, model-written and model-labelled.
test.each([
  ['kind.txt', null],
  ['abuse.txt', 'filter'],
  ['links.txt', 'link'],
])('every line of %s is held for %s', (file, reason) => {
  const lines = readFileSync(new URL(`notes-to-screen/${file}`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  expect(lines.length).toBeGreaterThan(40);
  expect(lines.filter((line) => screen(line) !== reason)).toEqual([]);
});

test('what cannot be seen hides nothing', () => {
  expect([screen('fu\u200bck you'), screen('example\u00ad.com')]).toEqual(['filter', 'link']);
});

test("a host's words are held whole, in any case and script, beside the built-in ones", async () => {
  const list = join(scratchFolder(), 'words.txt');
  writeFileSync(list, '\uFEFF# ours\r\nÉpinard\r\n\r\nfree  money\r\nsprout*\r\n馬鹿\r\nc++\r\n', 'utf16le');
  const hosts = await createScreen({ filterWords: list });
  const held = ['un ÉPINARD!', 'Free\nmoney', 'Sprouts', 'この馬鹿が', 'I like C++', 'fuck'];
  expect(held.filter((line) => hosts(line) !== 'filter')).toEqual([]);
  expect(['épinards', 'carefree money', 'beansprout', 'ours', 'c'].filter(hosts)).toEqual([]);

  writeFileSync(list, 'one\ntwo, three\n');
  await expect(createScreen({ filterWords: list })).rejects.toThrow(/words.txt: Line 2: "two, three" must be one word/);
});

test('the filter is on until a host turns it off', async () => {
  const notes = ['fuck', 'example.com'];
  expect(notes.map(await createScreen({}))).toEqual(['filter', 'link']);
  expect(notes.map(await createScreen({ filter: false }))).toEqual([null, null]);
});

test('only as many forwarded addresses count as there are proxies', () => {
  const forwarded = '192.0.2.1, 192.0.2.2:5000, 192.0.2.3';
  expect([0, 1, 2].map((proxies) => networkOf('127.0.0.1', forwarded, proxies))).toEqual([
    '127.0.0.1',
    '192.0.2.3',
    '192.0.2.2',
  ]);
  expect([networkOf('127.0.0.1', undefined, 1), networkOf('127.0.0.1', 'junk', 1)]).toEqual(['127.0.0.1', '127.0.0.1']);
});

test('an IPv6 home is one network, and mapped IPv4 addresses stay apart', () => {
  const of = (address) => networkOf('::1', address, 1);
  expect(of('2001:db8:1:2ff::9')).toBe(of('[2001:0DB8:1:200:1:2:3:4]:443'));
  expect(of('2001:db8:1:2ff::9')).not.toBe(of('2001:db8:1:300::9'));
  expect(of('::ffff:192.0.2.1')).toBe('192.0.2.1');
});

test.each([
  ['harbour-quarter.plan.txt', 'harbour-quarter'],
  ['town.city (1).json', 'town-city-1'],
  ['_Ærø & 東京.osm', 'Ærø-東京'],
  ['???.city.json', 'city'],
  [`${'a'.repeat(99)}.osm`, 'a'.repeat(64)],
])('%s is published as %s', (file, name) => {
  expect([cityNameFrom(file), cityNameProblem(name)]).toEqual([name, undefined]);
});
