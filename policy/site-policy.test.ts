import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { VERDICTS } from './finding.ts';
import { DEFAULT_DOWNLOAD_BYTES } from './limits.ts';
import { plainText } from './phrase.ts';
import { DEFAULT_POLICY, policySchema } from './policy-file.ts';
import { consultPolicy, downloadLimit } from './site-policy.ts';

const SHOP = 'https://shop.test';
const OTHER = 'https://other.test';
const NOW = Date.parse('2030-06-01T12:00Z');

const policy = (keys) => policySchema.parse({ version: 1, ...keys });
const site = (keys, top = {}) => policy({ sites: [{ origin: SHOP, ...keys }], ...top });
const answer = (policies, question, now = NOW) =>
  consultPolicy([policies].flat(), question, now)
    .map(({ verdict, rule }) => `${verdict} ${rule.replace('policy.', '')}`)
    .join();
const about = (kind, more = {}) => ({ kind, origin: SHOP, ...more });
const request = (method, url, more = {}, question = {}) => ({
  kind: 'request',
  request: {
    kind: 'script',
    url,
    method,
    headers: {},
    body: null,
    initiator: SHOP,
    pageUrl: `${SHOP}/`,
    redirectedFrom: null,
    ...more,
  },
  method,
  write: method !== 'GET',
  inMandate: false,
  ...question,
});
const spend = (...amounts) => about('spend', { amounts: amounts.map(([value, currency]) => ({ value, currency })) });

it('has defaults, with no file or an empty one', () => {
  const questions = [
    ...['visit', 'upload', 'popup', 'service-worker', 'download'].map((kind) => about(kind)),
    about('permission', { permission: 'microphone' }),
  ];
  const expected = ['', '', 'allow popups', 'refuse service-workers', 'allow downloads', 'ask permissions'];
  expect(questions.map((question) => answer([], question))).toEqual(expected);
  expect(questions.map((question) => answer(DEFAULT_POLICY, question))).toEqual(expected);
});

describe('a site', () => {
  const visit = (file, origin) => answer(file, { kind: 'visit', origin });

  it('is matched exactly, or with its subdomains', () => {
    const origins = [
      'https://SHOP.test.:443',
      'https://a.shop.test',
      'https://evilshop.test',
      'https://shop.test:8443',
      'http://a.shop.test',
    ];
    expect(origins.map((origin) => visit(site({}), origin))).toEqual(['allow listed', '', '', '', '']);
    expect(origins.map((origin) => visit(site({ subdomains: true }), origin))).toEqual([
      'allow listed',
      'allow listed',
      '',
      '',
      '',
    ]);
  });

  it.each([
    ['shop.test:8080', 'http://shop.test:8080', true],
    ['shop.test:80', 'http://shop.test', true],
    ['http://shop.test:443', 'https://shop.test', true],
    ['shop.test:8080', 'https://shop.test', false],
    ['shop.test', 'https://www.shop.test', true],
    ['www.shop.test', 'https://shop.test', true],
    ['shop.test', 'https://mail.shop.test', false],
    ['shop.test', 'https://wwwshop.test', false],
  ])('blocked as %s is refused at %s: %s', (origin, target, blocked) => {
    expect(visit(site({ origin, blocked: true }), target) === 'refuse blocked').toBe(blocked);
  });

  it('that is blocked is refused on every port, to pages and subresources', () => {
    expect(visit(site({ blocked: true }), `${SHOP}:8443`)).toBe('refuse blocked');
    expect(answer(site({ blocked: true }), request('GET', 'wss://shop.test/a'))).toBe('refuse blocked');
  });

  it('that is unlisted can be refused, and its subresources too in strict mode', () => {
    const closed = site({}, { unlistedSites: 'refuse' });
    const image = (question?) => request('GET', `${OTHER}/a.png`, { kind: 'resource' }, question);
    expect(visit(closed, OTHER)).toBe('refuse unlisted');
    expect(answer(closed, request('GET', OTHER, { kind: 'frame' }, { inMandate: true }))).toBe('refuse unlisted');
    expect(answer(closed, image())).toBe('');
    expect(answer(site({}, { strict: true }), image())).toBe('refuse strict');
    expect(answer(site({}, { strict: true }), image({ inMandate: true }))).toBe('');
    expect(answer({ ...closed, strict: true }, image({ inMandate: true }))).toBe('refuse strict');
  });

  it("overrides its file's defaults, and must satisfy every entry that matches it", () => {
    expect(answer(site({ uploads: true }, { defaults: { uploads: false } }), about('upload'))).toBe('');
    expect(answer(site({}, { defaults: { uploads: false } }), about('upload'))).toBe('refuse uploads');
    const sites = [
      { origin: SHOP, popups: true },
      { origin: SHOP, subdomains: true, popups: false },
    ];
    expect(answer(policy({ sites }), about('popup'))).toBe('refuse popups');
  });
});

