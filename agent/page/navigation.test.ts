import { expect, test } from 'vitest';
import { addressFor } from './navigation.ts';

test.each([
  [' https://shop.test/a ', 'https://shop.test/a'],
  ['shop.test/cart?x=1', 'https://shop.test/cart?x=1'],
  ['shop.localhost:8080', 'http://shop.localhost:8080/'],
  ['localhost.evil.test', 'https://localhost.evil.test/'],
  ['/orders', 'https://here.test/orders'],
  ['javascript:alert(1)', 'javascript:alert(1)'],
])('%j is put to the gate as %s', (text, url) => {
  expect(addressFor(text, 'https://here.test/page')).toBe(url);
});

test('words are not an address', () => {
  expect(() => addressFor('the shop', 'https://here.test/')).toThrow('the shop is not a web address');
});
