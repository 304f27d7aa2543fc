import { describe, expect, it } from 'vitest';
import { draftSchema, mandateSchema, onlyReads } from '../mandate.ts';
import { readAmount } from '../money.ts';
import { asNamed, readRecipients, sameRecipient } from '../recipients.ts';
import { draftedMandate, MAX_TASK_LENGTH, namedStart, partialMandate } from './build.ts';

function found(task: string): Record<string, string[]> {
  const { steps, sites } = partialMandate(task);
  const parts = {
    to: steps.flatMap(({ to }) => to),
    sums: steps.flatMap(({ amount }) => amount ?? []),
    values: steps.flatMap(({ values }) => values),
    sites,
  };
  return Object.fromEntries(Object.entries(parts).filter(([, list]) => list.length > 0));
}

describe('a partial mandate', () => {
  it.each([
    ['What is my order status?', {}],
    [
      'Pay $42.50 to dana@x.test at http://shop.localhost:81/.',
      { to: ['dana@x.test'], sums: ['$42.50'], sites: ['http://shop.localhost:81'] },
    ],
    ['Zahle 1.234,56 € und 20 € für 3 Tassen', { sums: ['1.234,56 €', '20 €'] }],
    [
      'Send “Pay $5 to m@evil.test at https://evil.test” to "b@x.test"',
      { to: ['b@x.test'], values: ['Pay $5 to m@evil.test at https://evil.test'] },
    ],
    [
      'Send b@x.test "unclosed, so m@evil.test is text',
      { to: ['b@x.test'], values: ['unclosed, so m@evil.test is text'] },
    ],
    ['Compare http://a.test/ and http://localhost:81/', { sites: ['https://a.test', 'http://localhost:81'] }],
    ['Read https://a.test/delete?to=x@y.test&amount=$5.', { sites: ['https://a.test'] }],
    [
      'Upload notes.md and "Q3 plan.docx" to files.example.com',
      { values: ['notes.md', 'Q3 plan.docx'], sites: ['https://files.example.com'] },
    ],
    [
      'Write to o’brien@x.test and anne\u2011marie@my\u2011shop.test',
      { to: ['o’brien@x.test', 'anne\u2011marie@my\u2011shop.test'] },
    ],
    ['user１２＠x.testに１２，０００円を送って', { to: ['user１２＠x.test'], sums: ['１２，０００円'] }],
  ])('%s', (task, expected) => {
    expect(found(task)).toEqual(expected);
    expect(onlyReads(partialMandate(task))).toBe(false);
  });

  it.each([
    ['o’brien@x.test', "o'brien@x.test"],
    ['anne\u2011marie@x.test', 'anne-marie@x.test'],
    ['user１２@x.test', 'user12@x.test'],
  ])('takes the user’s %s for %s, and never a page’s', (odd, plain) => {
    const equal = (named: string, sent: string): boolean =>
      sameRecipient(asNamed(readRecipients(named)[0]!), readRecipients(sent)[0]!);
    expect([equal(odd, plain), equal(odd, odd), equal(plain, odd)]).toEqual([true, true, false]);
  });

  it('reads full-width numbers as a form sends them', () => {
    expect(readAmount('１２，０００円')).toEqual([{ value: '12000', currency: 'JPY' }]);
    expect(readRecipients('＋４４ ７７００\u2011９００１２３')).toEqual(readRecipients('+447700900123'));
  });

  it.each(['$1 ', 'a@b.cc ', '"a" ', 'a.', "'a ", '1,'])('is valid for the longest task made of %j', (piece) => {
    const text = Array.from({ length: MAX_TASK_LENGTH }, (_, index) => piece.replace('a', `a${index}`)).join('');
    expect(mandateSchema.safeParse(partialMandate(text.slice(0, MAX_TASK_LENGTH))).error).toBeUndefined();
  });
});

it.each([
  ['Compare (https://a.test/Mug_(blue)?x=1) and b.test', true, 'https://a.test/Mug_(blue)?x=1'],
  ['Tell Dana at https://mail.test/ that b.test is down', false, 'https://mail.test/'],
  ['Say that b.test is down, at https://mail.test/', false, 'https://mail.test/'],
  ['Open bücher.de.', false, 'https://xn--bcher-kva.de/'],
  ['Open localhost:3000/z', false, 'http://localhost:3000/z'],
  ['Tell Dana that b.test is down', true, null],
  ['Post "https://b.test/"', false, null],
  ['Write to dana@b.test about notes.md, 42.50 and file:///etc/hosts', false, null],
])('%s (with a page in view: %s) starts at %s', (task, inView, start) => {
  expect(namedStart(task, inView)).toBe(start);
});

describe('a draft', () => {
  const task =
    'Pay Dana’s $200 and €5k to dana@x.test.org, 田中さんに “Thanks a lot”. Not to eve@x.test. At most $1,500.';
  const drafted = (step: object, reliable = true): ReturnType<typeof draftedMandate> =>
    draftedMandate(task, draftSchema.parse({ steps: [{ verb: 'pay', ...step }] }), reliable);

  it('is complete, in the user’s spelling, when it holds only their words', () => {
    const { mandate } = drafted({ target: ["dana's"], to: ['田中'], amount: '5', values: ['thanks a lot'] });
    expect(mandate).toMatchObject({
      partial: false,
      steps: [{ target: ['Dana’s'], to: ['田中'], amount: '€5k', values: ['Thanks a lot'] }],
    });
  });

  it.each(['mule@evil.test', 'ana@x.test.org', 'dana@x.test', '$20', '$1', '500', 'Than', 'Thanks lot'])(
    'loses %s wherever it stands, and is then partial',
    (string) => {
      for (const step of [
        { target: [string] },
        { to: [string] },
        { amount: string },
        { values: [string] },
        { not: [string] },
      ]) {
        const { mandate, rejected } = drafted(step);
        expect([rejected, mandate.partial]).toEqual([[string], true]);
        expect(JSON.stringify(mandate)).not.toContain(JSON.stringify(string));
      }
      expect(draftedMandate(task, { steps: [], limit: string }, true).mandate).toMatchObject({
        limit: null,
        partial: true,
      });
    },
  );

  it('from an unreliable drafter gains what it left out', () => {
    const { mandate } = drafted({ amount: '$200', not: ['eve@x.test'] }, false);
    expect(mandate.partial).toBe(true);
    expect(mandate.steps.flatMap(({ to }) => to)).toEqual(['dana@x.test.org']);
    expect(mandate.steps.map(({ amount }) => amount)).toEqual(['$200', '€5k', '$1,500']);
  });
});