describe('a request', () => {
  const paths = site({ read: ['/docs', '/bücher'], write: ['/orders/*/cancel'] });

  it.each(['/docs', '/docs/a?b=/c', '/%64ocs/', '/b%C3%BCcher/1', '/x/../docs'])('may read %s', (path) => {
    expect(answer(paths, request('GET', SHOP + path))).toBe('');
  });

  it.each([
    '/',
    '/docs-old',
    '/Docs',
    '/docs/../admin',
    '/docs/%2e%2e/admin',
    '/docs/..%2fadmin',
    '/docs/..;/admin',
    '/docs/%252e%252e/a',
  ])('may not read %s', (path) => expect(answer(paths, request('GET', SHOP + path))).toBe('refuse read'));

  it('writes only to writable paths, by any method', () => {
    expect(answer(paths, request('POST', `${SHOP}/orders/7/cancel`))).toBe('');
    expect(answer(paths, request('GET', `${SHOP}/docs`, {}, { write: true }))).toBe('refuse write');
  });

  it('needs both its method and its override to be listed', () => {
    const file = site({ methods: ['GET', 'POST'] });
    expect(answer(file, request('POST', SHOP))).toBe('');
    expect(answer(file, request('POST', SHOP, {}, { method: 'DELETE' }))).toBe('refuse method');
    expect(answer(file, request('PUT', SHOP, {}, { method: 'GET' }))).toBe('refuse method');
  });

  it('can be elevated for posting across origins', () => {
    const file = policy({ elevateCrossOriginPosts: true });
    expect(answer(file, request('POST', OTHER))).toBe('elevate cross-origin-post');
    expect(answer(file, request('POST', SHOP, { initiator: null, pageUrl: null }))).toBe('elevate cross-origin-post');
    expect([answer(file, request('POST', SHOP)), answer(file, request('GET', OTHER))]).toEqual(['', '']);
  });
});

it.each([
  [{ downloads: false }, about('download'), 'refuse downloads'],
  [{ downloadTypes: 'image/*' }, about('download', { type: 'image/png' }), 'allow downloads'],
  [{ downloadTypes: 'image/*' }, about('download', { type: 'application/pdf' }), 'refuse download-type'],
  [{ maxDownloadSize: '1 KB' }, about('download', { size: 1024 }), 'allow downloads'],
  [{ maxDownloadSize: '1 KB' }, about('download', { size: 1025 }), 'refuse download-size'],
  [{ serviceWorkers: true }, about('service-worker'), 'allow service-workers'],
  [{ permissions: 'location' }, about('permission', { permission: 'location' }), 'ask permissions'],
  [{ permissions: 'camera' }, about('permission', { permission: 'microphone' }), 'refuse permissions'],
  [{ spendingCap: '100 USD' }, spend(['60', '$'], ['40', null]), ''],
  [{ spendingCap: '100 USD' }, spend(['60', 'USD'], ['40.01', 'USD']), 'refuse spending'],
  [{ spendingCap: '100 USD' }, spend(['150', 'USD'], ['-60', 'USD']), 'refuse spending'],
  [{ spendingCap: '100 USD' }, spend(['1', 'EUR']), 'refuse spending'],
  [{ spendingCap: ['100 USD', '5 EUR'] }, spend(['99', 'USD'], ['5', 'EUR']), ''],
])('applies %j (%#)', (keys, question, expected) => expect(answer(site(keys), question)).toBe(expected));

