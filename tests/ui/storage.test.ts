import { afterEach, expect, test, vi } from 'vitest';
import { StoredMap } from '../../src/ui/stored-map.ts';
import { recall, remember } from '../../src/ui/tab-memory.ts';

afterEach(() => vi.unstubAllGlobals());

function storageWith(values) {
  return Object.assign(Object.create({ getItem: (key) => values[key] ?? null }), values);
}

test('a damaged value costs no other', () => {
  vi.stubGlobal('addEventListener', () => {});
  vi.stubGlobal('localStorage', storageWith({ 'citykit.box.a': '{', 'citykit.box.b': '2', 'citykit.other.c': '3' }));
  expect([...new StoredMap('box').items]).toEqual([['b', 2]]);
});

test('a tab recalls what its storage would not take, in place of what that still holds', () => {
  const setItem = () => {
    throw new DOMException('Full', 'QuotaExceededError');
  };
  vi.stubGlobal('sessionStorage', Object.assign(storageWith({ token: 'wrong' }), { setItem }));
  expect(recall('token')).toBe('wrong');
  remember('token', 'right');
  expect(recall('token')).toBe('right');
});
