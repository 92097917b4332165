import { expect, test } from 'vitest';
import { networkOf } from '../../src/node/server/network.ts';
import { screen } from '../../src/node/server/screening.ts';
import { cityNameFrom, cityNameProblem } from '../../src/notes/city-name.ts';

test.each([
  'Greetings from Fukuoka, with shiitake, from the cockpit',
  'Scunthorpe, Penistone and Essex have class',
  'A cocker spaniel reads Dickens; assess the cumin, the grapes and the analysis',
  'The therapist ordered a cocktail at 5.30pm. It was $3.50, i.e. cheap.Then we left',
  'This hit is a classic, as she said: a bass, a peacock, a title',
  'Room 455, off the A55: code 45542fbc-b00b-fa65',
  'A cumulus over the assembly; a shuttlecock in Sussex',
])('%s passes', (text) => expect(screen(text)).toBeNull());

test.each([
  'fuck',
  'Fucking hell',
  'sh1t',
  'what bullshit',
  'ｆｕｃｋ',
  'fu\u200bck you',
  'fuuuuck',
  'motherfuckers',
  'you asshole',
  'bitches',
])('%s is held by the filter', (text) => expect(screen(text)).toBe('filter'));

test.each([
  'http://a',
  'WWW.example.zz',
  'example.com',
  'example.me/x',
  'ｅｘａｍｐｌｅ．ｃｏｍ',
  '192.0.2.1',
  'me@example.org',
])('%s is held as a link', (text) => expect(screen(text)).toBe('link'));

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
