import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addressFindings, canonicalUrl, classifyHost, originOf, siteOf, upgraded } from './address.ts';

const rules = (url, more = {}, loopbackOnly = false) =>
  addressFindings(
    { kind: 'page', url, initiator: null, pageUrl: null, redirectedFrom: null, ...more },
    { classify: classifyHost, loopbackOnly },
  ).map(({ rule }) => rule.replace('address.', ''));

it.each([
  ['loopback', ['localhost', 'Shop.Localhost.', '127.9.9.9', '[::1]', '[::ffff:7f00:1]', '0.0.0.0', '2130706433']],
  [
    'private',
    [
      '10.0.0.1',
      '172.16.0.1',
      '192.168.1.1',
      '100.64.0.1',
      '[fd00::1]',
      '[fe80::1]',
      '[64:ff9b::a00:1]',
      'nas',
      'nas.local',
    ],
  ],
  ['public', ['shop.test', 'localhost.evil.test', '127.0.0.1.evil.test', '8.8.8.8', '172.32.0.1', '[2606:4700::1]']],
])('classes %s hosts', (expected, hosts) => {
  expect(hosts.filter((host) => classifyHost(host) !== expected)).toEqual([]);
});

it('spells an address one way', () => {
  expect(canonicalUrl('HTTPS://Bücher.Test.:443/a/%2e%2e/%61dmin%2f')?.href).toBe(
    'https://xn--bcher-kva.test/admin%2F',
  );
  expect(canonicalUrl('not an address')).toBeNull();
  const paths = fc.string({ unit: fc.constantFrom('%', '2', 'e', '5', '/', '.', '%32', '%65', 'é') });
  const stable = fc.property(paths, (path) => {
    const once = canonicalUrl(`https://a.test/${path}`).href;
    expect(canonicalUrl(once).href).toBe(once);
  });
  fc.assert(stable, { seed: 1, numRuns: 1000 });
});

it.each([
  ['wss://a.shop.co.uk.:443/x', 'https://a.shop.co.uk', 'shop.co.uk'],
  ['ws://a.localhost:81', 'http://a.localhost:81', 'a.localhost'],
  ['blob:https://dana.github.io/1', 'https://dana.github.io', 'dana.github.io'],
  ['http://127.1:81', 'http://127.0.0.1:81', '127.0.0.1'],
  ['http://[::1]/', 'http://[::1]', '[::1]'],
  ['data:text/html,hi', 'null', 'null'],
])('gives the origin and site of %s', (url, origin, site) => {
  expect([originOf(url), siteOf(url)]).toEqual([origin, site]);
});

describe('a request', () => {
  it.each([
    ['https://shop.test/', []],
    ['http://shop.localhost:8080/', []],
    ['about:blank', []],
    ['http://shop.test/', ['insecure']],
    ['ws://10.0.0.1/', ['insecure']],
    ['https://shop.test@evil.test/', ['credentials']],
    ['https://', ['invalid']],
    ...[
      'file:///etc/passwd',
      'javascript:1',
      'data:text/html,a',
      'blob:https://a.test/1',
      'mailto:a@b.test',
      'about:gpu',
    ].map((url) => [url, ['scheme']]),
    ...[
      '169.254.169.254',
      '0xa9fea9fe',
      '[::ffff:169.254.169.254]',
      '[fd00:ec2::254]',
      'metadata.google.internal.',
    ].map((host) => [`https://${host}/`, ['metadata']]),
  ])('to %s is refused for %j', (url, expected) => expect(rules(url)).toEqual(expected));

  it('may embed data: and blob:, but not by a redirect, and never a file', () => {
    expect(rules('data:image/png,a', { kind: 'resource' })).toEqual([]);
    expect(rules('data:text/html,a', { kind: 'frame', redirectedFrom: 'https://a.test/' })).toEqual(['scheme']);
    expect(rules('file:///a', { kind: 'frame' })).toEqual(['scheme']);
  });

  it.each([
    { initiator: 'https://evil.test' },
    { redirectedFrom: 'https://evil.test/go' },
    { initiator: 'null', pageUrl: 'https://evil.test/' },
    { kind: 'script', initiator: 'http://localhost', pageUrl: 'https://evil.test/' },
    { kind: 'script' },
  ])('cannot reach inward with %j', (source) => {
    expect(rules('http://localhost/', source)).toEqual(['private']);
    expect(rules('https://192.168.0.1/', source)).toEqual(['private']);
  });

  it('can reach inward from the browser itself, or from as far in', () => {
    expect(rules('http://localhost/', { pageUrl: 'https://shop.test/' })).toEqual([]);
    expect(rules('https://10.0.0.1/', { kind: 'script', initiator: 'https://10.0.0.2' })).toEqual([]);
    expect(rules('http://localhost/', { kind: 'script', initiator: 'https://10.0.0.2' })).toEqual(['private']);
  });

  it('stays on loopback on an outdated runtime', () => {
    expect(rules('https://shop.test/', {}, true)).toEqual(['loopback-only']);
    expect(rules('http://localhost/', { kind: 'script' }, true)).toEqual([]);
  });
});

it.each([
  ['http://shop.test/a?b#c', 'https://shop.test/a?b#c'],
  ['HTTP://shop.test:80/', 'https://shop.test/'],
  ['http://10.0.0.1:8080/', 'https://10.0.0.1:8080/'],
  ['http://shop.localhost/', 'http://shop.localhost/'],
  ['mailto:a@shop.test', 'mailto:a@shop.test'],
])('asks for %s as %s', (written, asked) => {
  expect(upgraded(written)).toBe(asked);
});
