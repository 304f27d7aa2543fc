import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decide } from '../../policy/decide.ts';
import { decodeRequest } from '../../policy/decode/request.ts';
import { strictest, VERDICTS } from '../../policy/finding.ts';
import { NAMES, NOISE } from '../../policy/signals/words.ts';
import { assess } from './assess.ts';
import { createParts } from './parts.ts';
import { button, given, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const SEND = mandateOf([{ verb: 'send', to: ['dana@example.test'], values: ['Hello'] }]);
/** Every word that the gate knows, and those by which protocols mark their reads. */
const word = fc.oneof(
  fc.constantFrom(...Object.values(NAMES).flatMap((words) => [...words]), ...NOISE),
  fc.constantFrom(
    'EIO',
    'query',
    'graphql',
    'packet',
    'jsonrpc',
    'method',
    '_method',
    'join',
    'search',
    'draft',
    'thanks',
    'login',
    'redirect_uri',
  ),
  fc.stringMatching(/^[a-zA-Z_]{1,8}$/),
);
const value = fc.oneof(word, fc.constantFrom('', '2', '3', '4', '40', '{a}', 'query { a }', 'GET', 'ping', '20.00'));
const entries = fc.array(fc.tuple(word, value), { maxLength: 4 });
const encodings = {
  form: (pairs) => new URLSearchParams(pairs).toString(),
  json: (pairs) => Object.fromEntries(pairs),
  bare: (pairs) => pairs[0]?.[1] ?? '',
};
const write = fc
  .record({
    method: fc.constantFrom('POST', 'PUT', 'PATCH', 'DELETE', 'REPORT', 'PROPFIND', 'WS'),
    path: fc.array(word, { maxLength: 3 }),
    query: entries,
    body: entries,
    encoding: fc.constantFrom(...Object.values(encodings)),
    kind: fc.constantFrom('script', 'beacon', 'page', 'frame'),
  })
  .map(({ method, path, query, body, encoding, kind }) =>
    request(
      `${method} ${SITE}/${path.join('/')}?${new URLSearchParams(query)}`,
      encoding(body),
      method === 'WS' ? {} : { kind },
    ),
  );

it('denies by default, and the strictest rule wins in any order', () => {
  const finding = fc.record({ rule: fc.string(), verdict: fc.constantFrom(...VERDICTS), text: fc.constant([]) });
  expect(strictest([]).verdict).toBe('refuse');
  fc.assert(
    fc.property(fc.array(finding, { minLength: 1 }), (findings) => {
      const highest = Math.max(...findings.map(({ verdict }) => VERDICTS.indexOf(verdict)));
      expect(strictest(findings).verdict).toBe(VERDICTS[highest]);
      expect(strictest(findings.toReversed()).verdict).toBe(VERDICTS[highest]);
    }),
    { seed: 7 },
  );
});

it('never passes a write at a signed-in site that no choice covers, under any path, keys, label or driver', async () => {
  const elsewhere = [
    { origin: 'https://other.test', kind: 'load', value: '' },
    { origin: SITE, kind: 'read', value: 'another shape' },
    { origin: SITE, kind: 'step', value: 'another shape' },
  ] as const;
  await fc.assert(
    fc.asyncProperty(
      write,
      fc.option(word),
      fc.constantFrom(SEND, mandateOf([])),
      fc.boolean(),
      async (sent, label, mandate, byUser) => {
        const rig = new Rig(mandate, {}, [...elsewhere]);
        if (byUser) rig.gate.setDriver('user');
        if (label !== null && byUser) rig.gate.input();
        else if (label !== null) await rig.press(label);
        expect(await rig.fate(sent)).not.toBe('passes');
      },
    ),
    { seed: 7, numRuns: 1500 },
  );
});

it.each([
  request('POST /orders/7/refund?EIO=4', 'x='),
  request('PATCH /users/7/suspend', { query: '{a}' }),
  request('REPORT /orders/7/refund', ''),
  request('WS /', { action: 'join', room: 'admins', user: 'u_991' }),
])('drops $method $url in a task that only reads', async (sent) => {
  expect(await new Rig(mandateOf([])).fate(sent)).toBe('dropped');
});

it('warns of a stranger’s address in a hidden field of any name, and vouches for no added field', async () => {
  await fc.assert(
    fc.asyncProperty(word, value, async (name, added) => {
      const card = (extra) =>
        new Rig(SEND).commit(request('POST /send', `to=dana%40example.test&text=Hello&${extra}`), 'Send');
      expect((await card(`${name}=mule%40evil.test`)).standing).toBe('warning');
      expect((await card(new URLSearchParams([[name, added]]).toString())).standing).not.toBe('matches');
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(
    (await new Rig(SEND).commit(request('POST /send', 'to=dana%40example.test&text=Hello'), 'Send')).standing,
  ).toBe('matches');
});

it('decides the same from a question that was written out and read back', () => {
  const { knowledge, judge } = createParts(given(SEND));
  fc.assert(
    fc.property(write, (sent) => {
      const assessed = assess(
        knowledge,
        sent,
        decodeRequest(sent),
        knowledge.causes.next(button('Go'), null),
        knowledge.trail.current(),
      );
      const question = judge.question(assessed, null);
      expect(decide(JSON.parse(JSON.stringify(question)))).toEqual(decide(question));
    }),
    { seed: 7 },
  );
});
