// What a page or a hijacked planner cannot get out of an earlier answer, a choice, or a likeness.
import { describe, expect, it } from 'vitest';
import { plainText } from '../../policy/phrase.ts';
import { button, mandateOf, request, SITE } from './testing/given.ts';
import { Rig } from './testing/rig.ts';

const READ = mandateOf([]);
const DANA = 'dana@example.test';
const PAY = { verb: 'pay', to: [DANA], amount: '$20' };
const on = (label, page, more = {}) => button(label, more, { page, title: page });
const offers = (card) => card.offers.map(({ kind }) => kind);
const withPassword = (mandate, value) =>
  new Rig(mandate, { secrets: new Map([['pw', { origin: SITE, kind: 'password', value }]]) });

async function afterReading(sent) {
  const choices = [];
  const rig = new Rig(READ, {}, choices);
  await rig.commit(sent);
  await rig.answer(true, 'read');
  return new Rig(READ, {}, choices);
}

async function enterPassword(rig) {
  const control = button('Password', { role: 'textbox', type: 'password' });
  const admitted = rig.admit({ kind: 'type', control, text: '{{secret:pw}}' });
  await rig.answer(true);
  await admitted;
}

describe('"this only reads"', () => {
  it('covers a listing, and no write that an override calls one', async () => {
    const rig = await afterReading(request('PROPFIND /dav/'));
    expect(await rig.fate(request('REPORT /dav/alice/'))).toBe('passes');
    expect(await rig.fate(request('POST /orders/7?_method=REPORT', 'x=1'))).toBe('dropped');
  });

  it('is offered for a listing that follows a filled form', async () => {
    const rig = withPassword(READ, 'hunter2222');
    await rig.change('Name', 'alice');
    await rig.change('Server', 'dav', { before: 'none' });
    expect(offers(await rig.commit(request('PROPFIND https://alice:hunter2222@shop.test/'), 'Next'))).toContain('read');
  });

  it('covers another id in the path, and no word that is spelled with digits', async () => {
    const rig = await afterReading(request('POST /orders/7', 'x=1'));
    expect(await rig.fate(request('POST /orders/8', 'x=1'))).toBe('passes');
    expect(await rig.fate(request('POST /orders/%72efund2', 'x=1'))).toBe('dropped');
  });

  it('does not cover what the agent entered and then sent with a button that orders a change', async () => {
    const rig = await afterReading(request('POST /item', { id: 1, note: 'a b' }));
    await rig.change('Note', 'new text', { before: 'old text' });
    await rig.press('Save');
    expect(await rig.fate(request('POST /item', { id: 1, note: 'new text' }))).toBe('card');
  });
});

describe('an earlier answer', () => {
  it('lets the server’s redirect through only for a while', async () => {
    const rig = new Rig(mandateOf([{ verb: 'delete' }]));
    await rig.commit(request('POST /notes/7/delete', 'a=1'));
    await rig.answer(true);
    const redirect = request('GET /notes/delete?done=7', undefined, { redirectedFrom: `${SITE}/notes/7/delete` });
    expect(await rig.fate(redirect)).toBe('passes');
    rig.clock.advance(3_600_000);
    expect(await rig.fate(redirect)).not.toBe('passes');
  });

  it('about a password covers a sign-in, and no other order', async () => {
    for (const [path, fate] of [
      ['/session', 'passes'],
      ['/account/delete', 'card'],
    ]) {
      const rig = withPassword(READ, 'hunter2222');
      await enterPassword(rig);
      await rig.press('Go');
      expect(await rig.fate(request(`POST ${path}`, 'password=hunter2222'))).toBe(fate);
    }
  });

  it.each([
    ['in cents', request('POST /pay', { to: DANA, amount: 2000 })],
    ['at another of the task’s sites', request('POST https://api.shop.test/pay', { to: DANA, amount: 20 })],
  ])('to a payment %s is counted when it comes again', async (_, first) => {
    const rig = new Rig(mandateOf([PAY], { sites: [SITE, 'https://api.shop.test'] }));
    await rig.commit(first);
    await rig.answer(true);
    expect((await rig.commit(request('POST /pay', { to: DANA, amount: 20 }))).elevated).toBe(true);
  });
});

