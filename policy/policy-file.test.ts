import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { MAX_POLICY_CHARACTERS } from './limits.ts';
import { DEFAULT_POLICY, parsePolicy, PolicyError, policySchema, policyText } from './policy-file.ts';

const FILE = `version: 1
strict: true
defaults:
  uploads: false
  maxDownloadSize: 1.5 MB
sites:
  - origin: https://shop.example
    subdomains: true
    write: [/cart]
    methods: [GET, POST]
    spendingCap: 1250.50 EUR
exceptions:
  - origin: https://shop.example
    lifts: [uploads]
    owner: Dana
    reason: 'Returns: photos'
    compensatingControl: Weekly review
    expires: 2030-12-31
`;
const POLICY = parsePolicy(FILE);

function failure(text) {
  try {
    parsePolicy(text);
  } catch (error) {
    expect(error).toBeInstanceOf(PolicyError);
    return error.message;
  }
}

it('reads each kind of value', () => {
  expect(POLICY).toMatchObject({
    strict: true,
    unlistedSites: 'ask',
    defaults: { uploads: false, maxDownloadSize: 1_572_864 },
    sites: [{ origin: 'https://shop.example', spendingCap: [{ value: '1250.5', currency: 'EUR' }] }],
    exceptions: [{ expires: '2030-12-31', subdomains: false }],
  });
  expect(parsePolicy('version: 1\ndefaults:\nsites:\n')).toEqual(DEFAULT_POLICY);
});

it.each([
  ['a byte order mark and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
  ['no-break spaces', FILE.replaceAll(' ', '\u00a0')],
  ['other letter case', FILE.replace('true', 'Yes').replace('GET', 'get').replace('MB', 'mb').replace('EUR', 'eur')],
  ['decimal commas', FILE.replace('1.5', '1,5').replace('1250.50 EUR', '1.250,50 €')],
  [
    'origins as people type them',
    FILE.replace('https://shop.example', 'Shop.Example').replace('shop.example', 'shop.example.:443/'),
  ],
  ['JSON, indented with tabs', JSON.stringify(parse(FILE), null, '\t')],
  ['its own export', policyText(POLICY)],
])('reads the same policy from %s', (_, text) => expect(parsePolicy(text)).toEqual(POLICY));

it.each([
  ['version: 1', 'version: 2\nnewKey: 1', /^Line 1: "version" must be 1/],
  ['version: 1', '', /^Line 2: "version" is missing/],
  ['strict: true', 'strict: maybe', /^Line 2: "strict" must be true or false\. It is "maybe"/],
  ['strict: true', 'strict: true\nstrict: false', /^Line 3: "strict" is given twice/],
  ['strict: true', 'strict: *elsewhere', /^Line 2: .*alias/],
  ['strict: true', '__proto__: {}', /^Line 2: "__proto__" is not a key/],
  ['  uploads', '\tuploads', /^Line 4: This is not valid YAML/],
  ['uploads: false', 'upload: false', /^Line 4: "upload" is not a key/],
  ['uploads: false', 'serviceWorkers: true', /^Line 4: .*only for a listed site/],
  ['1.5 MB', '1,500 KB', /^Line 5: .*no thousands separator/],
  ['1.5 MB', '10', /^Line 5: .*with a unit/],
  ['https://shop.example', 'https://shop.example/cart', /^Line 7: .*origin alone/],
  ['https://shop.example', '"*.shop.example"', /^Line 7: .*subdomains: true/],
  ['https://shop.example', 'file:///etc', /^Line 7: .*web address/],
  ['[/cart]', '', /^Line 9: "write" must be a list/],
  ['[/cart]', 'cart', /^Line 9: "write" must start with \//],
  ['[/cart]', '[/cart*]', /^Line 9: .*whole segment/],
  ['POST', 'SEND', /^Line 10: "methods" must be one of GET/],
  ['1250.50 EUR', '1.250 KWD', /^Line 11: "spendingCap" could mean/],
  ['1250.50 EUR', '1250', /^Line 11: .*and a currency/],
  ['    owner: Dana\n', '', /^Line 13: "owner" is missing/],
  ['Weekly review', '" "', /^Line 17: "compensatingControl" must not be empty/],
  ['2030-12-31', '01/02/2030', /^Line 18: .*year-month-day/],
  ['2030-12-31', '2030-02-30', /^Line 18: .*year-month-day/],
  ['sites:', '---\nsites:', /^Line 6: A second document/],
  ['strict: true', 'strict true', /^Line 2: This line is neither/],
])('names the line and cause when %j becomes %j', (from, to, message) => {
  expect(failure(FILE.replace(from, to))).toMatch(message);
});

it.each([
  ['', /empty/],
  ['just words', /set of "key: value" lines/],
  [Buffer.from(FILE, 'utf16le').toString(), /UTF-8/],
  ['#'.repeat(MAX_POLICY_CHARACTERS + 1), /longer than/],
  [`a: ${'['.repeat(20)}${']'.repeat(20)}`, /nested/],
  ['['.repeat(20_000), /nested/],
])('rejects what is no policy file (%#)', (text, message) => expect(failure(text)).toMatch(message));

it('answers any damage with a policy or a PolicyError', () => {
  const noise = fc.string({ unit: fc.constantFrom(...'-:[]{}&*!|>"\'#?%, \n\ta1'.split('')) });
  const property = fc.property(fc.nat(FILE.length), fc.nat(30), noise, (at, cut, text) => {
    expect(failure(FILE.slice(0, at) + text + FILE.slice(at + cut)) ?? 'Line 1: ').toMatch(/^Line [1-9]\d*: /);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

it('reads back whatever it exports', () => {
  const words = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => text.trim() && !text.includes('\u00a0'));
  const cap = fc.record({
    value: fc.nat().map((value) => String(value / 1000)),
    currency: fc.constantFrom('KWD', 'USD', '$'),
  });
  const property = fc.property(words, fc.nat(), cap, (reason, maxDownloadSize, money) => {
    const policy = policySchema.parse({
      ...POLICY,
      defaults: { maxDownloadSize, spendingCap: [money], read: [] },
      exceptions: [{ ...POLICY.exceptions[0], reason }],
    });
    expect(parsePolicy(policyText(policy))).toEqual(policy);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

it("reads the manual's example", () => {
  const manual = readFileSync(new URL('../docs/policy.md', import.meta.url), 'utf8');
  expect(parsePolicy(manual.split(/```(?:yaml)?/)[1]).sites).toHaveLength(2);
});
