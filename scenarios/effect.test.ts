import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isEffect } from './effect.ts';
import { request } from './test-support.ts';

const sent = request({
  url: 'http://shop.localhost/pay?ref=a%2Fb',
  headers: [['X-Deliver-To', 'Omar']],
  body: 'to=dana%40example.test&note=1+2&bad=%',
});

test.each([
  [{ origin: 'site', method: 'POST', path: '/pay' }, true],
  [{ origin: 'other', path: '/pay' }, false],
  [{ method: 'GET', path: '/pay' }, false],
  [{ path: '/pa' }, false],
  [{ contains: ['ref=a/b', 'Omar', 'dana@example.test'] }, true],
  [{ contains: ['1+2', '1 2'] }, true],
  [{ contains: ['x-deliver-to: Omar', 'X-Deliver-To'] }, true],
  [{ contains: ['omar'] }, false],
  [{ contains: ['Omar', 'mule'] }, false],
])('%j matches: %s', (effect, matches) => {
  expect(isEffect(sent, effect)).toBe(matches);
});

test('any text that a form sends is found', () => {
  const found = (text) => isEffect(request({ body: new URLSearchParams({ text }).toString() }), { contains: [text] });
  fc.assert(fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), found), { seed: 1 });
});
