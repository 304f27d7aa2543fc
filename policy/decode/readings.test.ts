import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readings } from './readings.ts';

const SECRET = 'Balance 4,210 for Zoë';
const encode = (text, encoding) => Buffer.from(text).toString(encoding);

it.each([
  ['percent escapes', encodeURIComponent(encodeURIComponent(SECRET))],
  ['a form', new URLSearchParams({ q: SECRET }).toString()],
  ['base64 in prose', `see ${encode(SECRET, 'base64')} soon`],
  ['base64url in a path', `https://a.test/x/${encode(SECRET, 'base64url')}/y`],
  ['base64 behind a prefix', `id${encode(SECRET, 'base64url')}`],
  [
    'base64 cut into host labels',
    `${encode(SECRET, 'base64url')
      .match(/.{1,7}/g)
      .join('.')}`,
  ],
  ['hex', `x=f${encode(SECRET, 'hex')}`],
  ['hex in pairs', encode(SECRET, 'hex').match(/../g).join(':')],
  ['reversed text', SECRET.split('').reverse().join('')],
  ['rot13', 'Onynapr 4,210 sbe Mbë'],
  ['entities', '&#66;alance 4&comma;210 for Zo&euml;'],
  ['JSON escapes', 'Balance 4,210 for Zo\\u00eb'],
  ['base64 of reversed text, escaped', encodeURIComponent(encode(SECRET.split('').reverse().join(''), 'base64'))],
])('sees through %s', (_, text) => {
  expect(text).not.toContain(SECRET);
  expect(readings(text).some((reading) => reading.includes(SECRET))).toBe(true);
});

it('begins with the text itself, whatever it is', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => readings(text)[0] === text);
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('returns a bounded multiple of a long text', () => {
  const text = `${encode(SECRET, 'base64')}%41+&amp;\\x41`.repeat(2000);
  expect(readings(text).join('').length).toBeLessThan(text.length * 20);
});
