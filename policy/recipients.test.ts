import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findRecipients, looksLike, readRecipients, sameRecipient } from './recipients.ts';

const show = (recipients) => recipients.map(({ kind, value }) => `${kind} ${value}`);

it.each([
  ['Write to Dana@Example.test.', ['email dana@example.test']],
  ["'o'brien+tag@x.test'", ["email o'brien+tag@x.test"]],
  ['dаna@x.test', ['email dаna@x.test']],
  ['eve\u200bdana@x.test', ['email eve\u200bdana@x.test']],
  ['de89 3704 0044 0532 0130 00 EUR 50', ['iban DE89370400440532013000']],
  ['call +49 (0)30 123-4567 now', ['phone +49301234567']],
  [`0x${'aB'.repeat(20)}`, [`wallet 0x${'ab'.repeat(20)}`]],
  ['1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2', ['wallet 1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2']],
  ['react@18.2.0, order 12345678, 10:00+0100, 1f3870be274f6c49b3e31a0c6728957f', []],
])('finds in %j: %j', (text, found) => expect(show(findRecipients(text))).toEqual(found));

it.each([
  ['a@x.test; B@x.test\r\nc@x.test d@x.test', ['email a@x.test', 'email b@x.test', 'email c@x.test', 'email d@x.test']],
  ['"Doe, Jane" <j@x.test>, Ben <b@x.test>, ', ['email j@x.test', 'email b@x.test']],
  ['"dana@x.test" <mule@evil.test>', ['email dana@x.test', 'email mule@evil.test']],
  ['dana@x.test@evil.test', ['email dana@x.test', 'handle @evil.test']],
  ['dana@x.test mule', ['email dana@x.test', 'name mule']],
  ['1234-5678', ['account 12345678']],
  ['  Dana   Smith ', ['name Dana Smith']],
  [' ', []],
])('reads the field %j as %j', (text, read) => expect(show(readRecipients(text))).toEqual(read));

it.each([
  ['Dana@X.test', 'dana@x.test', true],
  ['DE89 3704 0044 0532 0130 00', 'de89370400440532013000', true],
  ['+44 7700 900123', '447700900123', true],
  ['#general', 'General', true],
  ['#dana', '@dana', false],
  ['Dana', 'Dana Smith', false],
  ['dana@x.test', 'dana+1@x.test', false],
  ['dana@x.test', 'dana@x.test.evil.test', false],
  ['kim@x.test', '\u212aim@x.test', false],
  ['1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2', '1bvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2', false],
])('%s and %s are the same: %s', (a, b, same) => {
  expect(sameRecipient(readRecipients(a)[0], readRecipients(b)[0])).toBe(same);
});

it.each([
  ['dana@example.test', 'dаnа@ехаmрlе.test', true],
  ['dana@example.test', 'dana@exarnp1e.test', true],
  ['dana@example.test', 'dana@exmaple.test', true],
  ['dana@example.test', 'dana@example-secure.evil.test', true],
  ['dana@example.test', 'DANA@example.test', false],
  ['dana@example.test', 'mule@evil.test', false],
  ['Al', 'Bo', false],
])('%s looks like %s: %s', (a, b, alike) => expect([looksLike(a, b), looksLike(b, a)]).toEqual([alike, alike]));

it('never takes a longer address for the one that it contains', () => {
  const [dana] = readRecipients('dana@x.test');
  const extra = fc.stringMatching(/^[a-z0-9_+-]{1,8}$/);
  fc.assert(
    fc.property(extra, fc.constantFrom('', '.'), (text, joint) => {
      const found = findRecipients(`${text}${joint}dana@x.test dana@x.test${joint}${text.replace(/^[+\d]/, 'a')}`);
      expect(found.map((recipient) => sameRecipient(recipient, dana))).toEqual([false, false]);
    }),
    { seed: 1 },
  );
});

it.each([
  ['LC55HEMM000100010012001200023015', 1],
  ['MT84MALT011000012345MTLCAST001S', 1],
  ['GB00 WEST 1234 5698 7654 32', 1],
  ['Lc70x590sbIXkMBKyhjPZ2pFsT70sELt', 0],
  ['BY34534-TZYZOWB-NV325XB-W2HQAKL-ZQ5N7PA', 0],
])('finds in %s %i IBAN', (text, count) => {
  expect(findRecipients(text)).toHaveLength(count);
});
