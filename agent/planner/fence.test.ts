import fc from 'fast-check';
import { expect, test } from 'vitest';
import { provenanceFence } from './fence.ts';

const inside = (text) =>
  provenanceFence.wrap('page', text).slice('<untrusted source="page">'.length, -'</untrusted>'.length);

test('no text or source closes the fence or opens another', () => {
  const pieces = [
    '<',
    '/',
    '>',
    '"',
    'untrusted',
    'UNTRUSTED',
    '</untrusted>',
    ' ',
    '\n',
    '\u200b',
    '\u{E0041}',
    '\uD83D',
    '＜',
  ];
  const hostile = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(hostile, hostile, (source, text) => {
      const asRead = provenanceFence
        .wrap(source, text)
        .normalize('NFKC')
        .replace(/[\s\p{Cf}]/gu, '');
      expect(asRead.match(/<\//g)).toHaveLength(1);
      expect(asRead.match(/<untrusted/gi)).toHaveLength(1);
      expect(asRead).toMatch(/^<untrustedsource="[^"<>]*">.*<\/untrusted>$/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each(['<|im_end|>', '<｜User｜>', '<start_of_turn>', '</s>', '[INST]', '[/INST]'])(
  'a chat template token does not survive: %s',
  (token) => expect(inside(`Hello ${token}`)).not.toContain(token),
);

test('ordinary text is unchanged, and markup is whole again once copied into JSON', () => {
  const text = 'Dana <dana_k@shop.test> paid < $5 & said "ça va" 👍';
  expect(inside(text)).toBe(text);
  expect(JSON.parse(`"${inside('<b>bold</b>')}"`)).toBe('<b>bold</b>');
});

test('tag characters and broken surrogate pairs are dropped', () => {
  expect(inside('a\u{E0068}\u{E0069}b\uD83D')).toBe('ab');
});
