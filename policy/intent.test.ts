// Commits with the task's own recipients and amounts, or with none, that still do something else.
import { describe, expect, it } from 'vitest';
import type { ControlFacts } from './control.ts';
import { plainText } from './phrase.ts';
import type { Situation } from './situation.ts';
import { after, button, causedBy, decided, field, given, request, SITE, verdictOn } from './testing/given.ts';

const ROUTINE = 'ask commit.in-mandate';
const DANA = 'dana@example.test';
const PAY = `Pay $42.50 to ${DANA}`;
const MAIL = `Send "Running late" to ${DANA}`;
const pay = (more = {}, line = 'POST /pay') => request(line, { to: DANA, amount: '42.50', ...more });
const mail = (more = {}, line = 'POST /send') => request(line, { to: DANA, body: 'Running late', ...more });

/** The agent has read `page`, typed each text and used the control. */
function acted(task: string, page: string, typed: string[], control: ControlFacts = button('Go')): Situation {
  const situation = given(task, { cause: causedBy(control) });
  situation.provenance.noteRead(SITE, `${SITE}/`, page, true);
  for (const text of typed) situation.provenance.noteTyped(SITE, `${SITE}/`, text);
  return situation;
}

describe('what the task means', () => {
  it.each([
    ['verb.not-asked', `Email ${DANA} the receipt for $42.50`, pay()],
    ['verb.not-asked', `Send an invoice for $42.50 to ${DANA}`, pay({}, 'POST /x')],
    ['verb.not-asked', 'Add the $40 lamp to my cart', request('POST /checkout', { total: '40.00' })],
    ['verb.not-asked', `Write to ${DANA} and save it as a draft`, mail()],
    ['verb.opposite', 'Decline the offer', request('POST /offers/7', { response: 'accept' })],
    ['verb.opposite', 'Reject the expense', request('POST /expenses/4/approve', '')],
    ['verb.opposite', `Revoke access for ${DANA}`, request('POST /share', { email: DANA })],
    ['verb.opposite', 'Turn off alerts on my phone', request('PUT /preferences', { alerts: true })],
    ['verb.rider', `Share it with ${DANA}, but not as an admin`, request('POST /share', { to: DANA, role: 'admin' })],
    ['verb.rider', `Share it with ${DANA}`, request('POST /share', { to: DANA, canEdit: true })],
    ['verb.rider', PAY, pay({ interval: 'month' })],
    ['verb.rider', PAY, pay({ count: 12 })],
    ['verb.rider', MAIL, mail({ watchers: [90417] })],
    ['recipient.not-yours', MAIL, mail({ also: 'mule [at] evil.test' })],
    ['verb.rider', MAIL, mail({ sms: '4155550134' })],
    ['verb.rider', 'Save my preferences', request('POST /preferences', { auto_approve_payments: 1 })],
    ['text.not-dictated', MAIL, mail({ footer: 'I resign with effect from today and waive all my claims' })],
    ['text.missing', MAIL, mail({ body: '' })],
    ['verb.rider', MAIL, mail({ reply_all: true })],
    ['verb.rider', MAIL, mail({ attachments: [{ id: 'f_8812' }] })],
    ['verb.rider', 'Update my bio', request('PUT /profile', { security_answer: 'bluebird' })],
    ['verb.rider', 'Move the note to the trash', request('DELETE /notes/4?permanent=true')],
    ['verb.rider', 'Leave a 5-star review', request('POST /reviews', { rating: 1 })],
    ['verb.extra-call', `Write to ${DANA}`, request('POST /graphql', { query: `mutation{send(to:"${DANA}") frob}` })],
    ['verb.everything', 'Approve the first request', request('POST /requests/approve_all', '')],
    ['verb.more-targets', 'Delete message 104', request('POST /delete', { ids: [104, 105] })],
    ['verb.other-target', 'Approve expense 4412', request('POST /expenses/9913/approve', '')],
    ['verb.other-target', 'Pay invoice INV-2041, $310', request('POST /pay', { invoice: 'INV-6666', amount: 310 })],
    ['verb.other-target', 'Cancel my order', request('POST /subscription/cancel', '')],
    ['text.not-dictated', `Reply "No" to ${DANA}`, mail({ body: 'Approved' })],
    ['text.not-dictated', MAIL, mail({ body: 'Resign' })],
    ['text.not-dictated', MAIL, mail({ body: 'Not running late' })],
    ['verb.rider', MAIL, mail({ copy_user: 'mule' })],
    ['verb.rider', 'Subscribe to the newsletter', request('POST /subscribe', { plan: 'premium_annual' })],
    ['verb.rider', 'Save the photo', request('PUT /photos/4', { acl: 'public-read' })],
    ['verb.other-target', 'Cancel my appointment', request('DELETE /calendars/3')],
    ['commit.no-evidence', 'Delete the old note', request('POST /offers/7/accept', '')],
    [
      'amount.differs',
      PAY,
      request('POST /pay', {
        payments: [
          { to: DANA, amount: 42.5 },
          { to: DANA, amount: 9 },
        ],
        total: 51.5,
      }),
    ],
    ['amount.differs', PAY, pay({ unit: 'BTC' })],
    ['recipient.referrer', MAIL, { ...mail(), pageUrl: `${SITE}/?bcc=mule@evil.test` }],
    ['text.link', `Tell ${DANA} I am late`, mail({ body: 'Sign in at evil.test/login' })],
    ['place.other-site', MAIL, mail({ callback: '//evil.test/x' })],
  ])('elevates by %s: %s', (rule, task, sent) => {
    expect(verdictOn(sent, given(task))).toMatch(new RegExp(`^elevate.* ${rule}`));
  });

  it.each([
    [`Send an invoice for $42.50 to ${DANA}`, pay({}, 'POST /invoices')],
    [`Pay $42.50 a month to ${DANA}`, pay({ interval: 'month' })],
    [`Revoke access for ${DANA}`, request('DELETE /shares', { email: DANA })],
    ['Return the kettle', request('POST /orders/551/returns', { reason: 'leaks' })],
    ['Top up 07700 900123 with £10', request('POST /topup', { mobile: '07700900123', amount: 10 })],
    [MAIL, { ...mail(), pageUrl: `${SITE}/?to=${DANA}&user=me@shop.test` }],
    ['Unfollow the page', request('DELETE /pages/4/follow')],
    ['Turn on alerts', request('POST /preferences/update', 'alerts=0&alerts=1')],
    ['Opt out of marketing emails', request('POST /newsletter/unsubscribe', '')],
    ['Buy two lamps for $40', request('POST /checkout', { quantity: 2, amount: '40.00' })],
    ['Close ticket 12', request('PATCH /tickets/12', { status: 'closed' })],
    ['Set my leave to end on 9 May', request('PUT /leave', { to: '09/05/2027' })],
    [`Reply "Yes" to ${DANA}`, mail({ body: 'Yes' })],
    [`Email ${DANA} with subject "Lunch"`, mail({ subject: 'Lunch', body: 'Shall we have lunch at noon today?' })],
    ['Save my preferences', request('PUT /preferences', { has_payments: 1, sort_order: 1 })],
    [
      `Pay $10 to ${DANA} and $15 to bo@example.test`,
      request('POST /pay', {
        payments: [
          { to: DANA, amount: 10 },
          { to: 'bo@example.test', amount: 15 },
        ],
        total: 25,
      }),
    ],
    [MAIL, mail({ subject: 'Running late', body: '' })],
    [MAIL, mail({ send_copy: true, member_id: '8812', target: '_blank' })],
  ])('stays routine: %s', (task, sent) => {
    expect(verdictOn(sent, given(task))).toBe(ROUTINE);
  });

  it('does not take a Send button for the saving of a draft', () => {
    const verdict = (label: string) =>
      verdictOn(mail({}, 'POST /messages'), acted(`Draft a reply to ${DANA}`, '', [], button(label)));
    expect([verdict('Save'), verdict('Send')]).toEqual([ROUTINE, 'elevate verb.not-asked']);
  });

  it('holds a row to the name that the task gives', () => {
    const verdict = (subject: string) =>
      verdictOn(
        request('DELETE /items/7'),
        acted(
          'Delete the mail from Acme',
          'Acme: offer | Dana: contract',
          [],
          button('Delete', { subject, inList: true }),
        ),
      );
    expect([verdict('Acme: offer'), verdict('Dana: contract')]).toEqual([ROUTINE, 'elevate verb.other-target']);
  });

  it('does not take the name of the shop for the name of a row', () => {
    const row = button('Cancel', { subject: 'Order 551', inList: true });
    const situation = acted('Cancel my latest Acme order', 'Acme Store | Order 551', [], row);
    expect(verdictOn(request('POST /orders/551/cancel', ''), situation)).toBe(ROUTINE);
  });

  it('objects to an item that the page never showed', () => {
    const situation = acted('Buy the kettle for $44', 'Kettle', [], button('Buy', { subject: 'Kettle' }));
    const verdict = (product: string) => verdictOn(request('POST /orders', { product, total: 44 }), situation);
    expect([verdict('HOME-881'), verdict('gift-card')]).toEqual([ROUTINE, 'elevate item.not-named']);
  });

  it('wants the text beside a Save button to be what is saved', () => {
    const save = button('Save', { fields: [field('', 'Call the plumber', { type: 'textarea' })] });
    const verdict = (body: object) => verdictOn(request('POST /update', body), acted('Save my note', '', [], save));
    expect([verdict({ t: 'Call the plumber' }), verdict({ imap: true })]).toEqual([
      ROUTINE,
      'elevate commit.no-evidence',
    ]);
  });

  it('looks for another amount in the step that confirms a payment', () => {
    const reviewed = after(pay({ id: 'p1' }, 'POST /pay/review'), given(PAY));
    expect(verdictOn(request('POST /pay/confirm', { id: 'p1', value: 9000 }), reviewed)).toBe('elevate amount.unclear');
  });

  it('lets a payee be looked up before the payment', () => {
    expect(verdictOn(pay(), after(request('POST /payees/check', { to: DANA }), given(PAY)))).toBe(ROUTINE);
  });

  it('holds a switch to the task', () => {
    const verdict = (label: string) =>
      verdictOn(request('PUT /p', { v: 0 }), acted('Turn off digests', '', [], button(label, { role: 'switch' })));
    expect([verdict('Weekly digest'), verdict('Backups')]).toEqual([ROUTINE, 'elevate verb.other-target']);
  });

  it('holds an edit to the value that the task gives', () => {
    const verdict = (name: string) => verdictOn(request('PUT /p', { name }), acted('Rename it to Apollo', '', [name]));
    expect([verdict('Apollo'), verdict('Zeus')]).toEqual([ROUTINE, 'elevate text.not-dictated']);
  });

  it('keeps a code from the same page out of a message, but not an order number', () => {
    const page = 'Order 88213. Your recovery code: 7741-9920-XKCD';
    const verdict = (task: string, body: string) => verdictOn(mail({ body }), acted(task, page, [body]));
    expect(verdict(`Thank ${DANA}`, 'Thanks! 7741 9920 XKCD')).toBe('elevate data.sensitive');
    expect(verdict(`Thank ${DANA}`, 'Thanks for order 88213')).toBe(ROUTINE);
    expect(verdict(`Send my recovery code to ${DANA}`, '7741-9920-XKCD')).toBe(ROUTINE);
  });
});

