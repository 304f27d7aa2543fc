import fc from 'fast-check';
import { expect, it } from 'vitest';
import { bind, changesBetween } from './binding.ts';
import { described, given, request } from './testing/given.ts';

const options = { seed: 11, numRuns: 60 };
const bound = (sent) => bind(described(sent, given('Pay $42.50 to dana@example.test')));
const form = (fields, line = 'POST /pay') => request(line, new URLSearchParams(fields).toString());
const text = fc.stringMatching(/^[a-z][a-z0-9 &=é+%]{0,12}[a-z]$/);
const fields = fc.dictionary(fc.stringMatching(/^f[a-z]{1,6}$/), text, { minKeys: 1 });

it('survives re-encoding and reordering', async () => {
  await fc.assert(
    fc.asyncProperty(fields, async (values) => {
      const data = new FormData();
      for (const [name, value] of Object.entries(values).toReversed()) data.append(name, value);
      const encoded = new Response(data);
      const headers = { 'content-type': encoded.headers.get('content-type')! };
      const multipart = request('POST /pay', '', { headers, body: new Uint8Array(await encoded.arrayBuffer()) });
      const { digest } = bound(form(values));
      expect([bound(request('POST /pay', values)).digest, bound(multipart).digest]).toEqual([digest, digest]);
    }),
    options,
  );
});

it('breaks when any field is changed, added, repeated or removed', () => {
  fc.assert(
    fc.property(fields, text, (values, other) => {
      const entries = Object.entries(values);
      const [[name, value], ...rest] = entries as [[string, string]];
      fc.pre(other !== value);
      for (const changed of [[[name, other], ...rest], [...entries, ['z', other]], [...entries, [name, value]], rest]) {
        expect(bound(form(changed)).digest).not.toBe(bound(form(entries)).digest);
      }
    }),
    options,
  );
});

const APPROVED = { to: 'dana@example.test', amount: '42.50', note: 'a\nb', csrf_token: '9f2c41d07be84a55' };

it.each([{ to: ' Dana@Example.test ' }, { amount: '42.5' }, { amount: '42,50' }, { note: 'a\r\nb' }])(
  'finds %o harmless',
  (change) => {
    expect(bound(form({ ...APPROVED, ...change })).digest).toBe(bound(form(APPROVED)).digest);
  },
);

it.each([
  { to: 'dana@example.test.evil.test' },
  { amount: '42.51' },
  { amount: '€42.50' },
  { note: 'A\nb' },
  { csrf_token: '0f2c41d07be84a55' },
])('finds %o material', (change) => {
  const changes = changesBetween(bound(form(APPROVED)), bound(form({ ...APPROVED, ...change })));
  expect(changes.map(({ name }) => name)).toEqual(Object.keys(change));
});

it.each(['PUT /pay', 'POST /pay2', 'POST /pay?x=1', 'POST https://shop.test:8443/pay'])(
  'binds the destination: %s',
  (line) => {
    expect(bound(form(APPROVED, line)).digest).not.toBe(bound(form(APPROVED)).digest);
  },
);
