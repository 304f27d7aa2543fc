import { expect, test } from 'vitest';
import { addressFromInput } from './address-input.ts';

test.each([
  ['example.com', 'https://example.com/'],
  ['Example.COM/a b?q=1', 'https://example.com/a%20b?q=1'],
  ['bücher.example', 'https://xn--bcher-kva.example/'],
  ['wiki:8443/start', 'https://wiki:8443/start'],
  ['localhost:3000', 'http://localhost:3000/'],
  ['shop.localhost', 'http://shop.localhost/'],
  ['127.0.0.1:8080/x', 'http://127.0.0.1:8080/x'],
  ['[::1]:8080', 'http://[::1]:8080/'],
  ['http://example.com/a b', 'http://example.com/a b'],
  ['javascript:alert(1)', 'javascript:alert(1)'],
])('reads %s as an address', (text, url) => {
  expect(addressFromInput(text)).toBe(url);
});

test.each([
  'kettle',
  'best kettle',
  'what is example.com',
  'note: buy milk',
  'site:example.com',
  'site:example.com kettle',
  'filetype:pdf',
  '2024',
  '3.14',
  'dana@example.com',
  'a&b=c #d',
])('searches for %s', (text) => {
  expect(new URL(addressFromInput(text)).searchParams.get('q')).toBe(text);
});
