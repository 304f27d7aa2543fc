import fc from 'fast-check';
import { expect, it } from 'vitest';
import { request } from '../../agent/gate/testing/given.ts';
import { decodeRequest } from '../decode/request.ts';
import { bind } from './binding.ts';

const options = { seed: 11, numRuns: 60 };
const bound = (sent) => bind(sent, decodeRequest(sent));
const text = fc.stringMatching(/^[a-z][a-z0-9 &=é+%]{0,12}[a-z]$/);
const fields = fc.array(fc.tuple(fc.stringMatching(/^f[a-z]{1,6}$/), text), { minLength: 1 });

async function multipart(entries) {
  const data = new FormData();
  for (const [name, value] of entries) data.append(name, value);
  const encoded = new Response(data);
  const headers = { 'content-type': encoded.headers.get('content-type')! };
  return request('POST /pay', '', { headers, body: new Uint8Array(await encoded.arrayBuffer()) });
}

it('holds a multipart body by its parts, whatever its boundary', async () => {
  await fc.assert(
    fc.asyncProperty(fields, text, async (entries, other) => {
      const digest = bound(await multipart(entries));
      expect(bound(await multipart(entries))).toBe(digest);
      for (const changed of [[...entries, ['z', other]], [...entries, entries[0]], entries.slice(1)]) {
        expect(bound(await multipart(changed))).not.toBe(digest);
      }
    }),
    options,
  );
});

it.each([
  [request('POST /pay', 'amount=20.00'), request('POST /pay', 'amount=20,00')],
  [request('POST /pay', { all: false }), request('POST /pay', { all: 'false' })],
  [request('POST /pay', 'to=Dana@x.test'), request('POST /pay', 'to=dana@x.test')],
  [request('POST /pay', 'a=1;b=2'), request('POST /pay', 'a=1%3Bb%3D2')],
  [request('POST /pay', 'a=1&b=2'), request('POST /pay', 'b=2&a=1')],
  [request('POST /pay', 'a=1'), request('POST /pay', 'a=1+')],
  [request('POST /pay', 'a=1'), request('PUT /pay', 'a=1')],
  [request('POST /pay', 'a=1'), request('POST /pay?', 'a=1')],
  [request('POST /pay', 'a=1'), request('POST /pay', 'a=1', { headers: { 'content-type': 'text/plain' } })],
  [request('GET /pay'), request('GET /pay', undefined, { headers: { 'x-to': 'mule' } })],
])('equates nothing that a server may read differently (%#)', (first, second) => {
  expect(bound(first)).toBe(bound({ ...first }));
  expect(bound(first)).not.toBe(bound(second));
});