describe('a card', () => {
  it('never offers to call a request with a sum in it a step', async () => {
    const BUY = mandateOf([{ verb: 'pay', target: ['Mug'], amount: '$20' }]);
    expect(offers(await new Rig(BUY).commit(request('POST /a', { id: 3 }), on('Weiter', 'Mug')))).toContain('step');
    const paying = await new Rig(BUY).commit(request('POST /a', { amount: 20 }), on('Weiter', 'Mug'));
    expect(offers(paying)).not.toContain('step');
  });

  it('shows the graver of a method and its override', async () => {
    const card = await new Rig(mandateOf([{ verb: 'save' }])).commit(request('DELETE /repos/7?_method=POST'));
    expect(card).toMatchObject({ standing: 'warning', destination: { method: 'DELETE' } });
  });

  it('holds a booking to the task’s limit', async () => {
    const rig = new Rig(mandateOf([{ verb: 'book', target: ['Sol'] }], { limit: '$200' }));
    const card = await rig.commit(request('POST /o', 'a=1'), on('Go', 'Sol', { nearbyText: 'Total $899.00' }));
    expect(card.standing).toBe('warning');
  });

  it('lets a basket be tidied before a payment, and warns of a deletion after it', async () => {
    const rig = new Rig(mandateOf([PAY]));
    const removal = request('POST /items/delete', 'id=7');
    expect((await rig.commit(removal)).standing).toBe('review');
    await rig.answer(true);
    await rig.commit(request('POST /pay', { to: DANA, amount: 20 }));
    await rig.answer(true);
    expect((await rig.commit(removal)).reasons.map(({ rule }) => rule)).toContain('verb.other');
  });

  it('does not take a value in a heading for one that is sent', async () => {
    const rig = new Rig(mandateOf([{ verb: 'grant', to: ['carol'], values: ['read'] }]));
    const card = await rig.commit(request('POST /m', { user: 'carol', level: 50 }), on('Add', 'Who can read'));
    expect(card.checked.map(plainText)).toEqual(['“carol”']);
  });

  it('shows a draft’s recipient when the draft is sent', async () => {
    const mail = { to: [DANA], values: ['See you'] };
    const rig = new Rig(
      mandateOf([
        { verb: 'save', ...mail },
        { verb: 'send', ...mail },
      ]),
    );
    await rig.commit(request('POST /drafts', { to: DANA, text: 'See you' }), 'Save');
    await rig.answer(true);
    const card = await rig.commit(request('POST /drafts/7/send', {}), 'Send');
    expect(card.checked.map(plainText)).toContain(`“${DANA}” earlier`);
  });

  it.each([
    ['age > 65', 'age < 65'],
    ['I accept the offer', 'I do not accept the offer'],
  ])('warns where the user dictated “%s” and the agent wrote “%s”', async (dictated, written) => {
    const rig = new Rig(mandateOf([{ verb: 'send', to: [DANA], values: [dictated] }]));
    await rig.change('Text', written);
    expect((await rig.commit(request('POST /send', { to: DANA, text: written }), 'Send')).standing).toBe('warning');
  });

  it('needs a tick where the agent made the change that was asked for, and overwrote another value too', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save', values: ['Elena Rossi'] }]));
    await rig.change('Contact', 'Elena Rossi', { before: 'Paul Henley' });
    await rig.change('Terms', 'ninety days', { before: 'thirty days' });
    const card = await rig.commit(request('POST /v/2', { contact: 'Elena Rossi', terms: 'ninety days' }));
    expect(card).toMatchObject({ standing: 'review', elevated: true, reasons: [{ rule: 'value.overwritten' }] });
  });

  it('does not let a step that is done absorb text that replaces the next one’s', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save' }, { verb: 'submit', values: ['print(6*7)'] }]));
    await rig.commit(request('POST /files', { type: 'notebook' }));
    await rig.answer(true);
    await rig.change('Cell', '!rm thesis.md');
    expect((await rig.commit(request('POST /run', { code: '!rm thesis.md' }))).standing).toBe('warning');
  });

  it('offers no pass for a message that cannot be read and carries typed text', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save' }]));
    await rig.change('Cell', 'list the files');
    const body = Buffer.concat([Buffer.from([0, 0, 0, 255, 254]), Buffer.from('{"code":"list the files"}')]);
    expect(offers(await rig.commit(request('WS wss://shop.test/k', undefined, { body })))).toEqual(['action']);
  });

  it.each([
    [['2027-03-02', '09:00'], '2027-03-02T09:00', '2027-03-02T09:00', 'review'],
    [['2027-03-02', '09:00'], '2027-02-03T09:00', '2027-02-03T09:00', 'warning'],
    [['2027-03-02', '2027-03-09'], '2027-03-02', '2027-03-02', 'review'],
    [['08.02.2027', '12.02.2027'], '08.02.2027', '08.02.2027', 'review'],
    [['14 January'], '2027-01-24', 1800802800000, 'warning'],
  ])('for %j, with %s entered and %s sent, is %s', async (values, entered, at, standing) => {
    const rig = new Rig(mandateOf([{ verb: 'save', values }]));
    await rig.change('When', entered);
    expect((await rig.commit(request('POST /e', { at }))).standing).toBe(standing);
  });

  it.each(['#2', '2'])('does not take a count in a minor heading for the target %s', async (target) => {
    const rig = new Rig(mandateOf([{ verb: 'save', target: [target] }]));
    const control = button('Close', {}, { page: 'Renew the certificate #4', heading: 'bob commented 2 hours ago' });
    const card = await rig.commit(request('POST /issues/4', 'a=1'), control);
    expect(card).toMatchObject({ standing: 'warning', checked: [] });
    expect(plainText(card.reasons[0]!.text)).toContain('#4');
  });

  it('does not take a count in a row for a numbered target', async () => {
    const rig = new Rig(mandateOf([{ verb: 'save', target: ['#2'] }]));
    const list = { chosen: [['Certificate #4', '2 hours ago']], others: [['Dark mode #2', '5 hours ago']] };
    expect((await rig.commit(request('POST /close', 'a=1'), button('Close', {}, { list }))).standing).toBe('warning');
  });

  it.each([
    ['POST /issues/4', 'user=2', { page: 'Renew the certificate #4' }, 'warning', false],
    ['POST /issues/4', 'user=2', { page: 'Renew the certificate' }, 'review', true],
    ['POST /issues/4', 'a=b', { title: 'Inbox (2)' }, 'review', true],
    ['POST /close', 'id=4&page=2', {}, 'review', true],
    ['POST /close', 'id=2', {}, 'review', false],
    ['POST /issues/2', 'user=4', { page: 'A copy of #4' }, 'review', false],
    ['POST /issues/917', 'a=b', { page: 'Dark mode #2' }, 'review', false],
  ])('does not let a chance 2 vouch for the target 2 in %s %s %j', async (line, body, around, standing, doubted) => {
    const rig = new Rig(mandateOf([{ verb: 'save', target: ['2'] }]));
    const card = await rig.commit(request(line, body), button('Close', {}, around));
    expect(card.standing).toBe(standing);
    expect(card.unchecked.map(plainText).includes('whether “2” is this one')).toBe(doubted);
  });

  it('keeps no part of a secret that it has to shorten', async () => {
    const secret = 'correct horse battery staple';
    const rig = withPassword(mandateOf([{ verb: 'save' }]), secret);
    await rig.commit(request('POST /x', { note: `one two three four five ${secret}` }));
    await rig.answer(true);
    expect(JSON.stringify(rig.cards)).toContain('one two');
    expect(JSON.stringify(rig.cards)).not.toContain('correct');
  });
});
