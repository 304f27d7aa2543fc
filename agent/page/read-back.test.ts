import { expect, test } from 'vitest';
import { readBack } from './read-back.ts';

const unchanged = { before: '', after: '' };

test.each([
  ['a\nb', 'a\nb', 'same'],
  ['4242424242424242', '4242 4242 4242 4242', 'formatted'],
  ['5551234567', '(555) 123-4567', 'formatted'],
  ['sw1a 1aa', 'SW1A 1AA', 'formatted'],
  ['ada@shop.test.example', 'ada@shop.test', 'different'],
  ['ada-b@shop.test', 'adab@shop.test', 'different'],
  ['1234.5', '$1,234.50', 'formatted'],
  ['1234.5', '1.234,50 €', 'formatted'],
  ['5551234567', '+1 (555) 123-4567', 'formatted'],
  ['12345', '12345-____', 'formatted'],
  ['ab12cd', 'AB12-CD', 'formatted'],
  ['12/24/1990', '01/22/4199', 'different'],
  ['1234', '1.234', 'different'],
  ['1234', '$12.34', 'different'],
  ['7', '07', 'different'],
  ['a:\n  b', 'a:\n    b', 'different'],
  ['a:\n  b', 'a:\n\n\u00a0 b', 'formatted'],
  ['007', '7', 'different'],
  ['150', '1.50', 'different'],
  ['1,50', '150', 'different'],
  ['-5', '5', 'different'],
  ['5', '-5', 'different'],
  ['hello', '', 'different'],
  ['1/12/2031', '11/22/031_', 'different'],
  ['1/12/2031', '11/2/2031', 'different'],
  ['1/2', '12', 'different'],
  ['3/4/2031', '03/04/2031', 'formatted'],
  ['24.12.1990', '24/12/1990', 'formatted'],
  ['12/31', '12 / 31', 'formatted'],
  ['12-34-56', '123456', 'formatted'],
  ['1,234.50', '$1,234.50', 'formatted'],
  ['$12.40', '12.4', 'formatted'],
  ['1234,5', '1.234,50 €', 'formatted'],
  ['$12', '12 €', 'different'],
  ['1,234', '1.234', 'different'],
  ['4242424242424242421', '4242424242424242422', 'different'],
])('typing %j and finding %j is %s', (typed, held, outcome) => {
  expect(readBack(typed, held, unchanged)).toBe(outcome);
});

test('entries that became tokens beside the field were kept', () => {
  const typed = 'ada@shop.test, bob@shop.test';
  expect(readBack(typed, 'bob@shop.test', { before: 'To', after: 'To ada@shop.test' })).toBe('formatted');
  expect(readBack(typed, '', { before: 'To', after: 'To ada@shop.test' })).toBe('different');
  expect(readBack(typed, '', { before: typed, after: typed })).toBe('different');
});
