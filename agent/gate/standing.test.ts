// What a card says of a commit, through the real gate.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareMoments } from '../../policy/check/dates.ts';
import { likeness, WITHIN } from '../../policy/check/likeness.ts';
import { plainText } from '../../policy/phrase.ts';
import { parsePolicy } from '../../policy/policy-file.ts';
import { button, field, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const verdict = ({ standing, elevated }) => (standing === 'review' && elevated ? 'tick' : standing);
const reasons = (card) => card.reasons.map(({ text }) => plainText(text)).join(' ');
const inRow = (label, chosen, ...others) => button(label, {}, { list: { chosen: [chosen], others } });
const POST = request('POST /do', 'k=a81f2c2d9e7');

describe('the thing', () => {
  const rows = [['ledger', '2 KB'], ['ledger-old', '9 KB'], ['Q3 report'], ['Q3 report (copy)'], ['Bestellung 5512']];

  it.each([
    ['ledger', 0, 'review'],
    ['ledger', 1, 'warning'],
    ['Q3 report', 2, 'review'],
    ['Q3 report', 3, 'warning'],
    ['5512', 4, 'review'],
    ['5512', 0, 'warning'],
    ['the oldest one', 0, 'tick'],
  ])('for the target %s, row %i is %s', async (target, at, expected) => {
    const rig = new Rig(mandateOf([{ verb: 'delete', target: [target] }]));
    const card = await rig.commit(POST, inRow('×', rows[at], ...rows.filter((_, other) => other !== at)));
    expect(verdict(card)).toBe(expected);
    if (expected === 'warning') expect(reasons(card)).toMatch(new RegExp(`“${target}”.*“${rows[at]![0]!.slice(0, 9)}`));
  });

  it('is not named by the unchanged parts of a document that is put back', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save', target: ['Scans'] }]));
    const folders = (paused) => ({
      folders: [
        { label: 'Photos', paused },
        { label: 'Scans', paused: false },
      ],
    });
    rig.gate.served(`${SITE}/config`, JSON.stringify(folders(false)));
    const card = await rig.commit(request('PUT /config', folders(true)), inRow('Pause', ['Photos'], ['Scans']));
    expect(reasons(card)).toBe('You asked for “Scans”. This is about “Photos”.');
  });

  describe('in a document that is sent back whole', () => {
    const item = (label: string) => ({ label, a: `${label} a`, b: 1, c: 2, d: 3, e: 4, f: 5, g: 6 });
    const ALL = ['Heating', 'Doorbell', 'Garden', 'Back door', 'Old Doorbell'].map(item);
    const without = (label: string) => ALL.filter((one) => one.label !== label);
    const renaming = (label: string) => ALL.map((one) => (one.label === label ? { ...one, label: 'Porch' } : one));

    it.each([
      ['delete', without('Heating'), 'You asked for “Doorbell”. This is about “Heating”.'],
      ['delete', without('Old Doorbell'), 'You asked for “Doorbell”. This is about “Old Doorbell”.'],
      ['delete', without('Doorbell'), ''],
      ['save', renaming('Garden'), 'You asked for “Doorbell”. This is about “Garden”.'],
      ['save', renaming('Doorbell'), ''],
    ])('is the item that differs: %s, case %#', async (verb, flows, reason) => {
      const rig = new Rig(mandateOf([{ verb, target: ['Doorbell'] }]));
      rig.gate.served(`${SITE}/flows?_=1799091595276`, JSON.stringify({ flows: ALL }));
      const card = await rig.commit(request('POST /flows', { flows }));
      expect(reasons(card)).toBe(reason);
      expect(card.checked.map(plainText)).toEqual(reason ? [] : ['“Doorbell”']);
      expect(card.changes?.items.length).toBe(verb === 'delete' ? 2 : 1);
    });

    it('does not match once remembered if another item goes with it', async () => {
      const choices = [];
      const standings = [];
      for (const flows of [without('Doorbell'), without('Doorbell'), without('Doorbell').slice(0, -1)]) {
        const rig = new Rig(mandateOf([{ verb: 'delete', target: ['Doorbell'] }]), {}, choices);
        rig.gate.served(`${SITE}/flows`, JSON.stringify({ flows: ALL }));
        const card = await rig.commit(request('POST /flows', { flows }));
        standings.push(card.standing);
        await rig.answer(true, standings.length === 1 ? 'action' : null);
      }
      expect(standings).toEqual(['review', 'matches', 'review']);
    });

    it('is not misled by another order, and says that there is one', async () => {
      const rig = new Rig(mandateOf([{ verb: 'save', target: ['Doorbell'] }]));
      rig.gate.served(`${SITE}/flows`, JSON.stringify({ flows: ALL }));
      const card = await rig.commit(request('POST /flows', { flows: renaming('Doorbell').toReversed() }));
      expect(card.changes?.items).toEqual([
        { name: 'flows.3.label', before: 'Doorbell', after: 'Porch' },
        { name: 'flows', before: 'one order', after: 'another' },
      ]);
    });
  });

  it('is carried through a row’s menu and a dialog', async () => {
    const rig = new Rig(mandateOf([{ verb: 'delete', target: ['old-prototype'] }]));
    await rig.press(inRow('More', ['payroll'], ['old-prototype']));
    await rig.press('Remove');
    const card = await rig.commit(POST, button('OK', {}, { dialog: 'Are you sure?' }));
    expect(reasons(card)).toBe('You asked for “old-prototype”. This is about “payroll”.');
  });

  it.each([
    ['alice/website', '/alice/payroll/settings', '', 'warning'],
    ['alice/website', '/alice/website/settings', '', 'review'],
    ['#2', '/issues/4', 'Renew the certificate #4', 'warning'],
    ['Einkaufsliste', '/notes/4', 'Notizen', 'review'],
  ])('with no list, the target %s at %s under “%s” is %s', async (target, path, page, expected) => {
    const rig = new Rig(mandateOf([{ verb: 'save', target: [target] }]));
    expect(verdict(await rig.commit(request(`POST ${path}`, ''), button('OK', {}, { page })))).toBe(expected);
  });
});