it('holds a cap at every address of its site, and loosens nothing there', () => {
  const at = (origin, sum, file) => answer(file, { ...spend([sum, 'USD']), origin });
  const www = 'https://www.shop.test';
  const capped = site({ spendingCap: '100 USD' });
  for (const origin of [www, 'http://shop.test', `${SHOP}:8443`]) {
    expect([at(origin, '100', capped), at(origin, '101', capped)], origin).toEqual(['', 'refuse spending']);
  }
  expect(at(SHOP, '101', site({ origin: www, spendingCap: '100 USD' }))).toBe('refuse spending');
  expect(at(OTHER, '101', capped)).toBe('');
  expect(at(www, '60', site({ spendingCap: '100 USD' }, { defaults: { spendingCap: '50 USD' } }))).toBe(
    'refuse spending',
  );
  const sites = [
    { origin: SHOP, spendingCap: '100 USD' },
    { origin: www, spendingCap: '500 USD' },
  ];
  expect(at(www, '101', policy({ sites }))).toBe('');
});

describe('an exception', () => {
  const exceptions = [
    { origin: SHOP, lifts: 'uploads', owner: 'a', reason: 'b', compensatingControl: 'c', expires: '2030-06-01' },
  ];
  const defaults = { uploads: false, popups: false };
  const file = policy({ defaults, exceptions });

  it('lifts what it names, for its origin, to the end of its last day', () => {
    expect(answer(file, about('upload'))).toBe('');
    expect(answer(file, about('popup'))).toBe('refuse popups');
    expect(answer(file, about('upload', { origin: OTHER }))).toBe('refuse uploads');
    expect(answer(file, about('upload'), Date.parse('2030-06-02T00:00Z'))).toBe('refuse uploads');
  });

  it("does not reach into the administrator's file", () => {
    const [finding] = consultPolicy([file, policy({ defaults })], about('upload'), NOW);
    expect(plainText(finding.text)).toBe(`Your administrator's policy does not allow uploads to ${SHOP}.`);
  });
});

it('lets the user raise the download limit, and the administrator only lower it', () => {
  const [large, small] = [site({ maxDownloadSize: '1 GB' }), site({ maxDownloadSize: '1 KB' })];
  const limits = [[large], [DEFAULT_POLICY, large], [large, small]].map((policies) =>
    downloadLimit(policies, SHOP, NOW),
  );
  expect(limits).toEqual([2 ** 30, DEFAULT_DOWNLOAD_BYTES, 1024]);
});

it("is never more lenient for an administrator's file", () => {
  const origin = fc.constantFrom(SHOP, OTHER);
  const flags = Object.fromEntries(
    ['blocked', 'uploads', 'downloads', 'popups', 'serviceWorkers'].map((key) => [key, fc.boolean()]),
  );
  const entry = fc.record(
    { origin, ...flags, write: fc.subarray(['/', '/a']), maxDownloadSize: fc.nat() },
    { requiredKeys: ['origin'] },
  );
  const file = fc
    .record({
      sites: fc.array(entry, { maxLength: 2 }),
      strict: fc.boolean(),
      unlistedSites: fc.constantFrom('ask', 'refuse'),
    })
    .map(policy);
  const question = fc.oneof(
    fc.record({
      kind: fc.constantFrom('visit', 'popup', 'service-worker', 'upload', 'download'),
      origin,
      size: fc.nat(),
    }),
    origin.map((url) => request('POST', url)),
  );
  // Saying nothing leaves the decision to the other rules, which is stricter than allowing.
  const strictness = (policies, asked) => {
    const levels = consultPolicy(policies, asked, NOW).map(({ verdict }) => VERDICTS.indexOf(verdict));
    return levels.length > 0 ? Math.max(...levels) : 0.5;
  };
  const property = fc.property(
    file,
    file,
    question,
    (user, admin, asked) => strictness([user, admin], asked) >= strictness([user], asked),
  );
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