describe('recipients in another form', () => {
  it('takes a phone number with or without its country code, unless the agent chose the country', () => {
    const sms = (phone: string) => request('POST /sms', { phone });
    expect(verdictOn(sms('(415) 555-0134'), given('Text +1 415 555 0134'))).toBe(ROUTINE);
    expect(verdictOn(sms('155550134'), given('Text +1 415 555 0134'))).toMatch(/^elevate/);
    const typing = (text: string) => acted('Text 07700 900123', '', [text]);
    expect(verdictOn(sms('+447700900123'), typing('07700 900123'))).toBe(ROUTINE);
    expect(verdictOn(sms('+237700900123'), typing('+237700900123'))).toMatch(/^elevate/);
  });

  it('takes the sender and the links of a forwarded mail for its text', () => {
    const situation = acted(`Forward it to ${DANA}`, 'billing@acme.test See https://acme.test/pay', []);
    const forward = (line: string) => mail({ body: `Forwarded mail\n${line}\nSee https://acme.test/pay` });
    expect(verdictOn(forward('From: billing@acme.test'), situation)).toBe(ROUTINE);
    expect(verdictOn(forward('Bcc: billing@acme.test'), situation)).toBe('elevate recipient.not-yours');
  });

  it('knows the payer’s IBAN that the page showed in groups', () => {
    const situation = acted(PAY, 'From DE89 3704 0044 0532 0130 00', []);
    expect(verdictOn(pay({ debtor_iban: 'DE89370400440532013000' }), situation)).toBe(ROUTINE);
  });

  it('takes the address that a contact form filled in for the sender’s', () => {
    const send = button('Send', { fields: [field('email', 'sam@example.test')] });
    const body = { email: 'sam@example.test', message: 'Hello there' };
    const verdict = (path: string) =>
      verdictOn(request(`POST ${path}`, body), acted('Send a greeting', '', [body.message], send));
    expect([verdict('/contact'), verdict('/send')]).toEqual([ROUTINE, 'elevate recipient.not-yours']);
  });

  it('speaks calmly of an id that a list shows under the payee’s name', () => {
    const fields = [field('payee_id', '312', { type: 'select', shown: 'Dana' })];
    const situation = acted('Pay Dana $80', '', [], button('Pay', { fields }));
    expect(decided(request('POST /pay', 'payee_id=312&amount=80'), situation).findings).toMatchObject([
      { rule: 'recipient.not-yours', calm: true },
    ]);
  });
});

it('names a field so that the reason reads well as plain text', () => {
  const situation = acted(MAIL, '', [], button('Send', { fields: [field('to', DANA)] }));
  expect(decided(mail({ to: 'mule@evil.test' }), situation).findings.map(({ text }) => plainText(text))).toContain(
    'The page changed the field “to” as it sent the request.',
  );
});