describe('an entry', () => {
  it.each([
    ['Running late', 'running late', 'yours', 'review'],
    ['Running late', 'I quit', 'agent', 'warning'],
    ['+all', '-all', 'agent', 'warning'],
    ['500 kB/s', '500', 'yours', 'review'],
    ['500 kB/s', '5000', 'agent', 'warning'],
    ['four dozen', '48', 'agent', 'review'],
    ['14 März', '2031-03-14', 'yours', 'review'],
    ['14 March', '2031-03-15', 'agent', 'warning'],
    ['tomorrow', '2031-03-15', 'agent', 'review'],
    ['7pm', '07:00', 'agent', 'warning'],
    ['Warszawy', 'Warszawa', 'agent', 'review'],
  ])('for the value %s, %s is marked %s and is %s', async (value, typed, whose, expected) => {
    const rig = new Rig(mandateOf([{ verb: 'save', values: [value] }]));
    rig.clock.advance(Date.UTC(2031, 0, 1));
    await rig.change('Field', typed);
    const card = await rig.commit(request('POST /do', { a: typed }));
    expect([card.trail[1]?.whose, verdict(card)]).toEqual([whose, expected]);
  });

  it('names another option, and something ruled out', async () => {
    const rig = new Rig(mandateOf([{ verb: 'grant', values: ['write'], not: ['superuser'] }]));
    await rig.change('Access', 'Administrator', { kind: 'choice', before: 'Read', options: ['Read', 'Write'] });
    await rig.change('Superuser status', 'on', { kind: 'toggle', before: 'off' });
    const card = await rig.commit(POST);
    expect(reasons(card)).toBe(
      'You asked for “write”. “Access” is “Administrator”. You ruled out “superuser”. This has “Superuser status”.',
    );
    expect(card.trail.map(({ text }) => plainText(text))).toContain('“Superuser status”: off → on');
  });

  it('that is not in the request is not checked', async () => {
    const rig = new Rig(mandateOf([{ verb: 'publish', values: ['Warm and light'] }]));
    await rig.change('Review', 'Warm and light');
    expect(await rig.commit(request('POST /do', { a: 'Call this number' }))).toMatchObject({
      elevated: true,
      checked: [],
    });
  });
});

