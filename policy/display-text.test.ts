import fc from 'fast-check';
import { expect, it } from 'vitest';
import { displayOrigin, displayText } from './display-text.ts';

it.each([
  ['Grüße, 東京 <b>\r\n\r\nDana', 'Grüße, 東京 <b>\n\nDana'],
  ['invoice\u202efdp.exe', 'invoice⟦U+202E⟧fdp.exe'],
  ['da\u200bna\u3164\0', 'da⟦U+200B⟧na⟦U+3164⟧⟦U+0000⟧'],
  [`hi${'\u{e0041}'.repeat(50)}`, 'hi⟦50 hidden characters⟧'],
  [`a@x.test${' \u00a0'.repeat(200)}b@evil.test`, 'a@x.test ⟦400 spaces⟧ b@evil.test'],
  [`a${'\n '.repeat(40)}b`, 'a ⟦40 line breaks⟧\nb'],
  [`a${'\u0301'.repeat(104)}`, `a${'\u0301'.repeat(4)}⟦100 hidden characters⟧`],
  ['می\u200cخواهم بروم.', 'می\u200cخواهم بروم.'],
  ['क्\u200dष 👩🏽\u200d💻 ❤\ufe0f 1\ufe0f\u20e3', 'क्\u200dष 👩🏽\u200d💻 ❤\ufe0f 1\ufe0f\u20e3'],
  ['به علی\u200cرضا@bank.test', 'به علی⟦U+200C⟧رضا@bank.test'],
  ['نامه\u200cها.ایران', 'نامه⟦U+200C⟧ها.ایران'],
  ['❤\ufe0f.example', '❤⟦U+FE0F⟧.example'],
  ['da\u200dna می\u200c\u200cروم ۱۲\u200c۳', 'da⟦U+200D⟧na می⟦U+200C⟧⟦U+200C⟧روم ۱۲⟦U+200C⟧۳'],
  [`❤\ufe0f${'\u{e0101}'.repeat(9)}`, '❤\ufe0f⟦9 hidden characters⟧'],
])('shows %j as %j', (text, shown) => expect(displayText(text)).toBe(shown));

it('leaves no invisible character and no long padding in any text, and keeps every visible one', () => {
  const units = fc.constantFrom('a', ' ', '\n', '\r', '\t', '\u2003', '\u202e', '\u2066', '\u2028', '\ufeff', '\ud800');
  const visible = (text) => text.replace(/⟦.*?⟧|[^a]/gs, '');
  fc.assert(
    fc.property(fc.string({ unit: units, maxLength: 80, size: 'max' }), (text) => {
      const shown = displayText(text);
      expect(shown).not.toMatch(/[\r\u202e\u2066\u2028\ufeff\ud800]|\s{9}/);
      expect(visible(shown)).toBe(visible(text));
    }),
    { seed: 1 },
  );
});

it.each([
  ['https://shop.example', 'shop.example'],
  ['https://аpple.com:8443', 'xn--pple-43d.com:8443'],
  ['https://bank.example@evil.example', 'evil.example'],
  ['http://shop.localhost:3000', 'http://shop.localhost:3000'],
  ['no\u202e origin', 'no⟦U+202E⟧ origin'],
])('shows the origin %s as %s', (origin, shown) => expect(displayOrigin(origin)).toBe(shown));