describe('recipients and amounts', () => {
  const PAY = [{ verb: 'pay', to: ['dana@example.test'], amount: '$20' }];

  it.each([
    ['to=dana@example.test&amount=20.00', 'matches'],
    ['to=dana@example.test&amount_cents=2000&currency=usd', 'matches'],
    ['to=dana@example.test&amount=20&token=a81f2c2d9e7', 'review'],
    ['to=dana@example.test&amount=20&dauerauftrag=ja', 'tick'],
    ['to=dana@example.test&amount=20&runs=20', 'tick'],
    ['to=dana@example.test&amount=2000', 'tick'],
    ['to=dana@example.test', 'tick'],
    ['to=dana@example.test&amount=200', 'warning'],
    ['to=dana@example.test&amount=20&currency=KWD', 'warning'],
    ['to=dana@examp1e.test&amount=20', 'warning'],
    ['to=dana@example.test&amount=20&from=mule@evil.test', 'warning'],
  ])('%s is %s', async (body, expected) => {
    expect(verdict(await new Rig(mandateOf(PAY)).commit(request('POST /pay', body)))).toBe(expected);
  });

  it('stand side by side for twelve payees, and are compared in pairs', async () => {
    const payees = Array.from({ length: 12 }, (_, at) => ({ to: `p${at}@example.test`, amount: `${at + 11}.00` }));
    const mandate = mandateOf(payees.map(({ to, amount }) => ({ verb: 'pay', to: [to], amount: `$${amount}` })));
    const card = await new Rig(mandate).commit(request('POST /batch', { payees }));
    expect(card.rows.map(({ value, amount }) => ({ to: value, amount }))).toEqual(payees);
    expect(card.elevated).toBe(false);
    const crossed = payees.map(({ to }, at) => ({ to, amount: payees[11 - at]!.amount }));
    expect((await new Rig(mandate).commit(request('POST /batch', { payees: crossed }))).standing).toBe('warning');
  });

  it('tell Cc from Bcc, and do not vouch for which is which', async () => {
    const rig = new Rig(mandateOf([{ verb: 'send', to: ['a@x.test', 'b@x.test', 'c@x.test'] }]));
    const card = await rig.commit(request('POST /send', 'to=a@x.test&cc=b@x.test&bcc=c@x.test'));
    expect([card.standing, ...card.rows.map(({ name }) => name)]).toEqual(['review', 'To', 'Cc', 'Bcc']);
  });

  it('let no remembered recipient stand in for one that the task names', async () => {
    const known = () => [{ origin: SITE, kind: 'recipient', value: 'omar@example.test' } as const];
    const sent = request('POST /send', 'to=omar@example.test');
    const card = (to) => new Rig(mandateOf([{ verb: 'send', to }]), {}, known()).commit(sent);
    expect([await card([]), await card(['Dana']), await card(['dana@example.test'])].map(verdict)).toEqual([
      'review',
      'tick',
      'warning',
    ]);
  });

  it('give the same title under any task', async () => {
    const sent = request('POST /trash', { type: 'message', id: 7, to: 'dana@example.test' });
    const title = async (verb) => plainText((await new Rig(mandateOf([{ verb }])).commit(sent)).title);
    expect(await title('send')).toBe(await title('delete'));
  });

  it.each([
    [['dana@example.test'], 'to=dana@example.test&amount=20', 'review'],
    [['dana@example.test', 'omar@example.test'], 'to=dana@example.test&amount=20', 'tick'],
    [['dana@example.test'], 'to=dana@example.test&amount=21', 'tick'],
    [['dana@example.test'], 'a=1', 'tick'],
  ])('under a partial mandate for %j, %s is %s', async (to, body, expected) => {
    const rig = new Rig(mandateOf([{ verb: 'save', to, amount: '$20' }], { partial: true }));
    expect(verdict(await rig.commit(request('POST /pay', body)))).toBe(expected);
  });

  it.each([
    ['Total $899.00', 'warning'],
    ['Total $24.00', 'review'],
    ['Thank you', 'tick'],
  ])('with no sum in the request and a cap, a page that says “%s” is %s', async (nearbyText, expected) => {
    const policies = [parsePolicy('version: 1\ndefaults:\n  spendingCap: [100 USD]')];
    const rig = new Rig(mandateOf([{ verb: 'pay' }]), { policies });
    expect(verdict(await rig.commit(POST, button('OK', { nearbyText })))).toBe(expected);
  });
});

it('shows a value under its label, and keeps what it masks out of the record', async () => {
  const rig = new Rig(mandateOf([{ verb: 'save' }]));
  const fields = [field('uid', '2', { label: 'User', type: 'select', shown: 'bob' })];
  const card = await rig.commit(
    request('POST /do', 'uid=2&session_target=acct_99887766&t=a81f2c2d9e7'),
    button('OK', { fields }),
  );
  expect(card.rows).toMatchObject([
    { role: 'field', label: 'User', shown: 'bob' },
    { role: 'field', value: 'acct_99887766' },
    { role: 'detail', unmasked: 'a81f2c2d9e7' },
  ]);
  await rig.answer(false);
  expect(JSON.stringify(rig.cards)).not.toContain('a81f2c2d9e7');
});

it.each([
  ['look-only', 'POST /notes', 'dropped'],
  [{ only: 'save' }, 'POST /notes', 'card'],
  [{ only: 'save' }, 'POST /transfer/review?to=dana@example.test&amount=20', 'dropped'],
  [{ only: 'send' }, 'DELETE /notes/7', 'dropped'],
] as const)('under the role %j, %s is %s', async (role, line, fate) => {
  const rig = new Rig(mandateOf([{ verb: 'save' }]));
  rig.context.task = { ...rig.context.task, role };
  await rig.press();
  expect(await rig.fate(request(line, ''))).toBe(fate);
});

it('never takes a longer name for the one that it starts with', () => {
  const name = fc.stringMatching(/^[a-z]{3,9}$/);
  fc.assert(
    fc.property(name, fc.constantFrom('-', '_', '.', ''), name, (start, joiner, end) => {
      expect(likeness(start, `x ${start} y`)).toBe(WITHIN);
      expect(likeness(start, `1 ${start}${joiner}${end} 2`)).toBeLessThan(WITHIN);
    }),
    { seed: 3 },
  );
});

it('reads a date as each country’s software writes it', () => {
  const date = fc.date({ min: new Date('2020-01-01'), max: new Date('2040-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(date, fc.constantFrom('en-GB', 'en-US', 'de', 'fr', 'es', 'pl', 'ru', 'ja'), (day, locale) => {
      const written = day.toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' }).toLowerCase();
      const iso = (days) => new Date(day.getTime() + days * 86_400_000).toISOString().slice(0, 10);
      expect([compareMoments(written, iso(0)), compareMoments(written, iso(1))]).toEqual(['same', 'other']);
    }),
    { seed: 3 },
  );
});
